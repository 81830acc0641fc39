#include <cmath>

#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/lns/narrowing.hpp>

namespace bezzel::lns {

Narrower::Narrower(const Collector& collector, Random& random)
    : model_(collector.model()),
      random_(random),
      engine_(model_, false, collector.options().inference, collector.deadline()),
      store_(engine_.store()),
      incidence_(incidence_of(model_)),
      decisions_(engine_.propagate() ? find_decisions(model_, engine_, collector.best())
                                     : std::vector<int>()),
      order_(model_, incidence_, store_, decisions_),
      neighbourhoods_(model_, incidence_, decisions_, random),
      has_opaque_rules_(std::ranges::any_of(
          model_.constraints(), [](const Constraint& one) { return has_opaque_part(*one); })) {
    if (!store_.interrupted())
        layers_ = find_layers(model_, engine_, collector.best(), decisions_, order_.times());
}

std::optional<Part> Narrower::part_around(Tuple solution, const Request& request) {
    store_.backtrack_to(0);
    const Layer& layer = *request.layer;
    const std::vector<int> variables = layer.variables_in(solution);
    const auto count =
        static_cast<std::size_t>(std::ceil(request.share * static_cast<double>(variables.size())));
    const std::vector<int> nearest = neighbourhoods_.choose(
        request.kind, variables, std::min(2 * count + 2, variables.size()), solution);
    store_.spend(neighbourhoods_.take_work() + variables.size() + solution.size() / 8);
    is_free_.assign(solution.size(), false);

    // The rim of the neighbourhood is kept last, so it is the first to give way.
    std::vector<Atom> outside, rim;
    if (layer.keeps_order()) {
        for (const int i : std::span(nearest).first(count)) is_free_[i] = true;
        if (layer.keeps == Layer::Keeps::order_and_choices)
            outside = order_.choices_in(solution, is_free_);
        hold_times(solution, request, outside);
    } else {
        const auto as_now = [&](int i) { return Var::numbered(i) == solution[i]; };
        for (const int i : nearest) is_free_[i] = true;
        for (const int i : variables) {
            if (!is_free_[i]) outside.push_back(as_now(i));
        }
        const auto shift = static_cast<std::ptrdiff_t>(random_.below(outside.size() + 1));
        std::rotate(outside.begin(), outside.begin() + shift, outside.end());
        for (std::size_t i = nearest.size(); i-- > count;) rim.push_back(as_now(nearest[i]));
    }

    // A single change is known early enough to make room for it.
    std::vector<Atom> changes{always};
    if (request.must_change) changes = changes_among(std::span(nearest).first(count), solution);

    constexpr int most_conflicts = 12;
    conflicts_left_ = most_conflicts;
    store_.push_level();
    if (!store_.set_max(model_.objective()->cost, request.most_cost) ||
        (changes.size() == 1 && !store_.enforce(changes[0])) || !engine_.propagate() ||
        !keep(outside) || !keep(rim))
        return std::nullopt;
    std::vector<Constraint> extra;
    if (layer.keeps_order()) extra = order_.order_in(solution, is_free_, store_);
    if (changes.size() > 1) extra.push_back(clause(std::move(changes)));
    try {
        return Part(model_, incidence_, store_, solution, std::move(extra), has_opaque_rules_);
    } catch (const Error&) {  // constants that are folded together may overflow
        return std::nullopt;
    }
}

/// As many of the atoms as can hold, the earlier ones first. False if that takes too long.
bool Narrower::keep(std::span<const Atom> atoms) {
    const int level = store_.level();
    store_.push_level();
    store_.spend(atoms.size() / 2);
    const auto enforce = [&](Atom atom) { return store_.is_false(atom) || store_.enforce(atom); };
    if (std::ranges::all_of(atoms, enforce) && engine_.propagate()) return true;
    store_.backtrack_to(level);
    if (store_.interrupted()) return false;
    const std::size_t half = atoms.size() / 2;
    if (half == 0) return --conflicts_left_ >= 0;
    return keep(atoms.first(half)) && keep(atoms.subspan(half));
}

/// Ways to change one of the variables, or one of the first few. A time would change by one unit
/// and no more, so it must get as far as another of them.
std::vector<Atom> Narrower::changes_among(std::span<const int> variables, Tuple solution) {
    constexpr Value most_values = 64;
    const std::size_t count = random_.below(3) == 0 ? 1 : 1 + random_.below(variables.size());
    std::vector<Atom> changes;
    for (const int i : variables.first(count)) {
        const Var x = Var::numbered(i);
        const Value own = solution[i], other = solution[variables[random_.below(variables.size())]];
        const bool is_time = store_.size(x) > most_values && store_.contains(x, other);
        changes.push_back(!is_time || other == own ? x != own
                          : other > own            ? x >= other
                                                   : x <= other);
    }
    return changes;
}

/// No time moves far, so most pairs of tasks cannot meet and need no thought. Those ahead of the
/// free ones have no reason to move at all. If the cost has many parts, some lie among the free
/// ones, so in half of the rounds those behind them stay too.
void Narrower::hold_times(Tuple solution, const Request& request, std::vector<Atom>& atoms) {
    Interval all{max_value, -max_value};
    Interval window = all;
    for (const int i : order_.times()) {
        const Value time = solution[i];
        all = {std::min(all.min, time), std::max(all.max, time)};
        if (is_free_[i]) window = {std::min(window.min, time), std::max(window.max, time)};
    }
    if (model_.objective()->terms.size() <= 1 || random_.below(2) == 0) window.max = all.max;
    const auto length = static_cast<double>(all.max - all.min);
    const Value reach =
        1 + static_cast<Value>(length * request.share * (0.25 + random_.fraction()));
    for (const int i : order_.times()) {
        const Value time = solution[i];
        const bool stays = time < window.min - reach || time > window.max + reach;
        const Value leeway = stays ? 0 : is_free_[i] ? 2 * reach : reach;
        atoms.insert(atoms.end(),
                     {Var::numbered(i) >= time - leeway, Var::numbered(i) <= time + leeway});
    }
}

}  // namespace bezzel::lns
