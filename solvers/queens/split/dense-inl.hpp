// Counts fitting pairs by testing them all: one AND for each two streamed queens, then a population
// count in each lane. Included by kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

// Up to `max_run` results of count_bits may be added up before to_lanes is taken of their sum.
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR

inline constexpr std::size_t max_run = 0xffff / 16;
HWY_INLINE LaneVector count_bits(LaneVector bits) { return hn::PopulationCount(bits); }
HWY_INLINE LaneVector to_lanes(LaneVector sum) { return sum; }

#else  // The other targets count by the byte, so they join bytes into lanes only at the end.

inline constexpr std::size_t max_run = 0xff / 8;
HWY_INLINE LaneVector count_bits(LaneVector bits) {
    const hn::Repartition<std::uint8_t, LaneTag> bytes;
    return hn::BitCast(LaneTag(), hn::PopulationCount(hn::BitCast(bytes, bits)));
}
HWY_INLINE LaneVector to_lanes(LaneVector sum) {
    return hn::Add(hn::ShiftRight<8>(sum), hn::And(sum, hn::Set(LaneTag(), 0xff)));
}

#endif

/// Streams every cell past `BlockCount` blocks at once, which share the cost of reading the keys.
template <int KeyCount, std::size_t BlockCount>
HWY_NOINLINE void stream_past_blocks(const Stream& stream, const Bits* tables,
                                     const std::uint16_t* first_column, Matrix& matrix) {
    constexpr std::size_t parts = BlockCount * vectors_per_block;
    constexpr std::size_t step = Record<KeyCount>::size;
    const std::uint32_t* const starts = stream.cell_starts.data();
    const Key* const all_keys = stream.records.data();
    const std::size_t rows = matrix.rows();
    const std::size_t stride = matrix.stride();
    std::array<std::uint16_t*, BlockCount> corner;
    for (std::size_t i = 0; i < BlockCount; ++i) corner[i] = matrix.row(0) + first_column[i];

    for (const std::size_t cell : stream.cell_order) {
        if (cell >= rows) continue;
        const Key* keys = all_keys + std::size_t{starts[cell]} * step;
        const Key* const end = all_keys + std::size_t{starts[cell + 1]} * step;
        while (keys != end) {
            const Key* const pause = keys + std::min<std::size_t>(end - keys, max_run * step);
            std::array<LaneVector, parts> sums;
            for (LaneVector& sum : sums) sum = hn::Zero(LaneTag());
            for (; keys != pause; keys += step) {
                const Record<KeyCount> record(keys);
                for (std::size_t i = 0; i < parts; ++i) {
                    const Bits* own = tables + i / vectors_per_block * max_table_entries;
                    const LaneVector bits = record.fitting(own, i % vectors_per_block);
                    sums[i] = hn::Add(sums[i], count_bits(bits));
                }
            }
            for (std::size_t i = 0; i < parts; ++i) {
                std::uint16_t* counts = corner[i / vectors_per_block] + cell * stride +
                                        i % vectors_per_block * vector_lanes;
                const auto sum = hn::SaturatedAdd(hn::Load(LaneTag(), counts), to_lanes(sums[i]));
                hn::Store(sum, LaneTag(), counts);
            }
        }
    }
}

/// About how many times as long as on the best target this takes, against sparse counting.
inline double dense_slowdown() {
    return HWY_TARGET == HWY_AVX3_DL ? 1 : 1 + 0.5 * vectors_per_block;
}

inline void count_dense_pairs(const Index& index, const Stream& stream, Matrix& matrix,
                              Scratch& scratch, StopCheck& stop) {
    constexpr std::size_t at_once = vectors_per_block == 1 ? 2 : 1;
    scratch.tables.resize(std::max(scratch.tables.size(), at_once * max_table_entries));
    Bits* const tables = scratch.tables.data();

    for (std::size_t block = 0; block < index.blocks.size(); block += at_once) {
        stop.spend(stream.size());
        const std::size_t count = std::min(at_once, index.blocks.size() - block);
        for (std::size_t i = 0; i < count; ++i) {
            fill_tables(index.blocks, block + i, stream, tables + i * max_table_entries);
        }
        const std::uint16_t* const first_column = &index.first_column_of[block];
        with_key_count(stream.keys_each, [&](auto key_count) HWY_ATTR {
            if (count == 1) {
                stream_past_blocks<key_count, 1>(stream, tables, first_column, matrix);
            } else {
                stream_past_blocks<key_count, at_once>(stream, tables, first_column, matrix);
            }
        });
    }
}

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
