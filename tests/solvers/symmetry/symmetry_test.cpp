#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>
#include <bezzel/solvers/symmetry/lex_leader.hpp>

#include "support/harness.hpp"

namespace bezzel {
namespace {

std::vector<Constraint> breaking(const Model& model) {
    const symmetry::ModelGraph graph = symmetry::graph_of(model, 1'000'000).value();
    symmetry::SwapFinder finder(graph);
    while (finder.step()) {
    }
    return lex_leader_constraints(model, graph, finder.swaps());
}

Model broken(Model model) {
    for (const Constraint& constraint : breaking(model)) model.add(constraint);
    return model;
}

TEST(Symmetry, LeavesOneColouringOfEachKind) {
    Model model;
    const Vars x = model.int_vars(5, 1, 5);
    for (int i = 0; i < 4; ++i) model.add(x[i] != x[i + 1]);
    model.add(x[0] != x[2]);
    model.add(x[0] == x[3] || x[1] != x[4]);
    std::set<std::vector<Value>> kinds;
    for (testing::Assignment values : testing::brute_force(model)) {
        std::map<Value, Value> names;
        for (Value& value : values) value = names.try_emplace(value, names.size()).first->second;
        kinds.insert(values);
    }
    const Model fewer = broken(model);
    EXPECT_EQ(testing::brute_force(fewer).size(), kinds.size());
    EXPECT_EQ(testing::Audit(fewer, true, Inference::automatic, 1).run(),
              testing::brute_force(fewer));
}

/// Items in bins, or vertices in colours, written in many ways. Some of the rules spoil the
/// symmetry.
class RandomPacking {
public:
    explicit RandomPacking(std::uint64_t seed) : random_(seed), first_(random_.between(0, 1)) {
        const bool is_matrix = random_.below(3) == 0;
        for (int i = 0; i < items; ++i) {
            sizes_.push_back(random_.between(1, 3));
            if (!is_matrix) x_.push_back(model.int_var(first_, first_ + bins - 1));
            if (!is_matrix) continue;
            rows_.push_back(model.bool_vars(bins));
            model.add(sum(rows_.back()) == 1);
        }
        for (int rules = 1 + random_.below(4); rules > 0; --rules)
            is_matrix ? add_for_each_bin() : add_rule();
        switch (random_.below(is_matrix ? 3 : 8)) {
            case 0: break;
            case 1: model.minimize(sum(bins, [&](int b) { return Expr(load(b) >= 1); })); break;
            case 2:
                model.minimize(sum(bins, [&](int b) { return (b == 1 ? 2 : 1) * load(b); }));
                break;
            case 3: model.maximize(max(x_)); break;
            case 4: model.minimize(max(Vars(x_.begin() + 1, x_.end()))); break;
            case 5: {
                const Var top = model.int_var(0, bins);
                for (const Var x : x_) model.add(random_.below(8) == 0 ? x < top : x <= top);
                model.minimize(top);
                break;
            }
            default: model.minimize(max(x_));
        }
        if (model.objective() && random_.below(6) == 0) model.add(model.objective()->cost != 2);
    }

    Model model;

private:
    static constexpr int items = 5, bins = 4;

    [[nodiscard]] Atom in(int item, int bin) const {
        return x_.empty() ? rows_[item][bin] : x_[item] == first_ + bin;
    }
    [[nodiscard]] Expr load(int bin) const {
        return sum(items, [&](int i) { return sizes_[i] * Expr(in(i, bin)); });
    }
    /// One number for each bin, of which one sometimes differs.
    std::vector<Value> nearly(Value usual) {
        std::vector<Value> numbers(bins, usual);
        if (random_.below(3) == 0) numbers[random_.below(bins)] += random_.between(-2, 2);
        return numbers;
    }

    void add_for_each_bin() {
        const std::vector<Value> capacities = nearly(random_.between(3, 5));
        const int i = random_.below(items);
        const int j = random_.below(items);
        const int kind = random_.below(3);
        for (int b = 0; b < bins; ++b) {
            model.add(kind == 0   ? load(b) <= capacities[b]
                      : kind == 1 ? implies(in(i, b), load(b) != capacities[b])
                                  : !in(i, b) || !in(j, random_.below(10) == 0 ? 0 : b));
        }
    }

    void add_rule() {
        const auto any = [&] { return x_[random_.below(items)]; };
        const Value value = first_ + random_.below(bins);
        const Vars from_zero = make_vars(items, [&](int i) { return x_[i] - first_; });
        switch (random_.below(12)) {
            case 0: return model.add(all_different({x_[0], x_[1], x_[2 + random_.below(3)]}));
            case 1: return model.add(all_different({x_[3], x_[4], value}));
            case 2:
                return model.add(
                    bin_packing_within(from_zero, sizes_, nearly(random_.between(3, 5))));
            case 3: return model.add(count(x_, any()) <= 2);
            case 4: return model.add(any() == any() || any() != value);
            case 5: return model.add(any() != any() + random_.between(0, 1));
            case 6: return model.add(any() >= value);
            case 7:
                return model.add(rule([](Value a, Value b) { return a * b != 2; }, any(), any()));
            case 8: {
                std::vector<Interval> ranges;
                for (const Value most : nearly(2)) ranges.push_back({0, most});
                return model.add(cardinality_within(from_zero, {0, 1, 2, 3}, ranges));
            }
            case 9: return add_for_each_bin();
            default:
                for (int i = 0; i < items; ++i) model.add(x_[i] != x_[(i + 1) % items]);
        }
    }

    Random random_;
    Value first_;
    Vars x_;
    std::vector<BoolVars> rows_;
    std::vector<Value> sizes_;
};

/// Every solution is listed by a plain search, and the constraints are tested by their definition.
TEST(Symmetry, KeepsABestSolutionOfRandomModels) {
    int reduced = 0;
    const int rounds = 200 * testing::test_effort();
    for (int seed = 0; seed < rounds; ++seed) {
        Model model = RandomPacking(seed).model;
        if (seed % 2 == 1) model = presolve::run(model, presolve::Purpose::search).model;
        const std::vector<Constraint> constraints = breaking(model);
        std::multiset<Value> all;
        std::multiset<Value> kept;
        solve_all(model, {.solver = Solver::store}, [&](const Solution& s) {
            const Value cost = model.objective() ? s[model.objective()->cost] : 0;
            all.insert(cost);
            const auto holds = [&](const Constraint& c) { return c->check(s[c->scope()]); };
            if (std::ranges::all_of(constraints, holds)) kept.insert(cost);
        });
        if (all.empty()) continue;
        ASSERT_FALSE(kept.empty()) << seed;
        ASSERT_EQ(*kept.begin(), *all.begin()) << seed;
        reduced += kept.size() < all.size() ? 1 : 0;
    }
    EXPECT_GT(reduced, rounds / 3);
}

/// No two of the items fit into one bin, but their total size fits with room to spare.
TEST(Symmetry, SettlesEqualBinsThatAreTooFew) {
    constexpr int bins = 14;
    Model model;
    const Vars bin = model.int_vars(bins + 1, 1, bins);
    for (int b = 1; b <= bins; ++b)
        model.add(sum(bins + 1, [&](int i) { return (51 + i) * Expr(bin[i] == b); }) <= 100);
    const Result result = solve(broken(model), {Solver::learn});
    EXPECT_EQ(result.status, Status::unsatisfiable);
    EXPECT_LT(result.stats.failures, 100U);
}

/// Five cliques of five in a ring, each joined to the next: the largest clique has 10 vertices, but
/// a colour fits only two of the 25.
TEST(Symmetry, ProvesTheFewestColoursBeyondTheLargestClique) {
    Model model;
    const Vars colour = model.int_vars(25, 1, 20);
    for (int i = 0; i < 25; ++i) {
        for (int j = 0; j < i; ++j) {
            if (i / 5 - j / 5 <= 1 || i / 5 - j / 5 == 4) model.add(colour[i] != colour[j]);
        }
    }
    model.minimize(max(colour));
    const Result result = solve(model, {.time_limit = 120});
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, 13);
    EXPECT_NE(result.stats.solver.find("symmetry"), std::string::npos);
}

TEST(Symmetry, IsKeptWhenCountingOrListing) {
    Model model;
    const Vars x = model.int_vars(7, 1, 7);
    model.add(bin_packing_within(make_vars(7, [&](int i) { return x[i] - 1; }),
                                 std::vector<Value>(7, 2), std::vector<Value>(7, 3)));
    EXPECT_EQ(count_solutions(model).count, 5040U);
    EXPECT_EQ(solve_all(model, [](const Solution&) {}).count, 5040U);
}

}  // namespace
}  // namespace bezzel
