// Logic and comparisons. Functions are in linearise_functions.cpp, and the global constraints in
// linearise_globals.cpp.

#include <unordered_set>

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/nonlinear.hpp>
#include <bezzel/solvers/lp/linearise.hpp>

namespace bezzel::lp {

namespace {

/// Whether the negation is made of the same small pieces.
bool is_cheap_to_negate(const Rule& rule) {
    bool cheap = true;
    for_each_part(rule, [&](const Rule& part) {
        cheap = cheap && part.tag() >= RuleKind::atom && part.tag() <= RuleKind::nonlinear;
    });
    return cheap;
}

/// The rules whose rows say the most for their size are first to take up the room.
enum class Rank { sum, other, conditional };

Rank rank_of(const Rule& rule) {
    if (const auto* sum = rule.get_if<LinearFields>())
        return sum->relation == Relation::not_equal ? Rank::conditional : Rank::sum;
    const bool has_condition =
        rule.tag() == RuleKind::conditional || rule.tag() == RuleKind::any_of;
    return has_condition ? Rank::conditional : Rank::other;
}

class Lineariser {
public:
    Lineariser(Engine& engine, std::int64_t room, std::optional<Var> cost)
        : lp(engine.store(), room, cost), engine_(engine) {}

    void add(const Rule& rule, const Form& unless) {
        if (!lp.has_room(0) || (unless.entries().empty() && unless.constant() > 0)) return;
        switch (rule.tag()) {
            case RuleKind::opaque: return;
            case RuleKind::atom: return add_atom(rule.as<AtomFields>().atom, unless);
            case RuleKind::clause:
            case RuleKind::or_gate: return add_clause(rule.as<ClauseFields>(), unless);
            case RuleKind::parity: return add_parity(rule.as<ParityFields>().atoms, unless);
            case RuleKind::conditional: {
                const auto& fields = rule.as<ConditionalFields>();
                return add_if(fields.condition, fields.inner, fields.exact, unless);
            }
            case RuleKind::any_of: return add_any(rule.as<JunctionFields>().parts(), unless);
            case RuleKind::all_of:
                for (const Constraint& part : rule.as<JunctionFields>().parts()) add(*part, unless);
                return;
            case RuleKind::membership: {
                const Domain& values = rule.as<MembershipFields>().values;
                add_atom(rule.scope()[0] >= values.min(), unless);
                return add_atom(rule.scope()[0] <= values.max(), unless);
            }
            case RuleKind::linear: return add_linear(rule.as<LinearFields>(), unless);
            case RuleKind::nonlinear: return add_formula(rule.as<NonlinearFields>(), unless);
            case RuleKind::maximum:
            case RuleKind::absolute:
            case RuleKind::product:
            case RuleKind::quotient:
            case RuleKind::remainder:
            case RuleKind::power: {
                const auto& fields = rule.as<OperationFields>();
                return add_function(rule.tag(), fields.result(), fields.operands(), unless);
            }
            case RuleKind::element: {
                const std::span<const Var> scope = rule.scope();
                return add_function(rule.tag(), scope.back(), scope.first(scope.size() - 1),
                                    unless);
            }
            default: return linearise_global(lp, rule, unless);
        }
    }

    Builder lp;

private:
    void add_atom(Atom atom, const Form& unless) {
        if (!atom.is_bound()) return lp.at_most(1, lp.of(atom), unless);
        lp.at_most(atom.value, lp.of(Var::of_side(atom.side)), unless);
    }

    void add_clause(const ClauseFields& rule, const Form& unless) {
        const Form result = lp.of(rule.result());
        Form any;
        for (const Atom atom : rule.operands()) {
            any += lp.of(atom);
            if (rule.is_gate()) lp.at_most(lp.of(atom), result, unless);
        }
        lp.at_most(result, any, unless);
    }

    /// A row against each way to make an even number of them true.
    void add_parity(std::span<const Atom> atoms, const Form& unless) {
        constexpr std::size_t longest = 4;
        for (unsigned way = 0; atoms.size() <= longest && way < 1U << atoms.size(); ++way) {
            if (std::popcount(way) % 2 == 1) continue;
            Form differences;
            for (std::size_t i = 0; i < atoms.size(); ++i)
                differences += lp.of((way >> i & 1) != 0 ? !atoms[i] : atoms[i]);
            lp.at_most(1, differences, unless);
        }
    }

    void add_if(Atom condition, const Constraint& inner, bool exact, const Form& unless) {
        add(*inner, unless + lp.of(!condition));
        if (exact && is_cheap_to_negate(*inner)) add(*!inner, unless + lp.of(condition));
    }

    /// Each part but the last gets a column that says whether it is the one that holds.
    void add_any(const std::vector<Constraint>& parts, Form unless) {
        const Rule* last = nullptr;
        for (const Constraint& part : parts) {
            if (const std::optional<Atom> atom = part->as_atom()) {
                unless += lp.of(*atom);
            } else if (const Rule* earlier = std::exchange(last, &*part)) {
                const Form chosen = lp.auxiliary(0, 1);
                add(*earlier, 1 - chosen);
                unless += chosen;
            }
        }
        if (last == nullptr) return lp.at_most(1, unless);
        add(*last, unless);
    }

    /// `a == b` or `a != b` between two variables of few values, said of each value. That is far
    /// tighter than any row over the variables themselves.
    bool compare_values(const Form& a, const Form& b, Relation relation, const Form& unless) {
        constexpr Value most_values = 16;
        const auto is_narrow = [&](const Form& form) {
            const std::optional<Var> x = lp.as_var(form);
            return !x || lp.store().size(*x) <= most_values;
        };
        if (!is_narrow(a) || !is_narrow(b)) return false;
        auto first = lp.by_value(a, most_values);
        auto second = first ? lp.by_value(b, most_values) : std::nullopt;
        if (!second) return false;
        for (const auto& [value, taken] : *first) {
            if (relation == Relation::not_equal) lp.at_most(taken + (*second)[value], 1, unless);
            if (relation == Relation::equal) lp.at_most(taken, (*second)[value], unless);
        }
        if (relation == Relation::not_equal) return true;
        for (const auto& [value, taken] : *second) lp.at_most(taken, (*first)[value], unless);
        return true;
    }

    /// Compares `form` with 0.
    void add_comparison(const Form& form, Relation relation, const Form& unless) {
        if (relation == Relation::at_most) return lp.at_most(form, 0, unless);
        const bool is_plain = relation == Relation::equal && unless.is_zero();
        if (!is_plain && form.entries().size() == 2 && !form.is_too_large()) {
            const Form first = std::move(Form().add(1, std::span(form.entries()).first(1)));
            const Form second =
                std::move(Form(-form.constant()).add(-1, std::span(form.entries()).last(1)));
            if (compare_values(first, second, relation, unless)) return;
        }
        const std::optional<Var> x = lp.as_var(form);
        if (relation == Relation::equal) {
            lp.equal(form, 0, unless);
            if (x) add_atom(*x == 0, unless);
        } else if (x) {
            add_atom(*x != 0, unless);
        } else if (const std::optional<Interval> range = lp.range(form)) {
            if (range->min == 0) lp.at_most(1, form, unless);
            if (range->max == 0) lp.at_most(form, -1, unless);
        }
    }

    void add_linear(const LinearFields& rule, const Form& unless) {
        Form form = -rule.bound;
        for (std::size_t i = 0; i < rule.coefficients.size(); ++i)
            form.add(rule.coefficients[i], lp.of(rule.scope()[i]));
        add_comparison(form, rule.relation, unless);
    }

    void add_function(RuleKind kind, Var result, std::span<const Var> vars, const Form& unless) {
        std::vector<Form> arguments;
        for (const Var x : vars) arguments.push_back(lp.of(x));
        linearise_function(lp, kind, lp.of(result), arguments, unless);
    }

    static Form form_of(const Formula::Form& form, std::span<const Form> steps) {
        Form total = form.constant;
        for (const auto& [coefficient, step] : form.terms) total.add(coefficient, steps[step]);
        return total;
    }

    /// The value of a call is the helper variable that the engine gave it.
    Form add_call(const Formula::Step& step, CallHelper helper, std::span<const Form> steps) {
        const std::optional<Constraint>& statement = step.call->statement;
        if (const auto atom = statement ? (*statement)->as_atom() : std::nullopt)
            return lp.of(*atom);
        Form result = lp.of(helper.result);
        if (!calls_.insert(step.call.get()).second) return result;
        if (statement) {
            add_if(helper.result >= 1, *statement, true, {});
        } else {
            std::vector<Form> arguments;
            for (const Formula::Form& form : step.arguments)
                arguments.push_back(form_of(form, steps));
            linearise_function(lp, step.call->function->kind, result, arguments,
                               lp.of(!helper.defined));
        }
        return result;
    }

    void add_formula(const NonlinearFields& rule, Form unless) {
        const Formula& formula = *rule.formula;
        std::vector<Form> steps;
        auto variable = formula.variables().begin();
        for (const Formula::Step& step : formula.steps()) {
            if (!step.call) {
                steps.push_back(lp.of(*variable++));
                continue;
            }
            const std::optional<CallHelper> helper = helper_of(engine_, step.call);
            if (!helper) return;  // it was never posted
            steps.push_back(add_call(step, *helper, steps));
            if (!rule.holds) unless += lp.of(!helper->defined);
        }
        const Form form = form_of(formula.result(), steps);
        if (rule.holds) return add_comparison(form, rule.relation, unless);
        if (rule.relation == Relation::at_most) return lp.at_most(1, form, unless);
        add_comparison(
            form, rule.relation == Relation::equal ? Relation::not_equal : Relation::equal, unless);
    }

    Engine& engine_;
    std::unordered_set<const Call*> calls_;  // those that have their rows
};

}  // namespace

Program linearise(const Model& model, Engine& engine, bool optimising) {
    // The program may take about as much memory as the model does, or as a small process.
    std::int64_t room = 60'000;
    for (const Constraint& constraint : model.constraints())
        room +=
            (constraint->tag() == RuleKind::linear ? 8 : 2) + 2 * std::ssize(constraint->scope());
    Lineariser rows(engine, room, optimising ? std::optional(engine.cost()) : std::nullopt);
    for (const Constraint& constraint : model.constraints()) {
        const auto* gate = constraint->get_if<ClauseFields>();
        if (gate != nullptr && gate->is_gate() && gate->operands().size() == 1)
            rows.lp.identify(gate->result(), gate->operands()[0]);
    }
    for (const Rank rank : {Rank::sum, Rank::other, Rank::conditional}) {
        for (const Constraint& constraint : model.constraints()) {
            if (rank_of(*constraint) == rank) rows.add(*constraint, {});
        }
    }
    if (optimising) link_resources_to_cost(rows.lp, model);
    return std::move(rows.lp).finish();
}

}  // namespace bezzel::lp
