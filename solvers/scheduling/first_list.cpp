#include <cmath>
#include <queue>

#include <bezzel/solvers/scheduling/first_list.hpp>

namespace bezzel::scheduling {

namespace {

struct Urgency {
    double due = static_cast<double>(far);  // for its start
    double weight = 0;
};

/// Each task is as urgent as the most urgent that waits for it.
std::vector<Urgency> urgencies(const Problem& problem, Timeline& timeline) {
    std::vector<Urgency> all(problem.size());
    const TaskList& list = timeline.list();
    for (const int task : list.order())
        all[task].due = static_cast<double>(timeline.way(task).latest);
    for (const Charge& charge : problem.charges) {
        for (const auto [task, at_end, slope, constant] : charge.pieces) {
            if (slope <= 0) continue;
            const Value due = (std::max<Value>(charge.floor, 0) - constant) / slope -
                              (at_end ? timeline.way(task).duration : 0);
            all[task].due = std::min(all[task].due, static_cast<double>(due));
            all[task].weight =
                std::max(all[task].weight, charge.weight * static_cast<double>(slope));
        }
    }
    for (int at = list.size() - 1; at >= 0; --at) {
        Urgency& own = all[list[at]];
        for (const int later : list.behind(list[at])) {
            own.due = std::min(
                own.due, all[later].due - static_cast<double>(timeline.way(list[at]).duration));
            own.weight = std::max(own.weight, all[later].weight);
        }
    }
    return all;
}

/// Takes next the task with the least sum of its priority and its earliest start. A start seldom
/// gets earlier, so a key is brought up to date only when it comes to the top.
class ListMaker {
public:
    ListMaker(const Problem& problem, Timeline& timeline, std::vector<double> priorities,
              const PriorityRule& rule)
        : problem_(problem),
          timeline_(timeline),
          priorities_(std::move(priorities)),
          rule_(rule),
          is_chosen_(problem.choices.size()) {}

    /// The place of each task.
    std::vector<Value> run() {
        const TaskList& list = timeline_.list();
        std::vector<Value> places(problem_.size());
        std::vector<std::size_t> missing(problem_.size());
        timeline_.clear();
        for (const int task : list.order()) {
            missing[task] = list.ahead_of(task).size();
            if (missing[task] == 0) ready_.emplace(best_way(task).first, task);
        }
        constexpr std::int64_t second_looks = 24;  // for each task
        std::int64_t looks_left = 0;
        for (Value place = 0; !ready_.empty();) {
            const int task = ready_.top().second;
            ready_.pop();
            const auto [key, option] = best_way(task);
            if (!ready_.empty() && key > ready_.top().first && looks_left > 0) {
                --looks_left;
                ready_.emplace(key, task);
                continue;
            }
            looks_left += second_looks;
            if (const int choice = problem_.tasks[task].choice;
                choice != none && !is_chosen_[choice]) {
                timeline_.set_option(choice, option);
                is_chosen_[choice] = true;
            }
            timeline_.append(task, option);
            places[task] = place++;
            for (const int next : list.behind(task)) {
                if (--missing[next] == 0) ready_.emplace(best_way(next).first, next);
            }
        }
        return places;
    }

private:
    using Entry = std::pair<double, int>;

    /// The task's key, and the option in which it ends soonest and takes least from the others.
    Entry best_way(int task) {
        const int choice = problem_.tasks[task].choice;
        const bool is_settled = choice != none && is_chosen_[choice];
        Entry best;
        double least = Timeline::no_limit;
        for (const int option :
             is_settled ? std::span(&timeline_.options()[choice], 1) : problem_.usable(task)) {
            const Timeline::Slot slot = timeline_.preview(task, option);
            const double setup = rule_.by_setups * slot.cost;
            const auto duration = static_cast<double>(problem_.tasks[task].ways[option].duration);
            const double value =
                static_cast<double>(slot.end) + rule_.by_duration * duration + setup;
            if (value < std::exchange(least, std::min(least, value)))
                best = {static_cast<double>(slot.start) + setup + priorities_[task], option};
        }
        return best;
    }

    const Problem& problem_;
    Timeline& timeline_;
    std::vector<double> priorities_;
    PriorityRule rule_;
    std::vector<bool> is_chosen_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready_;
};

}  // namespace

std::vector<Value> best_starts(const Problem& problem) {
    std::vector<Value> starts(problem.size(), -far);
    for (const Charge& charge : problem.charges) {
        for (const auto [task, at_end, slope, constant] : charge.pieces) {
            if (slope >= 0) continue;
            const Way& way = problem.tasks[task].ways[problem.usable(task)[0]];
            const Value time = (constant - std::max<Value>(charge.floor, 0)) / -slope -
                               (at_end ? way.duration : 0);
            starts[task] = std::max(starts[task], charge.floor == -far ? way.earliest : time);
        }
    }
    return starts;
}

PriorityRule PriorityRule::drawn(Random& random) {
    const auto scale = [&](double least, double most) {
        return least * std::pow(most / least, random.fraction());
    };
    return {.by_due = scale(0.02, 8),
            .by_weight = random.below(4) == 0 ? 0 : scale(0.003, 0.5),
            .by_setups = scale(0.2, 20),
            .by_duration = scale(0.5, 30),
            .fills_gaps = random.below(2) == 0};
}

PriorityRule PriorityRule::varied(Random& random) const {
    constexpr double widest = 2.5;  // factor
    PriorityRule rule = *this;
    for (double* weight : {&rule.by_due, &rule.by_weight, &rule.by_setups, &rule.by_duration}) {
        if (random.below(2) == 0) *weight *= std::pow(widest, 2 * random.fraction() - 1);
    }
    return rule;
}

void make_first_list(const Problem& problem, Timeline& timeline, const PriorityRule& rule) {
    TaskList& list = timeline.list();
    const std::vector<Urgency> urgency = urgencies(problem, timeline);
    const double by_weight =
        rule.by_weight * static_cast<double>(timeline.typical_duration()) * list.size();
    const double heaviest = std::ranges::max(urgency, {}, &Urgency::weight).weight;
    std::vector<double> priorities(problem.size());
    for (const int task : list.order())
        priorities[task] =
            rule.by_due * urgency[task].due -
            by_weight * std::log((urgency[task].weight + heaviest / 64 + 1e-9) / (heaviest + 1e-9));
    if (!timeline.looks_back() && !rule.fills_gaps)
        return list.sort_by(ListMaker(problem, timeline, std::move(priorities), rule).run());

    // One job after another, none can be in another's way.
    std::vector<const std::vector<int>*> jobs;
    for (const std::vector<int>& job : list.jobs()) jobs.push_back(&job);
    std::ranges::stable_sort(jobs, {}, [&](const auto* job) { return priorities[job->front()]; });
    std::vector<Value> keys(problem.size());
    Value place = 0;
    for (const std::vector<int>* job : jobs) {
        for (const int task : *job) keys[task] = place++;
    }
    list.sort_by(keys);
    if (!timeline.looks_back()) list.sort_by(fill_gaps(problem, timeline, rule));
}

}  // namespace bezzel::scheduling
