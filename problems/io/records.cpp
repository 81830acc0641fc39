#include <algorithm>
#include <new>

#include <csv.h>

#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/records.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {

/// Feeds libcsv a line at a time, so that each row knows the line on which it starts.
class Records::Parser {
public:
    Parser(Records& records, char separator) : records_(records) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 1 << 16);
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(&parser_); }

    /// False if the text ends inside quotes. It stops soon after it has passed a limit.
    bool parse(std::string_view text) {
        for (std::uint32_t line = 1; !text.empty() && within_limits();) {
            if (parser_.pstate == row_not_begun) row_.line = line;
            const std::string_view piece = first_line(text);
            // A table copied from a Markdown page brings its fence along.
            const bool is_fence = parser_.pstate == row_not_begun && text.starts_with("```");
            if (!is_fence) feed(piece);
            if (ends_line(piece.back())) ++line;
            text.remove_prefix(piece.size());
        }
        csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
        return csv_fini(&parser_, on_field, on_row, this) == 0;
    }

    [[nodiscard]] std::size_t line() const { return row_.line; }
    [[nodiscard]] std::size_t widest() const { return widest_; }

private:
    static constexpr int row_not_begun = 0;

    static bool ends_line(char c) { return c == '\n' || c == '\r'; }

    /// With its ending. A very long line comes in several pieces.
    static std::string_view first_line(std::string_view text) {
        const std::string_view start = text.substr(0, 1 << 16);
        const std::size_t last =
            std::find_if(start.begin(), start.end() - 1, ends_line) - start.begin();
        return text.substr(0, last + (text.substr(last).starts_with("\r\n") ? 2 : 1));
    }

    [[nodiscard]] bool within_limits() const {
        return records_.size() <= max_rows && widest_ <= max_columns &&
               records_.size() * widest_ <= max_cells;
    }

    void feed(std::string_view piece) {
        if (csv_parse(&parser_, piece.data(), piece.size(), on_field, on_row, this) < piece.size())
            throw std::bad_alloc();
    }

    static void on_field(void* bytes, std::size_t length, void* self) {
        static_cast<Parser*>(self)->add_field(trim({static_cast<const char*>(bytes), length}));
    }
    static void on_row(int /*terminator*/, void* self) { static_cast<Parser*>(self)->end_row(); }

    void add_field(std::string_view text) {
        ++fields_;
        if (text.empty()) return;
        widest_ = std::max<std::size_t>(widest_, fields_);
        if (widest_ > max_columns) return;
        // Blank fields are stored only when something follows them in their row.
        auto& starts = records_.field_starts_;
        starts.resize(row_.first_field + fields_, starts.back());
        records_.characters_ += text;
        starts.push_back(static_cast<std::uint32_t>(records_.characters_.size()));
        row_.width = fields_;
    }

    void end_row() {
        row_.has_separator = fields_ > 1;
        if (row_.width > 0) records_.rows_.push_back(row_);
        row_.first_field += row_.width;
        row_.width = fields_ = 0;
    }

    Records& records_;
    csv_parser parser_{};
    Extent row_{};
    std::uint32_t fields_ = 0;
    std::size_t widest_ = 0;
};

Records::Records(const std::string& file, std::string_view text, char separator) {
    Parser parser(*this, separator);
    const bool quotes_close = parser.parse(text);
    const Location where{file, parser.line()};
    where.limit(size(), max_rows, "rows");
    where.limit(parser.widest(), max_columns, "columns");
    where.limit(size() * parser.widest(), max_cells, "cells, counted as rows times columns");
    if (!quotes_close) where.fail("a quote opens in this row and is never closed");
}

char Records::detect_separator(std::string_view text) {
    constexpr std::size_t sample_bytes = 1 << 18;
    char best = ',';
    std::size_t best_run = 0;
    // Commas also stand in numbers and titles, so a tab or a semicolon wins a tie.
    for (const char separator : {'\t', ';', ',', '|'}) {
        Records sample;
        Parser(sample, separator).parse(text.substr(0, sample_bytes));
        std::size_t run = 0;
        for (const Extent& row : sample.rows_) {
            run = row.has_separator ? run + 1 : 0;
            if (run > best_run) {
                best_run = run;
                best = separator;
            }
        }
    }
    return best;
}

std::string_view Records::field(std::size_t row, std::size_t column) const {
    if (column >= rows_[row].width) return {};
    const std::size_t index = rows_[row].first_field + column;
    return std::string_view(characters_)
        .substr(field_starts_[index], field_starts_[index + 1] - field_starts_[index]);
}

}  // namespace bezzel::io
