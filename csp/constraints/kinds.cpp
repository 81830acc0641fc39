#include <unordered_set>

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>

namespace bezzel {

namespace {

/// Calls that are shared could make the same part come up exponentially often.
void visit_parts(const Rule& rule, const std::function<void(const Rule&)>& visit,
                 std::unordered_set<const Call*>& seen) {
    visit(rule);
    if (const auto* conditional = rule.get_if<ConditionalFields>()) {
        visit_parts(*conditional->inner, visit, seen);
    } else if (const auto* junction = rule.get_if<JunctionFields>()) {
        for (const Constraint& part : junction->parts()) visit_parts(*part, visit, seen);
    } else if (const auto* nonlinear = rule.get_if<NonlinearFields>()) {
        for (const Formula::Step& step : nonlinear->formula->steps()) {
            if (!step.call || !step.call->statement) continue;
            const Rule& statement = **step.call->statement;
            if (statement.as_atom() || seen.insert(step.call.get()).second)
                visit_parts(statement, visit, seen);
        }
    }
}

class NumberVisitor {
public:
    explicit NumberVisitor(const std::function<void(Value)>& visit) : visit_(visit) {}

    template <class... Fields>
    void operator()(const Fields&... fields) {
        (add(fields), ...);
    }

private:
    template <class Field>
    void add(const Field& field) {
        if constexpr (std::ranges::sized_range<Field>) {
            visit_(std::ssize(field));
            for (const auto& item : field) add(item);
        } else {
            visit_(static_cast<Value>(field));
        }
    }
    void add(Atom atom) { (*this)(Atom::Op{atom.op}, atom.value); }
    void add(Interval range) { (*this)(range.min, range.max); }
    void add(TimeSpan span) { (*this)(span.from, span.to); }
    void add(const Placement& one) { (*this)(one.place, one.cost, one.size); }
    void add(const Automaton::Transition& one) { (*this)(one.from, one.symbol, one.to); }
    void add(const Automaton& whole) { (*this)(whole.start, whole.transitions, whole.accepting); }
    void add(const Subgraph::Edge& edge) { (*this)(edge.from, edge.to); }
    void add(const std::pair<Value, int>& term) { (*this)(term.first, term.second); }
    void add(const Formula::Form& form) { (*this)(form.terms, form.constant); }
    void add(const Formula::Step& step) {
        const Function* function = step.call ? step.call->function : nullptr;
        (*this)(function != nullptr ? function->kind : RuleKind::opaque, step.arguments);
    }

    const std::function<void(Value)>& visit_;
};

}  // namespace

Vars subjects_of(std::span<const Atom> atoms) {
    Vars subjects(atoms.size());
    std::ranges::transform(atoms, subjects.begin(), subject_of);
    return subjects;
}

void for_each_part(const Rule& rule, const std::function<void(const Rule&)>& visit) {
    std::unordered_set<const Call*> seen;
    visit_parts(rule, visit, seen);
}

bool has_opaque_part(const Rule& rule) {
    bool found = false;
    for_each_part(rule, [&](const Rule& part) { found = found || part.tag() == RuleKind::opaque; });
    return found;
}

void for_each_number(const Rule& rule, const std::function<void(Value)>& visit) {
    NumberVisitor add(visit);
    switch (rule.tag()) {
        using enum RuleKind;
        case atom: return add(rule.as<AtomFields>().atom);
        case clause:
        case or_gate: return add(rule.as<ClauseFields>().atoms);
        case parity: return add(rule.as<ParityFields>().atoms);
        case conditional:
            return add(rule.as<ConditionalFields>().condition, rule.as<ConditionalFields>().exact);
        case any_of:
        case all_of: return add(rule.as<JunctionFields>().parts().size());
        case membership: return add(rule.as<MembershipFields>().values.intervals());
        case linear: {
            const auto& sum = rule.as<LinearFields>();
            return add(sum.coefficients, sum.relation, sum.bound);
        }
        case nonlinear: {
            const auto& test = rule.as<NonlinearFields>();
            return add(test.formula->steps(), test.formula->result(), test.relation, test.holds);
        }
        case all_different: {
            const std::optional<Value> except = rule.as<AllDifferentFields>().except;
            return add(except.has_value(), except.value_or(0));
        }
        case cardinality:
            return add(rule.as<CardinalityFields>().values, rule.as<CardinalityFields>().leeway);
        case assignment: return add(*rule.as<AssignmentFields>().placements);
        case bin_packing: return add(rule.as<Packing>().sizes(), rule.as<Packing>().is_exact());
        case inverse:
        case lex_less:
        case lex_less_equal: return add(rule.as<TwoListsFields>().split);
        case table: return add(*rule.as<TableFields>().rows, rule.as<TableFields>().allowed);
        case regular: return add(rule.as<RegularFields>().automaton);
        case cost_regular:
            return add(rule.as<CostRegularFields>().automaton, rule.as<CostRegularFields>().costs);
        case value_precedence: return add(rule.as<ValuePrecedenceFields>().values);
        case connected:
        case reachable:
        case acyclic:
        case forest: return add(rule.as<SubgraphFields>().graph.edges);
        case no_overlap_setups: {
            const auto& machine = rule.as<SetupFields>();
            return add(machine.families(), machine.times().table(), machine.times().initial());
        }
        case calendar: {
            const auto& bound = rule.as<CalendarFields>();
            return add(bound.calendar.breaks(), bound.work.value_or(-1));
        }
        case opaque:
        case maximum:
        case absolute:
        case product:
        case quotient:
        case remainder:
        case power:
        case element:
        case arg_max:
        case count:
        case circuit:
        case subcircuit:
        case no_overlap:
        case no_overlap_strict:
        case no_overlap_2d:
        case no_overlap_2d_strict:
        case cumulative: return;
    }
}

}  // namespace bezzel
