#include <numeric>

#include <bezzel/solvers/pricing/expressions.hpp>

namespace bezzel::pricing {

using Kind = Node::Kind;

Affine Expressions::add(Node node) {
    nodes_.push_back(std::move(node));
    return {{1, size() - 1}};
}

int Expressions::add_cell(int symbols) {
    add({.range = {0, symbols - 1}, .base = cells_});
    return cells_++;
}

/// A table is kept with 0 first, no common divisor, and its first other entry positive.
Affine Expressions::lookup(int cell, std::vector<Value> values) {
    const Value first = values[0];
    Value factor = 0;
    for (Value& value : values) factor = std::gcd(factor, value = checked(value - first));
    if (factor == 0) return {{}, first};
    if (*std::ranges::find_if(values, [](Value value) { return value != 0; }) < 0) factor = -factor;
    if (factor != 1) {
        for (Value& value : values) value /= factor;
    }
    const int number = tables_.number_of(values);
    if (number == std::ssize(table_ranges_))
        table_ranges_.push_back({std::ranges::min(values), std::ranges::max(values)});
    return {{factor, cell, number}, first};
}

Interval Expressions::range(const Affine& affine) const {
    const auto [coefficient, node, number] = affine.operand;
    if (coefficient == 0) return {affine.constant, affine.constant};
    const Interval own = is_cell(node) ? table_ranges_[number] : nodes_[node].range;
    const Value one = checked(Wide{coefficient} * own.min + affine.constant);
    const Value other = checked(Wide{coefficient} * own.max + affine.constant);
    return {std::min(one, other), std::max(one, other)};
}

/// The node that is about to be added, unless all the operands are functions of one other.
int Expressions::common_base(std::span<const Operand> operands) const {
    const int base = nodes_[operands[0].node].base;
    const auto shares_it = [&](const Operand& one) { return nodes_[one.node].base == base; };
    return std::ranges::all_of(operands, shares_it) ? base : size();
}

/// A window is often written as the difference of two running totals.
void Expressions::cancel(std::vector<Operand>& operands) const {
    constexpr std::size_t longest = 64;
    const auto is_sum = [&](const Operand& one) { return nodes_[one.node].kind == Kind::sum; };
    if (operands.size() != 2 || operands[0].coefficient != -operands[1].coefficient ||
        std::ranges::none_of(operands, is_sum) || common_base(operands) != size())
        return;
    std::vector<Operand> flat = flattened(operands);
    if (flat.size() <= longest) operands = std::move(flat);
}

Affine Expressions::sum(std::vector<Operand> operands, Value constant) {
    std::erase_if(operands, [](const Operand& one) { return one.coefficient == 0; });
    cancel(operands);
    if (!std::ranges::is_sorted(operands, {}, &Operand::node))
        std::ranges::sort(operands, {}, &Operand::node);
    for (std::size_t i = 1; i < operands.size(); ++i) {
        Operand &earlier = operands[i - 1], &later = operands[i];
        if (earlier.node != later.node || earlier.coefficient == 0) continue;
        if (earlier.table == later.table) {
            later.coefficient = checked(later.coefficient + earlier.coefficient);
        } else {
            std::vector<Value> values = tables_[later.table];
            for (std::size_t symbol = 0; symbol < values.size(); ++symbol) {
                values[symbol] =
                    checked(Wide{later.coefficient} * values[symbol] +
                            Wide{earlier.coefficient} * tables_[earlier.table][symbol]);
            }
            later = lookup(later.node, std::move(values)).operand;
        }
        earlier.coefficient = 0;
    }
    std::erase_if(operands, [](const Operand& one) { return one.coefficient == 0; });
    if (operands.size() <= 1) return {operands.empty() ? Operand() : operands[0], constant};

    Value factor = 0;
    for (auto one = operands.begin(); one != operands.end() && factor != 1; ++one)
        factor = std::gcd(factor, one->coefficient);
    if (operands[0].coefficient < 0) factor = -factor;
    if (factor != 1) {
        for (Operand& one : operands) one.coefficient /= factor;
    }
    const int number = sums_.number_of(operands);
    if (number == std::ssize(node_of_sum_)) {
        Interval total{0, 0};
        for (const Operand& one : operands) {
            const auto [min, max] = range({one});
            total = {checked(total.min + min), checked(total.max + max)};
        }
        node_of_sum_.push_back(size());
        add({.kind = Kind::sum, .subject = number, .range = total, .base = common_base(operands)});
    }
    return {{factor, node_of_sum_[number]}, constant};
}

Affine Expressions::path(Diagram diagram) {
    layers_.reduce(diagram);
    const Value least = layers_.scale(diagram, 1);
    if (diagram.cells.size() == 1) {
        std::vector<Value> values;
        for (const Arc& arc : layers_.arcs(diagram.layers[0], diagram.start))
            values.push_back(least + arc.label);
        return lookup(diagram.cells[0], std::move(values));
    }
    Value most = 0;
    for (const int layer : diagram.layers) most = checked(most + layers_.range(layer).max);
    if (most == 0) return {{}, least};
    diagrams_.push_back(std::move(diagram));
    return add({.kind = Kind::path,
                .subject = std::ssize(diagrams_) - 1,
                .range = {0, most},
                .base = size()})
        .scaled(1, least);
}

std::optional<Value> Expressions::applied(const Node& node, Tuple arguments) const {
    switch (node.kind) {
        case Kind::at_most: return arguments[0] <= 0 ? 1 : 0;
        case Kind::zero: return arguments[0] == 0 ? 1 : 0;
        case Kind::excess:
            return (std::max<Value>(arguments[0], 0) + node.subject - 1) / node.subject;
        case Kind::call: return node.function->value(arguments);
        default: return tests_[node.subject](arguments) ? 1 : 0;
    }
}

/// For a node that reads no other cell, or with a cell of -1 none at all.
Affine Expressions::tabulate(const Node& node, int cell) {
    std::vector<Value> values(cell < 0 ? 1 : symbols(cell)), arguments;
    for (std::size_t symbol = 0; symbol < values.size(); ++symbol) {
        arguments.clear();
        for (const auto& [operand, constant] : node.arguments) {
            const Value entry = operand.coefficient == 0 ? 0 : tables_[operand.table][symbol];
            arguments.push_back(checked(Wide{operand.coefficient} * entry + constant));
        }
        const std::optional<Value> result = applied(node, arguments);
        is_total_ = is_total_ && result;
        values[symbol] = result.value_or(0);
    }
    return lookup(cell, std::move(values));
}

void Expressions::find_range(Node& node) {
    std::vector<Interval> ranges;
    for (const Affine& argument : node.arguments) ranges.push_back(range(argument));
    if (node.kind == Kind::excess || node.kind == Kind::at_most) {
        const Value one = *applied(node, {&ranges[0].min, 1});
        const Value other = *applied(node, {&ranges[0].max, 1});
        node.range = {std::min(one, other), std::max(one, other)};
    } else if (node.kind == Kind::call) {
        node.range = node.function->range(ranges);
        const auto precondition = node.function->precondition;
        if (precondition != nullptr && precondition(Vars(ranges.size()), ranges)) is_total_ = false;
    }
}

Affine Expressions::apply(Node node) {
    std::vector<Operand> read;
    for (const Affine& argument : node.arguments) {
        if (!argument.is_constant()) read.push_back(argument.operand);
    }
    if (read.empty()) return tabulate(node, -1);
    node.base = common_base(read);
    if (is_cell(node.base)) return tabulate(node, node.base);
    if (node.kind == Kind::excess && node.subject == 1 && range(node.arguments[0]).min >= 0)
        return node.arguments[0];
    find_range(node);
    if (node.range.min == node.range.max) return {{}, node.range.min};
    return add(std::move(node));
}

Affine Expressions::test(std::function<bool(Tuple)> passes, std::vector<Affine> arguments) {
    tests_.push_back(std::move(passes));
    return apply(
        {.kind = Kind::test, .subject = std::ssize(tests_) - 1, .arguments = std::move(arguments)});
}

std::vector<int> Expressions::cone(int node, int given) const {
    is_in_cone_.resize(nodes_.size());
    std::vector<int> found;
    const auto reach = [&](int other) {
        if (other == given || is_in_cone_[other]) return;
        is_in_cone_[other] = true;
        found.push_back(other);
    };
    reach(node);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const int at = found[i];
        if (is_cell(at)) continue;
        if (nodes_[at].kind == Kind::path) std::ranges::for_each(diagram(at).cells, reach);
        if (nodes_[at].kind == Kind::sum)
            std::ranges::for_each(operands(at), reach, &Operand::node);
        for (const Affine& argument : nodes_[at].arguments) {
            if (!argument.is_constant()) reach(argument.operand.node);
        }
    }
    for (const int one : found) is_in_cone_[one] = false;
    if (!found.empty()) std::rotate(found.begin(), found.begin() + 1, found.end());
    if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
    return found;
}

std::vector<Operand> Expressions::flattened(const std::vector<Operand>& parts) const {
    std::vector<Operand> flat;
    std::map<int, Value> inner;  // coefficients, by node
    const auto take = [&](Operand one, Value factor) {
        one.coefficient = checked(Wide{factor} * one.coefficient);
        if (one.coefficient == 0) return;
        if (is_cell(one.node)) return flat.push_back(one);
        inner[one.node] = checked(inner[one.node] + one.coefficient);
    };
    for (const Operand& one : parts) take(one, 1);
    while (!inner.empty()) {
        const auto [node, coefficient] = *inner.rbegin();
        inner.erase(node);
        if (nodes_[node].kind == Kind::sum) {
            for (const Operand& one : operands(node)) take(one, coefficient);
        } else if (coefficient != 0) {
            flat.push_back({coefficient, node});
        }
    }
    return flat;
}

void Expressions::evaluate(std::span<const int> nodes, std::span<Value> values) const {
    thread_local std::vector<Value> arguments;
    for (const int number : nodes) {
        if (is_cell(number)) continue;
        const Node& node = nodes_[number];
        Value result = 0;
        if (node.kind == Kind::sum) {
            for (const Operand& one : operands(number)) result += value({one}, values);
        } else if (node.kind == Kind::path) {
            const auto& [cells, layers, start] = diagram(number);
            Arc arc{start};
            for (std::size_t i = 0; i < cells.size(); ++i) {
                arc = layers_.arcs(layers[i], arc.next)[values[cells[i]]];
                result += arc.label;
            }
        } else {
            arguments.clear();
            for (const Affine& one : node.arguments) arguments.push_back(value(one, values));
            result = applied(node, arguments).value_or(node.range.min);
        }
        values[number] = result;
    }
}

}  // namespace bezzel::pricing
