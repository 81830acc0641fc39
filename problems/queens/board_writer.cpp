#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/compile.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/queens/board_writer.hpp>

namespace bezzel::queens {

BoardWriter::Punctuation BoardWriter::punctuation_of(BoardFormat format) {
    if (format == BoardFormat::board) return {"\n", "", '\n', '\n'};
    if (format == BoardFormat::columns) return {"", "", ' ', '\n'};
    return {",", "[", ',', ']'};
}

BoardWriter::BoardWriter(BoardFormat format, int n)
    : format_(format), punctuation_(punctuation_of(format)), n_(n) {
    if (format == BoardFormat::columns || format == BoardFormat::json) {
        numerals_.resize(n <= max_drawn_size ? n : 0);
        for (std::size_t column = 0; column < numerals_.size(); ++column) {
            char* text = numerals_[column].text.data();
            const char* end = fmt::format_to(text, "{}{}", column + 1, punctuation_.between_rows);
            numerals_[column].length = static_cast<std::uint8_t>(end - text);
        }
        return;
    }
    if (n > max_drawn_size) {
        throw Error(fmt::format(
            "a board of {} rows is too wide to draw (the limit is {}); use --format columns", n,
            max_drawn_size));
    }
    if (format == BoardFormat::board) {
        for (int column = 0; column < n; ++column) empty_row_ += column == 0 ? "." : " .";
    } else {
        empty_row_ = fmt::format("\"{}\"", std::string(n, '.'));
    }
    empty_row_ += punctuation_.between_rows;
}

void BoardWriter::write(std::span<const int> columns) {
    constexpr std::size_t longest_number = 11;
    const std::size_t room = (columns.size() + 1) * std::max(longest_number, empty_row_.size());
    if (used_ + room > buffer_.size()) buffer_.resize(2 * used_ + room);

    char* end = &buffer_[used_];
    if (rows_written_ == 0) {
        if (used_ > 0) end = std::copy(between_boards().begin(), between_boards().end(), end);
        end = std::copy(punctuation_.opening.begin(), punctuation_.opening.end(), end);
    }
    end = empty_row_.empty() ? put_numbers(columns, end) : put_drawn_rows(columns, end);
    rows_written_ += columns.size();
    if (rows_written_ == n_) {
        if (n_ > 0) --end;  // The last row needs no separator.
        *end++ = punctuation_.closing;
        rows_written_ = 0;
    }
    used_ = end - buffer_.data();
}

std::string_view BoardWriter::take() { return {buffer_.data(), std::exchange(used_, 0)}; }

char* BoardWriter::put_numbers(std::span<const int> columns, char* end) const {
    if (numerals_.empty()) {
        for (const int column : columns) {
            end = fmt::format_to(end, FMT_COMPILE("{}"), static_cast<unsigned>(column) + 1);
            *end++ = punctuation_.between_rows;
        }
        return end;
    }
    const std::span numerals(numerals_);
    for (const int column : columns) {
        std::memcpy(end, &numerals[column], sizeof(Numeral));
        end += numerals[column].length;
    }
    return end;
}

char* BoardWriter::put_drawn_rows(std::span<const int> columns, char* end) const {
    for (const int column : columns) {
        char* row = end;
        end = std::copy(empty_row_.begin(), empty_row_.end(), row);
        row[format_ == BoardFormat::board ? 2 * column : column + 1] = 'Q';
    }
    return end;
}

}  // namespace bezzel::queens
