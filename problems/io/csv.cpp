#include <algorithm>

#include <fmt/format.h>

#include <bezzel/csp/variable.hpp>
#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/sheet.hpp>

namespace bezzel::io {
namespace {

bool is_labelled_total(const Row& row) {
    for (Column column = 0; column < row.width(); ++column) {
        if (row[column].empty()) continue;
        return is_one_of(row[column].text(), {"total", "totals", "grand total"});
    }
    return false;
}

/// Whether some number in the last row is the sum of those above it.
bool last_row_adds_up(std::span<const Row> rows) {
    for (Column column = 0; column < rows.back().width(); ++column) {
        if (!rows.back()[column].is_number()) continue;
        std::vector<Decimal> numbers;
        for (const Row& row : rows) {
            if (row[column].is_number()) numbers.push_back(row[column].decimal());
        }
        const int places = common_places(numbers);
        const auto units = [&](Decimal number) {
            return in_units(number, places, std::numeric_limits<Value>::max(),
                            rows.back().location());
        };
        Wide sum = 0;
        for (const Decimal number : numbers) sum += units(number);
        if (sum == 2 * Wide{units(numbers.back())}) return true;
    }
    return false;
}

}  // namespace

Cell::Cell(const Sheet& sheet, std::size_t record, Column column)
    : sheet_(&sheet), record_(record), column_(column), text_(sheet.text(record, column)) {}

bool Cell::says_nothing() const {
    constexpr std::size_t longest = 4;
    if (empty() || text_.size() > longest) return empty();
    return text_ == "-" || text_ == "–" || text_ == "—" || is_one_of(text_, {"none", "n/a", "na"});
}

std::string_view Cell::unit() const {
    const auto [number, letters] = split_unit(text_);
    return parse_decimal(number, '.') || parse_decimal(number, ',') ? letters : "";
}

Cell Cell::without_unit() const {
    Cell number = *this;
    if (!unit().empty()) number.text_ = split_unit(text_).first;
    return number;
}

bool Cell::is_number() const { return parse_decimal(text_, '.') || parse_decimal(text_, ','); }

Decimal Cell::decimal() const {
    constexpr std::size_t most_digits = 18;
    if (const auto whole = parse_integer(text_); whole && text_.size() <= most_digits)
        return {*whole};
    if (empty()) fail("a number is missing");
    const auto with_point = parse_decimal(text_, '.');
    const auto with_comma = parse_decimal(text_, ',');
    if (!with_point && !with_comma) {
        fail(fmt::format("{} is not a number of up to 18 digits", in_quotes(text_)));
    }
    if (!with_point) return *with_comma;
    if (!with_comma || *with_comma == *with_point) return *with_point;

    const auto mark = sheet_->marks[column_];
    if (mark) return *mark == '.' ? *with_point : *with_comma;
    // Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
    const bool has_comma = text_.find(',') != std::string_view::npos;
    if (has_comma == (sheet_->separator == ';')) return has_comma ? *with_comma : *with_point;
    fail(fmt::format(
        "{} could be {} or {}; write it without a thousands separator, or with a fourth decimal",
        in_quotes(text_), with_point->text(), with_comma->text()));
}

std::int64_t Cell::integer(std::int64_t least, std::int64_t most) const {
    const Decimal number = decimal();
    if (number.places != 0) fail(fmt::format("{} is not a whole number", in_quotes(text_)));
    if (number.units < least) fail(fmt::format("must be at least {}, not {}", least, number.units));
    if (number.units > most) fail(fmt::format("must be at most {}, not {}", most, number.units));
    return number.units;
}

bool Cell::boolean() const {
    const std::string word = fold(text_);
    for (const std::string_view yes : {"yes", "y", "true", "x", "1"}) {
        if (word == yes) return true;
    }
    for (const std::string_view no : {"no", "n", "false", "0", ""}) {
        if (word == no) return false;
    }
    fail(fmt::format("{} is neither yes nor no", in_quotes(text_)));
}

std::vector<std::string_view> Cell::list() const { return split(text_, ",;|\n"); }

Location Cell::location() const { return Row(*sheet_, record_).location(); }

void Cell::fail(std::string_view message) const {
    const std::string_view heading = sheet_->text(sheet_->header, column_);
    if (heading.empty() || record_ == sheet_->header) location().fail(message);
    location().fail(fmt::format("column {}: {}", in_quotes(heading), message));
}

std::size_t Row::width() const {
    if (record_ == Sheet::no_record) return 0;
    const auto& fields = sheet_->fields;
    return std::lower_bound(fields.begin(), fields.end(), sheet_->records.width(record_)) -
           fields.begin();
}

Location Row::location() const {
    return {sheet_->file, record_ == Sheet::no_record ? 0 : sheet_->records.line(record_)};
}

TableOptions TableOptions::knowing(std::initializer_list<Words> lists) {
    TableOptions options;
    for (const Words& list : lists) options.known_columns.insert(options.known_columns.end(), list);
    return options;
}

Table::Table(const std::string& file, std::string_view text, const TableOptions& options)
    : known_columns_(options.known_columns.begin(), options.known_columns.end()) {
    require_utf8(text, file);
    sheet_ = std::make_shared<const Sheet>(file, text, options);
    for (std::size_t record = sheet_->first_row; record < sheet_->records.size(); ++record) {
        rows_.emplace_back(*sheet_, record);
    }
    // A spreadsheet's line of sums must not pass for one more item or task.
    if (rows_.size() > 1 && is_labelled_total(rows_.back())) {
        if (!last_row_adds_up(rows_)) {
            rows_.back().location().fail(
                "this row is called a total but is not the sum of those above; delete or rename "
                "it");
        }
        rows_.pop_back();
    }
}

Table Table::open(const std::string& path, const TableOptions& options) {
    return {file_name(path), read_file(path, max_csv_bytes), options};
}

bool Table::has_header() const { return sheet_->header != Sheet::no_record; }

Row Table::header() const { return {*sheet_, sheet_->header}; }

std::size_t Table::width() const { return sheet_->fields.size(); }

std::optional<Column> Table::find_column(Words headings) const {
    for (const std::string_view heading : headings) {
        const std::string key = heading_key(heading);
        std::optional<Column> found;
        for (Column column = 0; column < width(); ++column) {
            if (heading_key(header()[column].text()) != key) continue;
            if (found) header()[column].fail("two columns are headed " + in_quotes(heading));
            found = column;
        }
        if (found) return found;
    }
    return std::nullopt;
}

Column Table::column(Words headings) const {
    if (const auto found = find_column(headings)) return *found;
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> present;
    for (Column column = 0; column < std::min(width(), most_listed); ++column) {
        present.push_back(in_quotes(header()[column].text()));
    }
    const std::span usual(headings.begin(), std::min<std::size_t>(headings.size(), 4));
    header().location().fail(fmt::format("no column is headed '{}'; this row has {}{}",
                                         fmt::join(usual, "' or '"), fmt::join(present, ", "),
                                         width() > most_listed ? " and more" : ""));
}

std::vector<Column> Table::other_columns(std::initializer_list<std::optional<Column>> taken) const {
    std::vector<Column> others;
    for (Column column = 0; column < width(); ++column) {
        if (std::find(taken.begin(), taken.end(), column) == taken.end()) others.push_back(column);
    }
    return others;
}

void Table::pass_over(const std::vector<Column>& columns, Remarks& remarks) const {
    for (const Column column : columns) {
        const std::string_view heading = header()[column].text();
        remarks.push_back(header().location().says(
            fmt::format("column {} is not read{}",
                        heading.empty() ? std::to_string(column + 1) : in_quotes(heading),
                        suggestion(heading, known_columns_))));
    }
}

Location Table::location() const { return {sheet_->file}; }

}  // namespace bezzel::io
