// Seeded models that mix every kind of constraint. Each is drawn round a hidden solution, so it can
// be made as tight as a test likes and still have a solution that no solver may lose.

#pragma once

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/csp/runtime/random.hpp>

#include "support/brute_force.hpp"

namespace bezzel::testing {

class PlantedModel {
public:
    /// Each variable has up to `width` values.
    PlantedModel(std::uint64_t seed, int variables, Value width);

    /// Adds constraints that the hidden solution satisfies.
    void tighten(int constraints);
    /// The same with constraints that the bit matrix takes: all-different, and any on two
    /// variables. Few of these leave the model in several components.
    void pair_up(int constraints);
    /// Adds clauses of three atoms that it satisfies. Many of these make a model hard.
    void entangle(int clauses);
    /// Adds a constraint that it breaks. There may be no solution after that.
    void contradict();
    /// Adds hints, phases and groups, none of which may change an answer.
    void advise();
    /// Adds an objective and soft constraints.
    void aim();

    /// What the objective should be for these values of the first variables.
    [[nodiscard]] Value score(Tuple values) const;
    [[nodiscard]] bool maximizes() const { return maximizes_; }

    Model model;
    Vars vars;             ///< Numbered from 1. Any later variable follows from these.
    Assignment hidden{0};  ///< By variable number.

private:
    int size(int min, int max) { return static_cast<int>(random_.between(min, max)); }
    bool chance(int times) { return random_.below(times) == 0; }
    [[nodiscard]] Value value_of(Var x) const { return x.from_raw(hidden[x.index()]); }

    Var view();
    Vars views(int min, int max);
    /// A view whose hidden value is `value`.
    Var showing(Value value);
    Vars showing(const std::vector<Value>& values);
    BoolVar flag();
    std::vector<Value> permutation(int length);
    Tasks tasks();
    Expr linear_sum(int longest);
    Expr expression(int depth);

    /// `make(result)` for a result that lets the hidden solution through, if a small one does.
    Constraint with_result(const std::function<Constraint(Var)>& make);
    Constraint arithmetic();
    Constraint function();
    Constraint placing(const std::vector<Value>& places);
    Constraint counting();
    Constraint sequence();
    Constraint tabular();
    Constraint resource();
    Constraint any(int depth);

    Random random_;
    std::uint64_t kinds_;  // a bit for each family of constraints that this model uses
    bool maximizes_ = false;
    std::vector<Term> goal_;
    std::vector<std::pair<Constraint, Value>> wishes_;
};

/// Do these values, by variable number, satisfy the constraint's definition?
bool satisfies(Tuple values, const Constraint& constraint);

/// Every solution, by backtracking with nothing but those definitions.
std::set<Assignment> enumerate(const Model& model);

}  // namespace bezzel::testing
