// TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999). Each step makes
// the change of colour that leaves the fewest clashes, and forbids undoing it for a while.

#include <algorithm>
#include <limits>

#include <bezzel/problems/color/tabu.hpp>

namespace bezzel::color {

namespace {
constexpr int unlisted = -1;
}

TabuColoring::TabuColoring(Graph graph, std::vector<int> colors, int count, std::uint64_t seed)
    : graph_(std::move(graph)),
      colors_(std::move(colors)),
      count_(count),
      random_(seed),
      patience_(20'000 + 20 * graph_.size()) {
    start_over();
}

void TabuColoring::start_over() {
    nearby_.assign(at(graph_.size(), 0), 0);
    tabu_until_.assign(nearby_.size(), 0);
    position_.assign(graph_.size(), unlisted);
    clashing_.clear();
    for (int& color : colors_) {
        if (color >= count_) color = random_.below(count_);
    }
    clashes_ = 0;
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
        for (const int other : graph_.neighbours(vertex)) ++nearby_[at(vertex, colors_[other])];
        clashes_ += nearby_[at(vertex, colors_[vertex])];
        update_clashing(vertex);
    }
    fewest_clashes_ = clashes_ /= 2;
    last_gain_ = steps_;
}

void TabuColoring::update_clashing(int vertex) {
    const bool clashes = nearby_[at(vertex, colors_[vertex])] > 0;
    if (clashes == (position_[vertex] != unlisted)) return;
    if (clashes) {
        position_[vertex] = static_cast<int>(clashing_.size());
        clashing_.push_back(vertex);
        return;
    }
    position_[clashing_.back()] = position_[vertex];
    clashing_[position_[vertex]] = clashing_.back();
    clashing_.pop_back();
    position_[vertex] = unlisted;
}

void TabuColoring::recolor(int vertex, int color) {
    const int old = std::exchange(colors_[vertex], color);
    clashes_ += nearby_[at(vertex, color)] - nearby_[at(vertex, old)];
    for (const int other : graph_.neighbours(vertex)) {
        --nearby_[at(other, old)];
        ++nearby_[at(other, color)];
        if (colors_[other] == old || colors_[other] == color) update_clashing(other);
    }
    update_clashing(vertex);
    // The longer nothing is gained, the longer the tenure: that gets the search off a plateau.
    const std::int64_t stale = (steps_ - last_gain_) / 1000 % 20;
    tabu_until_[at(vertex, old)] =
        steps_ + 1 + random_.below(10 + stale) + std::ssize(clashing_) * 6 / 10;
}

std::int64_t TabuColoring::step() {
    if (++steps_ - last_gain_ > patience_) {
        patience_ += patience_ / 8;
        std::ranges::fill(colors_, count_);
        start_over();
        return std::ssize(nearby_);
    }
    int least = std::numeric_limits<int>::max();
    int ties = 0;
    int best_vertex = 0;
    int best_color = 0;
    for (const int vertex : clashing_) {
        const int now = nearby_[at(vertex, colors_[vertex])];
        for (int color = 0; color < count_; ++color) {
            const int change = nearby_[at(vertex, color)] - now;
            if (change > least || color == colors_[vertex]) continue;
            if (tabu_until_[at(vertex, color)] > steps_ && clashes_ + change >= fewest_clashes_)
                continue;
            if (change < least) ties = 0;
            least = change;
            if (random_.below(++ties) != 0) continue;
            best_vertex = vertex;
            best_color = color;
        }
    }
    const std::int64_t effort = std::ssize(clashing_) * count_ + graph_.degree(best_vertex);
    if (ties > 0) recolor(best_vertex, best_color);
    if (clashes_ < fewest_clashes_) {
        fewest_clashes_ = clashes_;
        last_gain_ = steps_;
    }
    return effort;
}

}  // namespace bezzel::color
