// Turns boards into text, at the pace of the fastest lister.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bezzel::queens {

enum class BoardFormat {
    board,    ///< Lines like `. Q . .`, with a blank line between boards.
    columns,  ///< `2 4 1 3`, a board to a line.
    strings,  ///< `[".Q..","...Q","Q...","..Q."]`, with a comma between boards.
    json,     ///< `[2,4,1,3]`, with a comma between boards.
};

/// The widest board that `board` and `strings` draw.
inline constexpr int max_drawn_size = 1000;

class BoardWriter {
public:
    /// Throws Error if the format would draw a board above max_drawn_size.
    BoardWriter(BoardFormat format, int n);

    /// Takes the columns, from 0, of a whole board or of its next rows.
    void write(std::span<const int> columns);

    /// The length of the text that waits to be taken.
    [[nodiscard]] std::size_t size() const { return used_; }

    /// Hands over the text, which lasts until the next `write`. Between two pieces that hold whole
    /// boards, the caller must put `between_boards`.
    std::string_view take();
    [[nodiscard]] std::string_view between_boards() const { return punctuation_.between_boards; }

private:
    struct Punctuation {
        std::string_view between_boards;
        std::string_view opening;
        char between_rows;
        char closing;
    };
    /// The text of a small number with the separator after it, copied as one word.
    struct Numeral {
        std::array<char, 7> text;
        std::uint8_t length;
    };

    static Punctuation punctuation_of(BoardFormat format);
    char* put_numbers(std::span<const int> columns, char* end) const;
    char* put_drawn_rows(std::span<const int> columns, char* end) const;

    BoardFormat format_;
    Punctuation punctuation_;
    std::size_t n_;
    std::vector<Numeral> numerals_;  ///< By column. Empty for a huge board.
    std::string empty_row_;          ///< With its separator. Empty where numbers are written.
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    std::size_t rows_written_ = 0;  ///< Of the current board.
};

}  // namespace bezzel::queens
