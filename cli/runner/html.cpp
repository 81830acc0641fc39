#include <algorithm>
#include <cctype>
#include <filesystem>

#include <fmt/core.h>

#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/page_css.hpp>
#include <bezzel/embedded/page_html.hpp>

namespace bezzel::cli {

namespace {

/// Makes any text safe inside a quoted string of a style sheet.
std::string escape_css(std::string_view text) {
    std::string escaped;
    for (const unsigned char c : text) {
        if (c >= 0x80 || std::isalnum(c) != 0) {
            escaped += static_cast<char>(c);
        } else {
            escaped += fmt::format("\\{:x} ", c);
        }
    }
    return escaped;
}

}  // namespace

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
    constexpr std::size_t longest_unwrapped = 12;
    const std::vector<bool> numeric = numeric_columns(rows);
    std::string html = "<div class=scroll><table class=rows>\n";
    for (const auto& row : rows) {
        const bool is_head = &row == rows.data();
        const std::string_view tag = is_head ? "th" : "td";
        html += is_head ? "<thead><tr>" : "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            const char* kind = numeric[column]                          ? " class=number"
                               : row[column].size() > longest_unwrapped ? " class=long"
                                                                        : "";
            html += fmt::format("<{0}{1}>{2}</{0}>", tag, kind, escape_html(row[column]));
        }
        html += is_head ? "</tr></thead>\n" : "</tr>\n";
    }
    return html + "</table></div>\n";
}

Rows without_blank_columns(Rows rows) {
    for (auto column = std::ssize(rows[0]) - 1; column >= 0; --column) {
        const auto blank = [&](const auto& row) { return row[column].empty(); };
        if (!std::all_of(rows.begin() + 1, rows.end(), blank)) continue;
        for (auto& row : rows) row.erase(row.begin() + column);
    }
    return rows;
}

std::string page_title(std::string subject, const std::vector<std::string>& operands) {
    namespace fs = std::filesystem;
    if (operands.empty() || operands[0] == "-") return subject;
    std::error_code absent;
    std::string name = operands[0];
    if (fs::is_directory(name, absent)) {
        name = fs::canonical(name, absent).filename();
    } else if (fs::exists(name, absent)) {
        name = fs::path(name).stem();
    }
    return subject + ": " + name;
}

std::string html_page(const Page& page) {
    return fmt::format(fmt::runtime(embedded::page_html),
                       fmt::arg("title", escape_html(page.title)),
                       fmt::arg("footer", escape_css(page.title)),
                       fmt::arg("shared_style", embedded::page_css), fmt::arg("style", page.style),
                       fmt::arg("body", page.body), fmt::arg("script", page.script));
}

}  // namespace bezzel::cli
