// Searches a whole model in a random order, and checks the reason for each inference on the way.

#pragma once

#include <set>
#include <string>

#include <gtest/gtest.h>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/random.hpp>

#include "support/brute_force.hpp"

namespace bezzel::testing {

inline std::string shown(std::span<const Atom> atoms) {
    std::string text;
    for (const Atom a : atoms) {
        const char* op = a.is_bound() ? " >= " : a.op == Atom::Op::equal ? " == " : " != ";
        text += (a.side % 2 == 0 ? "[x" : "[-x") + std::to_string(a.index()) + op +
                std::to_string(a.value) + "] ";
    }
    return text;
}

class Audit {
public:
    Audit(const Model& model, bool learning, Inference inference, std::uint64_t seed)
        : engine_(model, learning, inference),
          judge_(model, learning, inference),
          variables_(model.variable_count()),
          random_(seed) {}

    /// For a test to add propagators of its own. The judge goes without them.
    [[nodiscard]] Engine& engine() { return engine_; }

    /// All solutions. A bad reason is reported as a test failure.
    std::set<Assignment> run() {
        if (engine_.propagate() && judge_.propagate()) explore();
        return found_;
    }

private:
    /// An open atom on one of the variables numbered from `first` to `end - 1`, if there is any.
    std::optional<Atom> random_decision(int first, int end) {
        const Store& store = engine_.store();
        Vars open;
        for (int i = first; i < end; ++i) {
            if (!store.fixed(Var::numbered(i))) open.push_back(Var::numbered(i));
        }
        if (open.empty()) return std::nullopt;
        const Var x = open[random_.below(open.size())];
        const Value v = store.next_value(x, random_.between(store.min(x), store.max(x)));
        const Atom atom = v == store.min(x) || random_.below(2) == 0 ? x == v : x >= v;
        return random_.below(2) == 0 ? atom : !atom;
    }

    /// True if there is a solution below. Helper variables are decided last, and only once.
    bool explore() {
        Store& store = engine_.store();
        const std::optional<Atom> own = random_decision(0, variables_);
        const std::optional<Atom> atom =
            own ? own : random_decision(variables_, store.variable_count());
        if (!atom) {
            Assignment values(variables_);
            for (int i = 0; i < variables_; ++i) values[i] = store.lower(2 * i);
            found_.insert(std::move(values));
            return true;
        }
        bool solved = false;
        for (const Atom branch : {*atom, !*atom}) {
            if (solved && !own) break;
            const int first_event = static_cast<int>(store.trail().size());
            const bool consistent = engine_.decide(branch);
            if (store.learning()) check_reasons(first_event, consistent);
            if (consistent && explore()) solved = true;
            store.backtrack_to(store.level() - 1);
        }
        return solved;
    }

    void check_reasons(int first_event, bool consistent) {
        const Store& store = engine_.store();
        const int end = static_cast<int>(store.trail().size());
        for (int position = first_event; position < end; ++position) {
            const Event event = store.trail()[position];
            if (event.source == Event::nobody) continue;
            check_reason(position, event.atom());
            if (event.kind == Event::Kind::bound && event.value > event.old + 1) {
                check_reason(position,
                             {random_.between(event.old + 1, event.value - 1), event.side});
            }
        }
        if (!consistent) check_reason(end, never);
    }

    /// A position at the end of the trail stands for the conflict.
    void check_reason(int position, Atom wanted) {
        if (checks_left_ <= 0) return;
        std::vector<Atom> atoms;
        Reason reason(atoms);
        if (position == std::ssize(engine_.store().trail())) {
            engine_.explain_conflict(reason);
        } else {
            engine_.explain(position, wanted, reason);
        }
        const Past past(engine_.store(), position);
        const bool held = std::ranges::all_of(atoms, [&](Atom a) { return past.is_true(a); });
        atoms.push_back(!wanted);
        judge_.store().push_level();
        const auto assume = [&](Atom a) { return judge_.store().enforce(a, Cause{}); };
        const bool refuted =
            std::ranges::all_of(atoms, assume) && judge_.propagate() && judge_finds_solution(0);
        judge_.store().backtrack_to(0);
        atoms.pop_back();
        checks_left_ = held && !refuted ? checks_left_ - 1 : 0;
        EXPECT_TRUE(held) << shown(atoms) << "did not all hold before " << shown({&wanted, 1});
        EXPECT_FALSE(refuted) << shown(atoms) << "do not imply " << shown({&wanted, 1});
    }

    /// The judge never reads a reason, and its solutions are those compared with brute force.
    bool judge_finds_solution(int from) {
        Store& store = judge_.store();
        while (from < store.variable_count() && store.fixed(Var::numbered(from))) ++from;
        if (from == store.variable_count()) return true;
        const Var x = Var::numbered(from);
        const Atom low = x <= store.min(x) + (store.max(x) - store.min(x)) / 2;
        for (const Atom branch : {low, !low}) {
            const bool solved = judge_.decide(branch) && judge_finds_solution(from);
            store.backtrack_to(store.level() - 1);
            if (solved) return true;
        }
        return false;
    }

    Engine engine_, judge_;
    int variables_;
    Random random_;
    int checks_left_ = 300;
    std::set<Assignment> found_;
};

}  // namespace bezzel::testing
