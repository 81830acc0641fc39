// How a Timeline places one task.

#include <bezzel/solvers/scheduling/timeline.hpp>

namespace bezzel::scheduling {

namespace {

/// A calendar may be closed for ever. Times stop here, which is an overrun.
constexpr Value last_time = far / 8;

/// The first time from `from` on at which the load stays at most `most` for `length`.
Value first_room(const LoadProfile& profile, Value from, Value length, Value most) {
    const std::span<const LoadProfile::Step> steps = profile.steps();
    for (std::size_t step = profile.step_at(from); steps[step].time < from + length; ++step)
        from = steps[step].height > most ? steps[step + 1].time : from;
    return from;
}

}  // namespace

/// Leaves the resources as the tasks before `position` do.
void Timeline::rewind(int position) {
    for (const int number : used_machines_) machines_[number].task = none;
    std::size_t unknown = used_machines_.size();
    int at = position;
    while (unknown > 0 && at > 0) {
        const int task = list_[--at];
        for (const Booking& booking : way(task).machines) {
            if (machines_[booking.resource].task != none) continue;
            take_machine(task, booking);
            --unknown;
        }
    }
    effort_ += 4 + (position - at + used_machines_.size()) / 2;
    if (used_pools_.empty()) return;
    booked_ = std::min(booked_, position);
    for (const int number : used_pools_) {
        const std::span<const LoadProfile::Block> blocks = profiles_[number].blocks();
        const auto count =
            std::ranges::lower_bound(blocks, booked_, {}, &LoadProfile::Block::task) -
            blocks.begin();
        effort_ += 3 * (blocks.size() - count);
        profiles_[number].keep(count);
    }
    while (booked_ < position) take_pools(list_[booked_]);
}

inline void Timeline::take_machine(int task, const Booking& booking) {
    Machine& machine = machines_[booking.resource];
    machine.task = task;
    machine.booking = &booking;
    machine.ready = slots_[task].end - way(task).duration + booking.release;
}

/// For the task at `booked_`. A block is marked with that position.
inline void Timeline::take_pools(int task) {
    const Slot& slot = slots_[task];
    for (const Booking& one : way(task).pools) {
        const Value end = slot.end - way(task).duration + one.release;
        profiles_[one.resource].add(
            {slot.start + one.offset, end, one.amount, one.amount, booked_});
        effort_ += 5;
    }
    ++booked_;
}

inline Value Timeline::time_of(const Tie& tie) const {
    Value time = (tie.from_start ? slots_[tie.from].start : slots_[tie.from].end) + tie.lag;
    for (const auto& [choice, values] : tie.extras) time += values[options_[choice]];
    return time;
}

/// Also adds what the task's set-ups and arcs cost.
inline void Timeline::wait_for_others(int task, const Way& way, int position, Slot& slot) {
    const auto wait = [&](Value time, int cause, int blocker) {
        // On a draw the machine is the cause, since a tie may only echo the delay that it made.
        if (time < slot.start + (blocker == none ? 1 : 0)) return;
        slot.start = time;
        slot.cause = cause;
        slot.blocker = blocker;
    };
    for (const Tie& tie : facts_[task].ties_in) {
        if (!looks_back_ || list_.position(tie.from) < position) wait(time_of(tie), tie.from, none);
    }
    for (const Booking& booking : way.machines) {
        const Machine& machine = machines_[booking.resource];
        const Facility& facility = *machine.facility;
        if (machine.task == none) {
            if (facility.initial.empty()) continue;
            wait(facility.initial[booking.family] - booking.offset, none, none);
            slot.cost += facility.price * static_cast<double>(facility.initial[booking.family]);
            continue;
        }
        const Booking& last = *machine.booking;
        Value gap = 0;
        if (machine.gaps != nullptr) {
            gap = (*machine.gaps)[last.family][booking.family];
            slot.cost += facility.price * static_cast<double>(gap);
            if (!facility.costs.empty())
                slot.cost += static_cast<double>(facility.costs[last.family][booking.family]);
            if (!facility.banned.empty())
                slot.overrun += static_cast<double>(facility.banned[last.family][booking.family]);
        }
        gap -= booking.offset;
        if (last.until == none) {
            wait(machine.ready + gap, machine.task, machine.task);
        } else if (list_.position(last.until) < position) {
            wait(slots_[last.until].start + last.release + gap, last.until, machine.task);
        } else if (last.until != task) {
            wait(slots_[machine.task].end + gap, machine.task, machine.task);
            delays_[last.until].waiter = task;
            delays_[task].waits_for = last.until;
            delays_[task].waits_behind = machine.task;
            delays_[task].wait = last.release + gap;
        }
    }
}

inline void Timeline::wait_for_room(const Way& way, Slot& slot) {
    slot.end = slot.start + way.duration;
    if (way.openings.empty() && way.pools.empty() && !has_fixtures_) return;
    for (Value tried = -far; tried != slot.start && slot.start < last_time;) {
        tried = slot.start;
        int unsure = 0;  // how many have agreed to a start that has moved since
        int asked = 0;
        const auto move_to = [&](Value time) {
            if (time != slot.start) unsure = asked;
            slot.start = std::min(time, last_time);
            ++asked;
        };
        for (const auto& [calendar, offset, length] : way.openings)
            move_to(calendar.next_fit(slot.start + offset, length) - offset);
        slot.end = way.work > 0 ? std::min(way.pauses.finish(slot.start, way.work), 2 * last_time) -
                                      way.work + way.duration
                                : slot.start + way.duration;
        const Value paused = slot.end - slot.start - way.duration;
        const Value measured_at = slot.start;
        for (const Booking& one : has_fixtures_ ? way.machines : std::span<const Booking>()) {
            const Value length = one.least_length + paused;
            move_to(machines_[one.resource].fixtures.next_fit(slot.start + one.offset, length) -
                    one.offset);
        }
        for (const Booking& one : way.pools) {
            const Value most = problem_.resources[one.resource].capacity - one.amount;
            move_to(first_room(profiles_[one.resource], slot.start + one.offset,
                               one.least_length + paused, most) -
                    one.offset);
        }
        slot.end += slot.start - measured_at;
        effort_ += 4 * static_cast<std::uint64_t>(asked);
        if (looks_back_ && slot.start != tried) slot.cause = slot.blocker = none;
        if (unsure == 0 && (way.work == 0 || slot.start == measured_at)) break;
    }
}

Timeline::Slot Timeline::preview(int task, int option) {
    const Way& way = problem_.tasks[task].ways[option];
    Slot slot{.start = std::max(way.earliest, std::min(holds_[task], way.latest))};
    wait_for_others(task, way, 0, slot);
    wait_for_room(way, slot);
    slot.cost = 0;
    for (const Booking& booking : way.machines) {
        const Machine& machine = machines_[booking.resource];
        if (machine.task != none && machine.gaps != nullptr)
            slot.cost += static_cast<double>(
                std::max<Value>((*machine.gaps)[machine.booking->family][booking.family], 0));
    }
    effort_ += 8;
    return slot;
}

void Timeline::append(int task, int option) {
    slots_[task] = preview(task, option);
    for (const Booking& booking : way(task).machines) take_machine(task, booking);
    take_pools(task);
}

void Timeline::place(int task, int position) {
    const Way& chosen = way(task);
    Slot slot = position > 0 ? slots_[list_[position - 1]] : Slot();
    slot.start = std::max(chosen.earliest, std::min(holds_[task], chosen.latest));
    slot.cause = slot.blocker = none;
    if (looks_back_) {
        Delay& delay = delays_[task];
        delay.waits_for = none;
        if (delay.floor > slot.start) {
            slot.start = delay.floor;
            slot.cause = delay.cause;
            slot.blocker = delay.blocker;
        }
    }
    wait_for_others(task, chosen, position, slot);
    wait_for_room(chosen, slot);
    if (const Value late = std::max(slot.start - std::min(chosen.latest, last_time - 1),
                                    slot.end - chosen.last_end);
        late > 0) {
        slot.overrun += static_cast<double>(slot.end >= last_time ? typical_ * list_.size() : late);
        // Being late once is not held against the tasks that follow (a
        // time warp), where that cannot hide a clash.
        if (!looks_back_ && used_pools_.empty()) {
            slot.start = std::max(slot.start - late, chosen.earliest);
            slot.end = slot.start + chosen.duration;
        }
    }
    slot.drift += pull_ * static_cast<double>(slot.end);
    Slot& placed = slots_[task] = slot;
    for (const Charge& charge : facts_[task].charges) placed.cost += price_of(charge);
    for (const Booking& booking : chosen.machines) take_machine(task, booking);
    if (!used_pools_.empty()) take_pools(task);
    effort_ += 4 + facts_[task].ties_in.size() / 2;
}

/// The position from which to go on, or `none` for a cycle.
int Timeline::delay_earlier_tasks(int task, bool stop_at_cycle) {
    const int position = list_.position(task);
    int back = position;
    // A delay is passed up a chain of greatest lags at once, which saves a pass for each link.
    const auto delay = [&](int earlier, Value time, int blocker) {
        const int first_blocker = blocker, first = earlier;
        for (int cause = task;
             list_.position(earlier) < list_.position(cause) && slots_[earlier].start < time;) {
            const bool is_cycle = closes_cycle(task, earlier);
            if (is_cycle && first_blocker != none) cycle_.push_back({first_blocker, first});
            if (is_cycle && stop_at_cycle) return false;
            const Value by = time - slots_[earlier].start;
            if (is_cycle || delays_left_ < 0) {
                slots_[task].overrun += static_cast<double>(by);
                break;
            }
            if (time <= delays_[earlier].floor) break;
            delays_[earlier].floor = time;
            delays_[earlier].cause = cause;
            delays_[earlier].blocker = std::exchange(blocker, none);
            back = std::min(back, list_.position(earlier));
            if (facts_[earlier].ties_back.empty() || way(earlier).work > 0) break;
            const Tie& next = *facts_[earlier].ties_back[0];
            cause = std::exchange(earlier, next.to);
            time = time_of(next) + by;
        }
        return true;
    };
    for (const Tie* tie : facts_[task].ties_back) {
        if (!delay(tie->to, time_of(*tie), none)) return none;
    }
    if (const int waiter = delays_[task].waiter;
        waiter != none && delays_[waiter].waits_for == task) {
        if (!delay(waiter, slots_[task].start + delays_[waiter].wait, delays_[waiter].waits_behind))
            return none;
    }
    delays_left_ -= back < position ? 1 + (position - back) / 8 : 0;
    return back;
}

/// Whether `task` starts when it does because of `earlier`, which it is about to delay.
bool Timeline::closes_cycle(int task, int earlier) {
    cycle_.clear();
    for (int steps = list_.size(); steps > 0 && task != earlier; --steps, ++effort_) {
        if (task == none || list_.position(task) < list_.position(earlier)) return false;
        if (slots_[task].blocker != none) cycle_.push_back({slots_[task].blocker, task});
        task = slots_[task].cause;
    }
    return task == earlier;
}

double Timeline::price_of(const Charge& charge, int* decider) const {
    Value level = charge.floor;
    for (const auto [task, at_end, slope, constant] : charge.pieces) {
        const Value value = slope * (at_end ? slots_[task].end : slots_[task].start) + constant;
        if (decider != nullptr && value > level) *decider = task;
        level = std::max(level, value);
    }
    return charge.weight *
           static_cast<double>(charge.is_step ? std::clamp<Value>(level, 0, 1) : level);
}

}  // namespace bezzel::scheduling
