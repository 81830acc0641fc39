#pragma once

// The one CSV reader. It takes a table as spreadsheets and people really save it: any usual
// separator, decimal commas, a byte-order mark, CRLF, stray spaces, empty rows and columns, a title
// above the header and a row of totals at the foot.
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

#include <bezzel/problems/io/decimal.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {

inline constexpr std::size_t max_csv_bytes = std::size_t{256} << 20;

/// The position of a column, from 0.
using Column = std::size_t;

struct Sheet;

/// One cell. Each way of reading it throws an Error with the file, line and column on failure.
/// Cells, rows and their texts last as long as their Table, which may be moved.
class Cell {
public:
    Cell(const Sheet& sheet, std::size_t record, Column column);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] bool empty() const { return text_.empty(); }
    /// Whether it is empty, or holds what people write for "nothing": a dash, "none" or "n/a".
    [[nodiscard]] bool says_nothing() const;
    /// The letters after a number, such as the "kg" of "2.5 kg", or else nothing.
    [[nodiscard]] std::string_view unit() const;
    [[nodiscard]] Cell without_unit() const;

    [[nodiscard]] bool is_number() const;
    /// Where "1,250" could be one and a quarter or over a thousand, the rest of the column and then
    /// the separator decide. If neither does, it says so.
    [[nodiscard]] Decimal decimal() const;
    [[nodiscard]] std::int64_t integer(
        std::int64_t least = std::numeric_limits<std::int64_t>::min(),
        std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
    /// Yes, y, true, x and 1 against no, n, false, 0 and blank.
    [[nodiscard]] bool boolean() const;
    /// The items of a list such as "A, B", "A;B" or "A|B".
    [[nodiscard]] std::vector<std::string_view> list() const;

    [[nodiscard]] Location location() const;
    [[noreturn]] void fail(std::string_view message) const;

private:
    const Sheet* sheet_;
    std::size_t record_;
    Column column_;
    std::string_view text_;
};

class Row {
public:
    Row(const Sheet& sheet, std::size_t record) : sheet_(&sheet), record_(record) {}

    [[nodiscard]] Cell operator[](Column column) const { return {*sheet_, record_, column}; }
    /// A column that the file does not have reads as blank.
    [[nodiscard]] Cell operator[](std::optional<Column> column) const {
        return (*this)[column.value_or(std::numeric_limits<Column>::max())];
    }
    /// The number of columns up to the last that is filled in this row.
    [[nodiscard]] std::size_t width() const;
    [[nodiscard]] Location location() const;

private:
    const Sheet* sheet_;
    std::size_t record_;
};

struct TableOptions {
    /// Headings that the table may have. They help to tell the header from a title above it.
    std::vector<std::string_view> known_columns;
    /// If set, the table has a header only where a row holds one of `known_columns`.
    bool header_is_optional = false;

    /// Options that know all the headings in these lists.
    [[nodiscard]] static TableOptions knowing(std::initializer_list<Words> lists);
};

class Table {
public:
    Table(const std::string& file, std::string_view text, const TableOptions& options = {});
    static Table open(const std::string& path, const TableOptions& options = {});

    /// The rows below the header, without the empty ones.
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] bool has_header() const;
    /// Blank cells if there is none.
    [[nodiscard]] Row header() const;
    [[nodiscard]] std::size_t width() const;

    /// The column headed by the first of `headings` that the table has. Letter case, spaces, '_',
    /// '-' and a unit in brackets are ignored: "Due date (days)" answers to "due_date".
    /// Throws if two columns have that heading.
    [[nodiscard]] std::optional<Column> find_column(Words headings) const;
    /// As `find_column`, but a missing column is an Error.
    [[nodiscard]] Column column(Words headings) const;
    /// Every column but `taken`, such as the resources of a plan or the places of a grid.
    [[nodiscard]] std::vector<Column> other_columns(
        std::initializer_list<std::optional<Column>> taken) const;

    /// Adds a remark for each of these columns, which the reader does not use. It suggests the
    /// nearest of the headings that the table may have.
    void pass_over(const std::vector<Column>& columns, Remarks& remarks) const;

    /// The file as a whole.
    [[nodiscard]] Location location() const;

private:
    std::shared_ptr<const Sheet> sheet_;
    std::vector<Row> rows_;
    std::vector<std::string> known_columns_;
};

}  // namespace bezzel::io
