// A model that mostly says which variables must differ, read as a graph to colour. The clashes are
// counted in a table, and all other constraints are compiled as for any local search.

#pragma once

#include <bezzel/csp/graphs/graph.hpp>
#include <bezzel/solvers/local/wiring.hpp>

namespace bezzel::local {

struct ClashGraph {
    std::shared_ptr<const Wiring> rest;  ///< The objective and the other constraints.
    graphs::Graph graph;                 ///< Over the decisions of `rest`.
    std::size_t edges;
};

/// Nothing, after one look at each constraint, if the model has another shape.
[[nodiscard]] std::optional<ClashGraph> clash_graph_of(const Model& model,
                                                       const Deadline& deadline);

/// For each vertex and colour, how many of its neighbours have that colour.
class ClashTable {
public:
    static constexpr int blank = -1;
    static constexpr int barred = 1 << 28;  ///< Added where the vertex may not have the colour.

    /// All vertices are blank.
    ClashTable(graphs::Graph graph, int colors);

    // These two only while all are blank.
    void bar(int vertex, int color) {
        nearby_[place(vertex, color)] = barred;
        --colors_left_[vertex];
    }
    /// Bars the only colour of a vertex for its neighbours, unless it is their last too, and so on.
    void bar_taken_colors();

    [[nodiscard]] bool is_barred(int vertex, int color) const {
        return nearby(vertex)[color] >= barred;
    }
    void recolor(int vertex, int color);

    [[nodiscard]] int colors() const { return colors_; }
    [[nodiscard]] int color(int vertex) const { return color_of_[vertex]; }
    [[nodiscard]] std::size_t place(int vertex, int color) const {
        return static_cast<std::size_t>(vertex) * colors_ + color;
    }
    /// By colour.
    [[nodiscard]] std::span<const int> nearby(int vertex) const {
        return std::span(nearby_).subspan(place(vertex, 0), colors_);
    }
    [[nodiscard]] const std::vector<int>& clashing() const { return clashing_; }
    [[nodiscard]] std::int64_t clashes() const { return clashes_; }

private:
    void file(int vertex);

    graphs::Graph graph_;
    int colors_;
    std::vector<int> color_of_, nearby_;
    std::vector<int> colors_left_;  // by vertex
    std::vector<int> clashing_, place_among_clashing_;
    std::int64_t clashes_ = 0;
};

}  // namespace bezzel::local
