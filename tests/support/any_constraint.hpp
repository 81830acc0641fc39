// A seeded constraint of any kind, for what must handle them all.

#pragma once

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::testing {

/// A few small variables, and constraints of every kind over views of them.
class AnyConstraints {
public:
    AnyConstraints(std::uint64_t seed, int variables) : random_(seed) {
        for (int i = 0; i < variables; ++i) {
            const Value min = number(-1, 0);
            vars.push_back(i < 2 ? model.bool_var() : model.int_var(min, min + number(1, 3)));
        }
    }

    Value number(Value min, Value max) { return random_.between(min, max); }

    Var var() {
        const Var x = vars[random_.below(vars.size())];
        switch (number(0, 9)) {
            case 0: return 1 - x;
            case 1: return x + 1;
            case 2: return number(0, 2);
            default: return x;
        }
    }

    static constexpr int kinds = 41;

    /// Plain, negated or under a condition.
    Constraint posed(int kind) {
        const Constraint plain = of_kind(kind);
        switch (number(0, 7)) {
            case 0: return !plain;
            case 1: return only_if(atom(), plain);
            case 2: return exactly_if(atom(), plain);
            default: return plain;
        }
    }
    Constraint any() { return posed(static_cast<int>(random_.below(kinds))); }

    Model model;
    Vars vars;

private:
    Vars list(int size) {
        return make_vars(size, [&](int) { return var(); });
    }
    Atom atom() { return number(0, 1) == 0 ? var() >= number(0, 2) : var() != number(0, 2); }
    Tasks tasks() {
        return {{var(), 1}, {var(), vars[0] + 1}, {var(), number(0, 2), BoolVar(vars[1])}};
    }
    Expr total() {
        return sum(3, [&](int) { return number(-3, 3) * var(); });
    }

    Constraint shape(Var root) {
        const BoolVar a(vars[0]), b(vars[1]), yes(1);
        const Subgraph graph{{yes, yes, b}, {{0, 1, a}, {1, 2, b}, {2, 0, !a}, {1, 0, !b}}};
        switch (number(0, 3)) {
            case 0: return connected(graph);
            case 1: return forest(graph);
            case 2: return acyclic(graph);
            default: return reachable(graph, root);
        }
    }

    Constraint of_kind(int kind) {
        const Var x = var();
        const Var y = var();
        const Var z = var();
        switch (kind) {
            case 0: return atom();
            case 1: return clause({atom(), atom()});
            case 2: return or_gate(x >= 1, {atom(), atom()});
            case 3: return odd_parity({atom(), atom(), atom()});
            case 4: return x + 1 <= y || y + 2 <= x;
            case 5: return x != y && (atom() || atom());
            case 6: return is_in(x, Domain::of({-1, 1, 2, 1000}));
            case 7: return total() <= 2;
            case 8: return total() == x;
            case 9: return x == y;
            case 10: return x != y && x != z && y != z;
            case 11: return x * y + (z <= x) <= max(total(), 1);
            case 12: return x / y + pow(z, x) != element(list(2), z) % 2 + abs(y);
            case 13: return x == element(list(3), y);
            case 14: return vars[0] == (y == 1);
            case 15: return is_max(x, {y, z});
            case 16: return is_min(x, {y, z});
            case 17: return is_abs(x, y);
            case 18: return is_product(x, y, z);
            case 19: return (number(0, 1) == 0 ? is_quotient : is_remainder)(x, y, z);
            case 20: return is_power(x, y, z);
            case 21: return is_element(x, list(3), y);
            case 22: return is_arg_min(x, list(3));
            case 23:
                return number(0, 1) == 0 ? all_different({x, y, z})
                                         : all_different_except({x, y, z}, 0);
            case 24:
                return is_count(x, {y, z}, 0) && is_count(var(), {y, z}, number(0, 1) == 0 ? 1 : x);
            case 25: return global_cardinality(list(3), {0, 1}, {x, y});
            case 26: return cardinality_within({x, y, z}, {0, 1}, {{0, 1}, {1, 2}});
            case 27: return assignment({x}, {{{0, 2, 1}, {1, 1, 1}}}, {y, 1 - y}, z);
            case 28:
                return number(0, 1) == 0 ? bin_packing({x, y}, {1, 2}, {z, 3 - z})
                                         : bin_packing_within({x, y}, {1, 2}, {2, 2});
            case 29: return (number(0, 1) == 0 ? circuit : subcircuit)({x, y, z});
            case 30: return inverse({x, y}, {z, var()});
            case 31: return (number(0, 1) == 0 ? lex_less : lex_less_equal)({x, y}, list(3));
            case 32: return table({x, y}, {{0, 1}, {1, 1}, {2, 0}, {-1, 0}});
            case 33:
                return regular({x, y, z}, {0, {{0, 0, 0}, {0, 1, 0}, {0, 1, 1}, {1, 0, 2}}, {2}});
            case 34: return (number(0, 1) == 0 ? no_overlap : no_overlap_strict)(tasks());
            case 35: return cumulative(tasks(), {1, 2, vars[0]}, 2);
            case 36: return value_precedence({x, y, z}, {0, 2, 1});
            case 37:
                return cost_regular({x, y}, {0, {{0, 0, 0}, {0, 1, 1}, {1, 0, 1}}, {1}}, {1, -1, 2},
                                    z);
            case 38: return shape(x);
            case 39: {
                const Tasks across = tasks();
                return (number(0, 1) == 0 ? no_overlap_2d : no_overlap_2d_strict)(across, tasks());
            }
            default: return rule([](Value a, Value b) { return (a + 2 * b) % 3 != 0; }, x, y);
        }
    }

    Random random_;
};

}  // namespace bezzel::testing
