// Time-tabling (Schutt, Feydy, Stuckey and Wallace, "Explaining the cumulative propagator", 2011).
//
// From its latest start to its earliest end a task is sure to be running: that is its compulsory
// part. These parts add up to a profile, and no task can run where the profile leaves it no room.
// The reason speaks of one point in time, which makes it fit many other situations.
//
// The profile is never rebuilt. A part that grows adds a block to it, and only the tasks that
// could run into that block are looked at again. The list of blocks also remembers who was there
// first, so reasons are worked out only when they are asked for.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/resources/load_profile.hpp>
#include <bezzel/csp/propagation/resources/time_table.hpp>

namespace bezzel {

namespace {

class TimeTable final : public Propagator {
public:
    TimeTable(Engine& engine, std::vector<Span> tasks, Var capacity)
        : tasks_(std::move(tasks)), states_(tasks_.size()), capacity_(capacity) {
        const Store& store = engine.store();
        std::ranges::stable_sort(tasks_, std::greater(),
                                 [&](const Span& task) { return store.max(task.demand); });
        for (int i = 0; i < std::ssize(tasks_); ++i) {
            const Span& task = tasks_[i];
            states_[i].plain = store.is_true(task.present) && store.fixed(task.demand);
            states_[i].highest_demand = store.max(task.demand);
            engine.react_to(*this, task.start, On::bounds, i);
            if (!store.fixed(task.duration)) engine.react_to(*this, task.end, On::bounds, i);
            engine.react_to(*this, task.duration, On::min, i);
            engine.react_to(*this, task.demand, On::min, i);
            engine.react_to(*this, Var::of_side(task.present.side), On::min, i);
        }
        engine.react_to(*this, capacity, On::max, static_cast<int>(tasks_.size()));
    }

    bool start(Store& store) override {
        note_all();
        return propagate(store);
    }

    Reaction react(Store& /*store*/, const Event& /*event*/, int i) override {
        i == std::ssize(tasks_) ? note_all() : note(i);
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        profile_.keep(block_count_);
        raised_ = {max_value, -max_value};
        peak_ = 0;
        bool consistent = std::ranges::all_of(noted_, [&](int i) { return grow(store, i); });
        if (consistent) note_threatened(store);
        for (const int i : noted_) {
            states_[i].noted = false;
            consistent = consistent && fit(store, i);
        }
        noted_.clear();
        return consistent;
    }

    void explain(const Past& /*past*/, Atom wanted, std::uint64_t data, Reason& reason) override {
        const Push& push = pushes_[data];
        const Span task = push.backwards ? tasks_[push.task].mirrored() : tasks_[push.task];
        // The task cannot start from `first` to `last`, nor before and still be running then.
        const Value last = std::max(wanted.value + task.start.offset - 1, push.step_begin);
        const Value first = std::min(push.time, last);
        const Interval full =
            push.backwards ? Interval{-last - 1, -first - 1} : Interval{first, last};
        explain_load(full, push.capacity - push.demand + 1, push.task, push.blocks, reason);
        reason.add(task.end > first);
        if (first < last) add_unless_constant(task.duration >= 1, reason);
        add_unless_constant(task.demand >= push.demand, reason);
        add_unless_constant(task.present, reason);
        add_unless_constant(capacity_ <= push.capacity, reason);
    }

private:
    struct State {
        Value from = 0, to = 0, share = 0;  // its part of the profile; undone on backtracking
        Value highest_demand = 0;
        bool plain = false;  // sure to be present, with a fixed demand
        bool noted = false;
    };
    /// What is needed to explain a bound later. Times are mirrored if it went `backwards`.
    struct Push {
        Value time, step_begin, demand, capacity;
        std::size_t blocks;
        int task;
        bool backwards;
    };

    static void add_unless_constant(Atom atom, Reason& reason) {
        if (atom.index() != 0) reason.add(atom);
    }

    void note(int i) {
        if (!std::exchange(states_[i].noted, true)) noted_.push_back(i);
    }
    void note_all() {
        for (int i = 0; i < std::ssize(tasks_); ++i) note(i);
    }

    /// Brings the task's part of the profile up to date.
    bool grow(Store& store, int i) {
        const Span& task = tasks_[i];
        State& state = states_[i];
        const Value from = store.max(task.start);
        const Value to = store.min(task.end);
        if (from >= to || !store.is_true(task.present)) return true;
        const Value demand = store.min(task.demand);
        if (demand <= 0) return true;
        const State old = state;
        if (from != old.from) store.set(state.from, from);
        if (to != old.to) store.set(state.to, to);
        if (demand != old.share) store.set(state.share, demand);
        if (old.share == 0) return add_block(store, {from, to, demand, demand, i});
        return add_block(store, {from, old.from, demand, demand, i}) &&
               add_block(store, {old.to, to, demand, demand, i}) &&
               add_block(store, {old.from, old.to, demand - old.share, demand, i});
    }

    bool add_block(Store& store, const LoadProfile::Block& block) {
        if (block.from == block.to || block.height == 0) return true;
        const std::size_t highest = profile_.add(block);
        store.set(block_count_, block_count_ + 1);
        raised_ = {std::min(raised_.min, block.from), std::max(raised_.max, block.to - 1)};
        const auto [time, height] = profile_.steps()[highest];
        peak_ = std::max(peak_, height);
        const Value needed = std::min(height, store.max(capacity_) + 1);
        const Value middle = time + (profile_.steps()[highest + 1].time - time) / 2;
        return store.set_min(capacity_, needed, [&](Reason& reason) {
            explain_load({middle, middle}, needed, -1, block_count_, reason);
        });
    }

    /// Notes the tasks that touch the new blocks when they are placed first or last.
    void note_threatened(const Store& store) {
        const Value room = store.max(capacity_) - peak_;
        for (int i = 0; i < std::ssize(tasks_) && states_[i].highest_demand > room; ++i) {
            const Span& task = tasks_[i];
            if (store.min(task.start) <= raised_.max && store.max(task.end) > raised_.min) note(i);
        }
    }

    bool fit(Store& store, int i) {
        const Span& task = tasks_[i];
        if (!states_[i].plain && !limit_demand(store, i)) return false;
        if (store.fixed(task.start) && store.fixed(task.end)) return true;
        if (!store.is_true(task.present) || store.min(task.demand) <= 0) return true;
        return sweep<false>(store, i) && sweep<true>(store, i);
    }

    /// Moves the task's start past each step that it would touch and that has no room for it.
    template <bool backwards>
    bool sweep(Store& store, int i) {
        const Span task = backwards ? tasks_[i].mirrored() : tasks_[i];
        const State& own = states_[i];
        const std::span<const LoadProfile::Step> steps = profile_.steps();
        const Value demand = store.min(task.demand);
        const Value capacity = store.max(capacity_);
        const Value first = store.min(task.start);
        for (std::size_t step = profile_.step_at(backwards ? -first - 1 : first);
             step > 0 || !backwards; backwards ? --step : ++step) {
            const Value begin = backwards ? -steps[step + 1].time : steps[step].time;
            if (begin >= store.min(task.end)) break;
            if (steps[step].height + demand <= capacity || steps[step].height == 0) continue;
            if (steps[step].time >= own.from && steps[step].time < own.to) continue;
            const Value end = backwards ? -steps[step].time : steps[step + 1].time;
            if (!pass(store, task, {0, begin, demand, capacity, block_count_, i, backwards}, end))
                return false;
        }
        return true;
    }

    /// Moves the task's start to `end`, where a full step ends. It goes by the task's own length at
    /// a time, so that each reason needs one point only, unless that would take many hops.
    bool pass(Store& store, const Span& task, Push push, Value end) {
        constexpr Value most_hops = 4;
        const Value shortest = store.min(task.duration);
        while (store.min(task.start) < std::min(end, store.min(task.end))) {
            const Value reach = std::min(end, store.min(task.end));
            const bool jump = shortest > 0 && (end - reach) / most_hops > shortest;
            push.time = reach - 1;
            if (push_count_ == pushes_.size()) pushes_.emplace_back();
            pushes_[push_count_] = push;
            if (store.level() > 0) store.set(push_count_, push_count_ + 1);
            if (!store.set_min(task.start, jump ? end : reach, Lazy{push_count_ - 1})) return false;
        }
        return true;
    }

    /// Over its compulsory part a task can take only what the others leave; an optional task that
    /// needs more is absent.
    bool limit_demand(Store& store, int i) {
        const Span& task = tasks_[i];
        const State& own = states_[i];
        const Value from = store.max(task.start);
        const Value to = store.min(task.end);
        const Value capacity = store.max(capacity_);
        const std::span<const LoadProfile::Step> steps = profile_.steps();
        for (std::size_t step = profile_.step_at(from); from < to && steps[step].time < to;
             ++step) {
            const Value time = std::max(from, steps[step].time);
            const Value others =
                steps[step].height - (time >= own.from && time < own.to ? own.share : 0);
            const Atom fits = task.demand <= capacity - others;
            const bool present = store.is_true(task.present);
            if (!present && !store.is_false(fits)) continue;
            const auto why = [&](Reason& reason) {
                reason.add(task.start <= time, task.end > time, capacity_ <= capacity);
                reason.add(present ? task.present : !fits);
                explain_load({time, time}, others, i, block_count_, reason);
            };
            if (!store.enforce(present ? fits : !task.present, why)) return false;
        }
        return true;
    }

    /// Adds that tasks other than `except` take at least `load` throughout `times`, which lie in
    /// one step. Of the first `count` blocks the earliest are used, less any that can be spared.
    void explain_load(Interval times, Value load, int except, std::size_t count, Reason& reason) {
        covering_.clear();
        for (const LoadProfile::Block& block : profile_.blocks().first(count)) {
            if (load <= 0) break;
            if (block.from > times.min || block.to <= times.max || block.task == except) continue;
            covering_.push_back(&block);
            load -= block.height;
        }
        for (auto block = covering_.rbegin(); block != covering_.rend(); ++block) {
            if (load + (*block)->height <= 0) {
                load += (*block)->height;
                continue;
            }
            const Span& task = tasks_[(*block)->task];
            reason.add(task.start <= times.min, task.end > times.max);
            if (!states_[(*block)->task].plain)
                reason.add(task.present, task.demand >= (*block)->share);
        }
    }

    std::vector<Span> tasks_;  // by falling demand
    std::vector<State> states_;
    Var capacity_;
    LoadProfile profile_;
    std::size_t block_count_ = 0, push_count_ = 0;  // undone on backtracking
    std::vector<Push> pushes_;

    std::vector<int> noted_;  // the tasks to look at
    Interval raised_{};       // where this run has raised the profile,
    Value peak_ = 0;          // and how high
    std::vector<const LoadProfile::Block*> covering_;
};

}  // namespace

void post_time_table(Engine& engine, std::vector<Span> tasks, Var capacity) {
    engine.add<TimeTable>(std::move(tasks), capacity);
}

}  // namespace bezzel
