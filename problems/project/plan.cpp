#include <fmt/format.h>

#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

std::vector<Link> Activity::all_links() const {
    std::vector<Link> all;
    all.reserve(after.size() + links.size());
    for (const int task : after) all.push_back({task});
    all.insert(all.end(), links.begin(), links.end());
    return all;
}

bool Plan::is_plain() const {
    const auto is_plain_task = [](const Activity& task) {
        return task.links.empty() && task.ways.empty() && task.parts.empty();
    };
    const auto is_plain_supply = [](const Supply& supply) {
        return supply.time_off.empty() && !supply.setups;
    };
    return !now && std::ranges::all_of(tasks, is_plain_task) &&
           std::ranges::all_of(resources, is_plain_supply);
}

std::string Plan::team_of(const Activity& task, int way) const {
    std::vector<std::string_view> names;
    for (const Use use : task.uses_in(way)) {
        if (!resources[use.resource].column.empty())
            names.emplace_back(resources[use.resource].name);
    }
    std::ranges::sort(names);
    return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace bezzel::project
