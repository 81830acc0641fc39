// The schedule search reads tasks out of any model, and takes a bound from what it has read. These
// models only look like schedules, so that a misreading would show as a false claim.

#include <gtest/gtest.h>

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/scheduling/search.hpp>
#include <bezzel/solvers/solve.hpp>

#include "cross/rounds.hpp"

namespace bezzel::testing {
namespace {

class OddSchedule {
public:
    explicit OddSchedule(std::uint64_t seed) : random_(seed) {
        vars_ = model.int_vars(static_cast<int>(number(0, 2)), -2, 9);
        for (Value left = number(2, 4); left > 0; --left) add_task();
        for (Value left = number(1, 2); left > 0; --left) add_resource();
        for (Value left = number(0, 4); left > 0; --left) model.add(side_rule());
        add_objective();
    }

    Model model;

private:
    Value number(Value min, Value max) { return random_.between(min, max); }
    bool once_in(int times) { return random_.below(times) == 0; }
    const Task& task() { return tasks_[random_.below(tasks_.size())]; }
    Var mostly_fixed(Value max) { return once_in(5) ? model.int_var(0, max) : number(0, max); }

    void add_task() {
        Var start = model.int_var(number(-3, 2), number(5, 12));
        if (once_in(10)) start = number(0, 4);
        if (once_in(10) && !tasks_.empty()) start = task().start + 1;
        tasks_.push_back({start, mostly_fixed(4)});
        if (once_in(10)) tasks_.back().present = model.bool_var();
        vars_.insert(vars_.end(), {start, tasks_.back().duration});
    }

    void add_resource() {
        Tasks users;
        Vars demands;
        for (Task user : tasks_) {
            if (once_in(5)) continue;
            if (once_in(10)) user.duration = number(0, 4);
            users.push_back(user);
            demands.push_back(mostly_fixed(3));
        }
        const Constraint resource =
            once_in(2) ? no_overlap(users) : cumulative(users, demands, mostly_fixed(3) + 1);
        model.add(once_in(15) ? resource || vars_[0] == 1 : resource);
    }

    Expr time(int depth) {
        const Value kind = number(0, depth == 0 ? 3 : 10);
        if (kind == 0) return vars_[random_.below(vars_.size())];
        if (kind == 1) return task().start;
        if (kind <= 3) return task().end();
        const Expr a = time(depth - 1);
        const Expr b = time(depth - 1);
        if (kind <= 5) return max(a, b);
        if (kind == 6) return min(a, b);
        if (kind == 7) return a + number(-1, 2) * b;
        if (kind == 8) return model.define(a + number(-3, 3));
        return kind == 9 ? abs(a) : Expr(a <= b);
    }

    Constraint side_rule() {
        const Task first = task();
        const Task second = task();
        const Expr a = time(2);
        const Expr b = time(1);
        switch (number(0, 4)) {
            case 0: return precedes(first, second, number(-4, 2));
            case 1: return a <= b;
            case 2: return a == b;
            case 3: return !(a <= b);
            default:
                const Expr modes =
                    Expr(first.end() + 2 <= second.start) + Expr(second.end() + 1 <= first.start);
                return modes >= number(0, 1);
        }
    }

    void add_objective() {
        std::vector<Expr> ends{time(2)};
        for (const Task& one : tasks_) ends.push_back(once_in(5) ? time(1) : one.end());
        Expr cost = once_in(4) ? ends[0] : max(ends);
        if (once_in(4)) {
            cost = model.int_var(-9, 30);
            for (const Expr& end : ends) model.add(end <= cost);
        }
        model.minimize((once_in(8) ? -1 : number(1, 2)) * cost + 1);
    }

    Random random_;
    Tasks tasks_;
    Vars vars_;
};

TEST(OddSchedules, TheBoundOfTheScheduleSearchIsTrue) {
    int bounded = 0;
    for_seeds(400, [&](std::uint64_t seed) {
        const OddSchedule odd(seed);
        const Result truth = solve(odd.model, {.solver = Solver::store, .time_limit = 2});
        if (truth.status == Status::solved || truth.status == Status::unknown) return;
        EXPECT_EQ(solve(odd.model).objective, truth.objective);
        const Options options;
        Collector collector(odd.model, options, Goal::one);
        if (!truth.objective || !make_schedule_search(collector, seed)) return;
        EXPECT_LE(collector.finish(false, {}).bound, truth.objective);
        ++bounded;
    });
    EXPECT_GT(bounded, 20);
}

}  // namespace
}  // namespace bezzel::testing
