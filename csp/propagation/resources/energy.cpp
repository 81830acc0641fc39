// Overload checking for a cumulative resource (Wolf and Schrader, "O(n log n) overload checking for
// the cumulative constraint and its application", 2005). A task's energy is its duration times its
// demand. The tasks that must lie within a stretch of time cannot have more energy than the
// capacity offers there. Time-tabling would find that out only by trying every arrangement.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/backoff.hpp>
#include <bezzel/csp/propagation/resources/energy.hpp>

namespace bezzel {

namespace {

class EnergyCheck final : public Propagator {
public:
    EnergyCheck(Engine& engine, std::vector<Span> tasks, Var capacity)
        : Propagator(Cost::heavy), tasks_(std::move(tasks)), capacity_(capacity) {
        for (const Span& task : tasks_) {
            for (const Var x : {task.start, -task.end, task.duration, task.demand,
                                Var::of_side(task.present.side)})
                engine.wake_on(*this, x, On::min);
        }
        engine.wake_on(*this, capacity, On::max);
    }

    bool propagate(Store& store) override {
        return backoff_.run(store, [&] { return check(store); });
    }

private:
    struct Item {
        Value start, end;
        Wide energy;
        const Span* task;
    };
    /// A node of a tree over the items, by earliest start. `reach` is the most that
    /// `capacity * start + energy` comes to, for any start and the items from there on.
    struct Node {
        Wide energy = 0;
        Wide reach = -(Wide{1} << 124);
    };

    bool check(Store& store) {
        items_.clear();
        for (const Span& task : tasks_) {
            if (!store.is_true(task.present) || store.min(task.duration) <= 0 ||
                store.min(task.demand) <= 0)
                continue;
            const Wide energy = Wide{store.min(task.duration)} * store.min(task.demand);
            items_.push_back({store.min(task.start), store.max(task.end), energy, &task});
        }
        std::ranges::sort(items_, {}, &Item::start);
        by_end_.clear();
        for (std::size_t i = 0; i < items_.size(); ++i) by_end_.emplace_back(items_[i].end, i);
        std::ranges::sort(by_end_);

        const Wide capacity = store.max(capacity_);
        const std::size_t leaves = std::bit_ceil(items_.size());
        tree_.assign(2 * leaves, Node());
        for (const auto& [end, i] : by_end_) {
            tree_[leaves + i] = {items_[i].energy, capacity * items_[i].start + items_[i].energy};
            for (std::size_t node = (leaves + i) / 2; node > 0; node /= 2) {
                const Node& left = tree_[2 * node];
                const Node& right = tree_[2 * node + 1];
                tree_[node] = {left.energy + right.energy,
                               std::max(left.reach + right.energy, right.reach)};
            }
            if (tree_[1].reach > capacity * end) return refute(store, end);
        }
        return true;
    }

    /// Blames the shortest overloaded stretch that ends at `end`.
    bool refute(Store& store, Value end) {
        const Value capacity = store.max(capacity_);
        Wide energy = 0;
        auto first = items_.end();
        do {
            --first;
            if (first->end <= end) energy += first->energy;
        } while (first->end > end || energy <= Wide{capacity} * (end - first->start));
        return store.fail([&](Reason& reason) {
            reason.add(capacity_ <= capacity);
            for (const Item& item : std::span(first, items_.end())) {
                if (item.end > end) continue;
                const Span& task = *item.task;
                reason.add(task.start >= first->start, task.end <= end, task.present,
                           task.duration >= store.min(task.duration),
                           task.demand >= store.min(task.demand));
            }
        });
    }

    std::vector<Span> tasks_;
    Var capacity_;
    Backoff backoff_;
    std::vector<Item> items_;
    std::vector<std::pair<Value, std::size_t>> by_end_;
    std::vector<Node> tree_;
};

}  // namespace

void post_energy_check(Engine& engine, std::vector<Span> tasks, Var capacity) {
    if (tasks.size() >= 3) engine.add<EnergyCheck>(std::move(tasks), capacity);
}

}  // namespace bezzel
