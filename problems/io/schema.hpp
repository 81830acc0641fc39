// A command declares the columns of each of its tables, and a Sheet holds a file to that. Every
// column and row is then understood, or plainly harmless, or an Error that gives the way on.
//
//     constexpr Field item{"item, name", Type::name};
//     constexpr Field size{"size, weight", Type::number, Occurs::once};
//     const Sheet sheet(std::move(records), {{&item, &size}}, reading);
//     for (const Row row : sheet.rows()) add(row[item].text(), row[size].amount());

#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/problems/io/reading.hpp>

namespace bezzel::io {

enum class Type {
    name,  ///< Names its row. Under a heading that is not known, it is the first column of words.
    text,
    number,
};

enum class Occurs {
    maybe,
    once,
    any,  ///< Under one heading, or with a number after it: "Exam 1", "Exam 2".
};

/// A column that a table may have.
struct Field {
    /// Its role, and then its other headings. Of several that a table has, the first counts.
    std::string_view headings;
    Type type = Type::text;
    Occurs occurs = Occurs::maybe;
    std::string_view unit;  ///< The only one that its numbers may have, if any is set.

    [[nodiscard]] std::string_view role() const { return first_listed(headings); }
};

struct Schema {
    std::vector<const Field*> fields;
    /// Headings that can hold no rule in this table, besides notes, e-mail addresses and the like.
    std::string_view harmless;
    /// Whether other headings mean something, such as places or dates. The reader must then use or
    /// `dismiss` each of `Sheet::others`.
    bool is_open = false;
};

class Sheet : public Table {
public:
    /// `reading` must outlast it.
    Sheet(Records records, Schema schema, Reading& reading);

    [[nodiscard]] bool has(const Field& field) const { return !columns(field).empty(); }
    [[nodiscard]] std::vector<Column> columns(const Field& field) const;
    /// The columns that have no role and are not ignored.
    [[nodiscard]] const std::vector<Column>& others() const { return others_; }
    /// Its heading, or "column 4" if it has none.
    [[nodiscard]] std::string name_of(Column column) const;
    /// Whether any cell of the column says something, and all that do pass the test.
    [[nodiscard]] bool all_cells(Column column, auto test) const {
        const auto is_blank = [&](const Row& row) { return row[column].says_nothing(); };
        return !std::ranges::all_of(rows_, is_blank) &&
               std::ranges::all_of(
                   rows_, [&](const Row& row) { return is_blank(row) || test(row[column]); });
    }
    [[nodiscard]] bool holds_numbers(Column column) const;

    /// Whether the top row has a heading of the schema.
    [[nodiscard]] bool is_headed() const;
    /// Throws an Error if the top row looks just like those below it.
    void require_header() const;
    /// Throws an Error unless the table has this column.
    void require(const Field& field) const;

    [[nodiscard]] bool is_harmless(Column column) const;
    /// Passes over a column that is harmless, and refuses any other. `advice` names a way to read
    /// it.
    void dismiss(Column column, std::string_view advice = {}) const;
    void dismiss_others() const;

private:
    void assign_roles();
    void assign_role(const Field& field, Column column);
    void find_names();
    void settle_decimal_mark();
    void check_cells() const;
    // In stray_rows.cpp.
    void check_titles() const;
    void drop_stray_rows();

    Schema schema_;
    Reading* reading_;
    std::vector<Column> others_;
    std::vector<Column> ignored_;
    std::vector<Column> numeric_;  // the columns whose numbers count
    const Field* name_ = nullptr;
};

}  // namespace bezzel::io
