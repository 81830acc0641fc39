#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/propagation/arithmetic/lattice.hpp>

#include "support/harness.hpp"

namespace bezzel {
namespace {

constexpr Value trillion = 1'000'000'000'000;

TEST(Lattice, FindsTheFirstWholePoint) {
    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        const Value size = round % 2 == 0 ? 30 : max_value;
        const Line low{random.between(1, size), random.between(-size, size),
                       random.between(1, size)};
        const Value nudge = round % 3 == 0 ? 0 : size / 30;
        const Line high{low.slope + random.between(0, nudge),
                        low.offset + random.between(-size, size) / 8,
                        low.divisor + random.between(0, nudge)};
        const Value last = random.between(0, 60);
        Value x = 0;
        while (x <= last &&
               floor_quotient(Wide{high.slope} * x + high.offset, high.divisor) * low.divisor <
                   Wide{low.slope} * x + low.offset)
            ++x;
        ASSERT_EQ(first_whole_point(low, high, last), x) << round;
    }
}

/// With and without learning, propagation alone refutes the model in few steps.
void expect_refuted_at_once(const Model& model, std::uint64_t most_steps = 20'000) {
    for (const bool learning : {false, true}) {
        Engine engine(model, learning, Inference::automatic, Deadline(20));
        EXPECT_FALSE(engine.propagate());
        EXPECT_FALSE(engine.store().interrupted());
        EXPECT_LT(engine.propagations(), most_steps);
    }
}

TEST(Creep, ACycleOfVariableLagsIsAddedUp) {
    for (const int tasks : {2, 3, 500}) {
        for (const bool as_equations : {false, true}) {
            Model model;
            const Vars start = model.int_vars(tasks, 0, trillion);
            for (int i = 0; i < tasks; ++i) {
                const Expr end = start[i] + Expr(model.int_var(1, trillion));
                model.add((as_equations ? model.define(end) : end) <= start[(i + 1) % tasks]);
            }
            expect_refuted_at_once(model, 2000 * tasks);
        }
    }
}

TEST(Creep, TimesThatAreLookedUpAlongACycleAreAddedUp) {
    Model model;
    const Vars time = model.int_vars(4, 0, trillion);
    for (int i = 0; i < 4; ++i) {
        const Var next = model.int_var(0, 3), later = model.int_var(0, trillion);
        model.add(is_element(later, time, next));
        model.add(time[i] + 1 <= later);
        model.add(next == (i + 1) % 4);
    }
    expect_refuted_at_once(model);
}

TEST(Creep, RowsWithSeveralMovingTermsAreAddedUp) {
    Model model;
    const Vars x = model.int_vars(3, 0, trillion);
    model.add(2 * x[0] >= x[1] + x[2] + 1);
    model.add(3 * x[1] >= x[0] + 2 * x[2]);
    model.add(5 * x[2] >= 4 * x[0] + x[1]);
    expect_refuted_at_once(model);
}

TEST(Creep, NoNumberIsBothOddAndEven) {
    Model model;
    const Vars x = model.int_vars(3, 0, trillion);
    model.add(x[0] == 2 * x[1]);
    model.add(x[0] == 2 * x[2] + 1);
    expect_refuted_at_once(model);
}

TEST(Creep, AnEquationJumpsToItsSolution) {
    Model model;
    const Var x = model.int_var(0, 1'073'741'826);
    const Var y = model.int_var(0, 982'451'653);
    model.add(982'451'653 * x - 1'073'741'827 * y == 1);
    Engine engine(model);
    ASSERT_TRUE(engine.propagate());
    EXPECT_LT(engine.propagations(), 20'000);
    EXPECT_TRUE(engine.store().fixed(x));
    EXPECT_EQ(982'451'653 * engine.store().min(x) - 1'073'741'827 * engine.store().min(y), 1);
}

TEST(Creep, TwoRemaindersMeet) {
    Model model;
    const Var z = model.int_var(0, Value{1} << 58);
    model.add(z == 100'000'007 * model.int_var(0, 4'000'000'000) + 5);
    model.add(z == 998'244'353 * model.int_var(0, 1'000'000'000) + 17);
    Engine engine(model);
    ASSERT_TRUE(engine.propagate());
    EXPECT_LT(engine.propagations(), 20'000);
    EXPECT_EQ(engine.store().min(z) % 100'000'007, 5);
    EXPECT_EQ(engine.store().min(z) % 998'244'353, 17);
    EXPECT_LT(engine.store().min(z), Value{100'000'007} * 998'244'353);
}

TEST(Creep, ACycleThatSearchClosesIsRefutedToo) {
    Model model;
    const Vars start = model.int_vars(4, 0, trillion);
    const Vars length = model.int_vars(4, 1, 2);
    BoolVars waits;
    for (int i = 0; i < 4; ++i) {
        waits.push_back(model.bool_var());
        model.add(implies(waits[i], start[i] + length[i] <= start[(i + 1) % 4]));
    }
    model.branch_on(waits, VarOrder::input, ValueOrder::max);
    model.project_on(waits);
    for (const Solver solver : {Solver::store, Solver::learn}) {
        const Result result = count_solutions(model, {.solver = solver, .time_limit = 20});
        EXPECT_EQ(result.status, Status::complete);
        EXPECT_EQ(result.count, 15U);
    }
}

/// Pairs of nearly opposite rows over x and y, some of them switched, and shifted by a small `z`.
/// The ranges are wide enough to creep, and for each x the values of y are found by division.
struct ThinStrips {
    static constexpr Value top = 3000;
    struct Row {
        Value a, b, c, bound;  // a x + b y + c z <= bound
        bool switched;
    };

    explicit ThinStrips(std::uint64_t seed) {
        Random random(seed);
        const Value size = seed % 3 == 0 ? 1'000'000'000'000 : 5000;
        const Value a = random.between(size / 2, size);
        const Value b = random.between(size / 2, size);
        const Value noise = seed % 2 == 0 ? 0 : size / 2500;
        const Value centre = a * random.between(0, top) - b * random.between(0, top);
        for (const Value sign : {1, -1, random.below(2) == 0 ? 1 : -1}) {
            const Row row{sign * a + random.between(-noise, noise), -sign * b,
                          random.between(-1, 1) * size / 2000,
                          sign * centre + random.between(-1, 3) * size / 4000, rows.size() == 2};
            const Constraint holds = row.a * x + row.b * y + row.c * z <= row.bound;
            model.add(row.switched ? implies(on, holds) : holds);
            rows.push_back(row);
        }
    }

    [[nodiscard]] Value count() const {
        Value total = 0;
        for (Value point = 0; point < 6 * (top + 1); ++point) {
            Wide low = 0;
            Wide high = top;
            for (const Row& row : rows) {
                if (row.switched && point % 2 == 0) continue;
                const Wide room = row.bound - row.a * (point / 6) - row.c * (point / 2 % 3);
                if (row.b > 0) high = std::min(high, floor_quotient(room, row.b));
                if (row.b < 0) low = std::max(low, -floor_quotient(room, -row.b));
            }
            total += static_cast<Value>(std::max<Wide>(high - low + 1, 0));
        }
        return total;
    }

    Model model;
    BoolVar on = model.bool_var();
    Var z = model.int_var(0, 2), x = model.int_var(0, top), y = model.int_var(0, top);
    std::vector<Row> rows;
};

TEST(Creep, ThinStripsAgreeWithBruteForce) {
    Value solutions = 0;
    for (int seed = 0; seed < 150 * testing::test_effort(); ++seed) {
        const ThinStrips strips(seed);
        const Value expected = strips.count();
        if (expected > 500) continue;
        solutions += expected;
        for (const Solver solver : {Solver::store, Solver::learn})
            ASSERT_EQ(count_solutions(strips.model, {solver}).count, Count(expected)) << seed;
    }
    EXPECT_GT(solutions, 500);
}

/// Cycles of rows among several variables, some of them switched. Whatever the decisions, no
/// solution that was planted is lost, and it breaks no reason.
TEST(Creep, ReasonsHoldForPlantedSolutions) {
    int reasons = 0;
    for (int seed = 0; seed < 300 * testing::test_effort(); ++seed) {
        Random random(seed);
        Model model;
        const int count = 2 + random.below(4);
        const Vars x = model.int_vars(count, 0, 100'000);
        const Vars lag = model.int_vars(count, 0, 3);
        const BoolVars on = model.bool_vars(2 * count);
        std::vector<Value> planted(model.variable_count());
        for (int i = 1; i < model.variable_count(); ++i)
            planted[i] = random.between(0, model.variable(i).domain.max());
        const auto at = [&](Var v) { return planted[v.index()]; };
        for (int i = 0; i < 2 * count; ++i) {
            const Var from = x[i % count];
            const Var to = x[(i + 1) % count];
            const Var aside = x[random.below(count)];
            const Value a = random.below(2) == 0 ? 1 : random.between(500, 2000);
            const Value b = a == 1 ? 0 : random.between(0, 1) * 100;
            const Value c = a + b + (a == 1 ? 0 : random.between(-1, 1));
            const Value slack = at(on[i]) == 1 ? random.between(0, 1) : -random.between(1, 3) * a;
            model.add(
                implies(on[i], a * (from - at(from)) + b * (aside - at(aside)) + lag[i % count] <=
                                   c * (to - at(to)) + at(lag[i % count]) + slack));
        }
        const auto holds = [&](Atom atom) {
            return holds_at(atom, Var::of_side(atom.side).from_raw(planted[atom.index()]));
        };
        Engine engine(model, true);
        const Store& store = engine.store();
        bool consistent = engine.propagate();
        ASSERT_TRUE(consistent);
        for (int i = 0; i < 2 * count && consistent; ++i) {
            if (!store.fixed(on[i])) consistent = engine.decide(on[i]);
        }
        std::vector<Atom> atoms;
        Reason reason(atoms);
        for (int i = 0; i < std::ssize(store.trail()); ++i, atoms.clear()) {
            const Event& event = store.trail()[i];
            if (event.source != Event::nobody || event.because != Cause::Kind::listed) continue;
            ++reasons;
            engine.explain(i, event.atom(), reason);
            const Past past(store, i);
            ASSERT_TRUE(std::ranges::all_of(atoms, [&](Atom a) { return past.is_true(a); }))
                << seed;
            ASSERT_TRUE(holds(event.atom()) || !std::ranges::all_of(atoms, holds)) << seed;
        }
        if (consistent) continue;
        engine.explain_conflict(reason);
        ASSERT_FALSE(std::ranges::all_of(atoms, holds)) << seed;
    }
    EXPECT_GT(reasons, 50);
}

}  // namespace
}  // namespace bezzel
