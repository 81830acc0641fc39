#include "cross/planted_model.hpp"

#include <numeric>

#include <bezzel/csp/constraints/all.hpp>

namespace bezzel::testing {

bool satisfies(Tuple values, const Constraint& constraint) {
    std::vector<Value> tuple;
    tuple.reserve(constraint->scope().size());
    for (const Var x : constraint->scope()) tuple.push_back(x.from_raw(values[x.index()]));
    return constraint->check(tuple);
}

std::set<Assignment> enumerate(const Model& model) {
    std::vector<std::vector<Constraint>> ending_at(model.variable_count());
    for (const Constraint& constraint : model.constraints()) {
        int last = 0;
        for (const Var x : constraint->scope()) last = std::max(last, x.index());
        ending_at[last].push_back(constraint);
    }
    std::set<Assignment> solutions;
    Assignment values(model.variable_count());
    const auto holds = [&](const Constraint& constraint) { return satisfies(values, constraint); };
    const auto extend = [&](const auto& self, int i) -> void {
        if (i == model.variable_count()) {
            solutions.insert(values);
            return;
        }
        for (const Value value : model.variable(i).domain.values()) {
            values[i] = value;
            if (std::ranges::all_of(ending_at[i], holds)) self(self, i + 1);
        }
    };
    extend(extend, 0);
    return solutions;
}

PlantedModel::PlantedModel(std::uint64_t seed, int variables, Value width)
    : random_(seed), kinds_(chance(2) ? 63 : random_.between(1, 63)) {
    for (int i = 0; i < variables; ++i) {
        const Value min = chance(4) ? random_.between(-3, 1) : 0;
        const Value max = min + (chance(5) ? 1 : width - 1);
        const Value value = random_.between(min, max);
        const Value gap = random_.between(min, max);
        const Value gap_end = chance(2) ? gap : random_.between(gap, max);
        const bool has_gap = chance(3) && (value < gap || value > gap_end);
        const Domain domain =
            has_gap ? Domain::of_intervals({{min, gap - 1}, {gap_end + 1, max}}) : Domain(min, max);
        // Underneath, some lie too far out for 32 bits.
        const Value shift = chance(8) ? size(-1, 1) * (Value{1} << 40) : 0;
        vars.push_back(model.int_var(domain.seen_through(Var(shift))) - shift);
        hidden.push_back(value + shift);
    }
}

Var PlantedModel::view() {
    const Var x = vars[random_.below(vars.size())];
    switch (size(0, 19)) {
        case 0: return size(0, 5) - x;
        case 1: return x + size(-2, 2);
        case 2: return size(-1, 4);
        default: return x;
    }
}

Vars PlantedModel::views(int min, int max) {
    return make_vars(size(min, max), [&](int) { return view(); });
}

Var PlantedModel::showing(Value value) {
    Var x = view();
    for (int tries = 0; tries < 4 && value_of(x) != value; ++tries) x = view();
    return x + (value - value_of(x));
}

Vars PlantedModel::showing(const std::vector<Value>& values) {
    return make_vars(static_cast<int>(values.size()), [&](int i) { return showing(values[i]); });
}

BoolVar PlantedModel::flag() {
    const Var x = vars[random_.below(vars.size())];
    const auto [min, max] = model.bounds(x);
    if (max - min != 1) return BoolVar(1);
    return BoolVar(chance(2) ? x - min : max - x);
}

std::vector<Value> PlantedModel::permutation(int length) {
    std::vector<Value> values(length);
    std::iota(values.begin(), values.end(), 0);
    for (int i = 1; i < length; ++i) std::swap(values[i], values[size(0, i)]);
    return values;
}

/// Under the hidden solution they follow one another closely, and now and then overlap.
Tasks PlantedModel::tasks() {
    Tasks drawn(size(2, 7));
    Value time = 0;
    for (Task& task : drawn) {
        const Value duration = size(0, 3);
        task = {showing(time), chance(4) ? showing(duration) : duration, flag()};
        if (value_of(task.present) == 1 && !chance(4)) time += duration + size(0, 3) / 3;
    }
    return drawn;
}

Expr PlantedModel::linear_sum(int longest) {
    return sum(size(1, longest), [&](int) { return (chance(2) ? 1 : size(-4, 4)) * view(); });
}

Expr PlantedModel::expression(int depth) {
    if (depth == 0) return view();
    const Expr a = expression(depth - 1);
    const Expr b = expression(size(0, depth - 1));
    switch (size(0, 8)) {
        case 0: return a * b;
        case 1: return a / b;
        case 2: return a % b;
        case 3: return abs(a - b);
        case 4: return max(a, b);
        case 5: return min(a, b);
        case 6: return element(views(3, 6), a) + b;
        case 7: return (a <= b) + flag();
        default: return 2 * a - b;
    }
}

Constraint PlantedModel::with_result(const std::function<Constraint(Var)>& make) {
    for (int result = -3; result < 20; ++result) {
        if (satisfies(hidden, make(result))) return make(showing(result));
    }
    return make(view());
}

Constraint PlantedModel::arithmetic() {
    const Var x = view();
    const Var y = view();
    const Expr total = linear_sum(chance(3) ? 9 : 3);
    Value planted = 0;
    for (const auto& [coefficient, z] : total.terms()) planted += coefficient * value_of(z);
    switch (size(0, 8)) {
        case 0: return total <= planted + size(0, 2);
        case 1: return total == planted;
        case 2: return total != planted + size(1, 2);
        case 3: return x + size(-2, 2) <= y;
        case 4: return x + y == showing(value_of(x) + value_of(y));
        case 5: return x + size(1, 3) <= y || y + size(1, 3) <= x;
        case 6: return x == showing(value_of(x));
        case 7: return x != y;
        default: return x == size(0, 4) || y >= size(0, 4) || view() != size(0, 4);
    }
}

Constraint PlantedModel::function() {
    const Vars xs = views(2, 5);
    const Var index = showing(size(0, static_cast<int>(xs.size()) - 1));
    const Expr formula = expression(size(1, 2));
    switch (size(0, 9)) {
        case 0: return with_result([&](Var r) { return is_max(r, xs); });
        case 1: return with_result([&](Var r) { return is_arg_min(r, xs); });
        case 2: return with_result([&](Var r) { return is_element(r, xs, index); });
        case 3: return with_result([&](Var r) { return is_element(r, {3, 0, 3, 7, 1}, index); });
        case 4: return with_result([&](Var r) { return is_product(r, xs[0], xs[1]); });
        case 5: return with_result([&](Var r) { return is_remainder(r, xs[0], xs[1]); });
        case 6: return with_result([&](Var r) { return is_power(r, xs[0], index); });
        case 7: return with_result([&](Var r) { return formula == r; });
        case 8: return formula != xs[0];
        default: return formula <= expression(1);
    }
}

Constraint PlantedModel::placing(const std::vector<Value>& places) {
    const int largest = chance(2) ? 1 : 4;
    Placements placements;
    std::vector<Value> loads(3);
    Value cost = 0;
    for (const Value taken : places) {
        placements.emplace_back();
        for (int place = 0; place < 3; ++place) {
            const Placement placement{place, size(-2, 5), size(1, largest)};
            if (place == taken || !chance(4)) placements.back().push_back(placement);
            if (place != taken) continue;
            loads[place] += placement.size;
            cost += placement.cost;
        }
    }
    return assignment(showing(places), placements, showing(loads), showing(cost));
}

Constraint PlantedModel::counting() {
    const Vars xs = views(2, 8);
    const Var value = chance(2) ? view() : size(0, 3);
    std::vector<Value> sizes, loads(3), counts(3), bins;
    for (std::size_t i = 0; i < xs.size(); ++i) {
        bins.push_back(size(0, 2));
        sizes.push_back(size(0, 4));
        loads[bins.back()] += sizes.back();
        ++counts[bins.back()];
    }
    switch (size(0, 8)) {
        case 0: return with_result([&](Var r) { return is_count(r, xs, value); });
        case 1: return global_cardinality(showing(bins), {0, 1, 2}, showing(counts));
        case 2: return cardinality_within(xs, {0, 1, 2}, {{0, 1}, {1, 2}, {size(0, 1), 3}});
        case 3: return bin_packing(showing(bins), sizes, showing(loads));
        case 4: return bin_packing_within(showing(bins), sizes, loads);
        case 5: return all_different_except(xs, size(0, 2));
        case 6: return all_different(xs, static_cast<Strength>(size(0, 3)));
        case 7: return placing(bins);
        default:
            return all_different(showing(permutation(size(2, 8))),
                                 static_cast<Strength>(size(0, 3)));
    }
}

Constraint PlantedModel::sequence() {
    const int length = size(2, 6);
    const std::vector<Value> order = permutation(length);
    std::vector<Value> next(length), position(length);
    for (int i = 0; i < length; ++i) {
        next[order[i]] = order[(i + 1) % length];
        position[order[i]] = i;
    }
    Automaton automaton{.accepting = {size(0, 3), size(0, 3)}};
    for (int left = size(20, 40); left > 0; --left)
        automaton.transitions.push_back({size(0, 3), size(-1, 6), size(0, 3)});
    switch (size(0, 5)) {
        case 0: return circuit(showing(next));
        case 1: return subcircuit(showing(order));
        case 2: return inverse(showing(order), showing(position));
        case 3: return (chance(2) ? lex_less : lex_less_equal)(views(2, 4), views(2, 4));
        case 4: return odd_parity({view() >= size(1, 3), view() == size(0, 3), flag()});
        default: return regular(views(2, 6), automaton);
    }
}

Constraint PlantedModel::tabular() {
    const Vars xs = views(2, 4);
    std::vector<std::vector<Value>> rows(chance(2) ? size(5, 60) : size(65, 200));
    for (auto& row : rows) {
        for (const Var x : xs) row.push_back(value_of(x) + (&row == &rows[0] ? 0 : size(-4, 4)));
    }
    const Value salt = size(0, 100);
    switch (size(0, 4)) {
        case 0: return forbidden_table(xs, {rows.begin() + 1, rows.end()});
        case 1: return is_in(xs[0], Domain::of({rows[0][0], rows[1][0], rows[2][0], rows[3][0]}));
        case 2:
            return rule([=](Value a, Value b) { return (a * b + a + salt) % 3 != 0; }, xs[0],
                        xs[1]);
        default: return table(xs, rows);
    }
}

Constraint PlantedModel::resource() {
    const Tasks drawn = tasks();
    const Vars demands = make_vars(static_cast<int>(drawn.size()), [&](int) {
        return chance(5) ? showing(size(0, 3)) : Var(size(0, 3));
    });
    switch (size(0, 4)) {
        case 0: return no_overlap(drawn);
        case 1: return no_overlap_strict(drawn);
        case 2: return precedes(drawn[0], drawn[1], size(-2, 1));
        case 3: return cumulative(drawn, demands, size(2, 4));
        default: return with_result([&](Var r) { return cumulative(drawn, demands, r); });
    }
}

Constraint PlantedModel::any(int depth) {
    switch (depth > 0 ? size(0, 9) : 9) {
        case 0: return !any(depth - 1);
        case 1: return iff(any(depth - 1), any(depth - 1));
        case 2: return implies(view() >= size(0, 3), any(depth - 1));
        case 3:
        case 4: return any(depth - 1) || any(depth - 1);
        case 5: return (any(0) && any(0)) || any(depth - 1);
        default: break;
    }
    constexpr std::array families{&PlantedModel::arithmetic, &PlantedModel::function,
                                  &PlantedModel::counting,   &PlantedModel::sequence,
                                  &PlantedModel::tabular,    &PlantedModel::resource};
    int family = size(0, 5);
    while ((kinds_ >> family) % 2 == 0) family = size(0, 5);
    return (this->*families[family])();
}

void PlantedModel::tighten(int constraints) {
    // Alternatives put off propagation, so models that are full of them need real search.
    const int alternatives = size(0, 3);
    for (int added = 0; added < constraints;) {
        Constraint constraint = any(2);
        for (int i = 0; i < alternatives; ++i) constraint = constraint || any(0);
        if (!satisfies(hidden, constraint)) continue;
        model.add(constraint);
        ++added;
    }
}

void PlantedModel::pair_up(int constraints) {
    for (int added = 0; added < constraints;) {
        const Var x = view();
        const Var y = view();
        const Value salt = size(0, 100);
        const std::vector<Constraint> kinds{
            all_different(views(2, 4)),
            x != y,
            x + size(-2, 2) <= y,
            x + (value_of(y) - value_of(x)) == y,
            x == size(0, 3) || y != size(0, 3),
            rule([=](Value a, Value b) { return (a * b + a + salt) % 3 != 0; }, x, y)};
        const Constraint& constraint = kinds[random_.below(kinds.size())];
        if (!satisfies(hidden, constraint)) continue;
        model.add(constraint);
        ++added;
    }
}

void PlantedModel::entangle(int clauses) {
    const auto atom = [&] {
        const Var x = vars[random_.below(vars.size())];
        const auto [min, max] = model.bounds(x);
        const Atom upper_part = x > (min + max) / 2 + (max - min) / 4 * size(-1, 1);
        return chance(2) ? upper_part : !upper_part;
    };
    for (int added = 0; added < clauses;) {
        const Constraint clause = any_of({atom(), atom(), atom()});
        if (!satisfies(hidden, clause)) continue;
        model.add(clause);
        ++added;
    }
}

void PlantedModel::contradict() {
    const Constraint constraint = any(1);
    model.add(satisfies(hidden, constraint) ? !constraint : constraint);
}

void PlantedModel::advise() {
    for (int left = size(0, 4); left > 0; --left) model.hint(view(), size(-1, 6));
    for (int left = size(-1, 2); left > 0; --left) {
        model.branch_on(views(0, 8), static_cast<VarOrder>(size(0, 10)),
                        static_cast<ValueOrder>(size(0, 8)));
    }
    for (int left = size(-3, 3); left > 0; --left) model.group(views(0, 8));
}

void PlantedModel::aim() {
    const auto wish = [&] {
        for (int left = size(-2, 5); left > 0; --left) {
            wishes_.emplace_back(any(1), size(0, 9));
            model.prefer(wishes_.back().first, wishes_.back().second);
        }
    };
    wish();
    Expr goal = linear_sum(3);
    if (!chance(4))
        goal += sum(static_cast<int>(vars.size()), [&](int i) { return size(-5, 5) * vars[i]; });
    goal_ = goal.terms();
    maximizes_ = chance(2);
    maximizes_ ? model.maximize(goal) : model.minimize(goal);
    wish();
}

Value PlantedModel::score(Tuple values) const {
    Value total = 0;
    for (const auto& [coefficient, x] : goal_) total += coefficient * x.from_raw(values[x.index()]);
    for (const auto& [constraint, weight] : wishes_) {
        if (!satisfies(values, constraint)) total += maximizes_ ? -weight : weight;
    }
    return total;
}

}  // namespace bezzel::testing
