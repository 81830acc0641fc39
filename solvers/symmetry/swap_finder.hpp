// Finds automorphisms that exchange two interchangeable things: two colours, two bins, two people.
//
// Colour refinement sorts the nodes into classes that nothing around them tells apart. Marking one
// node of a class and refining again shows which nodes belong with it. Doing so for two nodes in
// turn suggests what to exchange, and that guess is then checked edge by edge.

#pragma once

#include <bezzel/solvers/symmetry/model_graph.hpp>

namespace bezzel::symmetry {

/// The nodes that an automorphism moves, each with the one whose place it takes, and the reverse.
using Swap = std::map<int, int>;

class SwapFinder {
public:
    explicit SwapFinder(const ModelGraph& graph);

    /// Does one refinement. False once there is nothing left to try.
    bool step();

    [[nodiscard]] const std::vector<Swap>& swaps() const { return swaps_; }
    /// In the units of Engine::work.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    using Colours = std::vector<std::uint64_t>;

    void refine_once(Colours& colours);
    /// Returns the number of rounds.
    int refine_until_stable(Colours& colours);
    [[nodiscard]] std::optional<Swap> guess(const Colours& one, const Colours& other) const;
    [[nodiscard]] bool is_automorphism(const Swap& swap) const;

    const ModelGraph& graph_;
    Colours stable_;
    std::vector<std::vector<int>> classes_;  // left to try, the smallest last
    std::vector<bool> moved_;                // by node: by any swap so far

    // Within the last class:
    std::size_t next_ = 0;
    Colours previous_;  // with the node before that one marked
    int rounds_ = 0, misses_ = 0;

    std::vector<Swap> swaps_;
    std::uint64_t work_ = 0;
};

}  // namespace bezzel::symmetry
