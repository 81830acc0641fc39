#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include <bezzel/problems/project/waits.hpp>

namespace bezzel::project {

namespace {

/// A resource at a time when some task takes it or gives it back.
struct Moment {
    Value change = 0;
    Value load_before = 0;
    std::optional<int> ending;  ///< A task that gives it back.
};
using Profile = std::map<Value, Moment>;

std::vector<Profile> profiles_of(const Plan& plan, const std::vector<Value>& starts) {
    std::vector<Profile> profiles(plan.resources.size());
    for (int i = 0; i < plan.size(); ++i) {
        for (const auto [resource, amount] : plan.tasks[i].uses) {
            if (amount == 0 || plan.tasks[i].duration == 0) continue;
            profiles[resource][starts[i]].change += amount;
            Moment& end = profiles[resource][starts[i] + plan.tasks[i].duration];
            end.change -= amount;
            end.ending = i;
        }
    }
    for (Profile& profile : profiles) {
        Value load = 0;
        for (auto& [time, moment] : profile)
            moment.load_before = std::exchange(load, load + moment.change);
    }
    return profiles;
}

Wait wait_of(const Plan& plan, const std::vector<Value>& starts,
             const std::vector<Profile>& profiles, int i) {
    const Activity& task = plan.tasks[i];
    if (task.fixed_start) return {Wait::Kind::fixed_start};
    for (const int earlier : task.after) {
        if (starts[earlier] + plan.tasks[earlier].duration == starts[i])
            return {Wait::Kind::predecessor, earlier};
    }
    if (starts[i] == 0) return {Wait::Kind::project_start};
    if (starts[i] == task.release) return {Wait::Kind::release};
    for (const auto [resource, amount] : task.uses) {
        if (amount == 0 || task.duration == 0) continue;
        const Moment& moment = profiles[resource].at(starts[i]);
        if (moment.load_before + amount > plan.resources[resource].capacity)
            return {Wait::Kind::resource, moment.ending, resource};
    }
    return {};
}

}  // namespace

std::vector<Wait> find_waits(const Plan& plan, const std::vector<Value>& starts) {
    const std::vector<Profile> profiles = profiles_of(plan, starts);
    std::vector<Wait> waits;
    waits.reserve(plan.tasks.size());
    for (int i = 0; i < plan.size(); ++i) waits.push_back(wait_of(plan, starts, profiles, i));
    return waits;
}

std::vector<int> critical_chain(const Plan& plan, const std::vector<Value>& starts,
                                const std::vector<Wait>& waits) {
    if (plan.tasks.empty()) return {};
    std::vector<int> tasks(plan.size());
    std::iota(tasks.begin(), tasks.end(), 0);
    // A milestone at the very end goes before the work that leads up to it.
    std::vector<int> chain{std::ranges::max(tasks, {}, [&](int i) {
        return std::pair(starts[i] + plan.tasks[i].duration, starts[i]);
    })};
    while (const auto earlier = waits[chain.back()].task) chain.push_back(*earlier);
    std::ranges::reverse(chain);
    return chain;
}

}  // namespace bezzel::project
