#pragma once

#include <unordered_map>

#include <bezzel/csp/constraints/comparison.hpp>
#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

/// Restates a model's expressions as forms, and adds the totals and peaks that they need. What it
/// returns is tidy. It throws an Error on huge numbers, or once it has made too many terms.
class Translator {
public:
    Translator(const Model& model, Choices& choices, const Deadline& deadline);

    [[nodiscard]] Form of(Var x) const;
    /// Adds `coefficient` if `x == value`. False if that is no form.
    bool add_choice(Form& sum, Value coefficient, Var x, Value value);

    struct Compared {
        Form form;
        Relation relation;  ///< To 0.
    };
    /// Unless `with_peaks`, a function of several items makes it fail.
    [[nodiscard]] std::optional<Compared> compared(const Rule& rule, bool with_peaks);

    /// The same form with a total in the place of several items or totals. It has no peak.
    [[nodiscard]] Form gathered(const Form& form);
    [[nodiscard]] Interval range_of(const Form& form) const;

    /// Counts terms against the limit, and watches the deadline.
    void spend(std::size_t terms);

private:
    [[nodiscard]] std::optional<Compared> compared(const Rule& rule);
    [[nodiscard]] std::optional<Form> of_sum(const Expr& expr);
    [[nodiscard]] std::optional<Form> of(const Call& call);
    [[nodiscard]] std::optional<Form> of(Atom atom);
    [[nodiscard]] std::optional<Form> none_of(std::span<const Atom> atoms);
    [[nodiscard]] std::optional<Form> looked_up(std::span<const Var> array, const Form& index);
    [[nodiscard]] std::optional<Form> applied(const Function& function,
                                              const std::vector<Form>& arguments);
    [[nodiscard]] std::optional<Form> truth(const Form& form, Relation relation);
    [[nodiscard]] std::optional<Form> truth_for_item(const Form& form, Relation relation);
    [[nodiscard]] std::optional<Form> tabulated(int item, auto value_at);
    [[nodiscard]] Form add_peak(Choices::Peak peak);
    [[nodiscard]] Form add_total(Form form);

    const Model& model_;
    Choices& choices_;
    DeadlinePoll poll_;
    std::size_t terms_left_;
    bool with_peaks_ = false;
    std::unordered_multimap<std::uint64_t, int> totals_by_hash_;
};

}  // namespace bezzel::packing
