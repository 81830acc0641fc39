// Seeded small models that mix the basic constraints, with holes, views, constants and repeats.

#pragma once

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::testing {

class RandomModel {
public:
    /// `stretch` multiplies the distance between a domain's values.
    RandomModel(std::uint64_t seed, int variables, int constraints, Value stretch = 1)
        : random_(seed) {
        for (int i = 0; i < variables; ++i) {
            std::vector<Value> values;
            const Value first = random_.between(-3, 1);
            for (Value v = first, last = first + random_.between(1, 5); v <= last; ++v) {
                if (v == first || random_.below(5) != 0) values.push_back(v * stretch);
            }
            vars.push_back(model.int_var(Domain::of(values)));
        }
        for (int i = 0; i < constraints; ++i) model.add(constraint(2));
    }

    Var view() {
        const Var x = vars[random_.below(vars.size())];
        switch (random_.below(12)) {
            case 0: return -x;
            case 1: return x + random_.between(-2, 2);
            case 2: return random_.between(-2, 2) - x;
            case 3: return random_.between(-2, 2);
            default: return x;
        }
    }

    Expr expr() {
        return sum(1 + random_.below(6), [&](int) { return random_.between(-3, 3) * view(); });
    }

    Constraint constraint(int depth) {
        const Var x = view();
        const Var y = view();
        const Value c = random_.between(-3, 3);
        switch (random_.below(depth > 0 ? 17 : 11)) {
            case 0: return x != y;
            case 1: return x <= y + c;
            case 2: return expr() <= c + 3;
            case 3: return expr() != c;
            case 4: return all_different({x, y, view()});
            case 5: return rule([c](Value a, Value b) { return (a * b + c) % 3 != 0; }, x, y);
            case 6: return x != c;
            case 7: return x == y || x <= c;
            case 8: return expr() == c || y >= c;
            case 9: return x + 1 <= y || y + 2 <= x;
            case 10: return x == c || y == -c || view() != c;
            case 11: return !(constraint(depth - 1) && constraint(depth - 1) && x == y);
            case 12: return iff(constraint(depth - 1), constraint(depth - 1));
            case 13: return implies(constraint(depth - 1), constraint(depth - 1));
            default: return constraint(depth - 1) || constraint(depth - 1);
        }
    }

    Model model;
    Vars vars;

private:
    Random random_;
};

}  // namespace bezzel::testing
