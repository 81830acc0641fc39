#pragma once

#include <string>
#include <string_view>

#include <bezzel/cli/runner/rows.hpp>

namespace bezzel::cli {

/// Makes any text safe between tags and inside a quoted attribute.
[[nodiscard]] std::string escape_html(std::string_view text);

/// A table that scrolls sideways on a narrow screen. The cells are escaped.
[[nodiscard]] std::string html_table(const Rows& rows);

/// A self-contained page that works offline. Only the title is escaped.
struct Page {
    std::string title;
    std::string body;
    std::string style;  ///< Follows the shared style sheet, page.css.
    std::string script;
};

[[nodiscard]] std::string html_page(const Page& page);

}  // namespace bezzel::cli
