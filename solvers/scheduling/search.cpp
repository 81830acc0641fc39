#include <bezzel/csp/constraints/scheduling/load_bound.hpp>
#include <bezzel/solvers/scheduling/annealing.hpp>
#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/heuristic.hpp>
#include <bezzel/solvers/scheduling/plain.hpp>
#include <bezzel/solvers/scheduling/reading.hpp>
#include <bezzel/solvers/scheduling/search.hpp>

namespace bezzel {

namespace scheduling {

namespace {

/// The tabu search and the packing of projects are hard to beat on the makespans that they know.
bool suits_plain_heuristics(const Instance& instance) {
    const Workload& workload = instance.workload;
    if (workload.cost_terms.size() > 1) return false;
    if (workload.aims_at_makespan() && is_shop(workload, instance.graph)) return true;
    const auto has_changeovers = [](const Work& task) { return !task.changeovers.empty(); };
    const auto is_shared = [](Value capacity) { return capacity > 1; };
    return std::ranges::none_of(workload.tasks, has_changeovers) &&
           std::ranges::any_of(workload.capacities, is_shared);
}

void connect(Instance& instance, const std::shared_ptr<Interpreter>& interpreter) {
    instance.decode = [interpreter](Tuple values) {
        const Problem& problem = interpreter->problem();
        const Plan plan = interpreter->plan_of(values);
        Schedule schedule{.starts = plan.starts};
        for (int task = 0; task < problem.size(); ++task) {
            const int choice = problem.tasks[task].choice;
            const std::span<const int> usable = problem.usable(task);
            const auto mode =
                choice == none ? usable.begin() : std::ranges::find(usable, plan.options[choice]);
            schedule.choices.push_back(static_cast<int>(mode - usable.begin()));
        }
        return schedule;
    };
    instance.offer = [interpreter](Collector& collector, const Schedule& schedule) {
        const Model& model = collector.model();
        if (model.objective() && schedule.cost > model.bounds(model.objective()->cost).max)
            return true;
        Plan plan{.starts = schedule.starts};
        for (const Choice& choice : interpreter->problem().choices)
            plan.options.push_back(choice.usable[schedule.choices[choice.tasks[0]]]);
        return interpreter->offer(collector, plan);
    };
}

}  // namespace

}  // namespace scheduling

std::unique_ptr<Search> make_schedule_search(Collector& collector, std::uint64_t seed) {
    using namespace scheduling;
    if (!may_be_schedule(collector.model())) return nullptr;
    auto interpreter = std::make_shared<Interpreter>(collector);
    if (!interpreter->read()) return nullptr;
    if (std::optional<PlainProblem> plain = plain_form_of(interpreter->problem())) {
        const auto instance = std::make_shared<Instance>(std::move(plain->workload));
        if (interpreter->problem().is_certain && instance->workload.aims_at_makespan())
            collector.raise_bound(least_makespan(instance->workload, instance->graph));
        if (plain->is_whole && suits_plain_heuristics(*instance)) {
            instance->first = greedy_schedule(instance->workload, instance->graph);
            connect(*instance, interpreter);
            return make_heuristic(collector, seed, instance);
        }
    }
    return make_sequence_search(collector, seed, std::move(interpreter));
}

}  // namespace bezzel
