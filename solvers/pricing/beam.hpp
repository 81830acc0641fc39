// The table charges some counters only by their multipliers, but it still says what the rest of a
// word costs at least. So a beam search follows the most promising paths through it, and keeps
// those counts exactly on the way.

#pragma once

#include <bezzel/solvers/pricing/cost_table.hpp>

namespace bezzel::pricing {

class Beam {
public:
    explicit Beam(const Problem& problem) : problem_(problem) {}

    /// Writes the best word that it finds. False if none costs less than `to_beat`.
    bool search(const CostTable::Request& request, const CostTable& table, std::size_t width,
                double to_beat, Word& word);
    /// The arcs that the last search tried.
    [[nodiscard]] std::size_t work() const { return work_; }

private:
    struct Path {
        double cost;         // so far, with the multipliers, and what each counter is sure to add
        double estimate;     // for the whole word
        std::uint64_t hash;  // of the counts that are still open
        int parent, symbol, state, index;
    };
    /// A counter that the table does not tell apart.
    struct Relaxed {
        bool is_open = false;
        int cheapest = 0;  // the count at which the multiplier leaves out the least
        int room = 0;      // how much the cells to come can add
    };

    [[nodiscard]] double at_least(int counter, int count, int room) const;
    void add_counts(std::span<const Share> shares, std::span<int> counts, Path& path) const;
    void extend(int position, int from, std::span<int> counts);
    void keep_best();

    const Problem& problem_;
    const CostTable::Request* request_ = nullptr;
    const CostTable* table_ = nullptr;
    std::size_t width_ = 0, work_ = 0;
    double to_beat_ = 0, threshold_ = 0;
    std::vector<Relaxed> relaxed_;           // by counter
    std::vector<Path> kept_, next_;          // `kept_` has those of every position so far
    std::vector<int> counts_, next_counts_;  // by path of the latest position, and counter
};

}  // namespace bezzel::pricing
