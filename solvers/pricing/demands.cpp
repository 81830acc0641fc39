#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/pricing/reading.hpp>

namespace bezzel::pricing {

namespace {

Value divided_down(Value a, Value b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

/// The values of the node for which `value` is allowed.
Interval allowed_for_node(const Affine& value, Interval allowed) {
    const Value factor = value.operand.coefficient;
    Value low = allowed.min - value.constant, high = allowed.max - value.constant;
    if (factor < 0) std::swap(low, high);
    return {-divided_down(-low, factor), divided_down(high, factor)};
}

/// False if the demand says nothing simpler about the node's arguments or operands.
bool pass_down(Reading& reading, int number, Interval allowed,
               std::vector<std::pair<Affine, Interval>>& open) {
    const Node& node = reading.expressions[number];
    const auto [min, max] = allowed;
    switch (node.kind) {
        case Node::Kind::at_most:
            open.emplace_back(node.arguments[0],
                              min == 1 ? Interval{-max_value, 0} : Interval{1, max_value});
            return true;
        case Node::Kind::zero:
            if (min == 1) open.emplace_back(node.arguments[0], Interval{0, 0});
            return min == 1;
        case Node::Kind::excess:
            open.emplace_back(
                node.arguments[0],
                Interval{min > 0 ? (min - 1) * node.subject + 1 : -max_value, max * node.subject});
            return true;
        case Node::Kind::call:
            if (node.function != &largest_argument || min > node.range.min) return false;
            for (const Affine& one : node.arguments)
                open.emplace_back(one, Interval{-max_value, max});
            return true;
        case Node::Kind::sum:
            if (max > node.range.min && min < node.range.max) return false;
            for (const Operand& one : reading.expressions.operands(number)) {
                const Interval range = reading.expressions.range({one});
                const Value extreme = max == node.range.min ? range.min : range.max;
                open.emplace_back(Affine{one}, Interval{extreme, extreme});
            }
            return true;
        default: return false;
    }
}

}  // namespace

void Reading::add_cost(const Operand& part) {
    for (const auto& [coefficient, node, number] : expressions.flattened({part})) {
        if (!expressions.is_cell(node)) {
            roots.push_back({node, std::nullopt, coefficient});
            continue;
        }
        const Interval range = expressions.range({{coefficient, node, number}});
        magnitude += static_cast<double>(range.max - range.min);
        const std::vector<Value>& table = expressions.table(number);
        for (std::size_t symbol = 0; symbol < table.size(); ++symbol)
            costs[node][symbol] += static_cast<double>(checked(Wide{coefficient} * table[symbol]));
    }
}

void add_demand(Reading& reading, const Affine& value, Interval allowed) {
    const Expressions& expressions = reading.expressions;
    for (std::vector<std::pair<Affine, Interval>> open{{value, allowed}}; !open.empty();) {
        auto [affine, wanted] = open.back();
        open.pop_back();
        const Interval range = expressions.range(affine);
        if (wanted.min <= range.min && range.max <= wanted.max) continue;
        wanted = {std::max(wanted.min, range.min), std::min(wanted.max, range.max)};
        if (wanted.min <= wanted.max) wanted = allowed_for_node(affine, wanted);
        if (wanted.min > wanted.max) throw Error("a demand cannot be met");
        const int node = affine.operand.node;
        if (expressions.is_cell(node)) {
            const std::vector<Value>& table = expressions.table(affine.operand.table);
            for (std::size_t symbol = 0; symbol < table.size(); ++symbol) {
                if (table[symbol] < wanted.min || table[symbol] > wanted.max)
                    reading.costs[node][symbol] = std::numeric_limits<double>::infinity();
            }
        } else if (!pass_down(reading, node, wanted, open)) {
            reading.roots.push_back({node, wanted});
        }
    }
}

}  // namespace bezzel::pricing
