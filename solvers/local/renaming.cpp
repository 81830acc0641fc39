// Value precedence mostly says that some values could be renamed at will. A move that breaks it is
// therefore followed by that renaming, and is judged by where the two lead.

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

void Walk::note_precedence(int precedence) {
    const auto is_plain = [&](const Graph::Node& argument) {
        const std::vector<Graph::Term>& terms = argument.form.terms;
        return terms.empty() || (terms.size() == 1 && terms[0].coefficient == 1 &&
                                 !terms[0].is_statement && terms[0].node < graph.limit());
    };
    const auto end = graph.nodes.begin() + precedence;
    if (std::all_of(end - end->arity, end, is_plain)) precedences_.push_back(precedence);
}

/// Unless a fixed value or a domain is in the way.
void Walk::rename_for(int precedence) {
    const Graph::Node& node = graph.nodes[precedence];
    const std::vector<Value>& order = graph.rules[node.subject]->as<ValuePrecedenceFields>().values;
    std::vector<std::optional<Value>> names(order.size());  // by rank
    std::vector<Change> changes;
    std::size_t used = 0;
    effort += 8 + node.arity;
    for (int argument = precedence - node.arity; argument < precedence; ++argument) {
        const Value value = evaluator.value(argument);
        const std::size_t rank = std::ranges::find(order, value) - order.begin();
        if (rank == order.size()) continue;
        if (!names[rank]) names[rank] = order[used++];
        if (*names[rank] == value) continue;
        const Graph::Form& form = graph.nodes[argument].form;
        if (form.terms.empty()) return;
        changes.push_back({form.terms[0].node, *names[rank] - form.constant});
        if (!allows(changes.back().input, changes.back().value)) return;
    }
    for (const auto [input, value] : changes) evaluator.assign(input, value);
    evaluator.settle();
}

void Walk::settle_last() {
    evaluator.settle(Wiring::last);
    for (const int precedence : precedences_) {
        if (evaluator.value(precedence) > 0) rename_for(precedence);
    }
}

}  // namespace bezzel::local
