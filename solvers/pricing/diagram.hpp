// Decision diagrams with a label on each arc. A rule that holds on every day makes the same layer
// again and again, so layers are interned, and what is worked out for one is remembered.

#pragma once

#include <map>
#include <optional>
#include <span>

#include <bezzel/csp/domain.hpp>
#include <bezzel/solvers/pricing/interner.hpp>

namespace bezzel::pricing {

inline constexpr int no_state = -1;

/// Where a symbol leads from a state.
struct Arc {
    Value next = no_state;
    Value label = 0;
};

/// It reads some cells in ascending order, each by one layer. The last layer leads to state 0.
struct Diagram {
    std::vector<int> cells, layers;
    int start = 0;
};

class Layers {
public:
    /// The arcs are by state and symbol.
    int add(std::vector<Arc> arcs, int symbols);

    [[nodiscard]] int states(int layer) const { return shapes_[layer].states; }
    [[nodiscard]] int symbols(int layer) const { return shapes_[layer].symbols; }
    /// Of the labels.
    [[nodiscard]] Interval range(int layer) const { return shapes_[layer].range; }
    /// By symbol.
    [[nodiscard]] std::span<const Arc> arcs(int layer, Value state) const {
        const Shape& shape = shapes_[layer];
        return {shape.arcs + state * shape.symbols, static_cast<std::size_t>(shape.symbols)};
    }
    /// The most states in a layer.
    [[nodiscard]] int width(const Diagram& diagram) const;

    /// Joins states that have the same future, and drops those that have none.
    void reduce(Diagram& diagram);
    /// Multiplies the labels by `factor`, and lowers them so that each layer's least is 0. Returns
    /// what that takes off every path.
    Value scale(Diagram& diagram, Value factor);
    /// Removes each arc whose label is not 0.
    void forbid_labels(Diagram& diagram);

private:
    struct Shape {
        const Arc* arcs;
        int states, symbols;
        Interval range;
    };
    struct Reduced {
        int layer, classes;
    };
    Reduced reduce(int layer, int classes_after);
    int changed(int layer, auto change);

    Interner<Arc> arcs_;
    std::vector<Shape> shapes_;
    Interner<int> classes_;  // by state: the one that stands for it in a reduced layer
    std::map<std::pair<int, int>, Reduced> reduced_;
    std::map<std::pair<int, Value>, int> scaled_;
    std::map<int, int> forbidding_;
};

}  // namespace bezzel::pricing
