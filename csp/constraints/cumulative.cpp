// A resource that several tasks can share. Time-tabling alone would be enough to enforce it; the
// rest is there to see dead ends sooner.

#include <fmt/core.h>

#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/resources/edge_finding.hpp>
#include <bezzel/csp/propagation/resources/energy.hpp>
#include <bezzel/csp/propagation/resources/time_table.hpp>

namespace bezzel {

namespace {

/// The tasks that are so demanding that no two fit together have, in effect, a machine to share.
/// Returns how many they are.
std::size_t post_demanding(Engine& engine, std::vector<Span> spans, Var capacity) {
    const Store& store = engine.store();
    const auto least_demand = [&](const Span& task) { return store.min(task.demand); };
    std::ranges::stable_sort(spans, std::greater(), least_demand);
    const auto fit_together = [&](const Span& a, const Span& b) {
        return least_demand(a) + least_demand(b) <= store.max(capacity);
    };
    const auto last = std::ranges::adjacent_find(spans, fit_together);
    if (last != spans.end()) spans.erase(last + 1, spans.end());

    if (spans.size() > most_tasks_with_pairs) {
        post_edge_finding(engine, spans, false);
    } else if (spans.size() >= 2) {
        Tasks tasks;
        for (const Span& task : spans)
            tasks.push_back({task.start, task.duration, engine.indicator(task.present)});
        engine.post(no_overlap(tasks));
    }
    return spans.size();
}

class Cumulative final : public Resource {
public:
    using Resource::Resource;

    [[nodiscard]] std::string kind() const override { return "cumulative"; }

    void post(Engine& engine) const override {
        const Store& store = engine.store();
        engine.add_clause({capacity() >= 0});
        std::vector<Span> spans = post_spans(engine, always, *this);
        std::erase_if(spans, [&](const Span& task) {
            return store.max(task.duration) <= 0 || store.max(task.demand) <= 0;
        });
        Wide total = 0;
        for (const Span& task : spans) {
            total += store.max(task.demand);
            if (store.max(task.demand) > store.min(capacity()))
                engine.post_if(task.duration > 0, implies(task.present, task.demand <= capacity()));
        }
        if (total <= store.min(capacity())) return;

        const bool is_machine = post_demanding(engine, spans, capacity()) == spans.size();
        if (!is_machine) post_energy_check(engine, spans, capacity());
        const bool pairs_suffice = is_machine && spans.size() <= most_tasks_with_pairs;
        if (!pairs_suffice) post_time_table(engine, std::move(spans), capacity());
    }
};

}  // namespace

Constraint cumulative(Tasks tasks, Vars demands, Var capacity) {
    return make_constraint<Cumulative>(std::move(tasks), std::move(demands), capacity,
                                       RuleKind::cumulative);
}

/// What is missing is taken by a task that cannot move.
Constraint cumulative(Tasks tasks, Vars demands, Value most, std::vector<ReducedCapacity> reduced) {
    std::ranges::sort(reduced, {}, [](const ReducedCapacity& one) {
        return std::pair(one.during.from, one.during.to);
    });
    Value free_from = -max_value;
    for (const auto& [during, capacity] : reduced) {
        const auto refuse = [&, span = during](const std::string& why) {
            throw Error(fmt::format("the capacity from {} to {} {}", span.from, span.to, why));
        };
        if (checked(during.to) < checked(during.from)) refuse("ends before it begins");
        if (during.from < free_from) refuse("overlaps another");
        if (capacity < 0 || capacity > most) refuse(fmt::format("is not between 0 and {}", most));
        free_from = during.to;
        tasks.push_back({during.from, during.to - during.from});
        demands.emplace_back(most - capacity);
    }
    return cumulative(std::move(tasks), std::move(demands), most);
}

}  // namespace bezzel
