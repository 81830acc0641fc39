#pragma once

#include <bezzel/csp/result.hpp>
#include <bezzel/python/objects.hpp>

namespace bezzel::python {

struct PySolution {
    Solution solution;
    std::shared_ptr<const Snapshot> snapshot;
};

[[nodiscard]] nb::dict stats_fields(const Stats& stats);

/// What the constructor of Python's Result takes.
[[nodiscard]] nb::dict result_fields(const Result& result,
                                     const std::shared_ptr<const Snapshot>& snapshot);

/// What the constructor of Python's Progress takes.
[[nodiscard]] nb::dict progress_fields(const Progress& progress,
                                       const std::shared_ptr<const Snapshot>& snapshot);

[[nodiscard]] nb::object count_object(Count count);

}  // namespace bezzel::python
