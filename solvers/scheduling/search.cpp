#include <bezzel/csp/constraints/scheduling/load_bound.hpp>
#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/solvers/scheduling/heuristic.hpp>
#include <bezzel/solvers/scheduling/reading.hpp>
#include <bezzel/solvers/scheduling/search.hpp>

namespace bezzel {

namespace {

using scheduling::Schedule;

/// Translates between schedules and solutions. The variables that a schedule says nothing of get
/// their values by propagation, or else the least that is left.
class Interpreter {
public:
    Interpreter(const Collector& collector, scheduling::Reading& reading)
        : starts_(std::move(reading.starts)),
          taken_(std::move(reading.taken)),
          engine_(without_resources(collector.model()), false, Inference::forward_checking,
                  collector.deadline()) {}

    [[nodiscard]] Schedule decode(Tuple values) const {
        Schedule schedule;
        for (std::size_t task = 0; task < starts_.size(); ++task) {
            const std::vector<Atom>& modes = taken_[task];
            const auto holds = [&](Atom mode) {
                return scheduling::get(values, Var::of_side(mode.side)) >= mode.value;
            };
            schedule.starts.push_back(scheduling::get(values, starts_[task]));
            schedule.choices.push_back(static_cast<int>(
                std::find_if(modes.begin(), modes.end() - 1, holds) - modes.begin()));
        }
        return schedule;
    }

    /// It gives up on a model whose further rules spoil most schedules.
    bool offer(Collector& collector, const Schedule& schedule) {
        constexpr int patience = 4;
        const Model& model = collector.model();
        if (!engine_.propagate()) return false;
        if (model.objective() && schedule.cost > model.bounds(model.objective()->cost).max)
            return true;
        Store& store = engine_.store();
        store.push_level();
        const bool is_complete = impose(schedule) && complete(model);
        const std::vector<Value> values = store.values(model.variable_count());
        store.backtrack_to(0);
        if (!is_complete || model.violation(values)) return --credit_ > -patience * patience;
        credit_ += patience;
        return collector.offer(values);
    }

private:
    static Model without_resources(const Model& model) {
        return model.restricted(
            [&](std::size_t i) { return model.constraints()[i]->get_if<Resource>() == nullptr; });
    }

    bool impose(const Schedule& schedule) {
        Store& store = engine_.store();
        for (std::size_t task = 0; task < starts_.size(); ++task) {
            if (!store.assign(starts_[task], schedule.starts[task]) ||
                !store.enforce(taken_[task][schedule.choices[task]]))
                return false;
        }
        return engine_.propagate();
    }

    bool complete(const Model& model) {
        Store& store = engine_.store();
        const auto settle = [&](Var x) {
            return store.fixed(x) || (store.assign(x, store.min(x)) && engine_.propagate());
        };
        if (model.objective() && model.objective()->maximize && !settle(model.objective()->cost))
            return false;
        for (int i = 0; i < model.variable_count(); ++i) {
            if (!settle(Var::numbered(i))) return false;
        }
        return true;
    }

    Vars starts_;
    std::vector<std::vector<Atom>> taken_;
    Engine engine_;
    int credit_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_schedule_search(Collector& collector, std::uint64_t seed) {
    std::optional<scheduling::Reading> reading = scheduling::read_workload(collector.model());
    if (!reading) return nullptr;
    const auto instance = std::make_shared<scheduling::Instance>(std::move(reading->workload));
    const auto interpreter = std::make_shared<Interpreter>(collector, *reading);
    instance->first = scheduling::greedy_schedule(instance->workload, instance->graph);
    instance->decode = [interpreter](Tuple values) { return interpreter->decode(values); };
    instance->offer = [interpreter](Collector& to, const Schedule& schedule) {
        return interpreter->offer(to, schedule);
    };
    if (reading->is_certain && instance->workload.aims_at_makespan())
        collector.raise_bound(scheduling::least_makespan(instance->workload, instance->graph));
    return scheduling::make_heuristic(collector, seed, instance);
}

}  // namespace bezzel
