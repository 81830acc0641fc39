#include <bezzel/solvers/local/forms.hpp>

namespace bezzel::local {

void add_to(Graph::Form& form, Value factor, const Graph::Form& other) {
    form.constant = checked(form.constant + Wide{factor} * other.constant);
    for (Graph::Term term : other.terms) {
        term.coefficient = checked(Wide{factor} * term.coefficient);
        form.terms.push_back(term);
    }
}

void tidy(Graph::Form& form) {
    const auto key = [](const Graph::Term& term) {
        return std::tuple(term.node, term.is_statement, term.value);
    };
    std::vector<Graph::Term>& terms = form.terms;
    std::ranges::sort(terms, {}, key);
    for (std::size_t i = 1; i < terms.size(); ++i) {
        if (key(terms[i]) != key(terms[i - 1])) continue;
        terms[i].coefficient =
            checked(Wide{terms[i].coefficient} + std::exchange(terms[i - 1].coefficient, 0));
    }
    std::erase_if(terms, [](const Graph::Term& term) { return term.coefficient == 0; });
}

Graph::Form statement(const Graph& graph, int node, Value value) {
    const auto [min, max] = graph.nodes[node].range;
    if (value < min || value > max) return {};
    if (min == 0 && max == 1) return {{{2 * value - 1, node}}, 1 - value};
    return {{{1, node, true, value}}};
}

std::optional<int> sole_input(const Graph& graph, std::span<const Graph::Form> forms, Value width) {
    std::optional<int> input;
    for (const Graph::Form& form : forms) {
        for (const Graph::Term& term : form.terms) {
            if (term.node != input.value_or(term.node)) return std::nullopt;
            input = term.node;
        }
    }
    if (!input || *input >= graph.limit()) return std::nullopt;
    const Interval range = graph.nodes[*input].range;
    return range.max - range.min < width ? input : std::nullopt;
}

std::vector<Value> tabulated(const Graph::Form& form, Interval range) {
    std::vector<Value> table(range.max - range.min + 1, form.constant);
    for (const Graph::Term& term : form.terms) {
        if (term.is_statement) table[term.value - range.min] += term.coefficient;
        for (Value i = 0; !term.is_statement && i < std::ssize(table); ++i)
            table[i] += term.coefficient * (range.min + i);
    }
    return table;
}

Graph::Form looked_up(const Graph& graph, int node, Value first, std::span<const Value> table) {
    Graph::Form form{{}, std::ranges::min(table)};
    const Value highest = std::ranges::max(table);
    if (2 * std::ranges::count(table, highest) > std::ssize(table)) form.constant = highest;
    const Value usual = form.constant;
    for (Value i = 0; i < std::ssize(table); ++i) {
        if (table[i] != usual) add_to(form, table[i] - usual, statement(graph, node, first + i));
    }
    return form;
}

Value value_of(const Graph::Form& form, Tuple values) {
    Wide total = form.constant;
    for (const auto& [coefficient, node, is_statement, value] : form.terms)
        total += Wide{coefficient} * (is_statement ? Value{values[node] == value} : values[node]);
    return static_cast<Value>(total);
}

Value value_of(const Graph& graph, const Graph::Node& node, Tuple arguments) {
    switch (node.kind) {
        case Graph::Kind::largest: return std::ranges::max(arguments);
        case Graph::Kind::element:
            return arguments[std::clamp<Value>(arguments.back(), 0, std::ssize(arguments) - 2)];
        default: return graph.functions[node.subject]->value(arguments).value_or(node.range.min);
    }
}

}  // namespace bezzel::local
