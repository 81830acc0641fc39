#include <fmt/core.h>

#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/page_css.hpp>
#include <bezzel/embedded/page_html.hpp>

namespace bezzel::cli {

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

std::string html_table(const Rows& rows) {
    const std::vector<bool> numeric = numeric_columns(rows);
    std::string html = "<div class=\"scroll\"><table>\n";
    for (const auto& row : rows) {
        const std::string_view tag = &row == rows.data() ? "th" : "td";
        html += "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            html +=
                fmt::format("<{0}{1}>{2}</{0}>", tag, numeric[column] ? " class=\"number\"" : "",
                            escape_html(row[column]));
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string html_page(const Page& page) {
    return fmt::format(fmt::runtime(embedded::page_html),
                       fmt::arg("title", escape_html(page.title)),
                       fmt::arg("shared_style", embedded::page_css), fmt::arg("style", page.style),
                       fmt::arg("body", page.body), fmt::arg("script", page.script));
}

}  // namespace bezzel::cli
