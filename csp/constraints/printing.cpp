#include <fmt/format.h>

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/printing.hpp>

namespace bezzel {

namespace {

/// `text(item)` for each, with the separator between.
std::string joined_texts(const auto& items, std::string_view separator, const auto& text) {
    std::string all;
    std::string_view between;
    for (const auto& item : items) all.append(std::exchange(between, separator)).append(text(item));
    return all;
}

/// Writes `2 * x - y + 3`, a term at a time.
class SumText {
public:
    void add(Value coefficient, const std::string& factor) {
        if (!text_.empty()) text_ += coefficient < 0 ? " - " : " + ";
        if (text_.empty() && coefficient < 0) text_ += '-';
        const Value size = std::abs(coefficient);
        if (factor.empty() || size != 1)
            text_ += fmt::format("{}{}", size, factor.empty() ? "" : " * ");
        text_ += factor;
    }
    std::string plus(Value constant) {
        if (constant != 0 || text_.empty()) add(constant, "");
        return text_;
    }

private:
    std::string text_;
};

class Printer {
public:
    explicit Printer(const Model& model) : model_(model) {}

    [[nodiscard]] std::string text(Var x) const {
        SumText sum;
        if (!x.is_constant()) sum.add(x.is_negated() ? -1 : 1, model_.name(x));
        return sum.plus(x.offset);
    }

    [[nodiscard]] static std::string text(const Domain& domain) {
        if (domain.gaps().empty()) return text(Interval{domain.min(), domain.max()});
        return "{" +
               joined_texts(domain.intervals(), ", ", [](Interval part) { return text(part); }) +
               "}";
    }

    [[nodiscard]] std::string text(const Rule& rule) const {
        const Vars& x = rule.scope();
        switch (rule.tag()) {
            case RuleKind::atom: return text(rule.as<AtomFields>().atom);
            case RuleKind::clause: return either(rule.as<ClauseFields>().atoms);
            case RuleKind::or_gate: {
                const auto& gate = rule.as<ClauseFields>();
                return fmt::format("iff({}, {})", text(gate.result()), either(gate.operands()));
            }
            case RuleKind::parity: return call("odd_parity", rule.as<ParityFields>().atoms);
            case RuleKind::conditional: {
                const auto& switched = rule.as<ConditionalFields>();
                return call(switched.exact ? "iff" : "implies", switched.condition,
                            *switched.inner);
            }
            case RuleKind::any_of:
            case RuleKind::all_of: return junction(rule.as<JunctionFields>());
            case RuleKind::membership:
                return call("is_in", x[0], rule.as<MembershipFields>().values);
            case RuleKind::linear: {
                const auto& row = rule.as<LinearFields>();
                SumText sum;
                for (const auto& [coefficient, y] : row.terms()) sum.add(coefficient, factor(y));
                return fmt::format("{} {} {}", sum.plus(0), text(row.relation), row.bound);
            }
            case RuleKind::nonlinear: return comparison(rule.as<NonlinearFields>());
            case RuleKind::maximum:
            case RuleKind::absolute:
            case RuleKind::product:
            case RuleKind::quotient:
            case RuleKind::remainder:
            case RuleKind::power: {
                std::vector<std::string> operands;
                for (const Var y : rule.as<OperationFields>().operands())
                    operands.push_back(factor(y));
                return text(x[0]) + " == " + applied(rule.tag(), operands);
            }
            case RuleKind::element: {
                const auto& lookup = rule.as<ElementFields>();
                return text(lookup.result()) +
                       " == " + call("element", lookup.array(), lookup.index());
            }
            case RuleKind::arg_max:
                return call("is_arg_max", x.back(), rule.as<ArgMaxFields>().items());
            case RuleKind::all_different: {
                const std::optional<Value> except = rule.as<AllDifferentFields>().except;
                return except ? call(rule.kind(), x, *except) : call(rule.kind(), x);
            }
            case RuleKind::count: {
                const auto& counting = rule.as<CountFields>();
                return text(counting.result()) +
                       " == " + call("count", counting.counted(), counting.value());
            }
            case RuleKind::cardinality: {
                const auto& counts = rule.as<CardinalityFields>();
                if (counts.has_leeway())
                    return call("cardinality_within", counts.counted(), counts.values,
                                counts.ranges());
                return call(rule.kind(), counts.counted(), counts.values, counts.counts());
            }
            case RuleKind::assignment: {
                const auto& places = rule.as<AssignmentFields>();
                return call(rule.kind(), places.place_of(), *places.placements, places.loads(),
                            places.cost());
            }
            case RuleKind::bin_packing: {
                const auto& bins = rule.as<Packing>();
                return call(bins.is_exact() ? "bin_packing" : "bin_packing_within", bins.bin_of(),
                            bins.sizes(), bins.loads());
            }
            case RuleKind::inverse:
            case RuleKind::lex_less:
            case RuleKind::lex_less_equal:
                return call(rule.kind(), rule.as<TwoListsFields>().first(),
                            rule.as<TwoListsFields>().second());
            case RuleKind::table: return call(rule.kind(), x, *rule.as<TableFields>().rows);
            case RuleKind::regular: {
                const auto& [start, transitions, accepting] = rule.as<RegularFields>().automaton;
                return call(rule.kind(), x, start, transitions, accepting);
            }
            case RuleKind::cost_regular: {
                const auto& priced = rule.as<CostRegularFields>();
                const auto& [start, transitions, accepting] = priced.automaton;
                return call(rule.kind(), priced.word(), start, transitions, accepting, priced.costs,
                            priced.total());
            }
            case RuleKind::value_precedence:
                return call(rule.kind(), x, rule.as<ValuePrecedenceFields>().values);
            case RuleKind::connected:
            case RuleKind::reachable:
            case RuleKind::acyclic:
            case RuleKind::forest: {
                const auto& [nodes, edges] = rule.as<SubgraphFields>().graph;
                if (rule.tag() != RuleKind::reachable) return call(rule.kind(), Vars(nodes), edges);
                return call(rule.kind(), Vars(nodes), edges, x.back());
            }
            case RuleKind::no_overlap_2d:
            case RuleKind::no_overlap_2d_strict:
                return call(rule.kind(), rule.as<RectanglesFields>().across,
                            rule.as<RectanglesFields>().up);
            case RuleKind::no_overlap: return call("no_overlap", rule.as<Resource>().tasks());
            case RuleKind::no_overlap_strict:
                return call("no_overlap_strict", rule.as<Resource>().tasks());
            case RuleKind::cumulative: {
                const auto& resource = rule.as<Resource>();
                return call(rule.kind(), resource.tasks(), resource.demands(), resource.capacity());
            }
            case RuleKind::no_overlap_setups: {
                const auto& machine = rule.as<SetupFields>();
                return call(rule.kind(), machine.tasks(), machine.times().table(),
                            machine.families());
            }
            case RuleKind::calendar:
            case RuleKind::circuit:
            case RuleKind::subcircuit:
            case RuleKind::opaque: break;
        }
        return call(rule.kind(), x);
    }

private:
    [[nodiscard]] static std::string text(std::integral auto number) {
        return std::to_string(number);
    }
    [[nodiscard]] static std::string text(Interval range) {
        return range.min == range.max ? text(range.min)
                                      : fmt::format("{}..{}", range.min, range.max);
    }
    [[nodiscard]] static const char* text(Relation relation) {
        return relation == Relation::at_most ? "<=" : relation == Relation::equal ? "==" : "!=";
    }
    [[nodiscard]] std::string text(const Placement& one) const {
        return call("", one.place, one.cost, one.size);
    }
    [[nodiscard]] std::string text(const Automaton::Transition& one) const {
        return call("", one.from, one.symbol, one.to);
    }
    [[nodiscard]] std::string text(const Subgraph::Edge& edge) const {
        return call("", edge.from, edge.to, Var(edge.chosen));
    }
    [[nodiscard]] std::string text(const Task& task) const {
        if (task.present.same_as(1)) return call("", task.start, task.duration);
        return call("", task.start, task.duration, Var(task.present));
    }
    template <std::ranges::range List>
    [[nodiscard]] std::string text(const List& list) const {
        return "[" +
               joined_texts(list, ", ", [this](const auto& item) { return this->text(item); }) +
               "]";
    }

    [[nodiscard]] std::string text(Atom atom) const {
        if (atom.index() == 0) return holds_at(atom, 0) ? "true" : "false";
        const Var x = subject_of(atom);
        if (!atom.is_bound()) {
            return fmt::format("{} {} {}", model_.name(x), atom.op == Atom::Op::equal ? "==" : "!=",
                               model_.label(x, atom.value));
        }
        return fmt::format("{} {} {}", model_.name(x),
                           x.is_negated() ? "<=" : ">=", x.to_raw(atom.value));
    }

    [[nodiscard]] std::string call(std::string_view name, const auto&... arguments) const {
        const std::vector<std::string> texts{text(arguments)...};
        return fmt::format("{}({})", name, fmt::join(texts, ", "));
    }

    /// In brackets, unless it is a plain variable or a number that is not negative.
    [[nodiscard]] std::string factor(Var x) const {
        const bool is_plain = x.is_constant() ? x.offset >= 0 : x.offset == 0 && !x.is_negated();
        return is_plain ? text(x) : "(" + text(x) + ")";
    }

    [[nodiscard]] std::string either(std::span<const Atom> atoms) const {
        return atoms.empty() ? "false"
                             : joined_texts(atoms, " || ", [&](Atom atom) { return text(atom); });
    }

    [[nodiscard]] std::string junction(const JunctionFields& rule) const {
        const bool all = rule.tag() == RuleKind::all_of;
        if (rule.parts().empty()) return all ? "true" : "false";
        return joined_texts(rule.parts(), all ? " && " : " || ", [&](const Constraint& part) {
            const bool is_list =
                JunctionFields::covers(part->tag()) || part->tag() == RuleKind::clause;
            return is_list ? "(" + text(*part) + ")" : text(*part);
        });
    }

    [[nodiscard]] static std::string applied(RuleKind function,
                                             const std::vector<std::string>& to) {
        switch (function) {
            case RuleKind::product: return fmt::format("({} * {})", to[0], to[1]);
            case RuleKind::quotient: return fmt::format("({} / {})", to[0], to[1]);
            case RuleKind::remainder: return fmt::format("({} % {})", to[0], to[1]);
            case RuleKind::power: return fmt::format("pow({}, {})", to[0], to[1]);
            case RuleKind::absolute: return fmt::format("abs({})", to[0]);
            case RuleKind::maximum: return fmt::format("max([{}])", fmt::join(to, ", "));
            default:
                return fmt::format("element([{}], {})", fmt::join(to.begin(), to.end() - 1, ", "),
                                   to.back());
        }
    }

    /// A call that is used twice, and is long, gets a name. Written out each time, the text could
    /// grow exponentially.
    [[nodiscard]] std::string comparison(const NonlinearFields& rule) const {
        const Formula& formula = *rule.formula;
        std::vector<int> uses(formula.steps().size());
        for (const Formula::Step& step : formula.steps()) {
            for (const Formula::Form& form : step.arguments) {
                for (const auto& term : form.terms) ++uses[term.second];
            }
        }
        std::vector<std::string> steps;
        const auto sum_of = [&](const Formula::Form& form) {
            SumText sum;
            for (const auto& [coefficient, step] : form.terms) sum.add(coefficient, steps[step]);
            return sum;
        };
        std::string names;
        auto variable = formula.variables().begin();
        for (const auto& [called, forms] : formula.steps()) {
            if (!called || called->statement) {
                steps.push_back(called ? "(" + text(**called->statement) + ")"
                                       : factor(*variable++));
                continue;
            }
            const RuleKind function = called->function->kind;
            const bool is_infix = function == RuleKind::product || function == RuleKind::quotient ||
                                  function == RuleKind::remainder;
            std::vector<std::string> arguments;
            for (const Formula::Form& form : forms) {
                const bool is_one =
                    form.terms.empty() ||
                    (form.terms.size() == 1 && form.terms[0].first == 1 && form.constant == 0);
                const std::string argument = sum_of(form).plus(form.constant);
                arguments.push_back(is_infix && !is_one ? "(" + argument + ")" : argument);
            }
            steps.push_back(applied(function, arguments));
            constexpr std::size_t longest_repeated = 60;
            if (uses[steps.size() - 1] < 2 || steps.back().size() <= longest_repeated) continue;
            const std::string name = fmt::format("${}", steps.size());
            names += fmt::format(" with {} = {}", name, std::exchange(steps.back(), name));
        }
        const std::string test = fmt::format("{} {} {}", sum_of(formula.result()).plus(0),
                                             text(rule.relation), -formula.result().constant);
        return (rule.holds ? test : "!(" + test + ")") + names;
    }

    const Model& model_;
};

}  // namespace

std::string to_string(const Model& model, const Constraint& constraint) {
    for (const Var x : constraint->scope()) model.require_own(x);
    return Printer(model).text(*constraint);
}

std::string to_string(const Model& model) {
    const Printer printer(model);
    std::string lines;
    for (int i = 1; i < model.variable_count(); ++i) {
        const Var x = model.var(i);
        const Domain& domain = model.variable(i).domain;
        const auto label = [&](Value value) { return model.label(x, value); };
        lines += fmt::format("{} in {}\n", model.name(x),
                             model.variable(i).labels
                                 ? "{" + joined_texts(domain.values(), ", ", label) + "}"
                                 : Printer::text(domain));
    }
    for (std::size_t i = 0; i < model.constraints().size(); ++i) {
        const std::string& name = model.constraint_names()[i];
        lines +=
            printer.text(*model.constraints()[i]) + (name.empty() ? "" : "  // " + name) + "\n";
    }
    if (const std::optional<Objective>& goal = model.objective()) {
        lines += goal->maximize ? "maximize " + printer.text(-goal->cost)
                                : "minimize " + printer.text(goal->cost);
        lines += '\n';
    }
    return lines;
}

}  // namespace bezzel
