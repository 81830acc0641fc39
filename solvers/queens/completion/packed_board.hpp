// Free squares packed into vectors, for the search in which nearly all the time is spent.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/completion/free_board.hpp>
#include <bezzel/solvers/queens/listing/in_order.hpp>
#include <bezzel/solvers/simd.hpp>

namespace bezzel::queens::completion {

/// A row or a column. Its top bit says that it still needs a queen, and each other bit stands for
/// one of its squares. Once it has a queen, only that square's bit is left.
using Lane = std::uint16_t;
inline constexpr int max_lane_squares = 15;
inline constexpr Lane needs_queen = 1 << max_lane_squares;
inline constexpr int max_packed_rows = 256;
/// States are padded to whole vectors of this many lanes.
inline constexpr std::size_t lanes_per_block = 32;

/// A state is a lane for each row, then one for each column. Placing a queen is one AND.
class PackedBoard {
public:
    /// Each of the `rows` rows and columns must have 1 to max_lane_squares of the squares.
    /// A line's squares are tried in the order in which they are given.
    PackedBoard(std::span<const FreeSquare> squares, int rows, int line_count);

    [[nodiscard]] int rows() const { return rows_; }
    /// The lanes of a state, padding included.
    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] const Lane* start() const { return &masks_[square_count_ * stride_]; }

    /// Which of the given squares a bit of a lane stands for.
    [[nodiscard]] std::size_t square_at(std::size_t lane, int bit) const {
        return square_at_[lane * (max_lane_squares + 1) + bit];
    }
    /// What a queen on that square leaves of a state.
    [[nodiscard]] const Lane* mask(std::size_t square) const { return &masks_[square * stride_]; }

private:
    int rows_;
    std::size_t stride_;
    std::size_t square_count_;
    std::vector<std::uint16_t> square_at_;
    hwy::AlignedFreeUniquePtr<Lane[]> masks_;  ///< A mask for each square, then the start.
};

/// Is given the state of a solution, and returns whether to go on. May be empty.
using StateCallback = std::function<bool(const Lane* state)>;

SearchResult search_packed(const PackedBoard& board, const StopCheck& stop,
                           const StateCallback& on_solution);

}  // namespace bezzel::queens::completion
