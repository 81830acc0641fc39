#pragma once

#include <functional>
#include <limits>

#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// A variable to decide. The earliest stage goes first, and within it the lowest score.
struct Candidate {
    int stage = std::numeric_limits<int>::max();
    double score = 0;
    Var var;

    [[nodiscard]] bool same_as(const Candidate& other) const {
        return var.same_as(other.var) && score == other.score;
    }
    bool operator<(const Candidate& other) const {
        return std::pair(stage, score) < std::pair(other.stage, other.score);
    }
};

/// Finds the best candidate among many variables without looking at them all at every node, which
/// would make a large, easy model take quadratic time. The variables stand in blocks. Only a block
/// in which a domain has changed names its candidate again, and a tournament finds the winner.
class Ranking {
public:
    using Nominate = std::function<Candidate(int stage, std::span<const Var> block)>;
    Ranking(Store& store, Nominate nominate)
        : store_(store), nominate_(std::move(nominate)), block_of_(store.variable_count(), none) {}

    /// Only before the first `best`. No variable may be added twice, and `vars` must stay in place.
    void add(int stage, std::span<const Var> vars);
    /// Says that a variable's score has changed though its domain has not.
    void rescore(int index);
    [[nodiscard]] Var best();

private:
    static constexpr int none = -1;
    struct Block {
        int stage;
        std::span<const Var> vars;
        std::uint64_t round = 0;  // in which it last named its candidate
    };
    void renew(int block);

    Store& store_;
    Nominate nominate_;
    std::vector<Block> blocks_;
    std::vector<int> block_of_;  // by variable
    std::vector<Candidate>
        tree_;  // node i holds the winner of 2i and 2i + 1; the leaves are blocks
    std::vector<int> changed_, fresh_;  // blocks, in the order of the trail; the latest round's
    // Backtracking lowers these two, and so uncovers the blocks whose changes it took back.
    std::size_t changes_kept_ = 0, events_seen_ = 0;
    std::uint64_t round_ = 0, root_changes_ = 0;
};

}  // namespace bezzel
