#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/time_table.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

class Cumulative final : public Resource {
public:
    using Resource::Resource;

    [[nodiscard]] std::string kind() const override { return "cumulative"; }

    void post(Engine& engine) const override {
        post_time_table(engine, post_spans(engine, always, *this), capacity());
        if (getenv("BIG")) post_big_tasks(engine);
    }

private:
    /// The tasks that are so demanding that no two of them fit together share a machine.
    void post_big_tasks(Engine& engine) const {
        const Store& store = engine.store();
        std::vector<std::pair<Value, std::size_t>> by_demand;
        for (std::size_t i = 0; i < tasks().size(); ++i) {
            if (store.max(tasks()[i].duration) > 0) by_demand.emplace_back(store.min(demands()[i]), i);
        }
        std::ranges::sort(by_demand, std::greater());
        Tasks big;
        for (std::size_t k = 0; k < by_demand.size(); ++k) {
            if (k > 0 && by_demand[k - 1].first + by_demand[k].first <= store.max(capacity())) break;
            big.push_back(tasks()[by_demand[k].second]);
        }
        if (big.size() >= 2 && big.size() <= most_tasks_with_pairs) engine.post(no_overlap(big));
    }
};

}  // namespace

Constraint cumulative(Tasks tasks, Vars demands, Var capacity) {
    return make_constraint<Cumulative>(std::move(tasks), std::move(demands), capacity);
}

}  // namespace bezzel
