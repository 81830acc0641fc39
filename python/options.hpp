#pragma once

#include <bezzel/csp/options.hpp>
#include <bezzel/python/objects.hpp>

namespace bezzel::python {

/// From keyword arguments with the names of the fields. Hooks become calls into Python.
[[nodiscard]] Options read_options(const nb::dict& keywords, const PyModel& model,
                                   const std::shared_ptr<const Snapshot>& snapshot);

/// Throws an Error unless `entry` names a solver, perhaps with orders, as "fc+mrv" does.
[[nodiscard]] Options with_solver(std::string entry, const Options& options);

void bind_options(nb::module_& module);

}  // namespace bezzel::python
