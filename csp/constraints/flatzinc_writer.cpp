// FlatZinc has no views, no nesting and no Booleans among its integers, so each of these gets a
// variable of its own. A global constraint is written as the predicate of our solver library.

#include <map>

#include <fmt/format.h>

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/printing.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel {

namespace {

/// One field of each item, since FlatZinc has no records.
template <class Item, class Field>
std::vector<Field> field_of_each(const std::vector<Item>& items, Field Item::*field) {
    std::vector<Field> fields;
    fields.reserve(items.size());
    for (const Item& item : items) fields.push_back(item.*field);
    return fields;
}

class FlatZincWriter {
public:
    explicit FlatZincWriter(const Model& model) : model_(model) {
        for (int i = 0; i < model.variable_count(); ++i) {
            const Domain& domain = model.variable(i).domain;
            variables_.push_back({identifier(i), {domain.min(), domain.max()}});
        }
    }

    std::string write() {
        std::vector<bool> is_output(model_.variable_count(), !model_.projection());
        for (const Var x : model_.projection().value_or(Vars())) is_output[x.index()] = true;
        for (int i = 1; i < model_.variable_count(); ++i) declare(i, is_output[i]);
        for (const Constraint& constraint : model_.constraints()) state(*constraint, certain);
        std::string aim = "satisfy";
        if (const std::optional<Objective>& goal = model_.objective())
            aim = goal->maximize ? "maximize " + text(-goal->cost) : "minimize " + text(goal->cost);
        return declarations_ + constraints_ + "solve " + aim + ";\n";
    }

private:
    /// A Boolean of the file, or `true` or `false`.
    using Truth = std::string;
    inline static const Truth certain = "true";

    struct Integer {
        std::string name;
        Interval range;
    };
    /// A call's variable, and when the call has a value.
    struct CallValue {
        Var result;
        std::optional<Constraint> precondition;
    };

    // ---- Variables ----

    [[nodiscard]] std::string identifier(int index) const {
        std::string name = fmt::format("x{}_", index);
        for (const unsigned char c : model_.variable(index).name) {
            const bool is_allowed = c < 128 && std::isalnum(c) != 0;
            if (is_allowed || name.back() != '_') name += is_allowed ? static_cast<char>(c) : '_';
        }
        if (name.back() == '_') name.pop_back();
        return name;
    }

    static std::optional<std::string> literal(const Domain& domain) {
        if (domain.gaps().empty()) return fmt::format("{}..{}", domain.min(), domain.max());
        if (domain.size() > std::min(Domain::max_listed, 64 * std::ssize(domain.gaps())))
            return std::nullopt;
        return fmt::format("{{{}}}", fmt::join(domain.values(), ", "));
    }

    void declare(int index, bool is_output) {
        const Domain& domain = model_.variable(index).domain;
        const std::optional<std::string> type = literal(domain);
        declarations_ +=
            fmt::format("var {}: {}{};\n", type.value_or(*literal({domain.min(), domain.max()})),
                        variables_[index].name, is_output ? " :: output_var" : "");
        const Var x = Var::numbered(index);
        for (const auto [first, last] : type ? std::vector<Interval>() : domain.gaps())
            state(*(x < first || x > last), certain);
    }

    std::string introduce(std::string_view type) {
        std::string name = fmt::format("X_INTRODUCED_{}_", introduced_++);
        declarations_ += fmt::format("var {}: {} :: var_is_introduced;\n", type, name);
        return name;
    }

    Var new_integer(Interval range) {
        variables_.push_back({introduce(*literal({range.min, range.max})), range});
        return Var::numbered(static_cast<int>(variables_.size()) - 1);
    }

    [[nodiscard]] Interval bounds(Var x) const {
        const auto [min, max] = variables_[x.index()].range;
        return {std::min(x.from_raw(min), x.from_raw(max)),
                std::max(x.from_raw(min), x.from_raw(max))};
    }

    /// A new variable that equals the sum.
    Var total_of(std::vector<Term> terms, Value constant, Interval range) {
        const Var total = new_integer(range);
        terms.push_back({-1, total});
        state(*linear(terms, Relation::equal, -constant), certain);
        return total;
    }

    // ---- Arguments ----

    static std::string text(const std::string& ready) { return ready; }
    static std::string text(std::integral auto number) { return std::to_string(number); }
    std::string text(Var x) {
        if (x.is_constant()) return text(x.offset);
        if (x.offset == 0 && !x.is_negated()) return variables_[x.index()].name;
        const std::pair key(x.side, x.offset);
        if (!views_.contains(key)) views_.emplace(key, total_of({{1, x}}, 0, bounds(x)));
        return text(views_.at(key));
    }
    Truth text(Atom atom) {
        if (const std::optional<bool> known = settled(atom)) return *known ? "true" : "false";
        const std::tuple key(atom.side, Atom::Op{atom.op}, atom.value);
        if (!atoms_.contains(key)) atoms_.emplace(key, truth_of(*Constraint(atom)));
        return atoms_.at(key);
    }
    Truth text(const Constraint& part) {
        return part->as_atom() ? text(*part->as_atom()) : truth_of(*part);
    }
    template <std::ranges::range List>
    std::string text(const List& list) {
        std::vector<std::string> texts;
        texts.reserve(list.size());
        for (const auto& item : list) texts.push_back(text(item));
        return fmt::format("[{}]", fmt::join(texts, ", "));
    }

    Truth text(BoolVar truth) { return text(Atom(truth)); }

    // Each of these makes several arguments.

    std::string text(const Tasks& tasks) {
        return listed(field_of_each(tasks, &Task::start), field_of_each(tasks, &Task::duration),
                      field_of_each(tasks, &Task::present));
    }
    std::string text(const Subgraph& graph) {
        using Edge = Subgraph::Edge;
        return listed(field_of_each(graph.edges, &Edge::from),
                      field_of_each(graph.edges, &Edge::to), 0, graph.nodes,
                      field_of_each(graph.edges, &Edge::chosen));
    }
    std::string text(const Automaton& automaton) {
        using Transition = Automaton::Transition;
        const auto& [start, transitions, accepting] = automaton;
        std::vector<std::string> labels;
        for (const Transition& one : transitions)
            labels.push_back(*literal({one.symbol, one.symbol}));
        return listed(start, field_of_each(transitions, &Transition::from), labels,
                      field_of_each(transitions, &Transition::to), accepting);
    }

    std::string listed(const auto&... arguments) {
        const std::vector<std::string> texts{text(arguments)...};
        return fmt::format("{}", fmt::join(texts, ", "));
    }

    [[nodiscard]] std::optional<bool> settled(Atom atom) const {
        const auto [min, max] = bounds(subject_of(atom));
        if (atom.value < min || atom.value > max || min == max) return holds_at(atom, min);
        return std::nullopt;
    }

    Truth truth_of(const Rule& rule) {
        Truth holds = introduce("bool");
        state(rule, holds);
        return holds;
    }

    // ---- Constraints ----

    void call(std::string_view name, const Truth& holds, const auto&... arguments) {
        const std::string texts =
            holds == certain ? listed(arguments...) : listed(arguments..., holds);
        constraints_ +=
            fmt::format("constraint {}{}({});\n", name, holds == certain ? "" : "_reif", texts);
    }

    /// Says that `holds` is true exactly when the rule is.
    void state(const Rule& rule, const Truth& holds) {
        const Vars& x = rule.scope();
        switch (rule.tag()) {
            case RuleKind::no_overlap_setups:
            case RuleKind::calendar:
            case RuleKind::opaque: return state(*tabulated(rule), holds);
            case RuleKind::atom: return state_atom(rule.as<AtomFields>().atom, holds);
            case RuleKind::clause:
                return call("array_bool_or", certain, rule.as<ClauseFields>().atoms, holds);
            case RuleKind::or_gate: {
                const auto& gate = rule.as<ClauseFields>();
                const Truth any = introduce("bool");
                call("array_bool_or", certain, gate.operands(), any);
                return call("bool_eq", holds, any, gate.result());
            }
            case RuleKind::parity:
                return call("array_bool_xor", holds, rule.as<ParityFields>().atoms);
            case RuleKind::conditional: {
                const auto& switched = rule.as<ConditionalFields>();
                return call(switched.exact ? "bool_eq" : "bool_le", holds, switched.condition,
                            switched.inner);
            }
            case RuleKind::any_of:
                return call("array_bool_or", certain, rule.as<JunctionFields>().parts(), holds);
            case RuleKind::all_of:
                if (holds != certain)
                    return call("array_bool_and", certain, rule.as<JunctionFields>().parts(),
                                holds);
                for (const Constraint& part : rule.as<JunctionFields>().parts())
                    state(*part, holds);
                return;
            case RuleKind::membership:
                if (const auto values = literal(rule.as<MembershipFields>().values))
                    return call("set_in", holds, x[0], *values);
                return state(**decomposition(rule), holds);
            case RuleKind::linear: return state_sum(rule.as<LinearFields>(), holds);
            case RuleKind::nonlinear: return state(*flattened(rule.as<NonlinearFields>()), holds);
            case RuleKind::maximum:
                return call("array_int_maximum", holds, x[0],
                            rule.as<OperationFields>().operands());
            case RuleKind::absolute: return call("int_abs", holds, x[1], x[0]);
            case RuleKind::product: return call("int_times", holds, x[1], x[2], x[0]);
            case RuleKind::quotient: return call("int_div", holds, x[1], x[2], x[0]);
            case RuleKind::remainder: return call("int_mod", holds, x[1], x[2], x[0]);
            case RuleKind::power: return call("int_pow", holds, x[1], x[2], x[0]);
            case RuleKind::element: {
                const auto& lookup = rule.as<ElementFields>();
                const bool of_numbers = std::ranges::all_of(lookup.array(), &Var::is_constant);
                return call(of_numbers ? "array_int_element" : "array_var_int_element", holds,
                            lookup.index() + 1, lookup.array(), lookup.result());
            }
            case RuleKind::arg_max:
                return call("bezzel_arg_max", holds, rule.as<ArgMaxFields>().items(), x.back(), 0);
            case RuleKind::all_different:
                if (const auto except = rule.as<AllDifferentFields>().except)
                    return call("bezzel_all_different_except", holds, x, *except);
                return call("bezzel_all_different", holds, x);
            case RuleKind::count: {
                const auto& counting = rule.as<CountFields>();
                return call("bezzel_count", holds, counting.counted(), counting.value(),
                            counting.result());
            }
            case RuleKind::cardinality: return state_counts(rule.as<CardinalityFields>(), holds);
            case RuleKind::assignment:
                if (const auto parts = decomposition(rule)) return state(**parts, holds);
                throw Error("an assignment has too many placements to be written as FlatZinc");
            case RuleKind::bin_packing: {
                const auto& bins = rule.as<Packing>();
                return call(bins.is_exact() ? "bezzel_bin_packing" : "bezzel_bin_packing_within",
                            holds, bins.bin_of(), 0, bins.sizes(), bins.loads());
            }
            case RuleKind::circuit:
            case RuleKind::subcircuit: return call("bezzel_" + rule.kind(), holds, x, 0);
            case RuleKind::inverse:
                return call("bezzel_inverse", holds, rule.as<TwoListsFields>().first(), 0,
                            rule.as<TwoListsFields>().second(), 0);
            case RuleKind::lex_less:
            case RuleKind::lex_less_equal:
                return call("bezzel_" + rule.kind(), holds, rule.as<TwoListsFields>().first(),
                            rule.as<TwoListsFields>().second());
            case RuleKind::table: return state_table(rule.as<TableFields>(), holds);
            case RuleKind::regular:
                return call("bezzel_automaton", holds, x, rule.as<RegularFields>().automaton);
            case RuleKind::cost_regular: {
                const auto& priced = rule.as<CostRegularFields>();
                return call("bezzel_cost_automaton", holds, priced.word(), priced.automaton,
                            priced.costs, priced.total());
            }
            case RuleKind::value_precedence:
                return call("bezzel_value_precedence", holds, x,
                            rule.as<ValuePrecedenceFields>().values);
            case RuleKind::connected:
            case RuleKind::acyclic:
            case RuleKind::forest:
                return call("bezzel_" + rule.kind(), holds, rule.as<SubgraphFields>().graph);
            case RuleKind::reachable:
                return call("bezzel_reachable", holds, rule.as<SubgraphFields>().graph, x.back());
            case RuleKind::no_overlap_2d:
            case RuleKind::no_overlap_2d_strict:
                return call("bezzel_" + rule.kind(), holds, rule.as<RectanglesFields>().across,
                            rule.as<RectanglesFields>().up);
            case RuleKind::no_overlap:
            case RuleKind::no_overlap_strict:
            case RuleKind::cumulative: return state_resource(rule.as<Resource>(), holds);
        }
    }

    void state_atom(Atom atom, const Truth& holds) {
        const Var x = Var::numbered(atom.index());
        if (settled(atom)) return call("bool_eq", certain, atom, holds);
        if (!atom.is_bound())
            return call(atom.op == Atom::Op::equal ? "int_eq" : "int_ne", holds, x, atom.value);
        if (atom.side == x.side) return call("int_le", holds, atom.value, x);
        call("int_le", holds, x, -atom.value);
    }

    void state_sum(const LinearFields& sum, const Truth& holds) {
        std::vector<Value> coefficients;
        Vars vars;
        Wide bound = sum.bound;
        for (const auto& [coefficient, x] : sum.terms()) {
            bound -= Wide{coefficient} * x.offset;
            if (x.is_constant()) continue;
            coefficients.push_back(x.is_negated() ? -coefficient : coefficient);
            vars.push_back(Var::numbered(x.index()));
        }
        const char* name = sum.relation == Relation::at_most ? "int_lin_le"
                           : sum.relation == Relation::equal ? "int_lin_eq"
                                                             : "int_lin_ne";
        call(name, holds, coefficients, vars, checked(bound));
    }

    void state_counts(const CardinalityFields& rule, const Truth& holds) {
        if (!rule.has_leeway())
            return call("bezzel_cardinality", holds, rule.counted(), rule.values, rule.counts());
        std::vector<Value> most;
        for (const Interval range : rule.ranges()) most.push_back(range.max);
        call("bezzel_cardinality_within", holds, rule.counted(), rule.values, rule.counts(), most);
    }

    void state_table(const TableFields& rule, const Truth& holds) {
        if (rule.scope().empty()) return state_atom(rule.check({}) ? always : never, holds);
        if (!rule.allowed) return call("bool_not", certain, rule.negation(), holds);
        std::vector<Value> cells;
        for (const std::vector<Value>& row : *rule.rows)
            cells.insert(cells.end(), row.begin(), row.end());
        call("bezzel_table", holds, rule.scope(), cells);
    }

    void state_resource(const Resource& rule, const Truth& holds) {
        if (rule.tag() == RuleKind::cumulative)
            return call("bezzel_cumulative", holds, rule.tasks(), rule.demands(), rule.capacity());
        call(rule.tag() == RuleKind::no_overlap ? "bezzel_no_overlap" : "bezzel_no_overlap_strict",
             holds, rule.tasks());
    }

    [[nodiscard]] Constraint tabulated(const Rule& rule) const {
        Tuples domains;
        double tuples = 1;
        for (const Var x : rule.scope()) tuples *= static_cast<double>(model_.domain(x).size());
        if (tuples > Domain::max_listed) {
            throw Error(fmt::format(
                "'{}' can be written as FlatZinc only as a table, and has over 2^20 tuples",
                rule.kind()));
        }
        for (const Var x : rule.scope()) domains.push_back(model_.domain(x).values());
        Tuples rows;
        std::vector<Value> row(domains.size());
        for (std::size_t number = 0; number < static_cast<std::size_t>(tuples); ++number) {
            for (std::size_t i = 0, rest = number; i < row.size(); rest /= domains[i++].size())
                row[i] = domains[i][rest % domains[i].size()];
            if (rule.check(row)) rows.push_back(row);
        }
        return table(rule.scope(), std::move(rows));
    }

    // ---- Functions ----

    static std::vector<Term> terms_of(const Formula::Form& form, const Vars& steps) {
        std::vector<Term> terms;
        for (const auto& [coefficient, step] : form.terms)
            terms.push_back({coefficient, steps[step]});
        return terms;
    }

    CallValue value_of_call(const Formula::Step& step, const Vars& steps, Ranges ranges) {
        if (step.call->statement) {
            const Var number = new_integer({0, 1});
            call("bool2int", certain, *step.call->statement, number);
            return {number};
        }
        Vars arguments;
        std::vector<Interval> reaches;
        for (const Formula::Form& form : step.arguments) {
            const std::vector<Term> terms = terms_of(form, steps);
            reaches.push_back(range_of(form, ranges));
            if (terms.empty() || (terms.size() == 1 && terms[0].coefficient == 1)) {
                arguments.push_back((terms.empty() ? Var() : terms[0].var) + form.constant);
            } else {
                arguments.push_back(total_of(terms, form.constant, reaches.back()));
            }
        }
        const Function& function = *step.call->function;
        CallValue outcome{new_integer(function.range(reaches))};
        if (function.precondition != nullptr)
            outcome.precondition = function.precondition(arguments, reaches);
        state(*function.relation(outcome.result, arguments),
              outcome.precondition ? text(*outcome.precondition) : certain);
        return outcome;
    }

    /// The same comparison over a variable for each call.
    Constraint flattened(const NonlinearFields& rule) {
        Vars steps;
        std::vector<Interval> ranges;
        std::vector<Constraint> parts;
        auto variable = rule.scope().begin();
        for (const Formula::Step& step : rule.formula->steps()) {
            if (step.call && !calls_.contains(step.call))
                calls_.emplace(step.call, value_of_call(step, steps, ranges));
            const CallValue outcome = step.call ? calls_.at(step.call) : CallValue{*variable++};
            steps.push_back(outcome.result);
            ranges.push_back(bounds(outcome.result));
            if (outcome.precondition) parts.push_back(*outcome.precondition);
        }
        const Formula::Form& total = rule.formula->result();
        parts.push_back(linear(terms_of(total, steps), rule.relation, -total.constant));
        const Constraint all = parts.size() == 1 ? parts[0] : all_of(std::move(parts));
        return rule.holds ? all : !all;
    }

    const Model& model_;
    std::vector<Integer> variables_;  // the model's, and then those of the file alone
    std::map<std::pair<int, Value>, Var> views_;
    std::map<std::tuple<int, Atom::Op, Value>, Truth> atoms_;
    std::unordered_map<std::shared_ptr<const Call>, CallValue> calls_;
    std::string declarations_, constraints_;
    int introduced_ = 0;
};

}  // namespace

std::string to_flatzinc(const Model& model) { return FlatZincWriter(model).write(); }

}  // namespace bezzel
