#include <cmath>
#include <numeric>

#include <bezzel/solvers/local/neighbourhoods.hpp>

namespace bezzel {

namespace {

/// Removes an item at random and returns it.
int take_any(std::vector<int>& items, Random& random) {
    std::swap(items[random.below(items.size())], items.back());
    const int item = items.back();
    items.pop_back();
    return item;
}

std::size_t share_of_list(const std::vector<int>& items, double share) {
    return static_cast<std::size_t>(std::ceil(share * static_cast<double>(items.size())));
}

}  // namespace

Neighbourhoods::Neighbourhoods(const Model& model, std::vector<int> decisions,
                               std::vector<int> starts)
    : model_(model),
      decisions_(std::move(decisions)),
      starts_(std::move(starts)),
      is_decision_(model.variable_count()),
      constraints_of_(model.variable_count()) {
    for (const int variable : decisions_) is_decision_[variable] = true;
    for (int i = 0; i < std::ssize(model.constraints()); ++i) {
        for (const Var x : model.constraints()[i]->scope()) {
            if (!x.is_constant()) constraints_of_[x.index()].push_back(i);
        }
    }
}

std::vector<Neighbourhoods::Kind> Neighbourhoods::kinds() const {
    std::vector<Kind> kinds{Kind::scattered, Kind::connected, Kind::consecutive};
    const auto has_few_values = [&](int variable) {
        const Value size = model_.variable(variable).domain.size();
        return size > 2 && size <= std::ssize(decisions_);
    };
    if (!starts_.empty()) {
        kinds.insert(kinds.end(), 2, Kind::time_window);
    } else if (2 * std::ranges::count_if(decisions_, has_few_values) > std::ssize(decisions_)) {
        kinds.push_back(Kind::same_value);
    }
    if (!model_.groups().empty()) kinds.insert(kinds.end(), 2, Kind::grouped);
    return kinds;
}

const std::vector<bool>& Neighbourhoods::choose(Kind kind, double share, Tuple best,
                                                Random& random) {
    free_.assign(model_.variable_count(), false);
    wanted_ = static_cast<std::ptrdiff_t>(share_of_list(decisions_, share));
    switch (kind) {
        case Kind::scattered:
            for (std::vector<int> rest = decisions_; wanted_ > 0;) set_free(take_any(rest, random));
            break;
        case Kind::connected: free_connected(random); break;
        case Kind::consecutive: {
            const std::size_t length = 1 + (wanted_ - 1) / random.between(1, 3);
            while (wanted_ > 0) free_stretch(decisions_, length, random);
            break;
        }
        case Kind::same_value: free_same_value(best, random); break;
        case Kind::grouped: free_groups(random); break;
        case Kind::time_window:
            std::ranges::stable_sort(starts_, {}, [&](int variable) { return best[variable]; });
            free_stretch(starts_, share_of_list(starts_, share), random);
            break;
    }
    return free_;
}

void Neighbourhoods::set_free(int variable) {
    if (is_decision_[variable] && !free_[variable]) --wanted_;
    free_[variable] = true;
}

/// A stretch that hangs over an end is pushed back in, so that the ends get their turn.
void Neighbourhoods::free_stretch(const std::vector<int>& variables, std::size_t length,
                                  Random& random) {
    const std::size_t middle = random.below(variables.size());
    const std::size_t first =
        std::min(middle - std::min(middle, length / 2), variables.size() - length);
    for (const int variable : std::span(variables).subspan(first, length)) set_free(variable);
}

/// Of two constraints at the edge it follows the one with fewer variables, which ties them closer.
void Neighbourhoods::free_connected(Random& random) {
    const auto scope_of = [&](int constraint) -> const Vars& {
        return model_.constraints()[constraint]->scope();
    };
    std::vector<bool> met(model_.constraints().size());
    std::vector<int> edge;
    const auto visit = [&](int variable) {
        if (free_[variable]) return;
        set_free(variable);
        for (const int constraint : constraints_of_[variable]) {
            if (!met[constraint]) edge.push_back(constraint);
            met[constraint] = true;
        }
    };
    for (std::vector<int> seeds = decisions_; wanted_ > 0;) {
        if (edge.empty()) {
            visit(take_any(seeds, random));
            continue;
        }
        int next = take_any(edge, random);
        if (!edge.empty()) {
            int& other = edge[random.below(edge.size())];
            if (scope_of(other).size() < scope_of(next).size()) std::swap(next, other);
        }
        const Vars& scope = scope_of(next);
        const std::size_t offset = random.below(scope.size());
        for (std::size_t i = 0; i < scope.size() && wanted_ > 0; ++i)
            visit(scope[(offset + i) % scope.size()].index());
    }
}

void Neighbourhoods::free_same_value(Tuple best, Random& random) {
    const std::uint64_t salt = random.next();
    std::vector<std::pair<std::uint64_t, int>> shuffled;  // by value, the values in a random order
    for (const int variable : decisions_)
        shuffled.emplace_back(Random(salt + static_cast<std::uint64_t>(best[variable])).next(),
                              variable);
    std::ranges::sort(shuffled);
    for (std::size_t i = 0; wanted_ > 0; ++i) set_free(shuffled[i].second);
}

void Neighbourhoods::free_groups(Random& random) {
    std::vector<int> rest(model_.groups().size());
    std::iota(rest.begin(), rest.end(), 0);
    while (wanted_ > 0 && !rest.empty()) {
        for (const Var x : model_.groups()[take_any(rest, random)]) set_free(x.index());
    }
}

}  // namespace bezzel
