// The constraints that have only their definition, and are forward checked.

#include <set>

#include <bezzel/csp/constraints/all.hpp>

namespace bezzel {

Constraint is_max(Var r, Vars xs) {
    return rule(joined({r}, xs),
                [](Tuple v) { return v.size() > 1 && v[0] == std::ranges::max(v.subspan(1)); });
}
Constraint is_min(Var r, Vars xs) { return is_max(-r, negated(xs)); }
Constraint is_abs(Var r, Var x) { return is_max(r, {x, -x}); }
Constraint is_arg_max(Var r, Vars xs) {
    return rule(joined({r}, xs), [](Tuple v) {
        return v.size() > 1 && v[0] == std::max_element(v.begin() + 1, v.end()) - v.begin() - 1;
    });
}
Constraint is_arg_min(Var r, Vars xs) { return is_arg_max(r, negated(xs)); }
Constraint is_product(Var r, Var x, Var y) {
    return rule({r, x, y}, [](Tuple v) { return v[0] == Wide{v[1]} * v[2]; });
}
Constraint is_quotient(Var r, Var x, Var y) {
    return rule({r, x, y}, [](Tuple v) { return v[2] != 0 && v[0] == v[1] / v[2]; });
}
Constraint is_remainder(Var r, Var x, Var y) {
    return rule({r, x, y}, [](Tuple v) { return v[2] != 0 && v[0] == v[1] % v[2]; });
}
std::optional<Value> power_of(Value b, Value e) {
    if (b == 0) return e < 0 ? std::nullopt : std::optional<Value>(e == 0);
    if (b == 1 || b == -1) return e % 2 == 0 ? 1 : b;
    Wide p = e >= 0;
    for (; e > 0; --e) {
        p *= b;
        if (p > max_value || p < -max_value) return {};
    }
    return static_cast<Value>(p);
}
Constraint is_power(Var r, Var x, Var y) {
    return rule({r, x, y}, [](Tuple v) { return v[0] == power_of(v[1], v[2]); });
}
Constraint odd_parity(const std::vector<Atom>& atoms) {
    Constraint odd = never;
    for (const Atom a : atoms) odd = iff(!a, odd);
    return odd;
}
Constraint is_element(Var r, Vars xs, Var i) {
    return rule(joined({r, i}, xs), [](Tuple v) {
        return v[1] >= 0 && v[1] + 2 < std::ssize(v) && v[0] == v[v[1] + 2];
    });
}
Constraint is_in(Var x, Domain d) {
    return rule({x}, [d](Tuple v) { return d.contains(v[0]); });
}
Constraint table(Vars xs, Rows rows) {
    return rule(xs, [rows](Tuple v) {
        return std::ranges::any_of(rows, [&](auto& row) { return std::ranges::equal(row, v); });
    });
}
Constraint forbidden_table(Vars xs, Rows rows) { return !table(xs, rows); }
Constraint all_different_except(Vars xs, Value s) {
    return rule(xs, [s](Tuple v) {
        return std::ranges::all_of(
            v, [&](Value a) { return a == s || std::ranges::count(v, a) == 1; });
    });
}
Constraint is_count(Var r, const Vars& xs, Var y) {
    return rule(joined({r, y}, xs),
                [](Tuple v) { return v[0] == std::ranges::count(v.subspan(2), v[1]); });
}
Constraint global_cardinality(Vars xs, std::vector<Value> values, const Vars& counts) {
    std::vector<Constraint> parts;
    for (std::size_t i = 0; i < values.size(); ++i)
        parts.push_back(is_count(counts[i], xs, values[i]));
    return all_of(parts);
}
Constraint cardinality_within(Vars xs, std::vector<Value> values, std::vector<Interval> counts) {
    return rule(xs, [=](Tuple v) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Value n = std::ranges::count(v, values[i]);
            if (n < counts[i].min || n > counts[i].max) return false;
        }
        return true;
    });
}
Constraint inverse(Vars f, const Vars& g) {
    std::vector<Constraint> parts{f.size() == g.size() ? always : never};
    for (int i = 0; i < std::ssize(f); ++i) parts.push_back(is_element(i, g, f[i]));
    return all_of(parts);
}
Constraint lex_less(Vars a, const Vars& b) {
    return rule(joined(a, b), [n = a.size()](Tuple v) {
        return std::ranges::lexicographical_compare(v.first(n), v.subspan(n));
    });
}
Constraint lex_less_equal(Vars a, const Vars& b) { return !lex_less(b, a); }
Constraint regular(Vars word, Automaton a) {
    return rule(word, [a](Tuple v) {
        std::set<int> now{a.start};
        for (const Value s : v) {
            std::set<int> next;
            for (const auto& t : a.transitions)
                if (t.symbol == s && now.contains(t.from)) next.insert(t.to);
            now = next;
        }
        return std::ranges::any_of(a.accepting, [&](int q) { return now.contains(q); });
    });
}
Constraint subcircuit(Vars next) {
    return all_different(next) && rule(next, [](Tuple v) {
               Value moved = 0, start = 0;
               for (Value i = 0; i < std::ssize(v); ++i) {
                   if (v[i] < 0 || v[i] >= std::ssize(v)) return false;
                   if (v[i] != i) {
                       ++moved;
                       start = i;
                   }
               }
               Value at = start;
               for (Value k = 1; k <= moved; ++k) {
                   at = v[at];
                   if ((at == start) != (k == moved)) return false;
               }
               return true;
           });
}
Constraint circuit(Vars next) {
    std::vector<Constraint> parts{subcircuit(next)};
    for (int i = 0; i < std::ssize(next); ++i) parts.emplace_back(next[i] != i);
    return all_of(parts);
}
static Constraint packed(Vars bins, std::vector<Value> sizes, const Vars& loads, bool exact) {
    return rule(joined(bins, loads), [=](Tuple v) {
        std::vector<Value> left(v.begin() + std::ssize(sizes), v.end());
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            if (v[i] < 0 || v[i] >= std::ssize(left)) return false;
            left[v[i]] -= sizes[i];
        }
        return std::ranges::all_of(left, [&](Value l) { return exact ? l == 0 : l >= 0; });
    });
}
Constraint bin_packing(Vars bins, std::vector<Value> sizes, const Vars& loads) {
    return packed(bins, sizes, loads, true);
}
Constraint bin_packing_within(Vars bins, std::vector<Value> sizes, std::vector<Value> c) {
    return packed(bins, sizes, Vars(c.begin(), c.end()), false);
}

}  // namespace bezzel
