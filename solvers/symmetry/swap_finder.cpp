#include <numeric>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/symmetry/swap_finder.hpp>

namespace bezzel::symmetry {

namespace {

/// Colours are hashes. A collision can only spoil a guess, which is checked anyway.
std::uint64_t mixed(std::uint64_t number) { return Random(number).next(); }

/// The nodes grouped by key, and in order within each group.
template <class Key>
std::vector<std::vector<int>> grouped(std::vector<int> nodes, Key key) {
    std::ranges::stable_sort(nodes, {}, key);
    std::vector<std::vector<int>> groups;
    for (const int node : nodes) {
        if (groups.empty() || key(groups.back()[0]) != key(node)) groups.emplace_back();
        groups.back().push_back(node);
    }
    return groups;
}

}  // namespace

SwapFinder::SwapFinder(const ModelGraph& graph)
    : graph_(graph), stable_(graph.colours.begin(), graph.colours.end()), moved_(stable_.size()) {
    refine_until_stable(stable_);
    std::vector<int> nodes(stable_.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    classes_ = grouped(std::move(nodes), [&](int node) { return stable_[node]; });
    std::erase_if(classes_, [&](const std::vector<int>& members) {
        return members.size() == 1 || graph.edges[members[0]].empty();
    });
    std::ranges::sort(classes_, std::greater(), [](const std::vector<int>& members) {
        return std::pair(members.size(), members[0]);
    });
}

void SwapFinder::refine_once(Colours& colours) {
    Colours next(colours.size());
    std::size_t visits = 0;
    for (std::size_t node = 0; node < colours.size(); ++node) {
        std::uint64_t around = colours[node];
        for (const auto [label, to] : graph_.edges[node])
            around += mixed(colours[to] + (std::uint64_t{1} << 32) * label);
        next[node] = mixed(around);
        visits += 1 + graph_.edges[node].size();
    }
    colours = std::move(next);
    work_ += visits / 12;
}

int SwapFinder::refine_until_stable(Colours& colours) {
    constexpr int most_rounds = 64;
    int rounds = 0;
    for (std::ptrdiff_t classes = 0; rounds < most_rounds;) {
        refine_once(colours);
        refine_once(colours);
        rounds += 2;
        Colours sorted = colours;
        std::ranges::sort(sorted);
        work_ += sorted.size();
        const std::ptrdiff_t found = std::unique(sorted.begin(), sorted.end()) - sorted.begin();
        if (std::exchange(classes, found) == found) break;
    }
    return rounds;
}

bool SwapFinder::step() {
    // A class that an earlier swap has moved holds parts of things that are dealt with.
    while (next_ == 0 && !classes_.empty() && moved_[classes_.back()[0]]) classes_.pop_back();
    if (classes_.empty()) return false;
    const std::vector<int>& nodes = classes_.back();
    Colours marked = stable_;
    ++marked[nodes[next_]];
    if (next_ == 0) {
        rounds_ = refine_until_stable(marked);
    } else {
        for (int round = 0; round < rounds_; ++round) refine_once(marked);
        std::optional<Swap> swap = guess(previous_, marked);
        work_ += swap ? 16 * swap->size() : marked.size();
        misses_ = swap && is_automorphism(*swap) ? 0 : misses_ + 1;
        if (misses_ == 0) {
            for (const auto& [node, image] : *swap) moved_[node] = true;
            swaps_.push_back(*std::move(swap));
        }
    }
    previous_ = std::move(marked);
    constexpr int most_misses = 2;
    if (++next_ == nodes.size() || misses_ == most_misses) {
        classes_.pop_back();
        next_ = misses_ = 0;
    }
    return true;
}

/// A node that looks one way with the first mark and another way with the second is exchanged with
/// one for which it is the other way round. Among several such, their order decides.
std::optional<Swap> SwapFinder::guess(const Colours& one, const Colours& other) const {
    std::vector<int> nodes;
    for (int node = 0; node < std::ssize(one); ++node) {
        if (one[node] != other[node]) nodes.push_back(node);
    }
    const auto looks = [&](int node) {
        return std::pair(std::min(one[node], other[node]), std::max(one[node], other[node]));
    };
    Swap swap;
    for (std::vector<int>& group : grouped(std::move(nodes), looks)) {
        const auto looks_smaller = [&](int node) { return one[node] < other[node]; };
        const std::size_t half =
            std::stable_partition(group.begin(), group.end(), looks_smaller) - group.begin();
        if (2 * half != group.size()) return std::nullopt;
        for (std::size_t i = 0; i < group.size(); ++i)
            swap[group[i]] = group[(i + half) % group.size()];
    }
    return swap;
}

bool SwapFinder::is_automorphism(const Swap& swap) const {
    return std::ranges::all_of(swap, [&](const auto& pair) {
        const auto [node, image] = pair;
        std::vector<Edge> edges = graph_.edges[node];
        for (Edge& edge : edges) {
            if (const auto moved = swap.find(edge.to); moved != swap.end()) edge.to = moved->second;
        }
        std::ranges::sort(edges);
        return graph_.colours[node] == graph_.colours[image] && edges == graph_.edges[image];
    });
}

}  // namespace bezzel::symmetry
