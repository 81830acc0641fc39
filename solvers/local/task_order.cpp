// Chaining (Policella, Cesta, Oddi and Smith, "From precedence constraint posting to partial order
// schedules", 2007). In order of their starts, the tasks take over units of the resource from tasks
// that have ended. Each handing over is a precedence.

#include <queue>

#include <bezzel/solvers/local/task_order.hpp>

namespace bezzel {

std::vector<Ordering> orderings_to_keep(const Resource& resource, Tuple best,
                                        const std::vector<bool>& free) {
    const auto value = [&](Var x) { return x.from_raw(best[x.index()]); };
    struct Holder {
        Var start, end;
        Value units;
    };
    std::vector<Holder> holders;
    for (std::size_t i = 0; i < resource.tasks().size(); ++i) {
        const Task& task = resource.tasks()[i];
        const Holder holder{task.start, task.start + value(task.duration),
                            value(resource.demands()[i])};
        if (!free[task.start.index()] && value(task.present) != 0 && value(task.duration) > 0 &&
            holder.units > 0)
            holders.push_back(holder);
    }
    std::ranges::stable_sort(holders, {},
                             [&](const Holder& holder) { return value(holder.start); });

    // Units that came free first are taken first, which leaves the most room to slide.
    using Release = std::pair<Value, std::size_t>;
    std::priority_queue<Release, std::vector<Release>, std::greater<>> releases;
    Value untouched = value(resource.capacity());
    std::vector<Ordering> orderings;
    for (std::size_t i = 0; i < holders.size(); ++i) {
        Value needed = holders[i].units - std::min(untouched, holders[i].units);
        untouched -= holders[i].units - needed;
        while (needed > 0) {
            Holder& giver = holders[releases.top().second];
            const Value handed = std::min(needed, giver.units);
            needed -= handed;
            giver.units -= handed;
            orderings.emplace_back(giver.end, holders[i].start);
            if (giver.units == 0) releases.pop();
        }
        releases.emplace(value(holders[i].end), i);
    }
    return orderings;
}

}  // namespace bezzel
