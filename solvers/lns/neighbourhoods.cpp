#include <cmath>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lns/neighbourhoods.hpp>

namespace bezzel::lns {

Neighbourhoods::Neighbourhoods(const Model& model, const Incidence& incidence,
                               std::span<const int> decisions, Random& random)
    : model_(model), incidence_(incidence), random_(random), nodes_(model.variable_count()) {
    for (int i = 0; i < model.variable_count(); ++i) places_.push_back({i, model.variable_count()});
    int arrays = 0;
    const auto add_array = [&](const Vars& array) {
        ++arrays;
        const auto length = static_cast<int>(array.size());
        for (int i = 0; i < length; ++i) places_[array[i].index()] = {i, length, arrays};
        for (int width = 2; width * width <= length; ++width) {
            if (length % width == 0) widths_.insert(widths_.end(), {width, length / width});
        }
    };
    if (model.phases().empty())
        add_array(make_vars(static_cast<int>(decisions.size()),
                            [&](int i) { return Var::numbered(decisions[i]); }));
    for (const Phase& phase : model.phases()) add_array(phase.vars);

    for (const Constraint& constraint : model.constraints()) {
        if (constraint->get_if<CircuitFields>() != nullptr) {
            for (const Var x : constraint->scope())
                nodes_[x.index()].successors = &constraint->scope();
        } else if (const auto* lookup = constraint->get_if<ElementFields>();
                   lookup != nullptr && std::ranges::all_of(lookup->array(), &Var::is_constant)) {
            nodes_[lookup->index().index()].prices = lookup;
        }
    }
    nodes_[0] = {};
}

bool Neighbourhoods::suits(Kind kind, std::span<const int> variables) const {
    const auto most_have = [&](auto passes) {
        return 2 * std::ranges::count_if(variables, passes) > std::ssize(variables);
    };
    const auto size = [&](int i) { return model_.variable(i).domain.size(); };
    switch (kind) {
        case Kind::near_value: return most_have([&](int i) { return size(i) > 4; });
        case Kind::same_value:
            return most_have([&](int i) { return size(i) > 2 && size(i) < std::ssize(variables); });
        case Kind::phases: return model_.phases().size() > 2;
        case Kind::column: return !widths_.empty();
        case Kind::grouped: return !model_.groups().empty();
        case Kind::tour: return most_have([&](int i) { return nodes_[i].successors != nullptr; });
        default: return true;
    }
}

std::vector<int> Neighbourhoods::choose(Kind kind, std::span<const int> variables,
                                        std::size_t count, Tuple solution) {
    variables_ = variables;
    solution_ = solution;
    wanted_ = count;
    last_width_ = 0;
    is_offered_.assign(model_.variable_count(), false);
    for (const int i : variables) is_offered_[i] = true;
    const std::uint64_t salt = random_.next();
    switch (kind) {
        case Kind::near_value:
            take_near([&](int i) { return static_cast<double>(solution[i]); });
            break;
        case Kind::stretch:
            take_near([&](int i) { return (places_[i].index + 0.5) / places_[i].length; });
            break;
        case Kind::phases:
            take_near([&](int i) {
                return places_[i].array + (places_[i].index + 0.5) / places_[i].length;
            });
            break;
        case Kind::same_value:
            take_by_key([&](int i) {
                return Random(salt + static_cast<std::uint64_t>(solution[i])).fraction();
            });
            break;
        case Kind::grouped:
            for (std::size_t tries = 0; wanted_ > 0 && tries < model_.groups().size(); ++tries) {
                for (const Var x : model_.groups()[random_.below(model_.groups().size())])
                    take(x.index());
            }
            break;
        case Kind::constraint_graph:
        case Kind::variable_graph:
        case Kind::costly: spread(kind); break;
        case Kind::column: take_column(); break;
        case Kind::tour: take_strings(); break;
        case Kind::scattered: break;
    }
    take_by_key([&](int) { return 0.0; });
    return std::exchange(taken_, {});
}

void Neighbourhoods::note_success() {
    constexpr std::size_t most_remembered = 4096;
    if (last_width_ != 0 && widths_.size() < most_remembered) widths_.push_back(last_width_);
}

void Neighbourhoods::take(int variable) {
    if (wanted_ == 0 || !is_offered_[variable]) return;
    is_offered_[variable] = false;
    taken_.push_back(variable);
    --wanted_;
}

int Neighbourhoods::any_untaken() {
    std::size_t at = random_.below(variables_.size());
    while (!is_offered_[variables_[at]]) at = (at + 1) % variables_.size();
    return variables_[at];
}

/// The lowest keys go first, and equal ones at random.
void Neighbourhoods::take_by_key(const std::function<double(int)>& key) {
    if (wanted_ == 0) return;
    std::vector<std::tuple<double, std::uint64_t, int>> keyed;
    for (const int i : variables_) {
        if (is_offered_[i]) keyed.emplace_back(key(i), random_.next(), i);
    }
    const auto end = keyed.begin() + static_cast<std::ptrdiff_t>(wanted_);
    std::partial_sort(keyed.begin(), end, keyed.end());
    for (const auto& entry : std::span(keyed.begin(), end)) take(std::get<int>(entry));
    work_ += keyed.size() + 4 * taken_.size();
}

/// Around one centre, or around a few that can then trade with each other.
void Neighbourhoods::take_near(const std::function<double(int)>& coordinate) {
    std::vector<double> centres(std::max(1, random_.below(4)));
    for (double& centre : centres) centre = coordinate(any_of(variables_));
    take_by_key([&](int i) {
        const auto distance = [at = coordinate(i)](double centre) { return std::abs(at - centre); };
        return distance(std::ranges::min(centres, {}, distance));
    });
}

void Neighbourhoods::take_column() {
    last_width_ = any_of(widths_);
    take_near([&](int i) {
        const auto [index, length, array] = places_[i];
        const int width = length % last_width_ == 0 ? last_width_ : length;
        return (index % width + 0.5) / width;
    });
}

/// After Christiaens and Vanden Berghe, "Slack induction by string removals for vehicle routing
/// problems", 2020.
void Neighbourhoods::take_strings() {
    const std::size_t longest = 1 + random_.below(1 + wanted_ / 4);
    for (int at = any_untaken(); wanted_ > 0; at = node_near(any_of(taken_))) {
        if (!is_offered_[at]) at = any_untaken();
        for (std::size_t left = 1 + random_.below(longest); left > 0; --left) {
            take(at);
            const Vars* successors = nodes_[at].successors;
            if (successors == nullptr) break;
            const Var own = *std::ranges::find(*successors, at, &Var::index);
            at = (*successors)[value_in(solution_, own)].index();
            work_ += successors->size() / 16;
        }
    }
}

/// The successor variable of a node that is cheap to go to from this one and not yet taken, or 0.
int Neighbourhoods::node_near(int variable) {
    const auto [successors, prices] = nodes_[variable];
    if (successors == nullptr || prices == nullptr) return 0;
    const Var own = *std::ranges::find(*successors, variable, &Var::index);
    const auto& lookup = prices->as<ElementFields>();
    std::pair<Value, int> best{max_value, 0};
    for (std::size_t tries = successors->size(); tries > 0; --tries, ++work_) {
        const Value node = random_.below(std::ssize(*successors));
        const Value entry = lookup.index().from_raw(own.to_raw(node));
        const int other = (*successors)[node].index();
        if (is_offered_[other] && entry >= 0 && entry < std::ssize(lookup.array()))
            best = std::min(best, {lookup.array()[entry].offset, other});
    }
    return best.second;
}

}  // namespace bezzel::lns
