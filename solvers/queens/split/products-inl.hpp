// Multiplies the two colours. What one streams the other indexes, so black's matrix is transposed
// first. Included by kernels.cpp once for each target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

inline bool sum_transposed_products(const PairCounts& black, const PairCounts& white,
                                    std::span<std::uint64_t> sums, Matrix& /*transposed*/) {
    for (std::size_t i = 0; i < black.cells.size(); ++i) {
        const std::size_t cell = black.cells[i];
        sums[cell] = 0;
        for (std::size_t j = 0; j < white.cells.size(); ++j) {
            const std::uint64_t b = black.row(white.cells[j])[i];
            const std::uint64_t w = white.row(cell)[j];
            if (std::max(b, w) > Matrix::max_exact) return false;
            sums[cell] += b * w;
        }
    }
    return true;
}

#else

/// Transposes each 8 x 8 square that eight vectors hold, by three perfect shuffles.
HWY_INLINE void transpose_squares(std::array<LaneVector, 8>& rows) {
    for (int round = 0; round < 3; ++round) {
        const auto old = rows;
        for (std::size_t i = 0; i < 4; ++i) {
            rows[2 * i] = hn::InterleaveLower(LaneTag(), old[i], old[i + 4]);
            rows[2 * i + 1] = hn::InterleaveUpper(LaneTag(), old[i], old[i + 4]);
        }
    }
}

inline bool sum_transposed_products(const PairCounts& black, const PairCounts& white,
                                    std::span<std::uint64_t> sums, Matrix& transposed) {
    const hn::Repartition<std::int16_t, LaneTag> signed_tag;
    const hn::Repartition<std::int32_t, LaneTag> pair_tag;
    const hn::Repartition<std::uint64_t, LaneTag> sum_tag;
    const hn::Full128<std::uint16_t> square_tag;
    const std::size_t columns = black.cells.size();
    const std::size_t length = white.cells.size();
    const std::size_t padded = (length + vector_lanes - 1) / vector_lanes * vector_lanes;
    const std::uint16_t* const order = white.cells.data();
    transposed.resize(vector_lanes, length);
    const std::size_t stride = transposed.stride();
    std::uint16_t* const out = transposed.row(0);

    LaneVector seen = hn::Zero(LaneTag());
    for (std::size_t first = 0; first < columns; first += vector_lanes) {
        for (std::size_t j = 0; j < length; j += 8) {
            std::array<LaneVector, 8> rows;
            for (std::size_t i = 0; i < 8; ++i) {
                // Past the end any row will do, since white is zero there.
                const std::size_t row = order[std::min(j + i, length - 1)];
                rows[i] = hn::Load(LaneTag(), black.row(row) + first);
                seen = hn::Or(seen, rows[i]);
            }
            transpose_squares(rows);
            for (std::size_t i = 0; i < 8; ++i) {
                alignas(Bits) std::array<std::uint16_t, vector_lanes> squares;
                hn::Store(rows[i], LaneTag(), squares.data());
                for (std::size_t s = 0; s < vector_lanes; s += 8) {
                    hn::Store(hn::Load(square_tag, &squares[s]), square_tag,
                              out + (s + i) * stride + j);
                }
            }
        }
        for (std::size_t i = 0; i < std::min(vector_lanes, columns - first); ++i) {
            const std::size_t cell = black.cells[first + i];
            const std::uint16_t* const row = white.row(cell);
            auto sum = hn::Zero(sum_tag);
            for (std::size_t j = 0; j < padded; j += vector_lanes) {
                const LaneVector w = hn::Load(LaneTag(), row + j);
                const LaneVector b = hn::Load(LaneTag(), out + i * stride + j);
                seen = hn::Or(seen, w);
                auto more = hn::Zero(pair_tag);
                const auto some = hn::ReorderWidenMulAccumulate(
                    pair_tag, hn::BitCast(signed_tag, b), hn::BitCast(signed_tag, w),
                    hn::Zero(pair_tag), more);
                const auto pairs = hn::BitCast(sum_tag, hn::RearrangeToOddPlusEven(some, more));
                sum = hn::Add(sum, hn::Add(hn::ShiftRight<32>(pairs),
                                           hn::And(pairs, hn::Set(sum_tag, 0xffffffff))));
            }
            sums[cell] = hn::GetLane(hn::SumOfLanes(sum_tag, sum));
        }
    }
    return hn::AllFalse(LaneTag(), hn::Gt(seen, hn::Set(LaneTag(), Matrix::max_exact)));
}

#endif

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
