#include <algorithm>

#include <fmt/format.h>

#include <bezzel/problems/io/layout.hpp>
#include <bezzel/problems/io/tables.hpp>

namespace bezzel::io {

Cell::Cell(const Layout& layout, std::size_t record, Column column)
    : layout_(&layout), record_(record), column_(column), text_(layout.text(record, column)) {}

bool Cell::says_nothing() const {
    constexpr std::size_t longest = 4;
    return empty() || (text_.size() <= longest && !is_digit(text_[0]) && text_ != "Na" &&
                       is_listed(fold(text_), "-, –, —, none, n/a, na, n.a."));
}

bool Cell::is_number() const { return parse_amount(text_, '.') || parse_amount(text_, ','); }

Amount Cell::written_amount() const {
    if (empty()) fail("a number is missing");
    const auto with_point = parse_amount(text_, '.');
    if (with_point && text_.find_first_of(".,") == std::string_view::npos) return *with_point;
    const auto with_comma = parse_amount(text_, ',');
    if (!with_point && !with_comma) fail(in_quotes(text_) + " is not a number of up to 18 digits");
    if (!with_point) return *with_comma;
    const Layout::ColumnFacts& facts = layout_->columns[column_];
    if (!with_comma || with_comma->number == with_point->number ||
        layout_->records.is_typed(record_, facts.field))
        return *with_point;

    if (facts.shows_point != facts.shows_comma)
        return facts.shows_point ? *with_point : *with_comma;
    if (layout_->mark) return *layout_->mark == '.' ? *with_point : *with_comma;
    // Those who group thousands with a point separate cells with semicolons, and seldom with
    // commas.
    const char separator = layout_->records.separator();
    if (text_.find(',') == std::string_view::npos && separator != ';' &&
        (separator == ',' || with_point->number.places == 3))
        return *with_point;
    fail(fmt::format("{} could be {} or {}; {}", in_quotes(text_), with_point->number.text(),
                     with_comma->number.text(), layout_->mark_advice));
}

Amount Cell::amount() const {
    Amount found = written_amount();
    if (found.unit.empty()) found.unit = layout_->columns[column_].unit;
    return found;
}

void Cell::require_unit(std::string_view unit) const {
    if (!is_number()) return;
    const std::string own = amount().unit;
    if (own.empty() || own == unit ||
        (own != "%" && known_unit(own).empty() && known_unit(unit).empty()))
        return;
    fail(
        fmt::format("{} is in {}, but this should be a number of {}", in_quotes(text_), own, unit));
}

Decimal Cell::decimal() const {
    const auto [number, unit] = written_amount();
    if (!unit.empty() && unit != "%" && !is_currency(unit))
        fail(in_quotes(text_) + " is not a number");
    return number;
}

std::int64_t Cell::whole(Decimal number, std::int64_t least, std::int64_t most) const {
    if (number.places != 0) fail(fmt::format("{} is not a whole number", in_quotes(text_)));
    if (number.units < least) fail(fmt::format("must be at least {}, not {}", least, number.units));
    if (number.units > most) fail(fmt::format("must be at most {}, not {}", most, number.units));
    return number.units;
}

std::int64_t Cell::integer(std::int64_t least, std::int64_t most) const {
    return whole(decimal(), least, most);
}

std::int64_t Cell::count(std::int64_t most) const {
    return whole(written_amount().number, 0, most);
}

std::optional<bool> Cell::tick() const {
    if (says_nothing()) return false;
    const std::string word = fold(text_);
    if (is_listed(word, "yes, y, true, x, 1, 1.0, ×, ✓, ✔, ✅, ☑, ☒, √, ●, •")) return true;
    if (is_listed(word, "no, n, false, 0, 0.0, ☐")) return false;
    return std::nullopt;
}

bool Cell::boolean() const {
    if (const auto is_ticked = tick()) return *is_ticked;
    fail(in_quotes(text_) + " is neither yes nor no");
}

std::vector<std::string_view> Cell::list() const { return split(text_, ",;|\n"); }

Location Cell::location() const { return Row(*layout_, record_).location(); }

void Cell::fail(std::string_view message) const {
    const std::string_view heading = layout_->text(layout_->header, column_);
    if (heading.empty() || record_ == layout_->header) location().fail(message);
    location().fail(fmt::format("column {}: {}", in_quotes(heading), message));
}

Cell Row::operator[](const Field& field) const {
    for (const auto& [role, column] : layout_->roles) {
        if (role == &field) return (*this)[column];
    }
    return (*this)[std::nullopt];
}

std::size_t Row::width() const {
    const auto& columns = layout_->columns;
    return std::ranges::lower_bound(columns, layout_->records.width(record_), {},
                                    &Layout::ColumnFacts::field) -
           columns.begin();
}

Cell Row::first_filled() const {
    Column column = 0;
    while (column < layout_->columns.size() && (*this)[column].empty()) ++column;
    return (*this)[column];
}

std::size_t Row::line() const { return layout_->records.line(record_); }

Location Row::location() const { return {layout_->records.file(), line()}; }

Table::Table(std::shared_ptr<Layout> layout) : layout_(std::move(layout)) {
    for (std::size_t record = layout_->header + 1; record < layout_->records.size(); ++record)
        rows_.emplace_back(*layout_, record);
}

Table::Table(Records records, const TableOptions& options)
    : Table(std::make_shared<Layout>(std::move(records), options.known_columns)) {
    const std::size_t headings = header().width();
    for (const Row& row : rows_) {
        if (row.width() <= headings) continue;
        row.location().fail(fmt::format("{} cells, but the header on line {} has {}; {}",
                                        row.width(), header().line(), headings,
                                        layout_->overflow_advice()));
    }
    // A spreadsheet's line of sums must not pass for one more item or task.
    if (rows_.size() < 2 || !is_one_of(rows_.back().first_filled().text(), total_labels)) return;
    const Row total = rows_.back();
    rows_.pop_back();
    for (Column column = 0; column < width(); ++column) {
        if (adds_up(rows_, total, column)) return;
    }
    total.location().fail(
        "this row is called a total but is not the sum of those above; delete or rename it");
}

Table Table::open(const std::string& path, const TableOptions& options) {
    return {open_table(path), options};
}

Row Table::header() const { return {*layout_, layout_->header}; }

std::size_t Table::width() const { return layout_->columns.size(); }

std::optional<Column> Table::find_column(std::initializer_list<std::string_view> headings) const {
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

Column Table::column(std::initializer_list<std::string_view> headings) const {
    if (const auto found = find_column(headings)) return *found;
    refuse_missing(fmt::format("{}", fmt::join(headings, "' or '")), "");
}

void Table::refuse_missing(std::string_view heading, std::string_view advice) const {
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> present;
    for (Column column = 0; column < std::min(width(), most_listed); ++column)
        present.push_back(in_quotes(header()[column].text()));
    header().location().fail(fmt::format("no column is headed '{}'; this row has {}{}{}", heading,
                                         fmt::join(present, ", "),
                                         width() > most_listed ? " and more" : "", advice));
}

Location Table::location() const { return {layout_->records.file()}; }

}  // namespace bezzel::io
