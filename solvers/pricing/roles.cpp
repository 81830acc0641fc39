#include <bezzel/csp/constraints/excess_rule.hpp>
#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/pricing/roles.hpp>

namespace bezzel::pricing {

namespace {

/// Whether it is logic over variables that are no Booleans, and so defines none.
bool is_plain_logic(const Rule& rule, const Model& model) {
    const auto is_plain = [&](Var x) {
        const Interval range = model.bounds(x);
        return range.max - range.min != 1 && range.max - range.min < most_symbols;
    };
    const auto is_statement = [](const Formula::Step& step) {
        return !step.call || step.call->statement;
    };
    const auto* sum = rule.get_if<NonlinearFields>();
    const bool counts = sum != nullptr && sum->relation == Relation::at_most &&
                        std::ranges::all_of(sum->formula->steps(), is_statement) &&
                        std::ranges::all_of(sum->formula->result().terms, [&](const auto& term) {
                            return sum->formula->steps()[term.second].call != nullptr;
                        });
    return (counts || rule.tag() == RuleKind::clause || rule.tag() == RuleKind::any_of) &&
           std::ranges::all_of(rule.scope(), is_plain);
}

/// Most of a roster is plain logic, which is slow to turn into comparisons. It goes to `plain`, and
/// one rule over all its variables takes its place, so that they are still seen to be used.
Definitions definitions_in(const Model& model, const Deadline& deadline,
                           std::vector<Constraint>& plain) {
    std::vector<bool> is_result(model.variable_count()), is_used(model.variable_count());
    std::vector<const CardinalityFields*> countings;
    Model rest = model.restricted([&](std::size_t i) {
        const Constraint& constraint = model.constraints()[i];
        if (const std::optional<Var> x = result_of(*constraint)) is_result[x->index()] = true;
        if (const auto* counting = constraint->get_if<CardinalityFields>();
            counting != nullptr && !counting->has_leeway()) {
            countings.push_back(counting);
            return false;
        }
        if (!is_plain_logic(*constraint, model)) return true;
        for (const Var x : constraint->scope()) is_used[x.index()] = true;
        plain.push_back(constraint);
        return false;
    });
    for (const CardinalityFields* one : countings) {  // as equations, they define their counts
        for (std::size_t k = 0; k < one->values.size(); ++k)
            rest.add_unchecked(count(copy_of(one->counted()), one->values[k]) == one->counts()[k]);
    }
    Vars used;
    for (int i = 0; i < model.variable_count(); ++i) {
        if (is_used[i]) used.push_back(model.var(i));
    }
    const Constraint stand_in = rule(std::move(used), [](Tuple) { return true; });
    rest.add_unchecked(stand_in);
    if (model.objective()) rest.set_objective(*model.objective());
    Definitions found(rest, is_result, deadline);
    std::erase_if(found.others, [&](const Constraint& one) { return &*one == &*stand_in; });
    return found;
}

int span_of(const Comparison* comparison) {
    const auto terms = comparison->expr.terms();
    return terms[terms.size() - 1].var.index() - terms[0].var.index() + 1;
}

}  // namespace

std::optional<Var> result_of(const Rule& rule) {
    const bool has_one =
        rule.tag() == RuleKind::cost_regular || dynamic_cast<const ExcessRule*>(&rule) != nullptr;
    return has_one ? std::optional(rule.scope().back()) : std::nullopt;
}

Roles::Roles(const Model& model, const Deadline& deadline)
    : definitions(definitions_in(model, deadline, others)),
      defining_rule(model.variable_count()),
      model_(model) {
    for (const Constraint& other : definitions.others) {
        const int result = result_of(*other).value_or(0).index();
        if (is_free(result)) defining_rule[result] = &*other;
        others.push_back(other);
    }
    if (model.objective()) define_slacks();
}

/// In `total + lack - surplus == need` the last two are often read only by the cost. Then each is
/// as small as it can be, though the equation defines just one.
void Roles::define_slacks() {
    std::vector<int> uses(model_.variable_count());
    for (const Constraint& constraint : model_.constraints()) {
        for (const Var x : constraint->scope()) ++uses[x.index()];
    }
    const Var cost = model_.objective()->cost;
    ++uses[cost.index()];
    // From the cost down, through totals that nothing else reads and that may be as low as they
    // can.
    std::vector<bool> is_slack(uses.size());
    std::vector<Term> parts{{cost.is_negated() ? -1 : 1, model_.var(cost.index())}};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto [sign, x] = parts[i];
        if (uses[x.index()] != 2 || !model_.variable(x.index()).domain.gaps().empty()) continue;
        is_slack[x.index()] = sign > 0;
        const std::optional<Expr>& total = definitions.of_variable[x.index()];
        if (!total || !total->calls().empty()) continue;
        const Interval natural = bounds_of(model_, *total), given = model_.bounds(x);
        if (i > 0 && (sign > 0 ? given.min > natural.min : given.max < natural.max)) continue;
        for (const Term& term : total->terms())
            parts.push_back({term.coefficient > 0 ? sign : -sign, term.var});
        if (parts.size() > uses.size()) return;  // the definitions form a cycle
    }
    for (const Term& part : parts) {
        std::optional<Expr>& defined = definitions.of_variable[part.var.index()];
        if (!is_slack[part.var.index()] || !defined) continue;
        const Interval natural = bounds_of(model_, *defined);
        if (model_.bounds(part.var).min <= natural.min || part.var.index() == cost.index())
            continue;
        Expr rest = defined->constant();
        std::optional<Var> other;
        for (const auto& [coefficient, x] : defined->terms()) {
            if (!other && coefficient == 1 && is_slack[x.index()] && is_free(x.index())) {
                other = x;
            } else {
                rest.add(coefficient, x);
            }
        }
        if (!other) continue;
        for (const CallTerm& term : defined->calls()) rest += Expr(term);
        const Value least = model_.bounds(part.var).min, least_other = model_.bounds(*other).min;
        defined = max(rest + least_other, least);
        definitions.of_variable[other->index()] = max(least - rest, least_other);
    }
}

bool Roles::is_free(int variable) const {
    return !definitions.of_variable[variable] && defining_rule[variable] == nullptr &&
           model_.variable(variable).domain.size() > 1;
}

/// Whether exactly one of some Booleans holds, or at most one of some that stand side by side.
bool Roles::is_choice(const Comparison& comparison) const {
    const auto& [expr, relation] = comparison;
    const auto is_option = [&, sign = -expr.constant()](const Term& term) {
        const Interval range = model_.bounds(term.var);
        return term.coefficient == sign && range.min == 0 && range.max == 1 &&
               is_free(term.var.index());
    };
    const auto options = std::ssize(expr.terms());
    if (options < 2 || options >= most_symbols || !expr.calls().empty() ||
        std::abs(expr.constant()) != 1 || !std::ranges::all_of(expr.terms(), is_option))
        return false;
    return relation == Relation::equal || (relation == Relation::at_most && expr.constant() < 0 &&
                                           span_of(&comparison) == options);
}

/// By variable. Of choices that overlap, the one whose Booleans stand closest is taken, and then
/// the largest.
std::vector<const Comparison*> Roles::choices() const {
    std::vector<const Comparison*> found, choice_of(model_.variable_count());
    for (const Comparison& one : definitions.comparisons) {
        if (is_choice(one)) found.push_back(&one);
    }
    std::ranges::stable_sort(found, {}, [](const Comparison* one) {
        const auto options = std::ssize(one->expr.terms());
        return std::pair(span_of(one) - options, -options);
    });
    for (const Comparison* choice : found) {
        const auto is_taken = [&](const Term& term) {
            return choice_of[term.var.index()] != nullptr;
        };
        if (std::ranges::any_of(choice->expr.terms(), is_taken)) continue;
        for (const Term& term : choice->expr.terms()) choice_of[term.var.index()] = choice;
    }
    return choice_of;
}

std::vector<Choice> Roles::decisions() const {
    const std::vector<const Comparison*> choice_of = choices();
    std::vector<Choice> found;
    for (int i = 0; i < model_.variable_count(); ++i) {
        const Domain& domain = model_.variable(i).domain;
        if (!is_free(i) || domain.size() > most_symbols) continue;
        if (choice_of[i] == nullptr) {
            found.push_back({static_cast<int>(domain.size()), {{i, domain.values()}}});
            continue;
        }
        const auto options = choice_of[i]->expr.terms();
        if (options[0].var.index() != i) continue;
        int symbol = choice_of[i]->relation == Relation::equal ? 0 : 1;
        Choice& choice = found.emplace_back(Choice{symbol + static_cast<int>(options.size())});
        for (const Term& option : options)
            choice.variables.emplace_back(option.var.index(), choice.symbols).second[symbol++] = 1;
    }
    return found;
}

}  // namespace bezzel::pricing
