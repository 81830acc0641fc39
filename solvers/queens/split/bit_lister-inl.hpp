// Finds the set bits of many strings with no branch for each bit. Included by kernels.cpp once for
// each target.

HWY_BEFORE_NAMESPACE();
namespace bezzel::queens::split::HWY_NAMESPACE {

using PieceTag = hn::CappedTag<std::uint32_t, Bits::size / 32>;
using PieceVector = hn::Vec<PieceTag>;
inline constexpr std::size_t piece_lanes = hn::MaxLanes(PieceTag());

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4

/// For each mask, the numbers of its set lanes.
inline constexpr auto compress_table = [] {
    std::array<std::array<std::int32_t, piece_lanes>, 1U << piece_lanes> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        std::size_t count = 0;
        for (std::size_t lane = 0; lane < piece_lanes; ++lane) {
            if ((mask >> lane & 1) != 0) table[mask][count++] = static_cast<std::int32_t>(lane);
        }
    }
    return table;
}();

/// Under g++, Highway 1.0.3's own Compress copies its table to the stack at every call.
HWY_INLINE PieceVector compress(PieceVector pieces, hn::Mask<PieceTag> wanted) {
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(PieceTag(), wanted, mask.data());
    const auto lanes = hn::SetTableIndices(PieceTag(), compress_table[mask[0]].data());
    return hn::TableLookupLanes(pieces, lanes);
}

#else

HWY_INLINE PieceVector compress(PieceVector pieces, hn::Mask<PieceTag> wanted) {
    return hn::Compress(pieces, wanted);
}

#endif

/// Turns bit strings that are mostly zero into the positions of their set bits.
class BitLister {
public:
    /// `string_of(i, bits)` writes the i-th string and returns the position of its first bit.
    /// `take(positions, count)` is called for them a batch at a time, in no particular order.
    template <class StringOf, class Take>
    HWY_INLINE void list(std::size_t strings, StringOf string_of, Take take) {
        for (std::size_t first = 0; first < strings; first += max_strings) {
            std::size_t count = 0;
            for (std::size_t i = first; i < std::min(strings, first + max_strings); ++i) {
                Bits bits;
                const std::uint32_t origin = string_of(i, bits);
                count = add(bits, origin, count);
            }
            std::size_t found = 0;
            while (count > 0) {
                const std::size_t left = peel(count, &positions_[found]);
                found += count;
                count = left;
                if (count == 0 || found > max_pieces)
                    take(positions_.data(), std::exchange(found, 0));
            }
        }
    }

private:
    static constexpr std::size_t max_strings = 128;
    static constexpr std::size_t max_pieces = max_strings * Bits::size / 32;

    /// Appends the pieces that are not zero to the first `count`.
    HWY_INLINE std::size_t keep(PieceVector pieces, PieceVector origins, std::size_t count) {
        const auto live = hn::Ne(pieces, hn::Zero(PieceTag()));
        hn::StoreU(compress(pieces, live), PieceTag(), &pieces_[count]);
        hn::StoreU(compress(origins, live), PieceTag(), &origins_[count]);
        return count + hn::CountTrue(PieceTag(), live);
    }

    HWY_INLINE std::size_t add(const Bits& bits, std::uint32_t origin, std::size_t count) {
        const auto* const pieces = reinterpret_cast<const std::uint32_t*>(&bits);
        for (std::uint32_t i = 0; i < Bits::size / 32; i += piece_lanes) {
            const PieceVector offsets = hn::ShiftLeft<5>(hn::Iota(PieceTag(), i));
            count = keep(hn::Load(PieceTag(), pieces + i),
                         hn::Add(hn::Set(PieceTag(), origin), offsets), count);
        }
        return count;
    }

    /// Moves the lowest bit of every piece to `positions`, and returns how many pieces are left.
    HWY_NOINLINE std::size_t peel(std::size_t count, std::uint32_t* positions) {
        const hn::RebindToSigned<PieceTag> signed_tag;
        const hn::RebindToFloat<PieceTag> float_tag;
        hn::StoreU(hn::Zero(PieceTag()), PieceTag(), &pieces_[count]);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; i += piece_lanes) {
            const PieceVector pieces = hn::LoadU(PieceTag(), &pieces_[i]);
            const PieceVector origins = hn::LoadU(PieceTag(), &origins_[i]);
            const PieceVector rest = hn::And(pieces, hn::Sub(pieces, hn::Set(PieceTag(), 1)));
            // A power of two shows its logarithm in the exponent of a float.
            const auto lowest =
                hn::ConvertTo(float_tag, hn::BitCast(signed_tag, hn::Xor(pieces, rest)));
            const PieceVector exponent =
                hn::ShiftRight<23>(hn::BitCast(PieceTag(), hn::Abs(lowest)));
            hn::StoreU(hn::Add(origins, hn::Sub(exponent, hn::Set(PieceTag(), 127))), PieceTag(),
                       positions + i);
            kept = keep(rest, origins, kept);
        }
        return kept;
    }

    // The strings, cut into 32-bit pieces, and the position at which each piece begins.
    std::array<std::uint32_t, max_pieces + piece_lanes> pieces_;
    std::array<std::uint32_t, max_pieces + piece_lanes> origins_;
    std::array<std::uint32_t, 2 * max_pieces + piece_lanes> positions_;
};

}  // namespace bezzel::queens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
