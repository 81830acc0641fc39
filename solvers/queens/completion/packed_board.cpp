#include <algorithm>
#include <array>

#include <bezzel/solvers/queens/completion/packed_board.hpp>

namespace bezzel::queens::completion {
namespace {

/// The squares with their lines numbered afresh and without gaps: rows, columns, diagonals.
struct Renumbered {
    Squares squares;
    std::size_t line_count = 0;
};

Renumbered renumber(std::span<const FreeSquare> squares, int line_count) {
    Renumbered result{{squares.begin(), squares.end()}};
    std::vector<int> numbers(line_count, -1);
    for (int direction = 0; direction < 4; ++direction) {
        for (FreeSquare& square : result.squares) {
            int& number = numbers[square.lines[direction]];
            if (number < 0) number = static_cast<int>(result.line_count++);
            square.lines[direction] = number;
        }
    }
    return result;
}

}  // namespace

PackedBoard::PackedBoard(std::span<const FreeSquare> squares, int rows, int line_count)
    : rows_(rows),
      stride_((2 * rows + lanes_per_block - 1) / lanes_per_block * lanes_per_block),
      square_count_(squares.size()),
      square_at_(stride_ * (max_lane_squares + 1)),
      masks_(hwy::AllocateAligned<Lane>((square_count_ + 1) * stride_)) {
    const Renumbered board = renumber(squares, line_count);

    // Give each square a bit in its row and in its column, and note the bits that lie on each line.
    Lane* all = &masks_[square_count_ * stride_];
    std::fill_n(all, stride_, 0);
    std::fill_n(all, 2 * rows, needs_queen);
    std::vector<Lane> on_line(board.line_count * stride_);
    std::vector<int> bits_used(stride_);
    std::vector<std::array<Lane, 2>> own_bits(square_count_);
    for (std::size_t square = 0; square < square_count_; ++square) {
        const auto& lines = board.squares[square].lines;
        for (const int side : {0, 1}) {
            const std::size_t lane = lines[side];
            const int position = bits_used[lane]++;
            const auto bit = static_cast<Lane>(1 << position);
            square_at_[lane * (max_lane_squares + 1) + position] =
                static_cast<std::uint16_t>(square);
            own_bits[square][side] = bit;
            all[lane] |= bit;
            for (const int line : lines) on_line[line * stride_ + lane] |= bit;
        }
    }

    // A queen clears every bit on its four lines but its own two.
    for (std::size_t square = 0; square < square_count_; ++square) {
        const auto& lines = board.squares[square].lines;
        const auto on = [&](int direction) { return &on_line[lines[direction] * stride_]; };
        Lane* left = &masks_[square * stride_];
        for (std::size_t lane = 0; lane < stride_; ++lane) {
            left[lane] =
                static_cast<Lane>(~(on(0)[lane] | on(1)[lane] | on(2)[lane] | on(3)[lane]));
        }
        for (const int side : {0, 1}) left[lines[side]] = own_bits[square][side];
    }
}

}  // namespace bezzel::queens::completion
