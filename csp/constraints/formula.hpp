#pragma once

#include <memory_resource>
#include <unordered_map>

#include <bezzel/csp/constraints/functions.hpp>

namespace bezzel {

/// An expression laid out as a list of steps, each of which needs only earlier ones. A variable or
/// a call that the expression uses many times is one step.
class Formula {
public:
    /// A linear combination of steps.
    struct Form {
        std::pmr::vector<std::pair<Value, int>> terms;  ///< Coefficient and step.
        Value constant = 0;

        bool operator==(const Form&) const = default;
    };
    struct Step {
        std::shared_ptr<const Call> call;  ///< Null for the next one of `variables()`.
        std::pmr::vector<Form> arguments;
    };

    explicit Formula(const Expr& expr);

    [[nodiscard]] const Vars& variables() const { return variables_; }
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] const Form& result() const { return result_; }

    /// The value, if every function has one, when the variables have these values.
    [[nodiscard]] std::optional<Wide> value(Tuple of_variables) const;

    /// The range of each step. Throws an Error if one could leave +-max_value.
    [[nodiscard]] std::vector<Interval> ranges(const Model& model) const;

private:
    struct Seen;
    Formula(const Expr& expr, Seen&& seen);
    Form lay_out(const Expr& expr, Seen& seen);

    std::pmr::monotonic_buffer_resource memory_;  // for the many short lists in the steps
    Vars variables_;
    std::vector<Step> steps_;
    Form result_;
};

/// `form`, given each step as an expression.
[[nodiscard]] Expr expression_of(const Formula::Form& form, std::span<const Expr> of_steps);

/// The range of `form`, given that of each step.
Interval range_of(const Formula::Form& form, Ranges of_steps);

}  // namespace bezzel
