// The part of a model in which items choose: each item takes one value, and other variables and
// constraints are sums over those choices. `x[job][agent]`, `agent_of[job] == agent`, `assignment`
// and `bin_packing` all come to the same.
//
// Every solution of the model satisfies all that is stated here, so a bound that follows from it is
// a bound of the model. Constraints that could not be read are missing, so the reverse need not
// hold: see offering.hpp.

#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/deadline.hpp>
#include <bezzel/solvers/packing/form.hpp>

namespace bezzel::packing {

struct Choices {
    /// A sum of choices of several items, with positive coefficients and no constant. Like any
    /// form, it may name values that an item has lost since.
    struct Total {
        Form form;
        Value most;  ///< That it can come to.
        Interval allowed{0, most};

        [[nodiscard]] bool is_limited() const { return allowed.min > 0 || allowed.max < most; }
    };
    /// A number that is at least each of its floors, and that a search sets as low as they let it:
    /// the highest bin in use, the largest load, or whether a bin is open.
    struct Peak {
        struct Floor {
            Form form;  ///< Of one item, one total or one earlier peak.
            Value divisor = 1;
        };
        Interval range;
        std::vector<Floor> floors;
        bool is_variable = false;  ///< Or else the value of a function.
    };
    /// A constraint that is no sum, over functions of a few items.
    struct Check {
        Constraint constraint;
        std::vector<int> items;
    };

    std::vector<Domain> items;
    std::vector<Total> totals;
    std::vector<Peak> peaks;
    std::vector<Check> checks;
    std::vector<std::optional<Form>> meanings;  ///< By variable of the model.
    std::optional<Form> cost;                   ///< If there is one, and it could be read.

    // Items times bins can be too many to list. So for one `bin_packing` the first items have these
    // sizes, their values are their bins, and the first `bins` totals are the loads, with no form.
    std::vector<Value> sizes;
    int bins = 0;

    /// Whether it has the value of an item with more than two, which takes a choice for each.
    [[nodiscard]] bool has_place_number(const Form& form) const;
    /// The same sum in choices alone, and tidy. It must have no peak or unknown.
    [[nodiscard]] Form expanded(const Form& form) const;

    /// The value of each variable that has a meaning, when the items take `values`. The others keep
    /// what they have in `variables`.
    void evaluate(Tuple values, std::span<Value> variables) const;
};

/// Nothing if the model has no such part, or one with huge numbers or too many terms, or if the
/// deadline passes.
[[nodiscard]] std::optional<Choices> read_choices(const Model& model, const Deadline& deadline);

}  // namespace bezzel::packing
