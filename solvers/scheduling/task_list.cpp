#include <queue>

#include <bezzel/solvers/scheduling/task_list.hpp>

namespace bezzel::scheduling {

namespace {

bool ties_form_cycle(const Problem& problem) {
    std::vector<std::vector<int>> later(problem.size());
    std::vector<int> missing(problem.size()), ready;
    for (const Tie& tie : problem.ties) {
        later[tie.from].push_back(tie.to);
        ++missing[tie.to];
    }
    for (int task = 0; task < problem.size(); ++task) {
        if (missing[task] == 0) ready.push_back(task);
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        for (const int task : later[ready[next]]) {
            if (--missing[task] == 0) ready.push_back(task);
        }
    }
    return std::ssize(ready) < problem.size();
}

}  // namespace

Value least_distance(const Problem& problem, const Tie& tie) {
    Value distance = far;
    for (const int option : problem.usable(tie.from))
        distance =
            std::min(distance, tie.from_start ? 0 : problem.tasks[tie.from].ways[option].duration);
    for (const auto& [choice, values] : tie.extras) {
        Value least = far;
        for (const int option : problem.choices[choice].usable)
            least = values[option] == -far ? least : std::min(least, values[option]);
        if (least == far) return -far;
        distance += least;
    }
    return distance + tie.lag;
}

TaskList::TaskList(const Problem& problem)
    : position_(problem.size(), none),
      ahead_(problem.size()),
      behind_(problem.size()),
      is_carried_(problem.size()) {
    const auto require = [&](int first, int second) {
        ahead_[second].push_back(first);
        behind_[first].push_back(second);
    };
    // Without a cycle, a negative lag is an overlap and no limit on a wait. A list that follows
    // it too can always be placed.
    const Value least = ties_form_cycle(problem) ? 0 : 1 - far;
    for (const Tie& tie : problem.ties) {
        if (least_distance(problem, tie) >= least) require(tie.from, tie.to);
    }
    std::vector<Value> keys;
    for (int task = 0; task < problem.size(); ++task) {
        const Way& way = problem.tasks[task].ways[0];
        keys.push_back(way.earliest);
        if (problem.is_fixture(task)) continue;
        position_[task] = size();
        order_.push_back(task);
        for (const Booking& booking : way.machines) {
            const Facility& tour = problem.resources[booking.resource];
            if (tour.successors.empty()) continue;
            if (task != tour.first_task) require(tour.first_task, task);
            if (task != tour.last_task) require(task, tour.last_task);
        }
    }
    kept_ = order_;
    sort_by(keys);
    keep();
    for (const int task : order_) {  // what closed a cycle says nothing of the order
        std::erase_if(ahead_[task], [&](int other) { return position_[other] >= position_[task]; });
        std::erase_if(behind_[task],
                      [&](int other) { return position_[other] <= position_[task]; });
    }
    find_jobs(problem);
}

void TaskList::find_jobs(const Problem& problem) {
    std::vector<std::vector<int>> tied(problem.size());
    for (const Tie& tie : problem.ties) {
        tied[tie.from].push_back(tie.to);
        tied[tie.to].push_back(tie.from);
    }
    job_of_.assign(problem.size(), none);
    for (const int first : order_) {
        if (job_of_[first] != none) continue;
        job_of_[first] = static_cast<int>(jobs_.size());
        std::vector<int>& job = jobs_.emplace_back(1, first);
        for (std::size_t next = 0; next < job.size(); ++next) {
            for (const int other : tied[job[next]]) {
                if (std::exchange(job_of_[other], job_of_[first]) == none) job.push_back(other);
            }
        }
        std::ranges::sort(job, {}, [&](int task) { return position_[task]; });
    }
}

bool TaskList::keeps_order_of(const Tie& tie) const {
    const bool look_ahead = ahead_[tie.to].size() < behind_[tie.from].size();
    return std::ranges::count(look_ahead ? ahead_[tie.to] : behind_[tie.from],
                              look_ahead ? tie.from : tie.to) > 0;
}

void TaskList::sort_by(std::span<const Value> keys) {
    using Entry = std::pair<Value, int>;  // a key and a position
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
    const std::vector<int> old = std::exchange(order_, {});
    std::vector<std::ptrdiff_t> missing(position_.size());
    for (const int task : old) {
        missing[task] = std::ssize(ahead_[task]);
        if (missing[task] == 0) ready.emplace(keys[task], position_[task]);
    }
    for (auto stuck = old.begin(); order_.size() < old.size();) {
        if (ready.empty()) {  // a cycle
            stuck = std::find_if(stuck, old.end(), [&](int task) { return missing[task] > 0; });
            missing[*stuck] = 0;
            ready.emplace(0, position_[*stuck]);
        }
        order_.push_back(old[ready.top().second]);
        ready.pop();
        for (const int next : behind_[order_.back()]) {
            if (--missing[next] == 0) ready.emplace(keys[next], position_[next]);
        }
    }
    note_change(0, size() - 1);
}

void TaskList::move_past(std::span<const int> tasks, int target) {
    const int to = position_[target];
    const int step = to < position_[tasks[0]] ? -1 : 1;
    const int from = position_[step < 0 ? tasks.back() : tasks[0]];
    for (const int task : tasks) is_carried_[task] = 1;
    carried_.clear();
    int free = from;
    for (int at = from; at != to + step; at += step) {
        const int task = order_[at];
        if (std::exchange(is_carried_[task], 0) == 0) {
            order_[std::exchange(free, free + step)] = task;
            continue;
        }
        carried_.push_back(task);
        for (const int other : step < 0 ? ahead_[task] : behind_[task]) {
            if ((to - position_[other]) * step >= 0) is_carried_[other] = 1;
        }
    }
    for (const int task : carried_) order_[std::exchange(free, free + step)] = task;
    note_change(std::min(from, to), std::max(from, to));
}

void TaskList::reverse(int first, int last) {
    for (int at = first; at <= last; ++at) {
        const auto is_inside = [&](int other) { return position_[other] <= last; };
        if (std::ranges::any_of(behind_[order_[at]], is_inside)) return;
    }
    std::reverse(order_.begin() + first, order_.begin() + last + 1);
    note_change(first, last);
}

void TaskList::note_change(int first, int last) {
    for (int at = first; at <= last; ++at) position_[order_[at]] = at;
    first_changed_ = std::min(first_changed_, first);
    first_unseen_ = std::min(first_unseen_, first);
    last_changed_ = std::max(last_changed_, last);
}

void TaskList::keep() {
    for (int at = first_changed_; at <= last_changed_; ++at) kept_[at] = order_[at];
    first_changed_ = first_unseen_ = size();
    last_changed_ = -1;
}

void TaskList::undo() {
    for (int at = first_changed_; at <= last_changed_; ++at) position_[order_[at] = kept_[at]] = at;
    first_changed_ = first_unseen_ = size();
    last_changed_ = -1;
}

}  // namespace bezzel::scheduling
