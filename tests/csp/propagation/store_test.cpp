#include <set>

#include <gtest/gtest.h>

#include <bezzel/csp/propagation/past.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel {
namespace {

void expect_domain(const Store& store, Var x, const std::set<Value>& values) {
    ASSERT_EQ(store.min(x), *values.begin());
    ASSERT_EQ(store.max(x), *values.rbegin());
    ASSERT_EQ(store.size(x), std::ssize(values));
    std::set<Value> walked;
    store.for_each_value(x, [&](Value v) { walked.insert(v); });
    ASSERT_EQ(walked, values);
    const Value from = store.min(x) - 3;
    for (int i = 0; i < 64; ++i)
        ASSERT_EQ((store.bits(x, from) >> i & 1) != 0, values.contains(from + i));
}

/// Random changes and backtracks, mirrored on a std::set.
void follow_a_set(std::uint64_t seed, Value count, Value stretch, bool learning) {
    Random random(seed);
    std::vector<Value> first;
    for (Value v = -count / 3; v < count - count / 3; ++v) {
        if (random.below(4) != 0) first.push_back(v * stretch);
    }
    Store store(learning);
    const Var raw = store.add_variable(Domain::of(first));
    const Var x = seed % 2 == 0 ? raw + 5 : 7 - raw;
    std::vector<std::set<Value>> levels(1);
    for (const Value v : first) levels[0].insert(x.from_raw(v));

    for (int step = 0; step < 60; ++step) {
        std::set<Value> values = levels.back();
        const Value v =
            *std::next(values.begin(), random.below(std::ssize(values))) + random.between(0, 3) / 3;
        const std::array atoms{x >= v, x <= v, x == v, x != v, x != v, x != v, x != v, x != v};
        const std::size_t kind = random.below(atoms.size());
        std::erase_if(values, [&](Value u) {
            return std::array{(u < v), (u > v), u != v, u == v}[std::min<std::size_t>(kind, 3)];
        });
        store.push_level();
        ASSERT_EQ(store.enforce(atoms[kind]), !values.empty());
        levels.push_back(values);
        if (values.size() <= 1) {
            levels.resize(1 + random.below(levels.size() - 1));
            store.backtrack_to(static_cast<int>(levels.size()) - 1);
        }
        expect_domain(store, x, levels.back());
    }
}

TEST(Store, BehavesAsASetOfValues) {
    for (std::uint64_t seed = 0; seed < 72; ++seed) {
        SCOPED_TRACE(seed);
        const Value count =
            std::array{20, 64, 65, 128, 160}[seed % 5];  // about the lengths of rings
        follow_a_set(seed, count, seed % 3 == 0 ? 10'000'000 : 1, seed % 4 < 2);
    }
}

TEST(Store, ShowsThePastAsItWas) {
    Store store(true);
    store.add_variable(Domain(0, 0));
    const Var x = store.add_variable(Domain(0, 9));
    store.push_level();
    ASSERT_TRUE(store.set_min(x, 2) && store.remove(x, 5));
    const Past then(store, static_cast<int>(store.trail().size()));
    ASSERT_TRUE(store.assign(x, 7));
    EXPECT_EQ(then.min(x), 2);
    EXPECT_EQ(then.max(x), 9);
    EXPECT_FALSE(then.contains(x, 5));
    EXPECT_TRUE(then.contains(x, 4));
    EXPECT_FALSE(then.is_true(x == 7));
}

}  // namespace
}  // namespace bezzel
