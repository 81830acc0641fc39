#pragma once

// A table as spreadsheets and people really save it: CSV with any usual separator or a workbook,
// decimal commas, stray spaces, empty rows and columns, a title above the header and a row of
// totals at the foot. A Sheet, in schema.hpp, is a Table that also accounts for every column and
// row.
//
//     const Table table = Table::open(path, {.known_columns = {"item", "name", "size"}});
//     const Column item = table.column({"item", "name"}), size = table.column({"size"});
//     for (const Row row : table.rows()) {
//         items.add(row[item].text(), row.location());
//         sizes.push_back(row[size].decimal());
//     }

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/problems/io/amount.hpp>
#include <bezzel/problems/io/records.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {

/// The position of a column, from 0.
using Column = std::size_t;

struct Field;
struct Layout;

/// One cell. Each way of reading it throws an Error with the file, line and column on failure.
/// Cells, rows and their texts last as long as their Table, which may be moved.
class Cell {
public:
    Cell(const Layout& layout, std::size_t record, Column column);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] bool empty() const { return text_.empty(); }
    /// Whether it is empty, or holds what people write for "nothing": a dash, "none" or "n/a".
    [[nodiscard]] bool says_nothing() const;

    /// Whether it holds a number, with or without a unit.
    [[nodiscard]] bool is_number() const;
    /// The number with its own unit, or else its heading's. Where "1,250" could be one and a
    /// quarter or over a thousand, the other numbers decide. If they do not, it says so.
    [[nodiscard]] Amount amount() const;
    /// Fails if the cell has a unit other than this. One that counts things goes by any name.
    void require_unit(std::string_view unit) const;
    /// A number with no unit but a currency or a per cent sign.
    [[nodiscard]] Decimal decimal() const;
    [[nodiscard]] std::int64_t integer(
        std::int64_t least = std::numeric_limits<std::int64_t>::min(),
        std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
    /// A whole number from 0, such as "3" or "3 pcs".
    [[nodiscard]] std::int64_t count(std::int64_t most) const;

    /// Yes, y, true, x, a tick and 1 against no, n, false, 0 and nothing. Empty for any other text.
    [[nodiscard]] std::optional<bool> tick() const;
    [[nodiscard]] bool boolean() const;
    /// The items of a list such as "A, B", "A;B" or "A|B".
    [[nodiscard]] std::vector<std::string_view> list() const;

    [[nodiscard]] Location location() const;
    [[noreturn]] void fail(std::string_view message) const;

private:
    [[nodiscard]] Amount written_amount() const;
    [[nodiscard]] std::int64_t whole(Decimal number, std::int64_t least, std::int64_t most) const;

    const Layout* layout_;
    std::size_t record_;
    Column column_;
    std::string_view text_;
};

class Row {
public:
    Row(const Layout& layout, std::size_t record) : layout_(&layout), record_(record) {}

    [[nodiscard]] Cell operator[](Column column) const { return {*layout_, record_, column}; }
    /// A column that the file does not have reads as blank.
    [[nodiscard]] Cell operator[](std::optional<Column> column) const {
        return (*this)[column.value_or(std::numeric_limits<Column>::max())];
    }
    /// In a Sheet: the cell of the first column that has this role.
    [[nodiscard]] Cell operator[](const Field& field) const;
    /// The number of columns up to the last that is filled in this row.
    [[nodiscard]] std::size_t width() const;
    [[nodiscard]] Cell first_filled() const;
    [[nodiscard]] std::size_t line() const;
    [[nodiscard]] Location location() const;

private:
    const Layout* layout_;
    std::size_t record_;
};

struct TableOptions {
    /// Headings that the table may have. They help to tell the header from a title above it.
    std::vector<std::string_view> known_columns;
};

class Table {
public:
    Table(Records records, const TableOptions& options);
    Table(const std::string& file, std::string_view text, const TableOptions& options = {})
        : Table(parse_csv(file, text), options) {}
    /// A CSV file, or a workbook with one table.
    static Table open(const std::string& path, const TableOptions& options = {});

    /// The rows below the header, without the empty ones.
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] Row header() const;
    [[nodiscard]] std::size_t width() const;

    /// The column headed by the first of `headings` that the table has. Letter case, spaces,
    /// punctuation and a unit in brackets are ignored: "Due date (days)" answers to "due_date".
    /// Throws if two columns have that heading.
    [[nodiscard]] std::optional<Column> find_column(
        std::initializer_list<std::string_view> headings) const;
    /// As `find_column`, but a missing column is an Error.
    [[nodiscard]] Column column(std::initializer_list<std::string_view> headings) const;

    /// The file as a whole.
    [[nodiscard]] Location location() const;

protected:
    /// With all the rows below the header, unchecked.
    explicit Table(std::shared_ptr<Layout> layout);
    [[noreturn]] void refuse_missing(std::string_view heading, std::string_view advice) const;

    std::shared_ptr<Layout> layout_;
    std::vector<Row> rows_;
};

}  // namespace bezzel::io
