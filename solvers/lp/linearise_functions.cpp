// The rows for `result = f(arguments)`: mostly the sides of the convex hull of the graph of f.

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/solvers/lp/linearise.hpp>

namespace bezzel::lp {

namespace {

struct FunctionRows {
    Builder& lp;
    const Form& result;
    std::span<const Form> x;
    std::vector<Interval> range;  // of each argument
    const Form& unless;

    [[nodiscard]] bool is_constant(int i) const { return range[i].min == range[i].max; }

    void maximum() const {
        if (x.empty()) return;
        Form most = std::ranges::max(range, {}, &Interval::min).min;
        for (std::size_t i = 0; i < x.size(); ++i) {
            lp.at_most(x[i], result, unless);
            most += x[i] - range[i].min;
        }
        lp.at_most(result, most, unless);
    }

    void absolute() const {
        lp.at_most(x[0], result, unless);
        lp.at_most(-1 * x[0], result, unless);
        const auto [min, max] = range[0];  // it lies below the chord between these
        lp.at_most((max - min) * result,
                   std::abs(min) * (max - x[0]) + std::abs(max) * (x[0] - min), unless);
    }

    void square() const {
        const auto [min, max] = range[0];
        lp.at_most(result, (min + max) * x[0] - Wide{min} * max, unless);
        for (const Value v : {min, min + (max - min) / 2, max - 1})
            lp.at_most((2 * v + 1) * x[0] - Wide{v} * (v + 1), result, unless);
        if (unless.is_zero()) lp.program().squares.push_back({x[0], result});
    }

    /// McCormick's envelopes: the product of the distances from two bounds has a known sign.
    void product() const {
        if (x[0].entries() == x[1].entries() && x[0].constant() == x[1].constant()) return square();
        const auto plane = [&](Value a, Value b) { return b * x[0] + a * x[1] - Wide{a} * b; };
        lp.at_most(plane(range[0].min, range[1].min), result, unless);
        lp.at_most(plane(range[0].max, range[1].max), result, unless);
        lp.at_most(result, plane(range[0].min, range[1].max), unless);
        lp.at_most(result, plane(range[0].max, range[1].min), unless);
    }

    /// What a division leaves has the sign of the dividend, and is smaller than the divisor.
    void bound_remainder(const Form& remainder) const {
        const Value most = std::max(range[1].max, -range[1].min) - 1;
        lp.at_most(remainder, range[0].max > 0 ? most : 0, unless);
        lp.at_most(range[0].min < 0 ? -most : 0, remainder, unless);
    }

    void quotient() const {
        if (is_constant(1)) return bound_remainder(x[0] - range[1].min * result);
        if (range[0].min >= 0 && range[1].min > 0) lp.at_most(range[1].min * result, x[0], unless);
    }

    void remainder() const {
        bound_remainder(result);
        if (range[0].min >= 0) lp.at_most(result, x[0], unless);
        const Value divisor = std::abs(range[1].min);
        if (!is_constant(1) || divisor == 0) return;
        const Form times = lp.auxiliary(range[0].min / divisor, range[0].max / divisor);
        lp.equal(x[0], divisor * times + result, unless);
    }

    void power() const {
        if (is_constant(1) && range[1].min == 2) return square();
        // With one argument open, and few values for it, the result is a sum of its indicators.
        constexpr Value most_values = 64;
        const int open = is_constant(0) ? 1 : 0;
        const auto values =
            is_constant(1 - open) ? lp.by_value(x[open], most_values) : std::nullopt;
        if (!values) return;
        Form total;
        for (const auto& [value, taken] : *values) {
            std::array arguments{range[0].min, range[1].min};
            arguments[open] = value;
            total.add(function_of(RuleKind::power).value(arguments).value_or(0), taken);
        }
        lp.equal(result, total, unless);
    }

    void element() const {
        const Value size = std::ssize(x) - 1;
        if (!lp.has_room(8 * static_cast<double>(size))) return;
        const auto indices = lp.by_value(x.back(), 2 * size + 2);
        if (!indices) return;
        Form least;
        Form most;
        bool constants = true;
        for (const auto& [index, chosen] : *indices) {
            if (index < 0 || index >= size) continue;
            const auto i = static_cast<int>(index);
            least.add(range[i].min, chosen);
            most.add(range[i].max, chosen);
            if (is_constant(i)) continue;
            constants = false;
            lp.equal(result, x[i], unless + 1 - chosen);
        }
        if (constants) return lp.equal(result, least, unless);
        lp.at_most(least, result, unless);
        lp.at_most(result, most, unless);
    }
};

}  // namespace

void linearise_function(Builder& lp, RuleKind kind, const Form& result,
                        std::span<const Form> arguments, const Form& unless) {
    FunctionRows rows{lp, result, arguments, {}, unless};
    for (const Form& argument : arguments) {
        const std::optional<Interval> range = lp.range(argument);
        if (!range) return;
        rows.range.push_back(*range);
    }
    switch (kind) {
        case RuleKind::maximum: return rows.maximum();
        case RuleKind::absolute: return rows.absolute();
        case RuleKind::product: return rows.product();
        case RuleKind::quotient: return rows.quotient();
        case RuleKind::remainder: return rows.remainder();
        case RuleKind::power: return rows.power();
        case RuleKind::element: return rows.element();
        default: return;
    }
}

}  // namespace bezzel::lp
