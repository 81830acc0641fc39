#include <bezzel/csp/constraints/formula.hpp>

namespace bezzel {

namespace {

Wide value_of(const Formula::Form& form, Tuple of_steps) {
    Wide total = form.constant;
    for (const auto& [coefficient, step] : form.terms) total += Wide{coefficient} * of_steps[step];
    return total;
}

}  // namespace

/// The step of each variable and call so far.
struct Formula::Seen {
    using View = std::tuple<int, Value, std::uint32_t>;
    struct Hash {
        std::size_t operator()(const View& view) const {
            return std::get<0>(view) + 0x9E3779B97F4A7C15 * std::get<1>(view);
        }
    };

    explicit Seen(std::size_t expected)
        : variables(2 * expected, &memory), calls(expected, &memory) {}

    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<View, int, Hash> variables;
    std::pmr::unordered_map<const Call*, int> calls;
};

Formula::Formula(const Expr& expr) : Formula(expr, Seen(expr.calls().size())) {}

Formula::Formula(const Expr& expr, Seen&& seen)
    : memory_(128 * (1 + expr.calls().size())), result_{decltype(Form::terms)(&memory_)} {
    // Most calls have two variables. Guessing spares a long formula most of its moves.
    variables_.reserve(expr.terms().size() + 2 * expr.calls().size());
    steps_.reserve(variables_.capacity() + expr.calls().size());
    result_ = lay_out(expr, seen);
}

Formula::Form Formula::lay_out(const Expr& expr, Seen& seen) {
    Form form{decltype(Form::terms)(&memory_), expr.constant()};
    form.terms.reserve(expr.terms().size() + expr.calls().size());
    for (const auto& [coefficient, x] : expr.terms()) {
        if (x.is_constant()) {
            form.constant = checked(form.constant + Wide{coefficient} * x.offset);
            continue;
        }
        const auto [entry, is_new] =
            seen.variables.try_emplace({x.side, x.offset, x.stamp}, steps_.size());
        if (is_new) {
            variables_.push_back(x);
            steps_.emplace_back();
        }
        form.terms.emplace_back(coefficient, entry->second);
    }
    for (const auto& [coefficient, call] : expr.calls()) {
        int& number = seen.calls.try_emplace(call.get(), -1).first->second;
        if (number < 0) {
            Step step{call, std::pmr::vector<Form>(&memory_)};
            step.arguments.reserve(call->arguments.size());
            for (const Expr& argument : call->arguments)
                step.arguments.push_back(lay_out(argument, seen));
            number = static_cast<int>(steps_.size());
            steps_.push_back(std::move(step));
        }
        form.terms.emplace_back(coefficient, number);
    }
    return form;
}

std::optional<Wide> Formula::value(Tuple of_variables) const {
    std::vector<Value> values, arguments;
    values.reserve(steps_.size());
    auto variable = of_variables.begin();
    for (const auto& [call, forms] : steps_) {
        arguments.clear();
        for (const Form& form : forms) arguments.push_back(checked(value_of(form, values)));
        if (!call) {
            values.push_back(*variable++);
        } else if (call->statement) {
            values.push_back((*call->statement)->check(arguments) ? 1 : 0);
        } else if (const std::optional<Value> value = call->function->value(arguments)) {
            values.push_back(*value);
        } else {
            return std::nullopt;
        }
    }
    return value_of(result_, values);
}

std::vector<Interval> Formula::ranges(const Model& model) const {
    std::vector<Interval> ranges, arguments;
    auto variable = variables_.begin();
    for (const auto& [call, forms] : steps_) {
        arguments.clear();
        for (const Form& form : forms) arguments.push_back(range_of(form, ranges));
        if (!call) {
            ranges.push_back(model.bounds(*variable++));
        } else if (call->statement) {
            (*call->statement)->validate(model);
            ranges.push_back({0, 1});
        } else {
            ranges.push_back(call->function->range(arguments));
        }
    }
    return ranges;
}

Expr expression_of(const Formula::Form& form, std::span<const Expr> of_steps) {
    Expr total = form.constant;
    for (const auto& [coefficient, step] : form.terms) total.add(coefficient, of_steps[step]);
    return total;
}

Interval range_of(const Formula::Form& form, Ranges of_steps) {
    Wide min = form.constant;
    Wide max = min;
    for (const auto& [coefficient, step] : form.terms) {
        const Interval range = of_steps[step];
        min += checked(Wide{coefficient} * (coefficient > 0 ? range.min : range.max));
        max += checked(Wide{coefficient} * (coefficient > 0 ? range.max : range.min));
    }
    return {checked(min), checked(max)};
}

Interval bounds_of(const Model& model, const Expr& expr) {
    if (!expr.calls().empty()) {
        const Formula formula(expr);
        return range_of(formula.result(), formula.ranges(model));
    }
    Formula::Form form{{}, expr.constant()};
    std::vector<Interval> ranges;
    for (const auto& [coefficient, x] : expr.terms()) {
        form.terms.emplace_back(coefficient, ranges.size());
        ranges.push_back(model.bounds(x));
    }
    return range_of(form, ranges);
}

}  // namespace bezzel
