// Forward checking both ways, on vectors. A node ANDs a state with a queen's mask and finds the row
// or column with the fewest squares: none is a dead end, and one is a forced queen.
// That is a long chain of steps, each waiting for the last, with an unpredictable branch at its
// end. So each depth keeps a pile of states, and a pass gives one child to each of them without a
// branch, which lets the processor work on several nodes at once.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include <bezzel/solvers/queens/completion/packed_board.hpp>
#include <bezzel/solvers/simd.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bezzel/solvers/queens/completion/packed_search.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::completion::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t pile_size = 64;
/// A line's rank holds its number of squares above this many bits, and its lane below.
constexpr int lane_bits = 9;
static_assert(2 * max_packed_rows <= 1 << lane_bits);

/// A state whose children are not all tried yet.
struct Branch {
    std::uint32_t state;  ///< Where it starts among the pile's states.
    std::uint16_t lane;   ///< The line to branch on.
    Lane untried;         ///< To be ANDed with that lane.
};

struct Pile {
    Lane* states = nullptr;
    std::array<Branch, pile_size> branches;
    std::size_t size = 0;
};

/// Stores `parent & mask` and returns the least rank among the lines that need a queen.
HWY_INLINE unsigned place_queen(const Lane* parent, const Lane* mask, const Lane* lane_numbers,
                                std::size_t lanes, Lane* child) {
    const hn::CappedTag<Lane, lanes_per_block> tag;
    const auto flag = hn::Set(tag, needs_queen);
    auto least = hn::Set(tag, hwy::LimitsMax<Lane>());
    for (std::size_t at = 0; at < lanes; at += hn::Lanes(tag)) {
        const auto lines = hn::And(hn::Load(tag, parent + at), hn::Load(tag, mask + at));
        hn::Store(lines, tag, child + at);
        const auto count = hn::PopulationCount(hn::AndNot(flag, lines));
        const auto rank =
            hn::Or(hn::ShiftLeft<lane_bits>(count), hn::LoadU(tag, lane_numbers + at));
        least = hn::Min(least, hn::Or(rank, hn::AndNot(lines, flag)));
    }
    return hn::GetLane(hn::MinOfLanes(tag, least));
}

class PackedSearch {
public:
    PackedSearch(const PackedBoard& board, const StopCheck& stop, const StateCallback& on_solution)
        : board_(board),
          stop_(stop),
          on_solution_(on_solution),
          lane_numbers_(board.stride()),
          piles_(board.rows() + 1),
          states_(hwy::AllocateAligned<Lane>(piles_.size() * pile_size * board.stride())) {
        std::iota(lane_numbers_.begin(), lane_numbers_.end(), 0);
        for (std::size_t rows = 0; rows < piles_.size(); ++rows) {
            piles_[rows].states = &states_[rows * pile_size * board.stride()];
        }
    }

    SearchResult run() {
        Pile& top = piles_.back();
        const unsigned rank = place_queen(board_.start(), board_.start(), lane_numbers_.data(),
                                          board_.stride(), top.states);
        top.branches[top.size++] = branch_on(0, rank);
        result_.exhausted = work_off(board_.rows());
        return result_;
    }

private:
    static Branch branch_on(std::size_t state, unsigned rank) {
        return {static_cast<std::uint32_t>(state),
                static_cast<std::uint16_t>(rank % (1 << lane_bits)), needs_queen - 1};
    }

    /// Empties the pile of the states that lack `rows` queens. False if it was told to stop.
    bool work_off(int rows) {
        Pile& pile = piles_[rows];
        if (rows == 0) return report(pile);
        Pile& children = piles_[rows - 1];
        while (pile.size > 0) {
            children.size = 0;
            while (pile.size > 0 && children.size + pile.size <= pile_size) pass(pile, children);
            if (should_stop() || !work_off(rows - 1)) return false;
        }
        return true;
    }

    void pass(Pile& parents, Pile& children) {
        const std::size_t lanes = 2 * static_cast<std::size_t>(board_.rows());
        const std::size_t stride = board_.stride();
        const std::size_t count = parents.size;
        const Lane* from = parents.states;
        Lane* to = children.states;
        std::size_t kept = 0;
        std::size_t born = children.size;
        for (std::size_t at = 0; at < count; ++at) {
            const Branch branch = parents.branches[at];
            const Lane* state = from + branch.state;
            const unsigned untried = state[branch.lane] & branch.untried;
            const auto rest = static_cast<Lane>(untried & (untried - 1));
            parents.branches[kept] = {branch.state, branch.lane, rest};
            kept += static_cast<std::size_t>(rest != 0);

            const Lane* mask =
                board_.mask(board_.square_at(branch.lane, std::countr_zero(untried)));
            const unsigned rank =
                place_queen(state, mask, lane_numbers_.data(), lanes, to + born * stride);
            children.branches[born] = branch_on(born * stride, rank);
            born += static_cast<std::size_t>(rank >> lane_bits != 0);
        }
        parents.size = kept;
        children.size = born;
        result_.nodes += count;
    }

    bool report(const Pile& solutions) {
        for (std::size_t at = 0; at < solutions.size; ++at) {
            ++result_.solutions;
            if (on_solution_ && !on_solution_(solutions.states + at * board_.stride()))
                return false;
        }
        return true;
    }

    bool should_stop() {
        constexpr std::uint64_t nodes_per_look = 1 << 14;
        if (result_.nodes < next_look_) return false;
        next_look_ = result_.nodes + nodes_per_look;
        return stop_();
    }

    const PackedBoard& board_;
    const StopCheck& stop_;
    const StateCallback& on_solution_;
    std::vector<Lane> lane_numbers_;
    std::vector<Pile> piles_;
    hwy::AlignedFreeUniquePtr<Lane[]> states_;
    SearchResult result_;
    std::uint64_t next_look_ = 0;
};

SearchResult search_packed_on_target(const PackedBoard& board, const StopCheck& stop,
                                     const StateCallback& on_solution) {
    return PackedSearch(board, stop, on_solution).run();
}

}  // namespace
}  // namespace bezzel::queens::completion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bezzel::queens::completion {

HWY_EXPORT(search_packed_on_target);

SearchResult search_packed(const PackedBoard& board, const StopCheck& stop,
                           const StateCallback& on_solution) {
    return HWY_DYNAMIC_DISPATCH(search_packed_on_target)(board, stop, on_solution);
}

}  // namespace bezzel::queens::completion
#endif
