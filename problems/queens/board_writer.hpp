// Turns boards into text, at the pace of the fastest lister and in constant memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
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
    using Sink = std::function<void(std::string_view)>;

    /// Throws Error if the format would draw a board above max_drawn_size.
    BoardWriter(BoardFormat format, int n, Sink sink);

    /// Takes the columns, from 0, of a whole board or of its next rows.
    void write(std::span<const int> columns);

    /// Sends on the text that is held back. The destructor does not.
    void flush();

private:
    /// What stands around the rows of a board.
    struct Punctuation {
        std::string_view between_boards, opening;
        char between_rows;
        std::string_view closing;
    };
    /// The text of a small number with the separator after it, copied as one word.
    struct Numeral {
        std::array<char, 7> text;
        std::uint8_t length;
    };

    static Punctuation punctuation_of(BoardFormat format);
    void append(std::string_view text);
    void append_numbers(std::span<const int> columns);
    void append_drawn_row(int column);

    BoardFormat format_;
    Punctuation punctuation_;
    std::size_t n_;
    Sink sink_;
    std::vector<Numeral> numerals_;
    std::string empty_row_;  ///< With its separator. Empty in the formats that write numbers.
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    std::size_t rows_written_ = 0;  ///< Of the current board.
    bool is_first_board_ = true;
};

}  // namespace bezzel::queens
