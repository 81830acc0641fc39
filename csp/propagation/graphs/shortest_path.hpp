#pragma once

#include <bezzel/csp/engine.hpp>

namespace bezzel {

/// The arcs for one position of a word. Those of the first layer leave `source`, and those of the
/// last enter `sink`; the other nodes are numbered from 2.
struct PathLayer {
    static constexpr int source = 0, sink = 1;
    struct Arc {
        int tail, head;
        Value symbol, length;
    };
    Var var;
    std::vector<Arc> arcs;
};

/// The layers' variables spell a path of length at most `limit`, given that each takes the symbol
/// of some arc. Models reach this through cost_regular.hpp.
void post_shortest_path(Engine& engine, const std::vector<PathLayer>& layers, Var limit);

}  // namespace bezzel
