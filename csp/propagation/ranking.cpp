#include <bezzel/csp/propagation/ranking.hpp>

namespace bezzel {

void Ranking::add(int stage, std::span<const Var> vars) {
    constexpr std::size_t block_size = 8;
    for (std::size_t i = 0; i < vars.size(); ++i) {
        if (i % block_size == 0)
            blocks_.push_back({stage, vars.subspan(i, std::min(block_size, vars.size() - i))});
        block_of_[vars[i].index()] = static_cast<int>(blocks_.size()) - 1;
    }
}

void Ranking::rescore(int index) {
    if (block_of_[index] != none) changed_.push_back(block_of_[index]);
}

void Ranking::renew(int block) {
    if (std::exchange(blocks_[block].round, round_) == round_) return;
    std::size_t node = tree_.size() / 2 + block;
    Candidate winner = nominate_(blocks_[block].stage, blocks_[block].vars);
    for (; node > 0 && !winner.same_as(tree_[node]); node /= 2) {
        tree_[node] = winner;
        winner = std::min(tree_[node & ~1], tree_[node | 1]);
    }
}

Var Ranking::best() {
    ++round_;
    if (tree_.empty()) tree_.resize(2 * std::bit_ceil(blocks_.size()));
    for (const Event& event : store_.trail().subspan(events_seen_)) {
        const int block = block_of_[event.side >> 1];
        if (block == none || blocks_[block].round == round_) continue;
        renew(block);
        fresh_.push_back(block);
    }
    for (const int block : std::span(changed_).subspan(changes_kept_)) renew(block);
    // What changes at the root leaves no event behind.
    if (std::exchange(root_changes_, store_.root_changes()) != store_.root_changes() ||
        round_ == 1) {
        for (int block = 0; block < std::ssize(blocks_); ++block) renew(block);
    }
    changed_.resize(changes_kept_);
    changed_.insert(changed_.end(), fresh_.begin(), fresh_.end());
    fresh_.clear();
    store_.set(changes_kept_, changed_.size());
    store_.set(events_seen_, store_.trail().size());
    return tree_[1].var;
}

}  // namespace bezzel
