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

/// Makes rows of a vector's width of columns, taking their entries in the given order of rows.
/// ORs every entry into `seen`.
HWY_INLINE void transpose_columns(const PairCounts& counts, std::size_t first_column,
                                  std::span<const std::uint16_t> order, Matrix& transposed,
                                  LaneVector& seen) {
    const hn::Full128<std::uint16_t> square_tag;
    const std::uint16_t* const in = counts.corner + first_column;
    const std::size_t in_stride = counts.stride;
    std::uint16_t* const out = transposed.row(0);
    const std::size_t out_stride = transposed.stride();

    for (std::size_t first = 0; first < order.size(); first += 8) {
        std::array<LaneVector, 8> rows;
        for (std::size_t i = 0; i < 8; ++i) {
            // Past the end any row will do, since the other colour is zero there.
            rows[i] =
                hn::Load(LaneTag(), in + order[std::min(first + i, order.size() - 1)] * in_stride);
            seen = hn::Or(seen, rows[i]);
        }
        transpose_squares(rows);
        for (std::size_t i = 0; i < 8; ++i) {
            alignas(Bits) std::array<std::uint16_t, vector_lanes> lanes;
            hn::Store(rows[i], LaneTag(), lanes.data());
            for (std::size_t square = 0; square < vector_lanes; square += 8) {
                hn::Store(hn::Load(square_tag, &lanes[square]), square_tag,
                          out + (square + i) * out_stride + first);
            }
        }
    }
}

/// Exact for entries below 2^15. ORs every entry of `b` into `seen`.
HWY_INLINE std::uint64_t dot_product(const std::uint16_t* a, const std::uint16_t* b,
                                     std::size_t length, LaneVector& seen) {
    const hn::Repartition<std::int16_t, LaneTag> signed_tag;
    const hn::Repartition<std::int32_t, LaneTag> pair_tag;
    const hn::Repartition<std::uint64_t, LaneTag> sum_tag;
    auto sum = hn::Zero(sum_tag);
    for (std::size_t i = 0; i < length; i += vector_lanes) {
        const LaneVector left = hn::Load(LaneTag(), a + i);
        const LaneVector right = hn::Load(LaneTag(), b + i);
        seen = hn::Or(seen, right);
        auto more = hn::Zero(pair_tag);
        const auto some =
            hn::ReorderWidenMulAccumulate(pair_tag, hn::BitCast(signed_tag, left),
                                          hn::BitCast(signed_tag, right), hn::Zero(pair_tag), more);
        const auto pairs = hn::BitCast(sum_tag, hn::RearrangeToOddPlusEven(some, more));
        sum = hn::Add(sum, hn::ShiftRight<32>(pairs));
        sum = hn::Add(sum, hn::And(pairs, hn::Set(sum_tag, 0xffffffff)));
    }
    return hn::GetLane(hn::SumOfLanes(sum_tag, sum));
}

inline bool sum_transposed_products(const PairCounts& black, const PairCounts& white,
                                    std::span<std::uint64_t> sums, Matrix& transposed) {
    const std::size_t length = white.cells.size();
    transposed.resize(vector_lanes, length);
    LaneVector seen = hn::Zero(LaneTag());
    for (std::size_t column = 0; column < black.cells.size(); ++column) {
        const std::size_t row = column % vector_lanes;
        if (row == 0) transpose_columns(black, column, white.cells, transposed, seen);
        const std::size_t cell = black.cells[column];
        sums[cell] = dot_product(transposed.row(row), white.row(cell), length, seen);
    }
    return hn::AllFalse(LaneTag(), hn::Gt(seen, hn::Set(LaneTag(), Matrix::max_exact)));
}

#endif

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
