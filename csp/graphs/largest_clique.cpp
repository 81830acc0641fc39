// A large clique by branch and bound (Tomita and Seki, 2003). The candidates are split greedily
// into sets without edges; a clique has at most one vertex of each, which bounds what they can add.
// The search has a budget, because any clique is a valid bound.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <numeric>

#include <bezzel/csp/graphs/graph.hpp>

namespace bezzel::graphs {
namespace {

class CliqueSearch {
public:
    CliqueSearch(const Graph& graph, int larger_than, std::int64_t budget)
        : graph_(graph),
          set_of_(graph.size(), none),
          used_(graph.size()),
          to_beat_(larger_than),
          budget_(budget) {}

    std::vector<int> run() {
        std::vector<int> order(graph_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](int v) { return graph_.degree(v); });
        const std::int64_t for_one_start = budget_ / 15;
        for (const int vertex : order) {
            if (budget_ < 0 || graph_.degree(vertex) < to_beat_) break;
            std::vector<int> candidates;
            std::ranges::copy_if(graph_.neighbours(vertex), std::back_inserter(candidates),
                                 [&](int v) { return !used_[v]; });
            used_[vertex] = true;
            clique_ = {vertex};
            give_up_at_ = budget_ - for_one_start;
            extend(std::move(candidates));
        }
        return best_;
    }

private:
    /// `candidates`, ascending, are joined to every vertex of the clique.
    void extend(std::vector<int> candidates) {
        if (std::ssize(clique_) > to_beat_) {
            best_ = clique_;
            to_beat_ = std::ssize(best_);
        }
        for (const auto& [sets, vertex] : by_sets_needed(candidates)) {
            if (std::ssize(clique_) + sets <= to_beat_) return;
            std::erase(candidates, vertex);
            std::vector<int> common;
            std::ranges::set_intersection(candidates, graph_.neighbours(vertex),
                                          std::back_inserter(common));
            budget_ -= std::ssize(candidates) + graph_.degree(vertex);
            clique_.push_back(vertex);
            extend(std::move(common));
            clique_.pop_back();
            if (budget_ < give_up_at_) return;
        }
    }

    /// Each candidate after the number of its set, counted from 1; the highest numbers come first.
    std::vector<std::pair<int, int>> by_sets_needed(std::vector<int> candidates) {
        std::vector<std::pair<int, int>> numbered;
        if (budget_ < give_up_at_) {  // only finish the clique in hand
            if (!candidates.empty()) numbered.emplace_back(candidates.size(), candidates[0]);
            return numbered;
        }
        std::ranges::stable_sort(candidates, std::greater(),
                                 [&](int v) { return graph_.degree(v); });
        std::vector<int> barred_for(candidates.size() + 2, -1);  // by set
        for (const int vertex : candidates) {
            for (const int other : graph_.neighbours(vertex)) barred_for[set_of_[other]] = vertex;
            int set = 1;
            while (barred_for[set] == vertex) ++set;
            set_of_[vertex] = set;
            numbered.emplace_back(set, vertex);
            budget_ -= graph_.degree(vertex);
        }
        for (const int vertex : candidates) set_of_[vertex] = none;
        std::ranges::sort(numbered, std::greater());
        return numbered;
    }

    static constexpr int none = 0;

    const Graph& graph_;
    std::vector<int> set_of_;
    std::vector<bool> used_;  // as the first vertex
    std::vector<int> clique_, best_;
    std::ptrdiff_t to_beat_;
    std::int64_t budget_;  // edges looked at
    std::int64_t give_up_at_ = 0;
};

}  // namespace

std::vector<int> large_clique(const Graph& graph, int larger_than, std::int64_t budget) {
    return CliqueSearch(graph, larger_than, budget).run();
}

}  // namespace bezzel::graphs
