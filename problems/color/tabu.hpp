#pragma once

#include <cstdint>
#include <vector>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/color/graph.hpp>

namespace bezzel::color {

/// Looks for a colouring with a given number of colours, by local search.
class TabuColoring {
public:
    /// Starts from `colors`; a vertex whose colour is `count` or more gets another.
    TabuColoring(Graph graph, std::vector<int> colors, int count, std::uint64_t seed);

    [[nodiscard]] bool solved() const { return clashing_.empty(); }
    [[nodiscard]] const std::vector<int>& colors() const { return colors_; }
    [[nodiscard]] int count() const { return count_; }

    /// Recolours one vertex. Returns how many moves and edges it looked at.
    std::int64_t step();

private:
    void start_over();
    void recolor(int vertex, int color);
    void update_clashing(int vertex);
    [[nodiscard]] std::size_t at(int vertex, int color) const {
        return static_cast<std::size_t>(vertex) * count_ + color;
    }

    Graph graph_;
    std::vector<int> colors_;
    int count_;
    Random random_;
    std::vector<int> nearby_;               // by vertex and colour: the neighbours that have it
    std::vector<std::int64_t> tabu_until_;  // likewise
    std::vector<int> clashing_, position_;  // the vertices in a clash, and where each is listed
    std::int64_t clashes_ = 0, fewest_clashes_ = 0;
    std::int64_t steps_ = 0, last_gain_ = 0, patience_;
};

}  // namespace bezzel::color
