#include <bit>

#include <bezzel/solvers/scheduling/first_list.hpp>
#include <bezzel/solvers/scheduling/moves.hpp>

namespace bezzel::scheduling {

/// How often each kind of move is made, where it applies.
namespace share {
constexpr double aimed = 0.75, option = 0.4;
constexpr double exact_line = 0.9, rough_line = 0.4;
constexpr double job = 0.05, tied_job = 0.3;
constexpr double swap = 0.2, reversal = 0.1, block = 0.65;
constexpr double in_jobs = 0.1;  // swaps and blocks, of tasks that have others in tow
}  // namespace share

Mover::Mover(const Problem& problem, Timeline& timeline, Random& random)
    : problem_(problem),
      timeline_(timeline),
      list_(timeline.list()),
      random_(random),
      best_starts_(best_starts(problem)),
      line_(Line::of(problem, timeline)) {
    for (int choice = 0; choice < std::ssize(problem.choices); ++choice) {
        if (problem.choices[choice].usable.size() > 1) open_choices_.push_back(choice);
    }
    for (const Charge& charge : problem.charges) charged_.push_back(charge.pieces[0].task);
    has_greatest_lags_ = std::ranges::any_of(
        problem.ties, [&](const Tie& tie) { return !list_.keeps_order_of(tie); });
    std::vector<unsigned> users(problem.resources.size() + 1);
    for (const int task : list_.order()) {
        has_holds_ = has_holds_ || best_starts_[task] > -far;
        has_pools_ = has_pools_ || !timeline.way(task).pools.empty();
        for (const Booking& booking : timeline.way(task).machines) {
            ++users[booking.resource];
            has_tour_ = has_tour_ || !problem.resources[booking.resource].successors.empty();
        }
    }
    users.back() = has_pools_ ? list_.size() / 2 : 1;
    widest_ = static_cast<int>(std::bit_width(std::clamp(std::ranges::max(users), 1U, 255U)));
}

bool Mover::move(Penalties penalties, double allowed) {
    if (line_ && random_.fraction() < (line_->is_exact() ? share::exact_line : share::rough_line)) {
        job_ = none;
        return line_->move(random_, penalties, allowed);
    }
    move_blindly(penalties);
    return true;
}

void Mover::move_blindly(Penalties penalties) {
    const bool has_jobs = std::ssize(list_.jobs()) < list_.size() && list_.jobs().size() > 1;
    const bool is_aimed = has_jobs && !has_pools_ && random_.fraction() < share::aimed;
    int task = is_aimed ? critical_task(penalties) : any_task();
    const std::vector<Booking>& machines = timeline_.way(task).machines;
    resource_ = machines.empty() || (has_pools_ && random_.below(2) == 0)
                    ? none
                    : machines[random_.below(machines.size())].resource;
    step_ = random_.below(2) == 0 ? -1 : 1;
    if (is_aimed && step_ > 0 && timeline_.slot(task).blocker != none)
        task = timeline_.slot(task).blocker;
    job_ = list_.job_of(task);

    const int choice = problem_.tasks[task].choice;
    if (choice != none && problem_.choices[choice].usable.size() > 1 &&
        random_.fraction() < share::option) {
        change_option(choice);
        // What one saves, another may spend.
        for (int more = 0;
             !problem_.budgets.empty() && more < 3 && random_.below(3) < (more == 0 ? 2 : 1);
             ++more)
            change_option(open_choices_[random_.below(open_choices_.size())]);
        const std::vector<Booking>& now = timeline_.way(task).machines;
        resource_ = now.empty() ? none : now[0].resource;
        if (random_.below(2) == 0) shift(task, 1);
        return;
    }
    if (has_holds_ && random_.below(4) == 0) return change_hold(task);
    const double kind = random_.fraction();
    if (has_jobs && kind < (has_greatest_lags_ ? share::tied_job : share::job))
        return overtake(task);
    if (kind > 1 - (has_jobs ? share::in_jobs : share::swap)) return swap(task);
    if (has_tour_ && kind < share::reversal) {
        const int other = neighbour(task, distance());
        return list_.reverse(std::min(list_.position(task), list_.position(other)),
                             std::max(list_.position(task), list_.position(other)));
    }
    const bool is_block =
        random_.fraction() < (has_jobs || has_pools_ ? share::in_jobs : share::block);
    shift(task, is_block ? 2 + random_.below(1 << (1 + random_.below(4))) : 1);
}

/// One from the chain of tasks that makes a costly task as late as it is.
int Mover::critical_task(Penalties penalties) {
    int task = timeline_.last_to_end();
    if (task == none || timeline_.score().overrun > 0 ||
        (charged_.size() > 1 && random_.below(2) == 0)) {
        const bool is_late = timeline_.score().overrun > 0 || charged_.empty();
        for (int tries = 0; tries < 8 && (tries == 0 || timeline_.blame(task, penalties) <= 0);
             ++tries)
            task = is_late ? any_task() : charged_[random_.below(charged_.size())];
    }
    block_.clear();
    constexpr int longest = 128;
    for (int steps = 0, at = task; at != none && steps < longest;
         at = timeline_.slot(at).cause, ++steps) {
        if (timeline_.slot(at).blocker != none || problem_.tasks[at].choice != none)
            block_.push_back(at);
    }
    return block_.empty() ? task : block_[random_.below(block_.size())];
}

/// Each order of magnitude is as likely as another. Tasks of jobs seldom gain by going far.
int Mover::distance() {
    const bool is_free = std::ssize(list_.jobs()) == list_.size();
    const int bits = is_free      ? std::max(random_.below(widest_ + 1), random_.below(widest_ + 1))
                     : has_pools_ ? 1 + random_.below(widest_)
                                  : std::min(random_.below(widest_), random_.below(widest_));
    return 1 + random_.below(1 << bits);
}

bool Mover::uses(int task, int resource) const {
    for (const Booking& booking : timeline_.way(task).machines) {
        if (booking.resource == resource) return true;
    }
    return resource == none;
}

/// Where the list ends first, it is the last such task, or `task` itself.
int Mover::neighbour(int task, int count) const {
    for (int at = list_.position(task) + step_; count > 0 && at >= 0 && at < list_.size();
         at += step_) {
        if (!uses(list_[at], resource_)) continue;
        task = list_[at];
        --count;
    }
    return task;
}

void Mover::pass(int task, int target) {
    if (task != target) list_.move_past(std::span(&task, 1), target);
}

void Mover::shift(int task, int count) {
    block_.assign(1, task);
    for (int next = 0; --count > 0 && (next = neighbour(block_.back())) != block_.back();)
        block_.push_back(next);
    const int target = neighbour(block_.back(), distance());
    if (target == block_.back()) return;
    if (step_ < 0) std::ranges::reverse(block_);
    list_.move_past(block_, target);
    if (!has_holds_) return;
    // Whichever now comes first may take over the other's start.
    const int kind = random_.below(3);
    const Value start = std::min(timeline_.slot(target).start, timeline_.slot(block_[0]).start);
    for (const int moved : {block_[0], target}) {
        const bool is_first = (moved == target) == (step_ > 0);
        if (kind > 0 && best_starts_[moved] > -far)
            timeline_.set_hold(
                moved, kind == 1 && is_first ? start : std::min(start, best_starts_[moved]));
    }
}

void Mover::swap(int task) {
    const int next = neighbour(task);
    const int other = neighbour(task, distance());
    pass(task, other);
    if (other != next && (list_.position(other) - list_.position(next)) * step_ > 0)
        pass(other, next);
    if (!has_holds_) return;
    const Value held = timeline_.holds()[task];
    timeline_.set_hold(task, timeline_.holds()[other]);
    timeline_.set_hold(other, held);
}

/// The task's job passes another on every machine that they share.
void Mover::overtake(int task) {
    const int rival = list_.job_of(neighbour(task, distance()));
    constexpr std::size_t most_pairs = 4096;
    if (rival == job_ || list_.jobs()[job_].size() * list_.jobs()[rival].size() > most_pairs)
        return;
    for (const int own : list_.jobs()[job_]) {
        const std::vector<Booking>& machines = timeline_.way(own).machines;
        for (const int other : list_.jobs()[rival]) {
            if (!machines.empty() && (list_.position(other) - list_.position(own)) * step_ > 0 &&
                uses(other, machines[0].resource))
                pass(own, other);
        }
    }
}

void Mover::change_option(int choice) {
    const std::vector<int>& usable = problem_.choices[choice].usable;
    const int option = usable[random_.below(usable.size() - 1)];
    timeline_.set_option(choice, option == timeline_.options()[choice] ? usable.back() : option);
}

/// Moves the task, and perhaps those that run straight before or after it, in time alone.
void Mover::change_hold(int task) {
    if (random_.below(4) == 0)
        return timeline_.set_hold(task, random_.below(2) == 0 ? -far : best_starts_[task]);
    const Value reach = 1 + random_.below(timeline_.typical_duration());
    const Value by = step_ * (1 + random_.below(reach));
    for (int count = 2 * distance(); count > 0; --count) {
        timeline_.set_hold(task, timeline_.slot(task).start + by);
        const int cause = timeline_.slot(task).cause;
        const int next = neighbour(task);
        if (by < 0 ? cause == none : next == task || timeline_.slot(next).cause != task) break;
        task = by < 0 ? cause : next;
    }
}

bool Mover::open_cycle() {
    for (const auto [first, second] : timeline_.cycle()) {
        const int own = step_ < 0 ? second : first;
        const int other = step_ < 0 ? first : second;
        if (list_.job_of(own) != job_ || list_.job_of(other) == job_ ||
            list_.position(first) > list_.position(second))
            continue;
        pass(own, other);
        return true;
    }
    return false;
}

}  // namespace bezzel::scheduling
