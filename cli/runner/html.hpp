#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <bezzel/cli/runner/rows.hpp>

namespace bezzel::cli {

/// Makes any text safe between tags and inside a quoted attribute.
[[nodiscard]] std::string escape_html(std::string_view text);

/// A table whose head stays in view, and is repeated on each printed sheet. The cells are escaped.
[[nodiscard]] std::string html_table(const Rows& rows);

/// Leaves out the columns that have only a heading.
[[nodiscard]] Rows without_blank_columns(Rows rows);

/// "Roster: ward", from what the page shows and the first operand, if there is one.
[[nodiscard]] std::string page_title(std::string subject, const std::vector<std::string>& operands);

/// A self-contained page that works offline. Only the title is escaped.
struct Page {
    std::string title;
    std::string body;
    std::string style;  ///< Follows the shared style sheet, page.css.
    std::string script;
};

[[nodiscard]] std::string html_page(const Page& page);

}  // namespace bezzel::cli
