// Backtracking on vectors. A plain search spends its time on mispredicted branches, and this one
// never branches on a single board. Each depth keeps a pile of partial boards. A pass takes them a
// vector at a time, puts a queen on the lowest untried square of each, and packs the living
// children onto the next pile and the unfinished parents back onto their own. A pile is worked off
// as soon as it holds a batch, so the memory is fixed and stays in the cache.
#include <algorithm>
#include <array>
#include <memory>

#include <bezzel/solvers/queens/listing/tails.hpp>
#include <bezzel/solvers/simd.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bezzel/solvers/queens/listing/tails.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::listing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t max_lanes = 16;
constexpr std::size_t batch = 128;
using Tag = hn::CappedTag<std::uint32_t, max_lanes>;
using Vector = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

/// For each set of up to eight lanes, their numbers side by side.
constexpr auto lanes_of_set = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (std::size_t set = 0; set < table.size(); ++set) {
        std::size_t count = 0;
        for (int lane = 0; lane < 8; ++lane) {
            if (((set >> lane) & 1) != 0) table[set][count++] = lane;
        }
    }
    return table;
}();

/// The shuffle that moves the chosen lanes to the front. Narrow vectors have no instruction for
/// this, and there Highway 1.0's Compress builds its table anew on every call.
template <class D>
HWY_INLINE auto packing_of(D tag, hn::Mask<D> chosen) {
    if constexpr (hn::MaxLanes(D()) > 8) {
        return hn::IndicesFromVec(tag, hn::Compress(hn::Iota(tag, 0), chosen));
    } else {
        std::array<std::uint8_t, 8> set{};
        hn::StoreMaskBits(tag, chosen, set.data());
        return hn::SetTableIndices(tag, lanes_of_set[set[0]].data());
    }
}

/// Partial boards of one depth, with an array for each field.
struct Pile {
    /// Less than a batch, the children of one more, and room to store a whole vector.
    using Field = std::array<std::uint32_t, 2 * batch + max_lanes>;
    Field free_columns, right, left;
    Field untried;
    Field key_high, key_low;
    std::size_t size = 0;

    /// Packs the chosen lanes together at `at`, and returns how many they are.
    HWY_INLINE std::size_t put(std::size_t at, Mask chosen, Vector new_free, Vector new_right,
                               Vector new_left, Vector new_untried, Vector high, Vector low) {
        const Tag tag;
        const auto packing = packing_of(tag, chosen);
        hn::StoreU(hn::TableLookupLanes(new_free, packing), tag, &free_columns[at]);
        hn::StoreU(hn::TableLookupLanes(new_right, packing), tag, &right[at]);
        hn::StoreU(hn::TableLookupLanes(new_left, packing), tag, &left[at]);
        hn::StoreU(hn::TableLookupLanes(new_untried, packing), tag, &untried[at]);
        hn::StoreU(hn::TableLookupLanes(high, packing), tag, &key_high[at]);
        hn::StoreU(hn::TableLookupLanes(low, packing), tag, &key_low[at]);
        return hn::CountTrue(tag, chosen);
    }
};

/// The position of each lane's only bit, read from its exponent as a floating-point number.
HWY_INLINE Vector column_of(Vector queen) {
    constexpr int mantissa_bits = 23;
    const Tag tag;
    const auto as_float =
        hn::ConvertTo(hn::Rebind<float, Tag>(), hn::BitCast(hn::RebindToSigned<Tag>(), queen));
    // The exponent is 127 more than the position, and 128 is a multiple of the width.
    const Vector exponent = hn::ShiftRight<mantissa_bits>(hn::BitCast(tag, as_float));
    return hn::And(hn::Add(exponent, hn::Set(tag, 1)), hn::Set(tag, max_width - 1));
}

/// The boards in which each of the rows that are left has a safe square, and each free column too.
HWY_INLINE Mask look_ahead(Vector free_columns, Vector right, Vector left, Barred rows) {
    const Vector zero = hn::Zero(Tag());
    Vector poorest_row = hn::Not(zero);
    Vector attacked_throughout = free_columns;
    for (const std::uint32_t barred : rows) {
        const Vector attacked = hn::Or(hn::Or(right, left), hn::Set(Tag(), barred));
        poorest_row = hn::Min(poorest_row, hn::AndNot(attacked, free_columns));
        attacked_throughout = hn::And(attacked_throughout, attacked);
        right = hn::ShiftLeft<1>(right);
        left = hn::ShiftRight<1>(left);
    }
    return hn::AndNot(hn::Eq(poorest_row, zero), hn::Eq(attacked_throughout, zero));
}

/// Gives one more child to each board in the top batch of `parents`, and returns how many it tried.
std::size_t pass(Pile& parents, Pile& children, Barred rows_below) {
    const Tag tag;
    const Vector next_barred = hn::Set(tag, rows_below.empty() ? 0 : rows_below[0]);
    const std::size_t end = parents.size;
    const std::size_t begin = end - std::min(end, batch);
    std::size_t kept = begin;
    std::size_t born = children.size;
    for (std::size_t at = begin; at < end; at += hn::Lanes(tag)) {
        const Mask present = hn::FirstN(tag, end - at);
        const Vector free_columns = hn::LoadU(tag, &parents.free_columns[at]);
        const Vector right = hn::LoadU(tag, &parents.right[at]);
        const Vector left = hn::LoadU(tag, &parents.left[at]);
        const Vector untried = hn::LoadU(tag, &parents.untried[at]);
        const Vector high = hn::LoadU(tag, &parents.key_high[at]);
        const Vector low = hn::LoadU(tag, &parents.key_low[at]);

        const Vector rest = hn::And(untried, hn::Sub(untried, hn::Set(tag, 1)));
        const Mask unfinished = hn::AndNot(hn::Eq(rest, hn::Zero(tag)), present);
        kept += parents.put(kept, unfinished, free_columns, right, left, rest, high, low);

        const Vector queen = hn::Xor(untried, rest);
        const Vector next_free = hn::Xor(free_columns, queen);
        const Vector next_right = hn::ShiftLeft<1>(hn::Or(right, queen));
        const Vector next_left = hn::ShiftRight<1>(hn::Or(left, queen));
        const Mask alive =
            hn::And(present, look_ahead(next_free, next_right, next_left, rows_below));
        born += children.put(
            born, alive, next_free, next_right, next_left,
            hn::AndNot(hn::Or(hn::Or(next_right, next_left), next_barred), next_free),
            hn::Or(hn::ShiftLeft<column_bits>(high), hn::ShiftRight<32 - column_bits>(low)),
            hn::Or(hn::ShiftLeft<column_bits>(low), column_of(queen)));
    }
    parents.size = kept;
    children.size = born;
    return end - begin;
}

class TailSearch {
public:
    TailSearch(Barred rows, std::vector<TailKey>& keys) : rows_(rows), keys_(keys) {}

    std::uint64_t run(std::span<const PartialBoard> heads) {
        Pile& top = piles_[rows_.size()];
        for (std::uint32_t number = 0; number < heads.size(); ++number) {
            const PartialBoard& head = heads[number];
            if (head.safe_squares(rows_[0]) == 0) continue;
            top.free_columns[top.size] = head.free_columns;
            top.right[top.size] = head.right;
            top.left[top.size] = head.left;
            top.untried[top.size] = head.safe_squares(rows_[0]);
            top.key_high[top.size] = 0;
            top.key_low[top.size++] = number;
        }
        for (std::size_t rows = rows_.size() + 1; rows-- > 0;) work_off(rows, 1);
        return nodes_;
    }

private:
    /// Works on the pile of boards that lack `rows` rows until it holds fewer than `least`.
    void work_off(std::size_t rows, std::size_t least) {
        Pile& pile = piles_[rows];
        if (rows == 0) return collect(pile);
        while (pile.size >= least) {
            nodes_ += pass(pile, piles_[rows - 1], rows_.last(rows - 1));
            work_off(rows - 1, batch);
        }
    }

    void collect(Pile& solutions) {
        for (std::size_t at = 0; at < solutions.size; ++at) {
            keys_.push_back(TailKey{solutions.key_high[at]} << 32 | solutions.key_low[at]);
        }
        solutions.size = 0;
    }

    Barred rows_;
    std::vector<TailKey>& keys_;
    std::uint64_t nodes_ = 0;
    std::array<Pile, max_tail_rows + 1>
        piles_;  ///< Not cleared: that would outlast a small search.
};

std::uint64_t find_tails_on_target(std::span<const PartialBoard> heads, Barred rows,
                                   std::vector<TailKey>& keys) {
    return std::make_unique<TailSearch>(rows, keys)->run(heads);
}

}  // namespace
}  // namespace bezzel::queens::listing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bezzel::queens::listing {

HWY_EXPORT(find_tails_on_target);

std::uint64_t find_tails(std::span<const PartialBoard> heads, Barred rows,
                         std::vector<TailKey>& keys) {
    return HWY_DYNAMIC_DISPATCH(find_tails_on_target)(heads, rows, keys);
}

}  // namespace bezzel::queens::listing
#endif
