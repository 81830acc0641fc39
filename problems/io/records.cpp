#include <algorithm>
#include <memory>
#include <new>

#include <csv.h>

#include <bezzel/problems/io/records.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }

/// With its ending. A very long line comes in several pieces.
std::string_view first_line(std::string_view text) {
    const std::string_view start = text.substr(0, 1 << 16);
    const std::size_t last =
        std::find_if(start.begin(), start.end() - 1, ends_line) - start.begin();
    return text.substr(0, last + (text.substr(last).starts_with("\r\n") ? 2 : 1));
}

struct CsvField {
    std::size_t line, column;  ///< The line is that on which its row starts.
    std::string text;
};

/// Calls `visit` for each field. Returns the line of a quote that is never closed, or else 0.
std::size_t for_each_field(std::string_view text, char separator, auto visit) {
    // No exception may pass through libcsv, so the fields of each line wait here.
    struct Waiting {
        std::size_t line = 1, column = 0;
        std::vector<CsvField> fields;
    } waiting;
    const auto on_field = [](void* bytes, std::size_t length, void* data) {
        auto& [line, column, fields] = *static_cast<Waiting*>(data);
        fields.push_back({line, column++, std::string(static_cast<const char*>(bytes), length)});
    };
    const auto on_row = [](int /*ending*/, void* data) { static_cast<Waiting*>(data)->column = 0; };
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 1 << 16);

    for (std::size_t line = 1; !text.empty();) {
        const bool begins_row = parser.pstate == 0;
        if (begins_row) waiting.line = line;
        const std::string_view piece = first_line(text);
        // A table copied from a Markdown page brings its fence along.
        if (!(begins_row && piece.starts_with("```")) &&
            csv_parse(&parser, piece.data(), piece.size(), on_field, on_row, &waiting) <
                piece.size())
            throw std::bad_alloc();
        std::ranges::for_each(waiting.fields, std::ref(visit));
        waiting.fields.clear();
        if (ends_line(piece.back())) ++line;
        text.remove_prefix(piece.size());
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, on_field, on_row, &waiting) != 0) return waiting.line;
    std::ranges::for_each(waiting.fields, std::ref(visit));
    return 0;
}

/// The one of tab, semicolon, comma and bar that splits the longest run of rows.
char find_separator(std::string_view text) {
    char best = ',';
    std::size_t best_run = 0;
    // Commas also stand in numbers and titles, so a tab or a semicolon wins a tie.
    for (const char separator : {'\t', ';', ',', '|'}) {
        std::size_t run = 0;
        bool is_filled = false, is_split = false;
        const auto end_row = [&] {
            if (is_filled) run = is_split ? run + 1 : 0;
            if (run > best_run) best = separator;
            best_run = std::max(best_run, run);
            is_filled = is_split = false;
        };
        for_each_field(text.substr(0, 1 << 18), separator, [&](const CsvField& field) {
            if (field.column == 0) end_row();
            is_filled = is_filled || !trim(field.text).empty();
            is_split = field.column > 0;
        });
        end_row();
    }
    return best;
}

/// Two stray quotes make one field of all the rows between them. Unlike a note of several lines,
/// such a field has as many separators as rows of this `width` do, or one with no space after it.
bool holds_rows(std::string_view field, char separator, std::size_t width) {
    std::size_t breaks = 0, separators = 0;
    bool is_packed = false;
    for (std::size_t i = 0; i + 1 < field.size(); ++i) {
        if (ends_line(field[i]) && !ends_line(field[i + 1])) ++breaks;
        if (field[i] != separator) continue;
        ++separators;
        is_packed = is_packed || static_cast<unsigned char>(field[i + 1]) > ' ';
    }
    return breaks > 0 && (is_packed || separators >= breaks * (width - 1));
}

}  // namespace

void Records::add(std::size_t line, std::size_t column, std::string_view text, bool is_typed) {
    text = trim(text);
    if (text.empty()) return;
    if (rows_.empty() || rows_.back().line != line)
        rows_.push_back(
            {static_cast<std::uint32_t>(typed_.size()), 0, static_cast<std::uint32_t>(line)});
    widest_ = std::max(widest_, column + 1);
    if (size() > max_rows || widest_ > max_columns || size() * widest_ > max_cells ||
        characters_.size() + text.size() > max_table_bytes) {
        const Location where{file_, line};
        where.limit(size(), max_rows, "rows");
        where.limit(widest_, max_columns, "columns");
        where.limit(size() * widest_, max_cells, "cells, counted as rows times columns");
        where.limit(characters_.size() + text.size(), max_table_bytes, "bytes in all cells");
    }
    // Blank fields are stored only when something follows them in their row.
    Extent& row = rows_.back();
    row.width = static_cast<std::uint32_t>(column + 1);
    field_starts_.resize(row.first_field + row.width, field_starts_.back());
    characters_ += text;
    field_starts_.push_back(static_cast<std::uint32_t>(characters_.size()));
    typed_.resize(row.first_field + column);
    typed_.push_back(is_typed);
}

std::string_view Records::field(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const std::size_t index = rows_[row].first_field + column;
    return {characters_.data() + field_starts_[index],
            field_starts_[index + 1] - field_starts_[index]};
}

Records parse_csv(const std::string& file, std::string_view text) {
    require_utf8(text, file);
    // Excel obeys a first line such as "sep=;".
    const bool is_declared = text.size() > 4 && text.starts_with("sep=");
    const char separator = is_declared ? text[4] : find_separator(text);
    Records records(file, separator);
    std::size_t width = 0;
    const std::size_t open_line =
        for_each_field(text.substr(is_declared ? 5 : 0), separator, [&](const CsvField& field) {
            width = std::max(width, field.column + 1);
            if (records.size() > 0 && records.line(0) != field.line &&
                holds_rows(field.text, separator, width)) {
                Location{file, field.line}.fail(
                    "a quote opens in this row and takes in the rows below, as " +
                    in_quotes(field.text) + "; remove it");
            }
            records.add(field.line, field.column, field.text);
        });
    if (open_line != 0)
        Location{file, open_line}.fail("a quote opens in this row and is never closed");
    return records;
}

Records read_csv(const std::string& path) {
    return parse_csv(file_name(path), read_file(path, max_table_bytes));
}

}  // namespace bezzel::io
