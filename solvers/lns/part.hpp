// What is left of a model within narrowed domains, as a model of its own. It has only the open
// variables and the constraints that can still be broken, so searching it costs little even where
// the whole is large.

#pragma once

#include <bezzel/csp/propagation/store.hpp>
#include <bezzel/solvers/lns/incidence.hpp>

namespace bezzel::lns {

class Part {
public:
    /// `solution` is one of the whole model, which need not lie within `domains`. `extra` has
    /// further constraints. An opaque rule cannot be restated, so a model with one needs
    /// `keeps_numbers`. Throws an Error if a number overflows.
    Part(const Model& whole, const Incidence& incidence, const Store& domains, Tuple solution,
         std::vector<Constraint> extra, bool keeps_numbers);

    [[nodiscard]] const Model& model() const { return model_; }
    /// About the work of making this, and an engine for it.
    [[nodiscard]] std::uint64_t work() const { return work_; }

    /// Values for the whole model's variables as values for the part's, and the way back.
    [[nodiscard]] std::vector<Value> narrowed(Tuple values) const;
    [[nodiscard]] std::vector<Value> widened(Tuple values) const;

private:
    void add_search(const Model& whole);

    Model model_;
    Vars images_;  // by variable of the whole: a variable of the part, or a constant
    std::uint64_t work_ = 0;
};

/// About the work of checking a solution against the model.
[[nodiscard]] std::uint64_t work_of_checking(const Model& model);

/// Whether the rule plainly holds for all values that are left.
[[nodiscard]] bool is_entailed(const Rule& rule, const Store& domains);

}  // namespace bezzel::lns
