// Two tasks cannot run together if one follows the other, or if between them they need too much of
// some resource. A group in which that holds for every pair behaves like one machine, and the
// reasoning for machines sees what no single resource shows (Baptiste and Le Pape, "Constraint
// propagation and decomposition techniques for highly disjunctive and highly cumulative project
// scheduling problems", 2000).

#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/graphs/heavy_cliques.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

constexpr std::size_t most_exclusive_tasks = graphs::most_weighted_vertices;
using TaskSet = graphs::VertexSet;

/// The compulsory tasks of fixed length, and for each, those that cannot run beside it.
class Rivalry {
public:
    explicit Rivalry(WorkingModel& work) : work_(work), task_of_(work.variables.count(), none) {}

    /// False if there are too many tasks, or no two that a capacity keeps apart. Also if the model
    /// has disjunctions between tasks of its own, which more of them would mostly repeat.
    bool read() {
        for (const Global& global : work_.globals) {
            const auto* resource = global.constraint->get_if<Resource>();
            if (resource != nullptr && !add_resource(*resource)) return false;
        }
        const auto any = [](const TaskSet& tasks) { return tasks.any(); };
        return std::ranges::any_of(too_demanding_, any) && add_precedences();
    }

    /// The longest in total first. A group that precedences alone make is no news.
    [[nodiscard]] std::vector<Tasks> groups() const {
        constexpr std::size_t most_groups = 24;
        std::vector<Value> durations;
        for (const Task& task : tasks_) durations.push_back(task.duration.offset);
        std::vector<Tasks> groups;
        for (const std::vector<int>& clique :
             graphs::heavy_cliques(rivals_, durations, most_tasks_with_pairs)) {
            Tasks group;
            bool is_news = false;
            for (const int i : clique) {
                group.push_back(tasks_[i]);
                for (const int j : clique) is_news = is_news || too_demanding_[i][j];
            }
            if (is_news && groups.size() < most_groups) groups.push_back(std::move(group));
        }
        return groups;
    }

private:
    static constexpr int none = -1;

    [[nodiscard]] Value duration(std::size_t task) const { return tasks_[task].duration.offset; }

    /// A start that comes with several durations is a task only with the first of them.
    int number_of(const Task& task) {
        constexpr Value longest = max_value / (4 * most_exclusive_tasks);
        const auto& [start, length, present] = task;
        if (start.is_constant() || !start.same_as(plain(start)) || !present.same_as(1) ||
            !length.is_constant() || length.offset <= 0 || length.offset > longest) {
            return none;
        }
        int& number = task_of_[start.index()];
        if (number == none) {
            number = static_cast<int>(tasks_.size());
            tasks_.push_back(task);
        }
        return duration(number) == length.offset ? number : none;
    }

    bool add_resource(const Resource& resource) {
        if (resource.tag() != RuleKind::cumulative) return false;
        std::vector<std::pair<int, Value>> uses;  // a task, and the least that it demands
        for (std::size_t i = 0; i < resource.tasks().size(); ++i) {
            const int task = number_of(resource.tasks()[i]);
            if (task != none)
                uses.emplace_back(task, work_.variables.bounds(resource.demands()[i]).min);
        }
        if (std::max(tasks_.size(), uses.size()) > most_exclusive_tasks) return false;
        rivals_.resize(tasks_.size());
        too_demanding_.resize(tasks_.size());
        const Value capacity = work_.variables.bounds(resource.capacity()).max;
        for (const auto& [a, demand] : uses) {
            for (const auto& [b, other] : uses) {
                if (a == b || demand + other <= capacity || is_infinite(capacity)) continue;
                rivals_[a].set(b);
                too_demanding_[a].set(b);
            }
        }
        return true;
    }

    /// A chain may lead through variables that are no tasks, such as ends and milestones.
    bool add_precedences() {
        constexpr std::size_t most_rows = 20'000;
        if (work_.rows.size() > most_rows) return false;
        std::vector<std::vector<Edge>> leaving(task_of_.size());
        for (const Row& row : work_.rows) {
            const std::optional<Edge> edge = row.as_difference();
            if (!edge || row.relation != Relation::at_most) continue;
            if (!row.condition.is_none()) return false;
            if (edge->a.offset >= 0) leaving[edge->a.index()].push_back(*edge);
        }
        std::vector<int> reached_from(task_of_.size(), none);
        for (int task = 0; task < std::ssize(tasks_); ++task) {
            std::vector<int> open;
            for (const auto& [end, next] : leaving[tasks_[task].start.index()]) {
                if (end.offset >= duration(task)) open.push_back(next.index());
            }
            while (!open.empty()) {
                const int variable = open.back();
                open.pop_back();
                if (std::exchange(reached_from[variable], task) == task) continue;
                const int later = task_of_[variable];
                if (later != none && later != task)
                    rivals_[task][later] = rivals_[later][task] = true;
                for (const Edge& edge : leaving[variable]) open.push_back(edge.b.index());
            }
        }
        return true;
    }

    WorkingModel& work_;
    std::vector<int> task_of_;  // by variable
    Tasks tasks_;
    std::vector<TaskSet> rivals_,
        too_demanding_;  // by task; the second for the capacities alone
};

}  // namespace

void add_exclusive_tasks(WorkingModel& work) {
    Rivalry rivalry(work);
    if (!work.cost || !rivalry.read()) return;
    for (const Tasks& group : rivalry.groups()) work.globals.push_back({no_overlap(group)});
}

}  // namespace bezzel::presolve
