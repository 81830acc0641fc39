// Counts fitting pairs where almost none fit, by finding each one. Three sieves follow one another,
// each a short loop with no branch on the data. Included by kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

/// Matches one block of a sparse index with a stream, a batch of placements at a time.
class SparseMatcher {
public:
    static constexpr std::size_t batch_words = 32;

    SparseMatcher(const Stream& stream, const Bits* tables, Matrix& matrix)
        : stream_(stream),
          tables_(tables),
          matrix_(matrix),
          end_(stream.placements.cell_starts[matrix.rows()]) {}

    template <int KeyCount>
    HWY_NOINLINE void match(Diagonals common, const std::uint16_t* column_of) {
        for (std::size_t word = 0; 64 * word < end_; word += batch_words) {
            std::size_t count = select_avoiding(common, word);
            count = keep_fitting<KeyCount>(count);
            for (std::size_t first = 0; first < count; first += pieces_batch) {
                const std::size_t last = std::min(count, first + pieces_batch);
                tally(cut_into_pieces<KeyCount>(first, last), column_of);
            }
        }
    }

private:
    static constexpr std::size_t batch = 64 * batch_words;
    static constexpr std::size_t pieces_batch = 256;
    static constexpr std::size_t pieces_per_block = Bits::size / 32;

    /// Lists the placements of a batch that use none of these diagonals.
    HWY_NOINLINE std::size_t select_avoiding(Diagonals diagonals, std::size_t first_word) {
        const std::size_t words = std::min(batch_words, (end_ + 63) / 64 - first_word);
        std::array<std::uint64_t, batch_words> clashing{};
        for (; diagonals != 0; diagonals &= diagonals - 1) {
            const std::uint64_t* users =
                &stream_.users[std::countr_zero(diagonals) * stream_.words + first_word];
            for (std::size_t i = 0; i < words; ++i) clashing[i] |= users[i];
        }
        const std::size_t used = end_ - 64 * (first_word + words - 1);
        if (used < 64) clashing[words - 1] |= ~std::uint64_t{0} << used;

        std::uint32_t* next = chosen_.data();
        for (std::size_t i = 0; i < words; ++i) {
            std::uint64_t free = ~clashing[i];
            const auto base = static_cast<std::uint32_t>(64 * (first_word + i));
            std::uint32_t* out = next;
            next += std::popcount(free);
            do {
                for (int j = 0; j < 8; ++j, free &= free - 1)
                    *out++ = base + std::countr_zero(free);
            } while (free != 0);
        }
        return next - chosen_.data();
    }

    /// Keeps the chosen placements that fit with any of the block's.
    template <int KeyCount>
    HWY_NOINLINE std::size_t keep_fitting(std::size_t count) {
        const Key* const all_keys = stream_.keys.data();
        const Bits* const tables = tables_;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t placement = chosen_[i];
            const Key* keys = all_keys + std::size_t{placement} * KeyCount;
            LaneVector any = fitting<KeyCount>(tables, keys, 0);
            for (std::size_t part = 1; part < vectors_per_block; ++part) {
                any = hn::Or(any, fitting<KeyCount>(tables, keys, part));
            }
            chosen_[kept] = placement;
            kept += hn::AllTrue(LaneTag(), hn::Eq(any, hn::Zero(LaneTag()))) ? 0 : 1;
        }
        return kept;
    }

    /// Lists the non-zero 32-bit pieces of the strings of some chosen placements.
    template <int KeyCount>
    HWY_NOINLINE std::size_t cut_into_pieces(std::size_t first, std::size_t last) {
        const hn::CappedTag<std::uint32_t, pieces_per_block> tag;
        const Key* const all_keys = stream_.keys.data();
        const Placement* const placements = stream_.placements.all.data();
        const Bits* const tables = tables_;
        std::size_t count = 0;
        for (std::size_t i = first; i < last; ++i) {
            const Key* keys = all_keys + std::size_t{chosen_[i]} * KeyCount;
            const auto cell = hn::Set(tag, std::uint32_t(placements[chosen_[i]].cell) * Bits::size);
            Bits string;
            for (std::size_t part = 0; part < vectors_per_block; ++part) {
                hn::Store(fitting<KeyCount>(tables, keys, part), LaneTag(),
                          string.lane.data() + part * vector_lanes);
            }
            for (std::size_t j = 0; j < pieces_per_block; j += hn::Lanes(tag)) {
                hn::Vec<decltype(tag)> pieces;
                __builtin_memcpy(&pieces, &string.lane[2 * j], sizeof pieces);
                const auto origins = hn::Add(cell, hn::ShiftLeft<5>(hn::Iota(tag, j)));
                const auto live = hn::Ne(pieces, hn::Zero(tag));
                hn::StoreU(hn::Compress(pieces, live), tag, &pieces_[count]);
                hn::StoreU(hn::Compress(origins, live), tag, &origins_[count]);
                count += hn::CountTrue(tag, live);
            }
        }
        return count;
    }

    /// Counts the lowest bit of every piece, round after round until none is left.
    HWY_NOINLINE void tally(std::size_t count, const std::uint16_t* column_of) {
        std::uint16_t* const counts = matrix_.row(0);
        const std::size_t stride = matrix_.stride();
        while (count > 0) {
            std::size_t kept = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t piece = pieces_[i];
                const std::uint32_t origin = origins_[i];
                const std::size_t bit = origin % Bits::size + std::countr_zero(piece);
                std::uint16_t& entry = counts[origin / Bits::size * stride + column_of[bit]];
                entry += entry <= Matrix::max_exact ? 1 : 0;
                pieces_[kept] = piece & (piece - 1);
                origins_[kept] = origin;
                kept += (piece & (piece - 1)) != 0 ? 1 : 0;
            }
            count = kept;
        }
    }

    const Stream& stream_;
    const Bits* tables_;
    Matrix& matrix_;
    std::size_t end_;
    std::array<std::uint32_t, batch + 8> chosen_;
    std::array<std::uint32_t, pieces_batch * pieces_per_block> pieces_;
    /// For each piece: its streamed cell times the size of a block, plus its first bit.
    std::array<std::uint32_t, pieces_batch * pieces_per_block> origins_;
};

inline void count_sparse_pairs(const Index& index, const Stream& stream, Matrix& matrix,
                               Scratch& scratch, StopCheck& stop) {
    scratch.tables.resize(std::max(scratch.tables.size(), max_table_entries));
    SparseMatcher matcher(stream, scratch.tables.data(), matrix);
    for (std::size_t block = 0; block < index.blocks.size(); ++block) {
        stop.spend(stream.placements.all.size());
        fill_tables(index.blocks, block, stream, scratch.tables.data());
        with_key_count(stream.keys_each, [&](auto key_count) HWY_ATTR {
            matcher.match<key_count>(index.common[block], &index.column_of[block * Bits::size]);
        });
    }
}

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
