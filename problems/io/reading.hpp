#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <bezzel/problems/io/dates.hpp>

namespace bezzel::io {

/// What the user says about the input, where it cannot speak for itself.
struct ReadingOptions {
    std::vector<std::string> ignored;  ///< Columns, rows, tabs and files to pass over.
    std::vector<std::string> kept;     ///< Texts to take as they stand.
    std::vector<std::pair<std::string, std::string>> columns;  ///< Each a role and a heading.
    std::optional<std::string> tab;  ///< The one of a workbook that holds the main table.
    std::optional<char> decimal_mark;
    DateOrder date_order = DateOrder::unknown;
};

/// One reading of a problem's tables. It answers the readers from the options, and gathers what
/// they understood.
class Reading {
public:
    explicit Reading(ReadingOptions options = {});

    [[nodiscard]] const ReadingOptions& options() const { return options_; }
    /// Whether --ignore names this; if so, it is noted as not read.
    bool ignores(std::string_view name);
    [[nodiscard]] bool keeps(std::string_view text) const;
    /// The same for what looks like a slip or a list, of which a large table may have many.
    [[nodiscard]] bool keeps_name(std::string_view name) const {
        return keeps(name) || keeps("all");
    }
    /// Records that the option at this position of `options().columns` has found its column.
    void use_column(std::size_t position) { is_column_used_[position] = true; }

    /// Adds "3 tasks" to the summary, unless the count is 0. A few names are listed after it.
    void count(std::size_t count, std::string_view one, std::string_view many = {},
               const std::vector<std::string>& names = {});
    /// Adds what had to be assumed.
    void note(std::string text);
    /// Adds a harmless column, row, tab or file that is not read.
    void pass_over(std::string_view name);

    /// One line that says what was understood. Throws an Error if an option has matched nothing.
    [[nodiscard]] std::string summary() const;

private:
    ReadingOptions options_;
    std::vector<bool> is_ignore_used_, is_column_used_;
    std::vector<std::string> counts_, notes_, passed_over_;
};

/// The user's text as a word for the shell. A long one ends in "...", which the options accept.
[[nodiscard]] std::string as_argument(std::string_view text);

/// Whether an option's value stands for this name.
[[nodiscard]] bool answers_to(std::string_view name, std::string_view given);

}  // namespace bezzel::io
