// Guesses how likely each free square is to hold a queen, so that a search tries the likeliest
// first.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/completion/free_board.hpp>

namespace bezzel::queens::completion {

/// A guess only orders the search, so rounding can never change what is found to exist.
class Guide {
public:
    /// With a seed, the order is blurred at random.
    explicit Guide(const FreeBoard& board, std::optional<std::uint64_t> seed = {})
        : weights_(board.line_count(), 1), seed_(seed) {}

    /// Improves the last guess for the squares that are free now.
    void refine(std::span<const FreeSquare> squares);

    void sort_likeliest_first(std::span<FreeSquare> squares) const;

private:
    [[nodiscard]] float chance(const FreeSquare& square) const;

    std::vector<float> weights_;  ///< By line.
    std::optional<std::uint64_t> seed_;
};

}  // namespace bezzel::queens::completion
