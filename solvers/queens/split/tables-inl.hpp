// What both ways of counting pairs share: for one block of an index, tables that give the
// placements which two streamed queens leave in peace. Included by kernels.cpp once for each
// target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// As much of a block as one vector holds.
using LaneTag = hn::CappedTag<std::uint16_t, Bits::lanes>;
using LaneVector = hn::Vec<LaneTag>;
inline constexpr std::size_t vector_lanes = hn::MaxLanes(LaneTag());
inline constexpr std::size_t vectors_per_block = Bits::lanes / vector_lanes;

inline constexpr std::size_t max_table_entries = max_keys * max_lines * max_lines;

HWY_INLINE LaneVector load(const Bits& bits, std::size_t part) {
    return hn::Load(LaneTag(), bits.lane.data() + part * vector_lanes);
}

HWY_INLINE void store_and(const Bits& a, const Bits& b, Bits& result) {
    for (std::size_t part = 0; part < vectors_per_block; ++part) {
        hn::Store(hn::And(load(a, part), load(b, part)), LaneTag(),
                  result.lane.data() + part * vector_lanes);
    }
}

/// For each square of a row, the block's placements that do not attack it.
HWY_INLINE void fill_row(const Blocks& blocks, std::size_t block, const SubBoard& board, int row,
                         Bits* squares) {
    const auto [rising, falling] = board.diagonal_numbers(row, 0);
    const Bits* const up = &blocks.free(block, rising);
    const Bits* const down = &blocks.free(block, falling);
    const int width = board.width();
    for (int column = 0; column < width; ++column) {
        store_and(up[column], down[-column], squares[column]);
    }
}

inline void fill_tables(const Blocks& blocks, std::size_t block, const Stream& stream,
                        Bits* tables) {
    const std::size_t width = stream.board.width();
    std::array<Bits, max_lines> upper;
    std::array<Bits, max_lines> lower;
    std::size_t queen = 0;
    for (; queen + 1 < stream.rows.size(); queen += 2) {
        fill_row(blocks, block, stream.board, stream.rows[queen], upper.data());
        fill_row(blocks, block, stream.board, stream.rows[queen + 1], lower.data());
        for (std::size_t i = 0; i < width; ++i) {
            const Bits second = lower[i];
            for (std::size_t j = 0; j < width; ++j) store_and(upper[j], second, *tables++);
        }
    }
    if (queen < stream.rows.size())
        fill_row(blocks, block, stream.board, stream.rows[queen], tables);
}

/// Part of the string of the block's placements that fit with one streamed placement.
template <int KeyCount>
HWY_INLINE LaneVector fitting(const Bits* tables, const Key* keys, std::size_t part) {
    const auto entry = [&](int i) HWY_ATTR {
        const auto* words = reinterpret_cast<const std::uint64_t*>(tables) + keys[i];
        return load(*reinterpret_cast<const Bits*>(words), part);
    };
    LaneVector result = entry(0);
    for (int i = 1; i < KeyCount; ++i) result = hn::And(result, entry(i));
    return result;
}

/// Calls `action` with the number of keys as a constant, so that loops over keys unroll.
template <int KeyCount = 1, class Action>
HWY_INLINE void with_key_count(int key_count, Action action) {
    if (key_count == KeyCount) {
        action(std::integral_constant<int, KeyCount>());
    } else if constexpr (KeyCount < max_keys) {
        with_key_count<KeyCount + 1>(key_count, action);
    }
}

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
