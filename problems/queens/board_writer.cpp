#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/compile.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/queens/board_writer.hpp>

namespace bezzel::queens {
namespace {

/// Text goes to the sink once there is this much of it.
constexpr std::size_t writer_block = 1 << 16;
/// Beyond a block, the buffer has room for one step: a drawn row, or this many numbers.
constexpr std::size_t numbers_per_step = 256;
constexpr std::size_t writer_slack = 1 << 12;
static_assert(writer_slack > 2 * max_drawn_size + 16 && writer_slack > 11 * numbers_per_step + 16);

}  // namespace

BoardWriter::Punctuation BoardWriter::punctuation_of(BoardFormat format) {
    if (format == BoardFormat::board) return {"\n", "", '\n', "\n"};
    if (format == BoardFormat::columns) return {"", "", ' ', "\n"};
    return {",", "[", ',', "]"};
}

BoardWriter::BoardWriter(BoardFormat format, int n, Sink sink)
    : format_(format),
      punctuation_(punctuation_of(format)),
      n_(n),
      sink_(std::move(sink)),
      buffer_(writer_block + writer_slack) {
    if (format == BoardFormat::columns || format == BoardFormat::json) {
        numerals_.resize(std::min(n, max_drawn_size));
        for (std::size_t column = 0; column < numerals_.size(); ++column) {
            char* text = numerals_[column].text.data();
            numerals_[column].length = static_cast<std::uint8_t>(
                fmt::format_to(text, FMT_COMPILE("{}{}"), column + 1, punctuation_.between_rows) -
                text);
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
        empty_row_ = '"' + std::string(n, '.') + '"';
    }
    empty_row_ += punctuation_.between_rows;
}

void BoardWriter::write(std::span<const int> columns) {
    if (rows_written_ == 0) {
        if (used_ >= writer_block) flush();
        if (!std::exchange(is_first_board_, false)) append(punctuation_.between_boards);
        append(punctuation_.opening);
    }
    if (empty_row_.empty()) {
        for (std::size_t at = 0; at < columns.size(); at += numbers_per_step) {
            append_numbers(columns.subspan(at, std::min(numbers_per_step, columns.size() - at)));
        }
    } else {
        for (const int column : columns) append_drawn_row(column);
    }
    rows_written_ += columns.size();
    if (rows_written_ < n_) return;
    if (n_ > 0) --used_;  // The last row needs no separator.
    append(punctuation_.closing);
    rows_written_ = 0;
}

void BoardWriter::flush() { sink_({buffer_.data(), std::exchange(used_, 0)}); }

void BoardWriter::append(std::string_view text) {
    for (const char c : text) buffer_[used_++] = c;
}

void BoardWriter::append_numbers(std::span<const int> columns) {
    if (used_ >= writer_block) flush();
    char* end = &buffer_[used_];
    if (n_ == numerals_.size()) {
        const Numeral* numerals = numerals_.data();
        for (const int column : columns) {
            std::memcpy(end, &numerals[column], sizeof(Numeral));
            end += numerals[column].length;
        }
    } else {
        for (const int column : columns) {
            end = fmt::format_to(end, FMT_COMPILE("{}"), static_cast<unsigned>(column) + 1);
            *end++ = punctuation_.between_rows;
        }
    }
    used_ = end - buffer_.data();
}

void BoardWriter::append_drawn_row(int column) {
    if (used_ >= writer_block) flush();
    std::copy(empty_row_.begin(), empty_row_.end(), &buffer_[used_]);
    buffer_[used_ + (format_ == BoardFormat::board ? 2 * column : column + 1)] = 'Q';
    used_ += empty_row_.size();
}

}  // namespace bezzel::queens
