#include <algorithm>

#include <bezzel/solvers/queens/split/blocks.hpp>

namespace bezzel::queens::split {
namespace {

/// Eight squares of 64 x 64 bits, side by side.
using BitSquares = std::array<Bits, 64>;

/// Transposes each square, by exchanging the off-diagonal quarters of ever smaller squares.
template <std::size_t Half = 32>
void transpose_bits(BitSquares& rows) {
    constexpr std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << Half) + 1);
    for (std::size_t top = 0; top < 64; top += 2 * Half) {
        for (std::size_t row = top; row < top + Half; ++row) {
            for (std::size_t square = 0; square < Bits::word_count; ++square) {
                std::uint64_t& upper = rows[row].words[square];
                std::uint64_t& lower = rows[row + Half].words[square];
                const std::uint64_t change = (upper >> Half ^ lower) & low_halves;
                upper ^= change << Half;
                lower ^= change;
            }
        }
    }
    if constexpr (Half > 1) transpose_bits<Half / 2>(rows);
}

}  // namespace

Blocks::Blocks(int n, std::span<const Placement> placements)
    : n_(n), size_(divide_up(placements.size(), Bits::size)) {
    strings_.reserve(size_ * stride());
    for (std::size_t first = 0; first < placements.size(); first += Bits::size) {
        BitSquares squares{};
        for (std::size_t i = 0; i < std::min(Bits::size, placements.size() - first); ++i) {
            squares[i % 64].words[i / 64] = ~placements[first + i].diagonals;
        }
        transpose_bits(squares);
        strings_.insert(strings_.end(), squares.begin(), squares.begin() + n);
        strings_.insert(strings_.end(), squares.begin() + 32, squares.begin() + 32 + n);
    }
}

}  // namespace bezzel::queens::split
