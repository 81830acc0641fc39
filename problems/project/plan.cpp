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

std::string Plan::chosen_names(const Activity& task, int way) const {
    std::string names;
    for (const Use use : std::span(task.uses_in(way)).subspan(task.uses.size()))
        names += (names.empty() ? "" : ", ") + resources[use.resource].name;
    return names;
}

}  // namespace bezzel::project
