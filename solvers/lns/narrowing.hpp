// Narrows the whole model to one neighbourhood. The limit on the cost comes first, and then what is
// to be kept, from the outside in. Whatever cannot be kept is left free too, so the neighbourhood
// grows until propagation has nothing against it.

#pragma once

#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/solvers/lns/layers.hpp>
#include <bezzel/solvers/lns/neighbourhoods.hpp>
#include <bezzel/solvers/lns/part.hpp>
#include <bezzel/solvers/lns/task_order.hpp>

namespace bezzel::lns {

struct Request {
    const Layer* layer;
    Neighbourhoods::Kind kind;
    double share;  ///< Of the layer's variables, to be set free.
    Value most_cost;
    bool must_change;  ///< For a limit that the solution itself meets.
};

class Narrower {
public:
    /// The collector must have a solution. It refers to both.
    Narrower(const Collector& collector, Random& random);

    /// Empty if there is nothing to decide, or no time.
    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
    [[nodiscard]] Neighbourhoods& neighbourhoods() { return neighbourhoods_; }

    /// Nothing if the neighbourhood plainly has no solution.
    [[nodiscard]] std::optional<Part> part_around(Tuple solution, const Request& request);
    [[nodiscard]] std::uint64_t work() const { return engine_.work(); }

private:
    [[nodiscard]] bool keep(std::span<const Atom> atoms);
    [[nodiscard]] std::vector<Atom> changes_among(std::span<const int> variables, Tuple solution);
    void hold_times(Tuple solution, const Request& request, std::vector<Atom>& atoms);

    const Model& model_;
    Random& random_;
    Engine engine_;
    Store& store_;
    Incidence incidence_;
    std::vector<int> decisions_;
    TaskOrder order_;
    Neighbourhoods neighbourhoods_;
    std::vector<Layer> layers_;
    bool has_opaque_rules_;

    // Of the neighbourhood in hand.
    std::vector<bool> is_free_;
    int conflicts_left_ = 0;
};

}  // namespace bezzel::lns
