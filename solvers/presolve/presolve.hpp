// Presolve makes a model that is quicker to search, with the same solutions as far as they are told
// apart, and a postsolve that turns each of them into a solution of the model as written.
// passes.hpp lists what it does.

#pragma once

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/solvers/presolve/postsolve.hpp>

namespace bezzel::presolve {

enum class Purpose {
    search,  ///< For one solution, or the best.
    count,   ///< For all solutions. The cut of a count into units depends on these passes.
    /// For a textbook search and its trace: the named variables, and the constraints on them alone,
    /// stay as they are, and the unnamed variables go where they can.
    textbook,
};

struct Presolved {
    Model model;
    Postsolve postsolve;
    /// If this has a solution and `model` has one, the objective is unbounded.
    std::optional<Model> ray;
    /// The name of a variable whose range is only assumed, if there is one; see unbounded.hpp.
    std::optional<std::string> unbounded_variable;
};

/// A constraint of the model as written, by position, cannot handle the domains that it has.
struct RefusedConstraint : Error {
    RefusedConstraint(const Error& error, int at) : Error(error), position(at) {}
    int position;
};

/// A bound of +-max_value stands for none. Throws an Error if a number leaves that range. Once the
/// deadline has passed, the passes that are left are skipped. The model's heuristics and later
/// objectives are left out.
[[nodiscard]] Presolved run(const Model& model, Purpose purpose,
                            const Deadline& deadline = Deadline());

}  // namespace bezzel::presolve
