// Highway compiles this file once for each instruction set, by including it again.
#include <algorithm>
#include <bit>
#include <limits>

#include <bezzel/solvers/bit_matrix/walk.hpp>
#include <bezzel/solvers/simd.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bezzel/solvers/bit_matrix/walk.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace bezzel::bit_matrix::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A lane's *key* is its number of choices, followed by its own number in this many bits. The
/// least key thus tells at once whether a lane is empty, and if not, which has the fewest choices.
constexpr int lane_bits = std::countr_zero(unsigned{most_lanes});

/// Sets `child` to `parent & row`. Returns the least key of its open lanes, or all ones.
template <class Word>
HWY_INLINE Word apply_row(const Word* parent, const Word* row, Word* child, std::size_t words) {
    const hn::CappedTag<Word, block_bytes / sizeof(Word)> d;
    const auto zero = hn::Zero(d);
    auto lanes = hn::Iota(d, 0);
    auto least = hn::Not(zero);
    std::size_t i = 0;
    do {
        const auto before = hn::Load(d, parent + i);
        const auto mask = hn::Load(d, row + i);
        const auto after = hn::And(before, mask);
        hn::Store(after, d, child + i);
        const auto closed = hn::VecFromMask(d, hn::Or(hn::Eq(before, zero), hn::Eq(mask, zero)));
        const auto size = hn::ShiftLeft<lane_bits>(hn::PopulationCount(after));
        least = hn::Min(least, hn::Or(size, hn::Or(lanes, closed)));
        lanes = hn::Add(lanes, hn::Set(d, static_cast<Word>(hn::Lanes(d))));
        i += hn::Lanes(d);
    } while (i < words);
    return hn::GetLane(hn::MinOfLanes(d, least));
}

/// The lane to branch on when the model or the options lay down an order.
template <class Word>
int lane_by_stages(const Matrix& matrix, const Word* state) {
    int lane = 0;
    while (state[lane] == 0) ++lane;
    const Stage& stage = *std::ranges::upper_bound(matrix.stages, lane, {}, &Stage::end);
    int best = lane;
    int fewest = std::popcount(state[lane]);
    while (stage.fewest_first && fewest > 2 && ++lane < stage.end) {
        const int size = state[lane] == 0 ? most_values : std::popcount(state[lane]);
        best = size < fewest ? lane : best;
        fewest = std::min(size, fewest);
    }
    return best;
}

/// Takes the next of a branch's untried choices off it.
HWY_INLINE int take_choice(const Matrix& matrix, Branch& branch) {
    const Lane lane = matrix.lanes[branch.lane];
    const int bit = HWY_UNLIKELY(lane.descending) ? 63 - std::countl_zero(branch.untried)
                                                  : std::countr_zero(branch.untried);
    branch.untried ^= std::uint64_t{1} << bit;
    return matrix.members[lane.first + bit];
}

template <class Word>
Count advance_on(Walk& walk, std::uint64_t most_steps) {
    const Matrix& matrix = walk.matrix;
    const std::size_t words = matrix.row_bytes() / sizeof(Word);
    const bool follows_stages = !matrix.stages.empty();
    // Each value that the last open variable has left is a solution, and need not be tried.
    const int countable = matrix.only_counts && matrix.first_hidden_lane == most_lanes ? 1 : -1;
    std::uint64_t steps = 0;
    std::uint64_t found = 0;
    int top = walk.top;
    for (; top >= 0 && steps < most_steps && (found == 0 || matrix.only_counts); ++steps) {
        const Word* parent = walk.states.row<Word>(top);
        std::size_t row = matrix.neutral_row();
        int open_variables = matrix.open_variables;
        if (HWY_UNLIKELY(walk.at_root)) {
            walk.at_root = false;
        } else {
            Branch& branch = walk.branches[top];
            row = take_choice(matrix, branch);
            walk.path[branch.open_variables] = static_cast<int>(row);
            open_variables = branch.open_variables - matrix.settles[row];
            const int has_alternative = branch.untried != 0 ? 1 : 0;
            walk.decisions += has_alternative;
            top += has_alternative;
        }
        Word* state = walk.states.row<Word>(top);
        const Word key = apply_row(parent, matrix.rows.row<Word>(row), state, words);
        const Word size = key >> lane_bits;
        if (size == 0) {
            ++walk.failures;
            --top;
        } else if (open_variables == 0 || open_variables == countable) {
            found += open_variables == 0 ? 1 : size;
            do {
                --top;
            } while (top >= 0 && walk.branches[top].lane >= matrix.first_hidden_lane);
        } else {
            const int lane = follows_stages && size > 1 ? lane_by_stages(matrix, state)
                                                        : static_cast<int>(key % most_lanes);
            walk.branches[top] = {state[lane], lane, open_variables};
        }
    }
    walk.top = top;
    walk.steps += steps;
    return found;
}

Count advance_walk(Walk& walk, std::uint64_t most_steps) {
    if (walk.matrix.word_bytes == 2) return advance_on<std::uint16_t>(walk, most_steps);
    if (walk.matrix.word_bytes == 4) return advance_on<std::uint32_t>(walk, most_steps);
    return advance_on<std::uint64_t>(walk, most_steps);
}

}  // namespace bezzel::bit_matrix::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bezzel::bit_matrix {

HWY_EXPORT(advance_walk);

Count Walk::advance(std::uint64_t most_steps) {
    return HWY_DYNAMIC_DISPATCH(advance_walk)(*this, most_steps);
}

Walk::Walk(const Matrix& compiled)
    : matrix(compiled),
      branches(compiled.open_variables + 1),
      states(branches.size(), compiled.row_bytes()),
      path(branches.size()),
      values(compiled.graph.given) {}

std::span<const Value> Walk::solution() {
    for (int open = matrix.open_variables; open > 0; open -= matrix.settles[path[open]]) {
        for (int choice = path[open]; choice >= 0; choice = matrix.next_twin[choice]) {
            values[matrix.graph.choices[choice].variable] = matrix.graph.choices[choice].value;
        }
    }
    return values;
}

void Walk::restart_under(std::span<const Atom> atoms) {
    const ConflictGraph& graph = matrix.graph;
    top = -1;
    if (graph.impossible || graph.interrupted) return;
    const auto agrees = [](Atom atom, Value raw) {
        const Value value = Var::of_side(atom.side).from_raw(raw);
        return atom.is_bound() ? value >= atom.value
                               : (value == atom.value) == (atom.op == Atom::Op::equal);
    };
    const bool possible = matrix.with_word([&]<class Word>(Word) {
        Word* state = states.row<Word>(0);
        std::copy_n(matrix.rows.row<Word>(matrix.root_row()), matrix.row_bytes() / sizeof(Word),
                    state);
        for (const Atom atom : atoms) {
            const int i = atom.index();
            if (graph.choice_count(i) == 0 && !agrees(atom, graph.given[i])) return false;
            for (int c = graph.first_choice[i]; c < graph.first_choice[i + 1]; ++c) {
                if (!agrees(atom, graph.choices[c].value)) matrix.rule_out(state, c);
            }
        }
        return std::count(state, state + matrix.lanes.size(), 0) == 0;
    });
    top = possible ? 0 : -1;
    at_root = true;
}

}  // namespace bezzel::bit_matrix
#endif
