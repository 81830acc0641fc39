// Things shared out among groups: the colours of a graph, bins, or the places of an assignment.

#pragma once

#include <string>
#include <vector>

namespace bezzel::cli {

struct Group {
    struct Member {
        std::string name;
        std::string note;  ///< Such as its size or its cost.
        double share = 0;  ///< Of the group's bar, from 0 to 1.
    };
    std::string name;
    std::string note;  ///< Such as how full it is.
    std::vector<Member> members;
};

/// One line a group: "Bin 1 (9 of 10): desk, lamp".
[[nodiscard]] std::string groups_text(const std::vector<Group>& groups);

/// Part of a page, with one card a group.
[[nodiscard]] std::string groups_html(const std::vector<Group>& groups);

}  // namespace bezzel::cli
