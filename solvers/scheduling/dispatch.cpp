// Plays the shop through as a foreman would. A task that becomes ready joins the queue of the
// machine that would finish it first, and a free machine takes the most pressing of its queue.

#include <queue>
#include <tuple>

#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/sequencing.hpp>

namespace bezzel::scheduling {

namespace {

class Dispatcher {
public:
    Dispatcher(const Workload& shop, const PrecedenceGraph& graph, const std::vector<Value>& keys,
               Random* random)
        : shop_(shop),
          graph_(graph),
          keys_(keys),
          random_(random),
          machines_(shop.capacities.size()) {
        schedule_.starts.resize(shop.size());
        schedule_.choices.resize(shop.size());
    }

    /// It knows nothing of changeovers.
    Schedule run() {
        for (int i = 0; i < shop_.size(); ++i) {
            if (shop_.tasks[i].after.empty()) agenda_.emplace(shop_.tasks[i].earliest, false, i);
        }
        for (; !agenda_.empty(); start_work()) {
            now_ = std::get<Value>(agenda_.top());
            while (!agenda_.empty() && std::get<Value>(agenda_.top()) == now_) {
                const auto [time, has_ended, task] = agenda_.top();
                agenda_.pop();
                has_ended ? finish(task) : enqueue(task);
            }
        }
        schedule_.cost = shop_.cost_of(schedule_);
        return std::move(schedule_);
    }

private:
    template <class... Fields>
    using LeastFirst = std::priority_queue<std::tuple<Fields...>,
                                           std::vector<std::tuple<Fields...>>, std::greater<>>;
    struct Machine {
        LeastFirst<Value, int> queue;  // key and task
        Value booked_until = 0;
        bool busy = false;
    };

    [[nodiscard]] int machine_of(int task) const {
        return shop_.tasks[task].modes[schedule_.choices[task]].uses[0].resource;
    }

    void enqueue(int task) {
        const std::vector<Mode>& modes = shop_.tasks[task].modes;
        double least = 0;
        for (int choice = 0; choice < std::ssize(modes); ++choice) {
            const Mode& mode = modes[choice];
            const Value wait = std::max(machines_[mode.uses[0].resource].booked_until, now_) - now_;
            // A slow choice also delays others.
            const double delay = static_cast<double>(wait + 2 * mode.duration) *
                                 (random_ != nullptr ? 1 + random_->fraction() : 1);
            if (choice > 0 && delay >= least) continue;
            least = delay;
            schedule_.choices[task] = choice;
        }
        changed_.push_back(machine_of(task));
        Machine& machine = machines_[changed_.back()];
        machine.booked_until =
            std::max(machine.booked_until, now_) + modes[schedule_.choices[task]].duration;
        machine.queue.emplace(keys_[task], task);
    }

    void finish(int task) {
        changed_.push_back(machine_of(task));
        machines_[changed_.back()].busy = false;
        for (const auto [next, lag] : graph_.followers[task])
            lag == 0 ? enqueue(next) : agenda_.emplace(now_ + lag, false, next);
    }

    void start_work() {
        for (const int number : changed_) {
            Machine& machine = machines_[number];
            if (machine.busy || machine.queue.empty()) continue;
            const int task = std::get<int>(machine.queue.top());
            machine.queue.pop();
            machine.busy = true;
            schedule_.starts[task] = now_;
            agenda_.emplace(shop_.end_of(schedule_, task), true, task);
        }
        changed_.clear();
    }

    const Workload& shop_;
    const PrecedenceGraph& graph_;
    const std::vector<Value>& keys_;
    Random* random_;
    std::vector<Machine> machines_;
    std::vector<int> changed_;             // machines that may be able to start something
    LeastFirst<Value, bool, int> agenda_;  // when a task ends, or else becomes ready
    Value now_ = 0;
    Schedule schedule_;
};

}  // namespace

bool is_shop(const Workload& workload, const PrecedenceGraph& graph) {
    const auto needs_a_machine = [&](const Mode& mode) {
        return mode.uses.size() == 1 && mode.uses[0].amount == 1 &&
               workload.capacities[mode.uses[0].resource] == 1;
    };
    for (int i = 0; i < workload.size(); ++i) {
        const Work& task = workload.tasks[i];
        if (!std::ranges::all_of(task.modes, needs_a_machine) || task.earliest < 0 ||
            task.latest < max_value || task.after.size() > 1 || graph.followers[i].size() > 1)
            return false;
        for (const auto [earlier, lag] : task.after) {
            const Value ready = graph.heads[earlier] + workload.tasks[earlier].shortest() + lag;
            if (lag < 0 || task.earliest > ready) return false;
        }
    }
    return graph.before_cycles == graph.order.size();
}

Schedule dispatch(const Workload& shop, const PrecedenceGraph& graph,
                  const std::vector<Value>& keys, Random* random) {
    Schedule schedule = Dispatcher(shop, graph, keys, random).run();
    const auto has_none = [](const Work& task) { return task.changeovers.empty(); };
    return std::ranges::all_of(shop.tasks, has_none) ? schedule : compacted(shop, graph, schedule);
}

}  // namespace bezzel::scheduling
