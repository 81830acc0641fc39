// What both ways of counting pairs share: for one block of an index, tables that give the
// placements which two streamed queens leave in peace. Included by kernels.cpp once for each
// target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// As much of a block as one vector holds.
using LaneTag = hn::CappedTag<std::uint16_t, Bits::lane_count>;
using LaneVector = hn::Vec<LaneTag>;
inline constexpr std::size_t vector_lanes = hn::MaxLanes(LaneTag());
inline constexpr std::size_t vectors_per_block = Bits::lane_count / vector_lanes;

inline constexpr std::size_t max_table_entries = max_keys * max_lines * max_lines;

HWY_INLINE LaneVector load(const Bits& bits, std::size_t part) {
    return hn::Load(LaneTag(), reinterpret_cast<const std::uint16_t*>(&bits) + part * vector_lanes);
}

HWY_INLINE void store(LaneVector vector, Bits& bits, std::size_t part) {
    hn::Store(vector, LaneTag(), reinterpret_cast<std::uint16_t*>(&bits) + part * vector_lanes);
}

HWY_INLINE void store_and(const Bits& a, const Bits& b, Bits& result) {
    for (std::size_t part = 0; part < vectors_per_block; ++part) {
        store(hn::And(load(a, part), load(b, part)), result, part);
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
        store_and(up[column], down[column], squares[column]);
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
        // Two at a time halves the loads; an odd width writes its last entries twice.
        for (std::size_t i = 0; i < width; i += 2) {
            const std::size_t next = std::min(i + 1, width - 1);
            for (std::size_t part = 0; part < vectors_per_block; ++part) {
                const LaneVector one = load(lower[i], part);
                const LaneVector other = load(lower[next], part);
                for (std::size_t j = 0; j < width; ++j) {
                    const LaneVector first = load(upper[j], part);
                    store(hn::And(first, one), tables[i * width + j], part);
                    store(hn::And(first, other), tables[next * width + j], part);
                }
            }
        }
        tables += width * width;
    }
    if (queen < stream.rows.size())
        fill_row(blocks, block, stream.board, stream.rows[queen], tables);
}

/// A streamed placement's record. It is read four keys to a word, since loads are the bottleneck.
template <int KeyCount>
class Record {
public:
    static constexpr std::size_t size = KeyCount + 1;

    HWY_INLINE explicit Record(const Key* keys) {
        for (std::size_t i = 0; i < words_.size(); ++i) hwy::CopyBytes<8>(keys + 4 * i, &words_[i]);
    }

    [[nodiscard]] HWY_INLINE std::size_t cell() const { return key(KeyCount); }

    /// Part of the string of the block's placements that fit with this one.
    [[nodiscard]] HWY_INLINE LaneVector fitting(const Bits* tables, std::size_t part) const {
        LaneVector result = load(entry(tables, 0), part);
        for (int i = 1; i < KeyCount; ++i) result = hn::And(result, load(entry(tables, i), part));
        return result;
    }

private:
    [[nodiscard]] HWY_INLINE std::size_t key(int i) const {
        return static_cast<Key>(words_[i / 4] >> 16 * (i % 4));
    }
    [[nodiscard]] HWY_INLINE const Bits& entry(const Bits* tables, int i) const {
        return *reinterpret_cast<const Bits*>(reinterpret_cast<const std::uint64_t*>(tables) +
                                              key(i));
    }

    std::array<std::uint64_t, KeyCount / 4 + 1> words_;
};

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
