// One pass over the characters, holding one board at a time: a list of boards, or one huge board,
// can run to gigabytes.
#include <cctype>
#include <cstdio>
#include <vector>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/queens/board_reader.hpp>
#include <bezzel/problems/queens/check.hpp>

namespace bezzel::queens {
namespace {

class BoardReader {
public:
    using Callback = std::function<bool(const WrittenBoard&)>;

    BoardReader(std::istream& text, std::string_view name, const Callback& on_board)
        : text_(*text.rdbuf()), name_(name), on_board_(on_board) {}

    std::optional<std::uint64_t> run() {
        for (const int byte : {0xEF, 0xBB, 0xBF}) skip(byte);  // UTF-8's byte order mark
        while (wanted_ && peek() != EOF) read_piece();
        if (wanted_ && (brackets_ > 0 || braces_ > 0)) fail("the text ends inside brackets");
        end_board();
        return total_;
    }

private:
    // The list may be endless, so long as it is a list of boards.
    static constexpr std::size_t most_bytes_without_board = 16 << 20;
    static constexpr int widest_drawing = 100'000;

    static bool is_digit(int c) { return c >= '0' && c <= '9'; }
    static bool is_queen(int c) { return c == 'Q' || c == 'q'; }
    static bool is_gap(int c) { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|'; }

    int peek() { return text_.sgetc(); }
    int next() {
        if (++bytes_without_board_ > most_bytes_without_board) fail("16 MB of text hold no board");
        return text_.sbumpc();
    }
    bool skip(int c) { return peek() == c && next() == c; }
    bool at_line_end() { return peek() == '\n' || peek() == '\r' || peek() == EOF; }

    [[noreturn]] void fail(std::string_view what) const {
        throw Error(fmt::format("{}:{}: {}", name_, line_, what));
    }

    [[noreturn]] void reject(int c) const {
        fail(fmt::format(
            "unexpected {}; a board is written as \"2 4 1 3\" or with rows like \". Q . .\"",
            std::isprint(c) != 0 ? fmt::format("'{:c}'", c) : fmt::format("byte {}", c)));
    }

    void read_piece() {
        const int c = next();
        if (c == '\n' || c == '\r') return end_line(c);
        if (braces_ > 0 && brackets_ == 0) return skim_object(c);
        if (is_gap(c)) return;
        const bool starts_line = !line_used_;
        line_used_ = true;
        if (is_digit(c)) return add_column(read_number(c));
        if (c == '.' || (is_queen(c) && (is_queen(peek()) || std::isalpha(peek()) == 0))) {
            return add_square(is_queen(c));
        }
        if (starts_line && brackets_ == 0 && (c == '#' || std::isalpha(c) != 0))
            return read_caption(c);
        read_punctuation(c);
    }

    void read_punctuation(int c) {
        if (c == '"' || c == '\'') return end_row();
        end_board();
        if (c == '[' || c == '(') {
            ++brackets_;
        } else if ((c == ']' || c == ')') && brackets_ > 0) {
            --brackets_;
        } else if (c == '{' && brackets_ == 0) {
            ++braces_;
        } else {
            reject(c);
        }
    }

    /// Inside a JSON object, only the list that follows the right key counts.
    void skim_object(int c) {
        if (c == '{') ++braces_;
        if (c == '}') --braces_;
        if (c == '[' && (key_ == "solution" || key_ == "solutions")) ++brackets_;
        if (c != '"') return;
        key_.clear();
        while (!at_line_end() && !skip('"')) {
            skip('\\');
            key_ += static_cast<char>(next());
        }
    }

    void read_caption(int first) {
        end_board();
        std::string caption(1, static_cast<char>(std::tolower(first)));
        while (!at_line_end() && (first == '#' || !skip(':')))
            caption += static_cast<char>(std::tolower(next()));
        while (is_gap(peek())) next();
        if (caption == "total solutions" && is_digit(peek())) total_ = read_number(next());
    }

    std::uint64_t read_number(int first) {
        constexpr std::uint64_t too_large = 1'000'000'000'000'000'000;
        std::uint64_t number = first - '0';
        while (is_digit(peek())) {
            number = 10 * number + (next() - '0');
            if (number >= too_large) fail("a number is too large");
        }
        if (peek() == '.') fail("a column must be a whole number");
        return number;
    }

    void add_column(std::uint64_t column) {
        constexpr std::uint64_t most = max_puzzle_size;
        if (column > most || columns_.size() == most)
            fail(fmt::format("a board has at most {} rows", most));
        if (width_ > 0 || squares_ > 0) fail("a number inside a drawn board");
        if (columns_.empty()) board_line_ = line_;
        columns_.push_back(static_cast<int>(column) - 1);
        bytes_without_board_ = 0;
    }

    void add_square(bool is_queen) {
        if (width_ == 0 && !columns_.empty()) fail("a drawn square among columns");
        if (width_ == 0 && squares_ == 0) board_line_ = line_;
        const int row = static_cast<int>(columns_.size());
        if (is_queen && queen_ && !fault_) fault_ = find_attack({row, *queen_}, {row, squares_});
        if (is_queen) queen_ = squares_;
        if (++squares_ > widest_drawing || row == widest_drawing)
            fail(fmt::format("a drawn board has at most {} rows and columns", widest_drawing));
        bytes_without_board_ = 0;
    }

    void end_row() {
        if (squares_ == 0) return;
        if (width_ == 0) width_ = squares_;
        columns_.push_back(queen_.value_or(0));
        if (!fault_ && squares_ != width_) {
            fault_ = fmt::format("row {} is {} wide, and row 1 is {}", columns_.size(), squares_,
                                 width_);
        }
        if (!fault_ && !queen_) fault_ = fmt::format("row {} has no queen", columns_.size());
        squares_ = 0;
        queen_.reset();
    }

    void end_line(int c) {
        if (c == '\r') skip('\n');
        end_row();
        // Outside brackets, a drawing also ends with its last row, blank line or none.
        const bool drawing_goes_on = line_used_ && std::ssize(columns_) < width_;
        if (brackets_ == 0 && !drawing_goes_on) end_board();
        line_used_ = false;
        ++line_;
    }

    void end_board() {
        end_row();
        if (columns_.empty()) return;
        if (!fault_ && width_ > 0 && std::ssize(columns_) != width_) {
            fault_ = fmt::format("the board is {} wide and {} high", width_, columns_.size());
        }
        wanted_ = wanted_ && on_board_({board_line_, columns_, fault_});
        columns_.clear();
        fault_.reset();
        width_ = 0;
    }

    std::streambuf& text_;
    std::string_view name_;
    const Callback& on_board_;
    bool wanted_ = true;
    std::optional<std::uint64_t> total_;

    std::int64_t line_ = 1;
    std::size_t bytes_without_board_ = 0;
    bool line_used_ = false;
    std::int64_t brackets_ = 0;
    std::int64_t braces_ = 0;
    std::string key_;  ///< The last string in a JSON object.

    std::int64_t board_line_ = 0;
    std::vector<int> columns_;
    std::optional<std::string> fault_;
    int width_ = 0;    ///< Of a drawing's first row; 0 for a board of numbers.
    int squares_ = 0;  ///< So far in the row being drawn.
    std::optional<int> queen_;
};

}  // namespace

std::optional<std::uint64_t> read_boards(std::istream& text, std::string_view name,
                                         const std::function<bool(const WrittenBoard&)>& on_board) {
    return BoardReader(text, name, on_board).run();
}

}  // namespace bezzel::queens
