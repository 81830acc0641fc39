#include <fmt/core.h>

#include <bezzel/cli/allocation/groups.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/groups_css.hpp>
#include <bezzel/problems/io/location.hpp>

namespace bezzel::cli {

std::string groups_text(const std::vector<Group>& groups) {
    std::string text;
    for (const Group& group : groups) {
        std::string line = fmt::format("{} ({})", group.name, group.note);
        const char* separator = ": ";
        for (const Group::Member& member : group.members) {
            line += separator + member.name;
            separator = ", ";
        }
        text += io::on_one_line(line) + '\n';
    }
    return text;
}

std::string groups_html(const std::vector<Group>& groups) {
    std::string html =
        fmt::format("<style>{}</style>\n<div class=\"groups\">\n", embedded::groups_css);
    for (const Group& group : groups) {
        std::string bar;
        std::string list;
        for (const Group::Member& member : group.members) {
            const std::string name = escape_html(member.name);
            bar += fmt::format(R"(<i style="width:{:.3f}%" title="{}"></i>)", 100 * member.share,
                               name);
            list += fmt::format("<li>{}<span>{}</span></li>", name, escape_html(member.note));
        }
        html += fmt::format(
            "<section><h2>{}<span>{}</span></h2><div "
            "class=\"fill\">{}</div><ul>{}</ul></section>\n",
            escape_html(group.name), escape_html(group.note), bar, list);
    }
    return html + "</div>\n";
}

}  // namespace bezzel::cli
