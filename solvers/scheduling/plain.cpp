#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>
#include <bezzel/solvers/scheduling/plain.hpp>

namespace bezzel::scheduling {

namespace {

class Simplifier {
public:
    explicit Simplifier(const Problem& problem) : problem_(problem) {}

    std::optional<PlainProblem> run() {
        for (const Facility& resource : problem_.resources) {
            if (!resource.successors.empty() || resource.price != 0) return std::nullopt;
            made_.workload.capacities.push_back(resource.capacity);
            require(resource.initial.empty());
        }
        for (const Choice& choice : problem_.choices) {
            if (std::ranges::any_of(choice.costs, [](double cost) { return cost != 0; }))
                return std::nullopt;
            require(choice.tasks.size() == 1);
        }
        require(problem_.budgets.empty());
        for (int task = 0; task < problem_.size(); ++task) add_task(task);
        add_links();
        if (!std::ranges::all_of(problem_.charges,
                                 [&](const Charge& one) { return add_cost_term(one); }))
            return std::nullopt;
        made_.workload.fixed_cost = problem_.fixed_cost;
        if (made_.is_whole) add_changeovers();
        drop_horizon();
        return std::move(made_);
    }

private:
    std::vector<Work>& tasks() { return made_.workload.tasks; }
    bool require(bool condition) {
        made_.is_whole = made_.is_whole && condition;
        return condition;
    }

    void add_task(int task) {
        Work work{.earliest = far, .latest = -far};
        for (const int option : problem_.usable(task)) {
            const Way& way = problem_.tasks[task].ways[option];
            require(way.openings.empty() && (work.modes.empty() || way.earliest == work.earliest));
            work.earliest = std::min(work.earliest, way.earliest);
            work.latest = std::max(work.latest, way.latest == far ? max_value : way.latest);
            Mode& mode = work.modes.emplace_back(Mode{way.duration});
            for (const auto* bookings : {&way.machines, &way.pools}) {
                for (const Booking& one : *bookings) {
                    const bool is_whole_task = one.offset == 0 && one.least_length == way.duration;
                    require(one.until == none);
                    if (require(is_whole_task &&
                                std::ranges::count(mode.uses, one.resource, &Use::resource) == 0))
                        mode.uses.push_back({one.resource, one.amount});
                }
            }
        }
        tasks().push_back(std::move(work));
    }

    /// How long the task takes, if its modes agree.
    std::optional<Value> duration_of(int task) {
        const auto [least, most] = std::ranges::minmax(tasks()[task].modes, {}, &Mode::duration);
        return least.duration == most.duration ? std::optional(least.duration) : std::nullopt;
    }

    /// From the end of `tie.from` in one of its ways, or `-far` where the tie is off.
    Value lag_of(const Tie& tie, int option) {
        const Activity& from = problem_.tasks[tie.from];
        Value lag = tie.lag - (tie.from_start ? from.ways[option].duration : 0);
        for (const auto& [choice, values] : tie.extras) {
            const auto [least, most] =
                std::ranges::minmax(problem_.choices[choice].usable, {},
                                    [&, &known = values](int other) { return known[other]; });
            require(choice == from.choice || values[least] == values[most]);
            const Value extra = values[choice == from.choice ? option : least];
            if (extra == -far) return -far;
            lag += extra;
        }
        return lag;
    }

    /// The ties between two tasks make one link. A model may have one for each mode.
    void add_links() {
        std::vector<const Tie*> ties;
        for (const Tie& tie : problem_.ties) ties.push_back(&tie);
        const auto ends = [](const Tie* tie) { return std::pair(tie->to, tie->from); };
        std::ranges::stable_sort(ties, {}, ends);
        for (std::size_t first = 0, last = 0; first < ties.size(); first = last) {
            while (last < ties.size() && ends(ties[last]) == ends(ties[first])) ++last;
            Interval lags{far, -far};
            for (const int option : problem_.usable(ties[first]->from)) {
                Value lag = -far;
                for (std::size_t i = first; i < last; ++i)
                    lag = std::max(lag, lag_of(*ties[i], option));
                lags = {std::min(lags.min, lag), std::max(lags.max, lag)};
            }
            require(lags.min == lags.max);
            if (lags.min > -far)
                tasks()[ties[first]->to].after.push_back({ties[first]->from, lags.min});
        }
    }

    bool add_cost_term(const Charge& charge) {
        constexpr double heaviest = 0x1p52;
        if (charge.is_step || charge.weight > heaviest) return false;
        CostTerm term{.weight = static_cast<Value>(charge.weight),
                      .floor = charge.floor == -far ? -max_value : charge.floor};
        for (const auto [task, at_end, slope, constant] : charge.pieces) {
            const std::optional<Value> behind_end = at_end ? 0 : duration_of(task);
            if (slope != 1 || !behind_end) return false;
            term.ends.push_back({task, constant - *behind_end});
        }
        made_.workload.cost_terms.push_back(std::move(term));
        return true;
    }

    /// A workload has them only for tasks that have one mode and one machine.
    void add_changeovers() {
        constexpr std::size_t most_slots = 1024;
        for (int task = 0; task < problem_.size(); ++task) {
            for (const int option : problem_.usable(task)) {
                for (const Booking& one : problem_.tasks[task].ways[option].machines) {
                    const std::shared_ptr<const Table>& gaps =
                        problem_.resources[one.resource].gaps;
                    if (!gaps) continue;
                    Work& work = tasks()[task];
                    if (!require(work.modes.size() == 1 && work.modes[0].uses.size() == 1 &&
                                 gaps->size() <= most_slots))
                        return;
                    work.slot = one.family;
                    work.changeovers = (*gaps)[one.family];
                }
            }
        }
    }

    /// A latest start is no deadline if it merely ends the variable's range: that is, if no
    /// sensible schedule gets there, or if a schedule that does has a makespan that is ruled out
    /// anyway.
    void drop_horizon() {
        Wide all_done = 0;
        Value last_start = -max_value;
        Value longest = 0;
        Value last_release = 0;
        for (const Work& task : tasks()) {
            if (task.after.empty()) last_release = std::max(last_release, task.earliest);
            const Value duration = std::ranges::max(task.modes, {}, &Mode::duration).duration;
            all_done += duration;
            longest = std::max(longest, duration);
            last_start = std::max(last_start, task.latest);
        }
        all_done += last_release;
        const Wide horizon =
            made_.workload.aims_at_makespan() ? std::min<Wide>(last_start, all_done) : all_done;
        const PrecedenceGraph graph(made_.workload);
        for (std::size_t i = 0; i < tasks().size(); ++i) {
            Work& task = tasks()[i];
            if (!task.is_pinned() && Wide{task.latest} + longest + graph.tails[i] >= horizon)
                task.latest = max_value;
        }
    }

    const Problem& problem_;
    PlainProblem made_;
};

}  // namespace

std::optional<PlainProblem> plain_form_of(const Problem& problem) {
    return Simplifier(problem).run();
}

}  // namespace bezzel::scheduling
