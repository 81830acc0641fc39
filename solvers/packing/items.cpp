// An item is a variable that a global constraint places or counts, one that is compared with
// several constants, or a set of Booleans of which at most one holds.

#include <map>

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/packing/items.hpp>
#include <bezzel/solvers/presolve/variables.hpp>

namespace bezzel::packing {
namespace {

/// A variable with more values than this is an amount or a time, and hardly a choice of place.
constexpr Value most_places = 1024;

void give_meaning(Choices& choices, Var x, const Form& form) {
    choices.meanings[x.index()] = form.scaled(x.is_negated() ? -1 : 1, x.to_raw(0));
}

bool is_known(const Choices& choices, Var x) { return choices.meanings[x.index()].has_value(); }

bool is_two_valued(const Model& model, Var x) {
    return model.bounds(x).max - model.bounds(x).min == 1;
}

/// Makes an item whose values are those of `x`, unless `x` has a meaning.
void add_item(const Model& model, Choices& choices, Var x) {
    if (is_known(choices, x)) return;
    give_meaning(choices, x, Form::of(Form::Kind::item, static_cast<int>(choices.items.size())));
    choices.items.push_back(model.domain(x));
}

/// Of several, the one that fills its bins most.
const Packing* tightest_packing(const Model& model) {
    const Packing* tightest = nullptr;
    double highest = -1;
    for (const Constraint& constraint : model.constraints()) {
        const auto* packing = constraint->get_if<Packing>();
        if (packing == nullptr || packing->loads().empty()) continue;
        double size = 0;
        double room = 1;
        for (const Value one : packing->sizes()) size += static_cast<double>(one);
        for (const Var load : packing->loads()) room += static_cast<double>(model.bounds(load).max);
        if (size / room > highest) std::tie(tightest, highest) = std::pair(packing, size / room);
    }
    return tightest;
}

/// False, with nothing done, if a variable stands in it in two different views.
bool add_packed_items(const Model& model, Choices& choices, const Packing& packing) {
    std::vector<std::optional<Var>> views(model.variable_count());
    for (const Var x : packing.bin_of()) {
        if (x.is_constant()) continue;
        if (!views[x.index()].value_or(x).same_as(x)) return false;
        views[x.index()] = x;
    }
    choices.bins = static_cast<int>(packing.loads().size());
    Value total = 0;
    for (std::size_t i = 0; i < packing.sizes().size(); ++i) {
        const Var x = packing.bin_of()[i];
        const std::optional<Form>& meaning = choices.meanings[x.index()];
        total += packing.sizes()[i];
        if (meaning && meaning->sole_item()) {
            choices.sizes[*meaning->sole_item()] += packing.sizes()[i];
            continue;
        }
        if (!meaning)
            give_meaning(choices, x,
                         Form::of(Form::Kind::item, static_cast<int>(choices.items.size())));
        choices.items.push_back(presolve::intersection(model.domain(x), {0, choices.bins - 1}));
        choices.sizes.push_back(packing.sizes()[i]);
    }
    choices.totals.assign(choices.bins, {{}, total});
    return true;
}

class ComparedVariables {
public:
    ComparedVariables(const Model& model, Choices& choices)
        : model_(model), choices_(choices), first_(model.variable_count()) {}

    void look_at(const Rule& rule) {
        if (const auto* gate = rule.get_if<ClauseFields>()) {
            if (gate->is_gate() && gate->operands().size() == 1) note(gate->operands()[0]);
        } else if (const auto* switched = rule.get_if<ConditionalFields>()) {
            if (const std::optional<Atom> atom = switched->inner->as_atom()) note(*atom);
        } else if (const auto* comparison = rule.get_if<NonlinearFields>()) {
            for (const Formula::Step& step : comparison->formula->steps()) {
                if (!step.call || !step.call->statement) continue;
                if (const std::optional<Atom> atom = (*step.call->statement)->as_atom())
                    note(*atom);
            }
        }
    }

private:
    /// Only an atom that sets one value apart counts.
    void note(Atom atom) {
        const Var x = model_.var(atom.index());
        const Domain& domain = model_.variable(x.index()).domain;
        if (choices_.meanings[x.index()] || domain.max() - domain.min() == 1) return;
        if (domain.size() > most_places) return;
        Value value = atom.value;
        if (atom.is_bound()) {
            const Value least = (atom.side % 2 == 0 ? atom : !atom).value;
            const auto count = [&](Value min, Value max) {
                return presolve::intersection(domain, {clamped(min), clamped(max)}).size();
            };
            if (least <= domain.min() || least > domain.max()) return;
            const bool is_lowest = count(domain.min(), least - 1) == 1;
            if (!is_lowest && count(least, domain.max()) > 1) return;
            value = is_lowest ? domain.min() : domain.max();
        }
        std::optional<Value>& first = first_[x.index()];
        if (first.value_or(value) != value || domain.size() == 2) add_item(model_, choices_, x);
        first = value;
    }

    const Model& model_;
    Choices& choices_;
    std::vector<std::optional<Value>> first_;  // by variable: a value that it is compared with
};

/// If the row says that exactly one, or at most one, of some Booleans with no meaning holds.
bool add_booleans(const Model& model, Choices& choices, const LinearFields& row) {
    std::vector<int> indices;
    for (const Var x : row.scope()) {
        if (choices.meanings[x.index()]) return false;
        indices.push_back(x.index());
    }
    std::ranges::sort(indices);
    if (indices.size() < 2 || std::ranges::adjacent_find(indices) != indices.end()) return false;
    for (const Value sign : {1, -1}) {
        if (sign < 0 && row.relation != Relation::equal) break;
        Vars options;
        Wide room = Wide{sign} * row.bound;
        for (const auto& [coefficient, x] : row.terms(sign)) {
            const Var side = coefficient > 0 ? x : -x;
            const auto [min, max] = model.bounds(side);
            if (std::abs(coefficient) != 1 || max - min != 1) return false;
            options.push_back(side - min);
            room -= min;
        }
        if (room != 1) continue;
        const auto item = static_cast<int>(choices.items.size());
        for (Value k = 0; k < std::ssize(options); ++k)
            give_meaning(choices, options[k], Form::of(Form::Kind::choice, item, k));
        choices.items.emplace_back(0, std::ssize(options) - (row.relation == Relation::equal));
        return true;
    }
    return false;
}

std::span<const Var> placed_by(const Rule& rule, bool is_optimising) {
    if (const auto* packing = rule.get_if<Packing>()) return packing->bin_of();
    if (const auto* placing = rule.get_if<AssignmentFields>()) return placing->place_of();
    if (!is_optimising) return {};
    if (const auto* counts = rule.get_if<CardinalityFields>()) return counts->counted();
    if (const auto* count = rule.get_if<CountFields>()) return count->counted();
    if (rule.is_all_different()) return rule.scope();
    return {};
}

}  // namespace

const Packing* find_items(const Model& model, Choices& choices, std::vector<bool>& is_read) {
    choices.meanings.resize(model.variable_count());
    for (int index = 0; index < model.variable_count(); ++index) {
        const Domain& domain = model.variable(index).domain;
        if (domain.min() == domain.max()) choices.meanings[index] = Form{{}, domain.min()};
    }
    const Packing* packing = tightest_packing(model);
    if (packing != nullptr && !add_packed_items(model, choices, *packing)) packing = nullptr;

    const std::vector<Constraint>& constraints = model.constraints();
    ComparedVariables compared(model, choices);
    for (const Constraint& constraint : constraints) {
        const bool is_listed = constraint->tag() == RuleKind::assignment;
        for (const Var x : placed_by(*constraint, model.objective().has_value())) {
            if (is_listed || model.variable(x.index()).domain.size() <= most_places)
                add_item(model, choices, x);
        }
        compared.look_at(*constraint);
    }
    // A Boolean that stands for an item's choice is no option of another.
    std::vector<int> links;
    for (const Constraint& constraint : constraints) {
        const auto* gate = constraint->get_if<ClauseFields>();
        if (gate == nullptr || !gate->is_gate() || gate->operands().size() != 1) continue;
        std::optional<Form>& meaning = choices.meanings[gate->result().index()];
        if (meaning || !choices.meanings[gate->operands()[0].index()]) continue;
        meaning.emplace();
        links.push_back(gate->result().index());
    }
    for (const Relation relation : {Relation::equal, Relation::at_most}) {
        for (std::size_t i = 0; i < constraints.size(); ++i) {
            const auto* row = constraints[i]->get_if<LinearFields>();
            if (row != nullptr && row->relation == relation)
                is_read[i] = add_booleans(model, choices, *row);
        }
    }
    for (const int index : links) choices.meanings[index].reset();
    return packing;
}

bool add_leftover_items(const Model& model, Choices& choices, const std::vector<bool>& is_read) {
    const std::vector<Constraint>& constraints = model.constraints();
    const std::size_t before = choices.items.size();
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        if (is_read[i] || constraints[i]->tag() != RuleKind::linear) continue;
        const Vars& scope = constraints[i]->scope();
        const auto known = std::ranges::count_if(scope, [&](Var x) {
            return is_known(choices, x) && choices.meanings[x.index()]->sole_item();
        });
        if (known < 2 || 2 * known < std::ssize(scope)) continue;
        for (const Var x : scope) {
            if (is_two_valued(model, x)) add_item(model, choices, x);
        }
    }
    return choices.items.size() > before;
}

bool add_peaks_of_cost(const Model& model, Choices& choices, const std::vector<bool>& is_read) {
    const std::vector<Constraint>& constraints = model.constraints();
    if (!model.objective() || is_known(choices, model.objective()->cost)) return false;
    std::multimap<int, std::size_t> equations;  // by a variable that they can be solved for
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        const auto* row = constraints[i]->get_if<LinearFields>();
        if (is_read[i] || row == nullptr || row->relation != Relation::equal) continue;
        for (const auto& [coefficient, x] : row->terms()) {
            const bool is_cost = x.index() == model.objective()->cost.index();
            if (std::abs(coefficient) == 1 && (is_cost || !is_two_valued(model, x)))
                equations.emplace(x.index(), i);
        }
    }
    std::vector<bool> is_used(constraints.size());
    Vars open{model.objective()->cost}, peaks;  // each seen so that it is best when low
    while (!open.empty()) {
        const Var x = open.back();
        open.pop_back();
        if (const std::optional<Form>& meaning = choices.meanings[x.index()]) {
            if (!meaning->terms.empty() && !meaning->has(Form::Kind::peak)) return false;
            continue;
        }
        auto [one, end] = equations.equal_range(x.index());
        while (one != end && is_used[one->second]) ++one;
        if (one == end) {
            peaks.push_back(x);
            continue;
        }
        is_used[one->second] = true;
        const std::vector<Term> terms = constraints[one->second]->as<LinearFields>().terms();
        const Term own =
            *std::ranges::find(terms, x.index(), [](Term term) { return term.var.index(); });
        const bool is_positive = (own.coefficient > 0) == (own.var.side == x.side);
        for (const auto& [coefficient, part] : terms) {
            if (part.index() != x.index())
                open.push_back((coefficient > 0) == is_positive ? -part : part);
        }
    }
    for (const Var x : peaks) {
        if (is_known(choices, x)) continue;
        give_meaning(choices, x,
                     Form::of(Form::Kind::peak, static_cast<int>(choices.peaks.size())));
        choices.peaks.push_back({.range = model.bounds(x), .is_variable = true});
    }
    return true;
}

}  // namespace bezzel::packing
