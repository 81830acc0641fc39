// The cells are read in turn, and two beginnings are one state if they add the same to every sum
// and argument below the node. Roots that differ only in their cells share the work.

#include <bezzel/solvers/pricing/penalty.hpp>
#include <bezzel/solvers/pricing/windows.hpp>

namespace bezzel::pricing {

namespace {

Value rank_in(std::span<const int> cone, int node) {
    return std::ranges::lower_bound(cone, node) - cone.begin();
}

}  // namespace

std::vector<Value> Windows::shape_of(const Root& root, std::span<const int> cone) const {
    const Interval allowed = root.allowed.value_or(Interval{1, 0});
    std::vector<Value> shape{allowed.min, allowed.max};
    const auto note = [&](const Operand& one, Value constant) {
        const Value rank = one.coefficient == 0 ? 0 : rank_in(cone, one.node);
        shape.insert(shape.end(), {one.coefficient, rank, one.table, constant});
    };
    for (const int number : cone) {
        const Node& node = expressions_[number];
        shape.insert(shape.end(), {static_cast<Value>(node.kind), node.range.max});
        if (node.kind == Node::Kind::sum) {
            shape.push_back(std::ssize(expressions_.operands(number)));
            for (const Operand& one : expressions_.operands(number)) note(one, 0);
            continue;
        }
        const Value function =
            node.function == nullptr ? 0 : static_cast<Value>(node.function->kind);
        shape.insert(shape.end(), {node.subject, function, std::ssize(node.arguments)});
        for (const Affine& one : node.arguments) note(one.operand, one.constant);
    }
    return shape;
}

/// By the rank of the cell.
std::vector<std::vector<Windows::Addend>> Windows::addends_of(std::span<const int> cone,
                                                              int& totals) const {
    std::vector<std::vector<Addend>> addends(rank_in(cone, expressions_.cells()));
    const auto note = [&](const Operand& one) {
        if (expressions_.is_cell(one.node))
            addends[rank_in(cone, one.node)].push_back({totals, one});
    };
    const auto note_total = [&](const Operand& whole) {
        std::ranges::for_each(expressions_.flattened({whole}), note);
        ++totals;
    };
    note_total({1, cone.back()});
    for (const int number : cone.subspan(addends.size())) {
        const Node& node = expressions_[number];
        if (node.kind == Node::Kind::path) {
            for (const int cell : expressions_.diagram(number).cells) note({0, cell}), ++totals;
        }
        for (const Affine& one : node.arguments) note_total(one.operand);
    }
    return addends;
}

Arc Windows::last_arc(const Root& root, std::span<const int> cone, Tuple symbols) {
    for (std::size_t i = 0; i < symbols.size(); ++i) values_[cone[i]] = symbols[i];
    expressions_.evaluate(cone.subspan(symbols.size()), values_);
    if (!root.allowed) return {0, values_[root.node]};
    return distance(values_[root.node], *root.allowed) == 0 ? Arc{0, 0} : Arc{};
}

std::optional<Diagram> Windows::build(const Root& root, std::span<const int> cone) {
    constexpr std::size_t most_arcs = 8192;  // in a layer
    int totals = 0;
    const std::vector<std::vector<Addend>> addends = addends_of(cone, totals);
    struct State {
        std::vector<Value> totals, symbols;  // the latter are one way to get here
    };
    std::vector<State> states{{std::vector<Value>(totals), {}}};
    Diagram diagram;
    for (std::size_t rank = 0; rank < addends.size(); ++rank) {
        const int symbols = expressions_.symbols(cone[rank]);
        if (states.size() * symbols > most_arcs) return std::nullopt;
        Interner<Value> known;
        std::vector<State> reached;
        std::vector<Arc> arcs;
        State next;
        for (std::size_t i = 0; i < states.size() * symbols; ++i) {
            const auto symbol = static_cast<Value>(i % symbols);
            next = states[i / symbols];
            next.symbols.push_back(symbol);
            if (rank + 1 == addends.size()) {
                arcs.push_back(last_arc(root, cone, next.symbols));
                continue;
            }
            for (const auto& [total, one] : addends[rank]) {
                next.totals[total] += one.coefficient == 0
                                          ? symbol
                                          : one.coefficient * expressions_.table(one.table)[symbol];
            }
            arcs.push_back({known.number_of(next.totals)});
            if (known.size() > std::ssize(reached)) reached.push_back(next);
        }
        diagram.layers.push_back(expressions_.layers().add(std::move(arcs), symbols));
        states = std::move(reached);
    }
    expressions_.layers().reduce(diagram);
    return diagram;
}

std::optional<Diagram> Windows::diagram_of(const Root& root) {
    if (expressions_[root.node].kind == Node::Kind::path &&
        (!root.allowed || root.allowed->max == 0)) {
        Diagram diagram = expressions_.diagram(root.node);
        if (!root.allowed) return diagram;
        expressions_.layers().forbid_labels(diagram);
        expressions_.layers().reduce(diagram);
        return diagram;
    }
    const std::vector<int> cone = expressions_.cone(root.node);
    const auto cells = std::span(cone).first(rank_in(cone, expressions_.cells()));
    if (cells.size() > most_cells) return std::nullopt;
    const std::size_t shape = shapes_.number_of(shape_of(root, cone));
    if (shape == diagrams_.size()) diagrams_.push_back(build(root, cone));
    std::optional<Diagram> diagram = diagrams_[shape];
    if (diagram) diagram->cells.assign(cells.begin(), cells.end());
    return diagram;
}

}  // namespace bezzel::pricing
