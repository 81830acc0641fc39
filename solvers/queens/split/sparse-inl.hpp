// Counts fitting pairs where almost none fit, by finding each one. For each block of the index,
// three sieves follow one another, each a short loop with no branch on the data. Included by
// kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

/// Matches the blocks of a sparse index with a stream.
template <int KeyCount>
class SparseMatcher {
public:
    SparseMatcher(const Stream& stream, const Bits* tables, Matrix& matrix)
        : stream_(stream),
          tables_(tables),
          matrix_(matrix),
          end_(stream.cell_starts[matrix.rows()]) {}

    /// First sieve: the streamed placements that avoid the diagonals common to the block.
    HWY_NOINLINE void match(Diagonals common, const std::uint16_t* column_of) {
        std::array<const Bits*, std::size_t{2} * max_queens> free;
        std::size_t count = 0;
        for (; common != 0; common &= common - 1) {
            free[count++] = &stream_.blocks.free(0, std::countr_zero(common));
        }
        const std::size_t stride = stream_.blocks.stride();
        const auto avoiding = [&](std::size_t block, Bits& bits) HWY_ATTR {
            for (std::size_t part = 0; part < vectors_per_block; ++part) {
                LaneVector all = hn::Set(LaneTag(), 0xffff);
                for (std::size_t i = 0; i < count; ++i)
                    all = hn::And(all, load(free[i][block * stride], part));
                store(all, bits, part);
            }
            return block * Bits::size;
        };
        candidates_.list(divide_up(end_, Bits::size), avoiding,
                         [&](std::uint32_t* placements, std::size_t found) HWY_ATTR {
                             tally(placements, keep_fitting(placements, found), column_of);
                         });
    }

private:
    /// Second sieve: those that fit with any of the block's placements.
    HWY_NOINLINE std::size_t keep_fitting(std::uint32_t* placements, std::size_t count) const {
        const Key* const records = stream_.records.data();
        const Bits* const tables = tables_;
        const std::uint32_t end = end_;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t placement = placements[i];
            if (placement >= end) continue;
            const Record<KeyCount> record(records + placement * Record<KeyCount>::size);
            LaneVector any = record.fitting(tables, 0);
            for (std::size_t part = 1; part < vectors_per_block; ++part) {
                any = hn::Or(any, record.fitting(tables, part));
            }
            placements[kept] = placement;
            kept += hn::AllTrue(LaneTag(), hn::Eq(any, hn::Zero(LaneTag()))) ? 0 : 1;
        }
        return kept;
    }

    /// Third sieve: the pairs themselves.
    HWY_NOINLINE void tally(const std::uint32_t* placements, std::size_t count,
                            const std::uint16_t* column_of) {
        const Key* const records = stream_.records.data();
        const Bits* const tables = tables_;
        std::uint16_t* const counts = matrix_.row(0);
        const std::size_t stride = matrix_.stride();
        const auto partners = [&](std::size_t i, Bits& bits) HWY_ATTR {
            const Record<KeyCount> record(records + placements[i] * Record<KeyCount>::size);
            for (std::size_t part = 0; part < vectors_per_block; ++part) {
                store(record.fitting(tables, part), bits, part);
            }
            return record.cell() * Bits::size;
        };
        pairs_.list(count, partners, [&](const std::uint32_t* pairs, std::size_t found) HWY_ATTR {
            for (const std::uint32_t pair : std::span(pairs, found)) {
                std::uint16_t& entry =
                    counts[pair / Bits::size * stride + column_of[pair % Bits::size]];
                entry += entry <= Matrix::max_exact ? 1 : 0;
            }
        });
    }

    const Stream& stream_;
    const Bits* tables_;
    Matrix& matrix_;
    std::uint32_t end_;  ///< Placements from here on are in cells that the matrix has no row for.
    BitLister candidates_;
    BitLister pairs_;
};

inline void count_sparse_pairs(const Index& index, const Stream& stream, Matrix& matrix,
                               Scratch& scratch, StopCheck& stop) {
    if (stream.size() == 0) return;
    scratch.tables.resize(std::max(scratch.tables.size(), max_table_entries));
    with_key_count(stream.keys_each, [&](auto key_count) HWY_ATTR {
        SparseMatcher<key_count> matcher(stream, scratch.tables.data(), matrix);
        for (std::size_t block = 0; block < index.blocks.size(); ++block) {
            stop.spend(stream.size() / 4 + Bits::size);
            fill_tables(index.blocks, block, stream, scratch.tables.data());
            matcher.match(index.common[block], &index.column_of[block * Bits::size]);
        }
    });
}

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
