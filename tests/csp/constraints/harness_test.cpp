// Every general constraint against brute force. See support/harness.hpp.

#include "support/harness.hpp"

#include <bezzel/csp/constraints/all.hpp>

namespace bezzel::testing {

namespace {

Expr drawn_sum(Draw& d, int longest) {
    return sum(d.size(0, longest), [&](int) { return d.number(-3, 3) * d.var(-1, 2); });
}

TEST(Harness, SumAtMost) {
    test_constraint([](Draw& d) { return drawn_sum(d, 7) <= d.number(-4, 4); });
}
TEST(Harness, SumEqual) {
    test_constraint([](Draw& d) { return drawn_sum(d, 6) == d.number(-4, 4); });
}
TEST(Harness, Precedences) {
    test_constraint([](Draw& d) {
        const Vars x = d.vars(3, -2, 3);
        return x[0] + d.number(-1, 2) <= x[1] && (x[1] < x[2] || x[2] + d.number(-1, 2) <= x[0]);
    });
}
TEST(Harness, Equality) {
    test_constraint([](Draw& d) { return d.var(-3, 3) == d.var(-2, 4); });
}
TEST(Harness, Logic) {
    test_constraint(
        [](Draw& d) { return iff(d.atom() || d.atom(), d.atom() && d.var(0, 2) < d.var(0, 2)); });
}
TEST(Harness, Lambda) {
    test_constraint([](Draw& d) {
        return rule(d.vars(3, -2, 2), [](Tuple v) { return (v[0] * v[1] + v[2]) % 3 != 0; });
    });
}

TEST(Harness, Membership) {
    test_constraint([](Draw& d) {
        std::vector<Value> values = d.numbers(d.size(0, 6), -4, 4);
        if (d.chance(2)) values.push_back(1000);
        return is_in(d.var(-5, 5), Domain::of(values));
    });
}
TEST(Harness, Parity) {
    test_constraint([](Draw& d) {
        std::vector<Atom> atoms(d.size(0, 6));
        for (Atom& atom : atoms) atom = d.atom();
        return odd_parity(atoms);
    });
}

TEST(Harness, Maximum) {
    test_constraint([](Draw& d) {
        const Value top = d.chance(3) ? -1 : 3;
        return (d.chance(2) ? is_max : is_min)(d.var(-2, top), d.vars(d.size(0, 4), -2, top));
    });
}
TEST(Harness, ArgMax) {
    test_constraint([](Draw& d) {
        return (d.chance(2) ? is_arg_max : is_arg_min)(d.var(-1, 3), d.vars(d.size(0, 4), -1, 2));
    });
}
TEST(Harness, Abs) {
    test_constraint([](Draw& d) { return is_abs(d.var(-2, 5), d.var(-5, 4)); });
}

/// For `result == x (operation) y`, with operands that may or may not change sign.
void test_operation(Constraint (*operation)(Var, Var, Var), Value result, Value operand) {
    test_constraint(
        [=](Draw& d) {
            const Var y = d.var(d.number(-3, 1), d.number(1, 4));
            const Var x = d.var(d.chance(3) ? 0 : -operand, d.chance(4) ? 1 : operand);
            return operation(d.var(-result, result), x, y);
        },
        {.rounds = 80});
}
TEST(Harness, Product) { test_operation(is_product, 9, 4); }
TEST(Harness, Square) {
    test_constraint([](Draw& d) {
        const Var x = d.var(d.chance(2) ? 0 : -5, 5);
        return is_product(d.var(-2, 20), x, x);
    });
}
TEST(Harness, AllDifferentWithAWideVariable) {
    test_constraint(
        [](Draw& d) {
            return all_different({d.var(0, 1), d.var(0, 2), d.var(0, 400)});
        },
        {.rounds = 6});
}
TEST(Harness, Permutation) {
    test_constraint([](Draw& d) {
        const int n = d.size(2, 5);
        return all_different(d.vars(n, -1, n - 2));
    });
}
TEST(Harness, Quotient) { test_operation(is_quotient, 4, 9); }
TEST(Harness, Remainder) { test_operation(is_remainder, 3, 9); }
TEST(Harness, Power) { test_operation(is_power, 9, 3); }

TEST(Harness, ElementOfVariables) {
    test_constraint(
        [](Draw& d) {
            const Var index = d.var(-1, 3);
            const Var result = d.var(-1, 3);
            return is_element(result, d.vars(d.size(0, 4), -1, 3), index);
        },
        {.rounds = 80});
}
TEST(Harness, ElementOfConstants) {
    test_constraint([](Draw& d) {
        const std::vector<Value> array = d.numbers(d.chance(3) ? 200 : d.size(0, 12), -3, 3);
        const Var result = d.var(-4, 3);
        return is_element(result, Vars(array.begin(), array.end()), d.var(-1, std::ssize(array)));
    });
}
TEST(Harness, ElementOfManyDifferentConstants) {
    test_constraint(
        [](Draw& d) {
            const std::vector<Value> array = d.numbers(300, -40, 40);
            const Var result = d.var(-41, 40);
            return is_element(result, Vars(array.begin(), array.end()), d.var(-1, 300));
        },
        {.rounds = 20});
}

Constraint drawn_table(Draw& d, int arity, int rows, Value largest) {
    Tuples allowed(rows);
    const bool far = d.chance(3);
    for (auto& row : allowed) {
        row = d.numbers(arity, -2, largest);
        if (far && arity > 0 && d.chance(4)) row[d.size(0, arity - 1)] *= 1000;
    }
    return table(d.vars(arity, -2, largest), allowed);
}
TEST(Harness, ShortTable) {
    test_constraint([](Draw& d) { return drawn_table(d, d.size(0, 4), d.size(0, 20), 1); });
}
TEST(Harness, LongTable) {
    test_constraint([](Draw& d) { return drawn_table(d, 4, d.size(100, 300), 3); }, {.rounds = 20});
}
TEST(Harness, Regular) {
    test_constraint([](Draw& d) {
        Automaton automaton{.start = d.size(0, 2), .accepting = {d.size(0, 3), d.size(0, 3)}};
        for (int left = d.size(4, 16); left > 0; --left)
            automaton.transitions.push_back({d.size(0, 3), d.number(-1, 1), d.size(0, 3)});
        return regular(d.vars(d.size(0, 6), -1, 1), automaton);
    });
}

TEST(Harness, RegularWithManySymbols) {
    test_constraint(
        [](Draw& d) {
            Automaton automaton{.accepting = {1}};
            for (int left = 400; left > 0; --left)
                automaton.transitions.push_back({d.size(0, 2), d.number(0, 99), d.size(0, 2)});
            return regular({d.var(0, 1), d.var(0, 120), d.var(0, 2)}, automaton);
        },
        {.rounds = 6});
}

void test_all_different(Strength strength) {
    test_constraint([=](Draw& d) {
        const Vars vars = make_vars(d.size(0, 7), [&](int) {
            const Value min = d.number(-2, 3);
            return d.var(min, min + d.number(1, 3));
        });
        return all_different(vars, strength);
    });
}
TEST(Harness, AllDifferent) { test_all_different(Strength::automatic); }
TEST(Harness, AllDifferentByValue) { test_all_different(Strength::value); }
TEST(Harness, AllDifferentByBounds) { test_all_different(Strength::bounds); }
TEST(Harness, AllDifferentByDomain) { test_all_different(Strength::domain); }
TEST(Harness, AllDifferentExcept) {
    test_constraint([](Draw& d) { return all_different_except(d.vars(d.size(0, 5), -1, 2), 0); });
}

TEST(Harness, Count) {
    test_constraint([](Draw& d) {
        const Var result = d.var(-1, 4);
        const Var value = d.chance(2) ? Var(0) : d.var(-1, 1);
        return is_count(result, d.vars(d.size(0, 5), -1, 1), value);
    });
}
TEST(Harness, CountsOverOneList) {
    test_constraint([](Draw& d) {
        const Vars counts = d.vars(2, 0, 3);
        const Vars vars = d.vars(d.size(0, 5), -1, 2);
        return is_count(counts[0], vars, d.number(-1, 2)) && is_count(counts[1], vars, 0);
    });
}
TEST(Harness, GlobalCardinality) {
    test_constraint([](Draw& d) {
        const Vars counts = d.vars(d.size(0, 3), 0, 2);
        return global_cardinality(d.vars(d.size(0, 5), -1, 2), d.numbers(std::ssize(counts), -1, 2),
                                  counts);
    });
}
TEST(Harness, CardinalityWithin) {
    test_constraint([](Draw& d) {
        std::vector<Interval> counts(d.size(0, 4));
        for (Interval& range : counts) range = {d.number(-1, 2), d.number(1, 3)};
        return cardinality_within(d.vars(d.size(0, 6), -1, 2), d.numbers(std::ssize(counts), -1, 2),
                                  counts);
    });
}
TEST(Harness, BinPacking) {
    test_constraint([](Draw& d) {
        const Vars loads = d.vars(d.size(0, 3), d.number(-1, 2), 5);
        const Vars bin_of = d.vars(d.size(0, 4), d.number(-1, 0), 2);
        return bin_packing(bin_of, d.numbers(std::ssize(bin_of), 0, 4), loads);
    });
}
TEST(Harness, BinPackingWithin) {
    test_constraint([](Draw& d) {
        const Vars bin_of = d.vars(d.size(0, 7), 0, 2);
        return bin_packing_within(bin_of, d.numbers(std::ssize(bin_of), 0, 6),
                                  d.numbers(3, d.chance(8) ? -1 : 5, 9));
    });
}

TEST(Harness, Inverse) {
    test_constraint(
        [](Draw& d) {
            const int size = d.size(0, 4);
            const Vars forward = d.vars(size, d.chance(4) ? -1 : 0, std::max(size - 1, 0));
            return inverse(forward, d.vars(d.chance(10) ? 1 : size, 0, std::max(size - 1, 0)));
        },
        {.rounds = 80});
}
TEST(Harness, Lexicographic) {
    test_constraint(
        [](Draw& d) {
            const Vars a = d.vars(d.size(0, 4), -1, d.number(0, 1));
            return (d.chance(2) ? lex_less : lex_less_equal)(
                a, d.vars(d.chance(3) ? d.size(0, 4) : std::ssize(a), -1, 1));
        },
        {.rounds = 80});
}
TEST(Harness, Circuits) {
    test_constraint(
        [](Draw& d) {
            const int size = d.size(0, 6);
            return (d.chance(2) ? circuit : subcircuit)(
                d.vars(size, d.chance(4) ? -1 : 0, std::max(size - 1, 0)));
        },
        {.rounds = 80});
}

Expr drawn_expression(Draw& d, int depth) {
    if (depth == 0) return d.chance(4) ? Expr(d.number(-3, 3)) : d.var(-2, 3);
    const Expr a = drawn_expression(d, depth - 1);
    const Expr b = d.chance(8) ? a : drawn_expression(d, d.size(0, depth - 1));
    switch (d.size(0, 11)) {
        case 0: return a * b;
        case 1: return a / b;
        case 2: return a % b;
        case 3: return abs(a - b);
        case 4: return max(a, b);
        case 5: return min(a, b);
        case 6: return element(std::vector<Expr>{b, 2, -b}, a);
        case 7: return pow(a, d.var(-1, 2));
        case 8: return a <= b;
        case 9: return a + d.atom();
        case 10: return element(std::vector<int>(d.size(0, 1), 1), a);
        default: return 2 * a - b;
    }
}
TEST(Harness, Expressions) {
    test_constraint(
        [](Draw& d) {
            const Expr a = drawn_expression(d, d.size(1, 2));
            const Expr b = drawn_expression(d, d.size(0, 1));
            switch (d.size(0, 4)) {
                case 0: return a <= b;
                case 1: return a > b;
                case 2: return a != b;
                case 3: return iff(a == b, a < 1);
                default: return a == b;
            }
        },
        {.rounds = 300, .wide = false});
}

}  // namespace

}  // namespace bezzel::testing
