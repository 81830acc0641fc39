// What is left to do in a position: the rows and columns without a queen, and their free squares.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <bezzel/solvers/queens/position.hpp>
#include <bezzel/solvers/queens/search.hpp>

namespace bezzel::queens {

/// A bit for each diagonal of a board, set if it is taken.
class Diagonals {
public:
    explicit Diagonals(int n) : n_(n), words_(4 * n_ / word_bits + 1) {}

    /// The numbers of the two diagonals through a square. All are below 4n.
    [[nodiscard]] static std::size_t rising(Cell cell) { return cell.row + cell.column; }
    [[nodiscard]] std::size_t falling(Cell cell) const { return 3 * n_ + cell.row - cell.column; }

    [[nodiscard]] bool are_free(Cell cell) const {
        return (bit(rising(cell)) | bit(falling(cell))) == 0;
    }
    /// Starts to load the bits that are_free will read.
    void prefetch(Cell cell) const {
        __builtin_prefetch(&words_[rising(cell) / word_bits]);
        __builtin_prefetch(&words_[falling(cell) / word_bits]);
    }
    void take(std::size_t diagonal) { words_[diagonal / word_bits] |= mask(diagonal, true); }

    /// Takes the square's two free diagonals, or gives back its two taken ones, but only if
    /// `wanted`. A condition here spares the caller a branch that it could not predict.
    void flip(Cell cell, bool wanted = true) {
        words_[rising(cell) / word_bits] ^= mask(rising(cell), wanted);
        words_[falling(cell) / word_bits] ^= mask(falling(cell), wanted);
    }

private:
    static constexpr std::size_t word_bits = 64;

    static std::uint64_t mask(std::size_t diagonal, bool set) {
        return static_cast<std::uint64_t>(set) << (diagonal % word_bits);
    }
    [[nodiscard]] std::uint64_t bit(std::size_t diagonal) const {
        return (words_[diagonal / word_bits] >> (diagonal % word_bits)) & 1;
    }

    std::size_t n_;
    std::vector<std::uint64_t> words_;
};

class Remainder {
public:
    /// Throws Error unless the position is valid.
    explicit Remainder(const Position& position);

    /// Placed queens attack each other, or one stands where none may.
    [[nodiscard]] bool is_hopeless() const { return hopeless_; }

    [[nodiscard]] int board_size() const { return n_; }
    /// The number of open rows, which is also that of open columns.
    [[nodiscard]] int size() const { return n_ - static_cast<int>(placed_.size()); }
    /// The open row with this index.
    [[nodiscard]] int row(int open) const { return placed_.empty() ? open : open_rows_[open]; }
    [[nodiscard]] std::vector<int> open_columns() const;

    /// The diagonals that are excluded or hold a placed queen.
    [[nodiscard]] const Diagonals& diagonals() const { return diagonals_; }
    [[nodiscard]] bool is_blocked(Cell cell) const {
        return !blocked_.empty() && std::binary_search(blocked_.begin(), blocked_.end(), cell);
    }
    /// For a square in an open row and an open column.
    [[nodiscard]] bool is_free(Cell cell) const {
        return diagonals_.are_free(cell) && !is_blocked(cell);
    }

    /// For each row of a board up to 64 wide, a bit for each square that may hold its queen.
    [[nodiscard]] std::vector<std::uint64_t> row_words() const;

    /// Makes a whole board of the columns of the open rows.
    [[nodiscard]] std::vector<int> with_placed(std::vector<int> open) const;
    /// A callback that does the same to each solution before `on_board` gets it, if there is one.
    [[nodiscard]] BoardCallback adding_placed(const BoardCallback& on_board) const;

private:
    void place(Cell queen);

    int n_;
    bool hopeless_ = false;
    std::vector<Cell> placed_;
    std::vector<Cell> blocked_;  ///< Sorted.
    std::vector<int>
        open_rows_;  ///< Left empty when every row is open, to save a huge board's memory.
    std::vector<bool> row_taken_;
    std::vector<bool> column_taken_;
    Diagonals diagonals_;
};

}  // namespace bezzel::queens
