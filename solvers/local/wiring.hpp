// A Graph turned round: who reads each node, and in which order nodes are brought up to date.
//
// The nodes are in three stages. The late one has what the cost is computed from, the last one the
// wide lambdas and value precedences, and the early one the rest. A move that breaks constraints is
// then mostly refused before its cost is known, and one that costs too much before a lambda reads
// all its variables.

#pragma once

#include <array>

#include <bezzel/solvers/local/graph.hpp>

namespace bezzel::local {

struct Wiring {
    explicit Wiring(std::shared_ptr<const Graph> of);

    enum Stage : std::uint8_t { early, late, last };
    static constexpr std::array all_stages{early, late, last};
    struct Reader {
        Value coefficient;
        Value node;  ///< For a histogram, the offset of its buckets.
    };
    /// Those of one node in one stage, as places in `readers`.
    struct Outlet {
        std::uint32_t sums = 0, histograms = 0, end = 0;
        std::uint32_t columns = 0;  ///< Where its values begin in `column_starts`.
        std::uint64_t width = 0;
        Value first_value = 0;

        [[nodiscard]] bool is_used() const { return end > sums || width > 0; }
    };

    [[nodiscard]] const Outlet& outlet(int node, Stage stage) const {
        return outlets[all_stages.size() * node + stage];
    }
    [[nodiscard]] std::span<const Reader> sums(const Outlet& from) const {
        return {readers.data() + from.sums, readers.data() + from.histograms};
    }
    [[nodiscard]] std::span<const Reader> histograms(const Outlet& from) const {
        return {readers.data() + from.histograms, readers.data() + from.end};
    }
    /// The readers of the statement that the node has this value.
    [[nodiscard]] std::span<const Reader> column(const Outlet& from, Value value) const {
        const auto place = static_cast<std::uint64_t>(value - from.first_value);
        if (place >= from.width) return {};
        const std::uint32_t* start = &column_starts[from.columns + place];
        return {readers.data() + start[0], readers.data() + start[1]};
    }

    std::shared_ptr<const Graph> graph;
    std::vector<Stage> stages;  ///< By node.
    std::vector<int> levels;    ///< By node: above those of all that it reads.
    std::vector<Outlet> outlets;
    std::vector<Reader> readers;
    std::vector<std::uint32_t> column_starts;
};

}  // namespace bezzel::local
