#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// `pairs` is sorted, and free of repeats.
void post_partners(Engine& engine, Var x, Var y, const ValuePairs& pairs) {
    std::vector<Value> values;
    for (auto pair = pairs.begin(); pair != pairs.end();) {
        values.push_back(pair->first);
        std::vector<Atom> clause{x != values.back()};
        for (; pair != pairs.end() && pair->first == values.back(); ++pair) {
            clause.push_back(y == pair->second);
        }
        engine.add_clause(std::move(clause));
    }
    post_within(engine, x, Domain::of(values));
}

}  // namespace

void post_range(Engine& engine, Var x, Value min, Value max) {
    engine.add_clause({x >= min});
    engine.add_clause({x <= max});
}

void post_within(Engine& engine, Var x, const Domain& values) {
    constexpr Value widest_by_holes = 64;
    post_range(engine, x, values.min(), values.max());
    for (const Interval gap : values.gaps()) {
        if (engine.store().next_value(x, gap.min) > gap.max) continue;
        if (gap.max - gap.min >= widest_by_holes) {
            engine.add_clause({x<gap.min, x> gap.max});
        } else {
            for (Value v = gap.min; v <= gap.max; ++v) engine.add_clause({x != v});
        }
    }
}

void post_pairs(Engine& engine, Var x, Var y, ValuePairs pairs) {
    const Store& store = engine.store();
    for (int direction = 0; direction < 2; ++direction) {
        std::erase_if(pairs, [&](const auto& pair) {
            return !store.contains(x, pair.first) || !store.contains(y, pair.second);
        });
        std::ranges::sort(pairs);
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
        post_partners(engine, x, y, pairs);
        std::swap(x, y);
        for (auto& pair : pairs) std::swap(pair.first, pair.second);
    }
}

void post_mapping(Engine& engine, Var result, Var x, const std::function<Value(Value)>& function) {
    ValuePairs pairs;
    engine.store().for_each_value(x, [&](Value v) { pairs.emplace_back(v, function(v)); });
    post_pairs(engine, x, result, std::move(pairs));
}

Var magnitude(Engine& engine, Var x) {
    const Store& store = engine.store();
    if (store.min(x) >= 0) return x;
    if (store.max(x) <= 0) return -x;
    const Var size = engine.new_var(0, std::max(store.max(x), -store.min(x)));
    engine.post(is_abs(size, x));
    return size;
}

void post_sign_of_product(Engine& engine, Var result, Var x, Var y) {
    engine.add_clause({x < 0, y < 0, result >= 0});
    engine.add_clause({x > 0, y > 0, result >= 0});
    engine.add_clause({x<0, y> 0, result <= 0});
    engine.add_clause({x > 0, y < 0, result <= 0});
}

}  // namespace bezzel
