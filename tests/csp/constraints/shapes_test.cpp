// Rectangles, graphs, priced automata and value precedence: each against its own definition, and
// the definitions against numbers that are known.

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/propagation/rectangles/separation.hpp>

#include "support/errors.hpp"
#include "support/harness.hpp"

namespace bezzel::testing {

namespace {

using test::error_of;

BoolVar drawn_boolean(Draw& d) { return BoolVar(d.var(0, 1)); }

Subgraph drawn_graph(Draw& d) {
    Subgraph graph;
    const int size = d.size(1, 6);
    for (int v = 0; v < size; ++v)
        graph.nodes.push_back(d.chance(2) ? BoolVar(1) : drawn_boolean(d));
    for (int e = d.size(size - 1, size + 3); e > 0; --e)
        graph.edges.push_back({d.size(0, size - 1), d.size(0, size - 1), drawn_boolean(d)});
    return graph;
}

TEST(Harness, Connected) {
    test_constraint([](Draw& d) { return connected(drawn_graph(d)); },
                    {.rounds = 80, .wide = false});
}
TEST(Harness, Reachable) {
    test_constraint(
        [](Draw& d) {
            const Var root = d.chance(2) ? Var(0) : d.var(-1, 2);
            return reachable(drawn_graph(d), root);
        },
        {.rounds = 80, .wide = false});
}
TEST(Harness, NoCycles) {
    test_constraint([](Draw& d) { return (d.chance(2) ? acyclic : forest)(drawn_graph(d)); },
                    {.wide = false});
}
TEST(Harness, TreesAndPaths) {
    test_constraint(
        [](Draw& d) {
            const Vars ends = d.vars(2, 0, 1);
            const Subgraph graph = drawn_graph(d);
            if (d.chance(2)) return d.chance(2) ? tree(graph) : directed_tree(graph, ends[0]);
            return (d.chance(2) ? simple_path : directed_path)(graph, ends[0], ends[1]);
        },
        {.wide = false});
}

TEST(Harness, ValuePrecedence) {
    test_constraint([](Draw& d) {
        const Vars vars = d.vars(d.size(0, 6), -1, 2);
        return value_precedence(vars, d.numbers(d.size(0, 4), -1, 3));
    });
}

TEST(Harness, CostRegular) {
    test_constraint(
        [](Draw& d) {
            Automaton automaton{.accepting = {0, d.size(1, 2)}};
            for (int state = 0; state < 3; ++state) {
                for (Value symbol = -1; symbol <= 1; ++symbol) {
                    if (!d.chance(6))
                        automaton.transitions.push_back({state, symbol, d.size(0, 2)});
                }
            }
            const std::vector<Value> costs = d.numbers(std::ssize(automaton.transitions), -2, 3);
            const Var total = d.var(d.number(-2, 1), 4);
            return cost_regular(d.vars(d.size(0, 5), -1, d.number(1, 2)), automaton, costs, total);
        },
        {.rounds = 80});
}

/// A variable may have negative values, but a constant may not.
Var drawn_size(Draw& d) {
    const Var size = d.var(-1, 2);
    return size.is_constant() ? Var(1) : size;
}

TEST(Harness, Rectangles) {
    test_constraint([](Draw& d) {
        std::array<Tasks, 2> axes;
        for (int i = d.size(0, 4); i > 0; --i) {
            for (Tasks& axis : axes) {
                axis.push_back({d.chance(4) ? d.number(-1, 1) : d.var(-1, 1),
                                d.chance(5) ? drawn_size(d) : d.number(d.chance(4) ? 0 : 1, 2),
                                d.chance(8) ? drawn_boolean(d) : BoolVar(1)});
            }
        }
        return (d.chance(2) ? no_overlap_2d : no_overlap_2d_strict)(axes[0], axes[1]);
    });
}

/// Rectangles of fixed sizes, kept apart as if their pairs were too many for Booleans.
class WithoutBooleans final : public Rule {
public:
    explicit WithoutBooleans(const Constraint& same) : Rule(same->scope()), same_(same) {}

    [[nodiscard]] bool check(Tuple values) const override { return same_->check(values); }
    void post(Engine& engine) const override {
        std::vector<Box> boxes;
        for (auto x = scope().begin(); x != scope().end(); x += 6) {
            boxes.push_back({{{{x[0], x[1], x[0] + x[1].offset}, {x[3], x[4], x[3] + x[4].offset}}},
                             BoolVar(x[2]),
                             {x[2] < 1}});
        }
        post_separation(engine, boxes, 0);
    }

private:
    Constraint same_;
};

TEST(Harness, RectanglesWithoutBooleans) {
    test_constraint(
        [](Draw& d) {
            Tasks across, up;
            for (int i = d.size(2, 4); i > 0; --i) {
                across.push_back({d.var(-1, 2), across.empty() ? 0 : d.number(0, 3),
                                  d.chance(4) ? drawn_boolean(d) : BoolVar(1)});
                up.push_back(
                    {d.var(-1, 1), up.empty() ? 0 : d.number(1, 2)});  // so there are no lanes
            }
            return make_constraint<WithoutBooleans>(no_overlap_2d_strict(across, up));
        },
        {.wide = false});
}

/// The subgraphs of a complete graph that use all its nodes and have this shape.
Count count_shapes(bool directed, const std::function<Constraint(const Subgraph&)>& shape,
                   int size = 5) {
    Model model;
    Subgraph graph{BoolVars(size, BoolVar(1))};
    for (int a = 0; a < size; ++a) {
        for (int b = directed ? 0 : a; b < size; ++b) {
            if (a != b) graph.edges.push_back({a, b, model.bool_var()});
        }
    }
    model.add(shape(graph));
    return count_solutions(model).count;
}

TEST(Shapes, CompleteGraphsHaveTheKnownNumbers) {
    EXPECT_EQ(count_shapes(false, connected), 728);
    EXPECT_EQ(count_shapes(false, forest), 291);
    EXPECT_EQ(count_shapes(false, tree), 125);
    EXPECT_EQ(count_shapes(false, [](const auto& g) { return simple_path(g, 0, 3); }), 6);
    EXPECT_EQ(count_shapes(true, acyclic, 4), 543);
    EXPECT_EQ(count_shapes(true, [](const auto& g) { return directed_tree(g, 2); }), 125);
    EXPECT_EQ(count_shapes(true, [](const auto& g) { return directed_path(g, 4, 1); }), 6);
}

TEST(Shapes, ValuePrecedenceLeavesOnePartitionOfEachKind) {
    Model model;
    model.add(value_precedence(model.int_vars(6, 0, 5), {3, 0, 5, 1, 2, 4}));
    EXPECT_EQ(count_solutions(model).count, 203);  // the sixth Bell number
}

TEST(Shapes, TheOnlyWayBetweenTwoNodesIsTakenAtOnce) {
    Model model;
    Subgraph graph{model.bool_vars(6)};
    graph.nodes[0] = graph.nodes[4] = BoolVar(1);
    for (const auto& [a, b] : {std::pair(0, 1), {0, 2}, {1, 3}, {2, 3}, {3, 4}})
        graph.edges.push_back({a, b, model.bool_var()});
    model.add(connected(graph));
    Engine engine(model);
    ASSERT_TRUE(engine.propagate());
    const Store& store = engine.store();
    EXPECT_TRUE(store.is_true(graph.nodes[3]) && store.is_true(graph.edges[4].chosen));
    EXPECT_TRUE(store.is_false(graph.nodes[5]));
    EXPECT_FALSE(store.fixed(graph.nodes[1]) || store.fixed(graph.edges[2].chosen));
}

TEST(Shapes, TooMuchAreaIsSeenWithoutSearch) {
    Model model;
    Tasks across, up;
    for (int i = 0; i < 13; ++i) {
        across.push_back({model.int_var(0, 8), 2});
        up.push_back({model.int_var(0, 3), 2});
    }
    model.add(no_overlap_2d(across, up));
    EXPECT_FALSE(Engine(model).propagate());
}

TEST(Shapes, RectanglesInFixedLanesAreMachines) {
    Model model;
    const Vars x = model.int_vars(4, 0, 2);
    const Tasks along{{x[0], 2}, {x[1], 1}, {x[2], 1}, {x[3], 3}};
    const Constraint lanes = no_overlap_2d({{0, 2}, {2, 1}, {0, 2}, {2, 1}}, along);
    EXPECT_EQ(to_string(model, lanes), to_string(model, no_overlap({along[0], along[2]}) &&
                                                            no_overlap({along[1], along[3]})));
    EXPECT_EQ(no_overlap_2d(along, {{0, 2}, {1, 2}, {0, 2}, {3, 1}})->kind(), "no_overlap_2d");
}

TEST(Shapes, TheCheapestNetworkMayPassThroughAnotherTown) {
    constexpr int towns = 5;
    const std::vector wanted{0, 1, 2};
    const std::vector<std::array<int, 3>> offers{{0, 1, 5}, {1, 2, 5}, {0, 3, 3},
                                                 {1, 3, 3}, {2, 3, 3}, {3, 4, 1}};
    Model model;
    Subgraph roads{model.bool_vars(towns)};
    for (const int town : wanted) roads.nodes[town] = BoolVar(1);
    Expr cost;
    for (const auto& [from, to, price] : offers) {
        roads.edges.push_back({from, to, model.bool_var()});
        cost += price * roads.edges.back().chosen;
    }
    model.add(tree(roads));
    model.minimize(cost);
    const Result result = solve(model);
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.objective, 9);
}

TEST(Shapes, MistakesAreNamed) {
    const BoolVar yes(1);
    const Automaton twofold{0, {{0, 7, 0}, {0, 7, 1}}, {1}};
    EXPECT_EQ(error_of([&] {
                  connected({{yes, yes}, {{1, 2, yes}}});
              }),
              "an edge joins 1 and 2, but the 2 nodes count from 0");
    EXPECT_EQ(error_of([&] { cost_regular({}, twofold, {1}, 0); }),
              "there are 2 transitions, but 1 costs");
    EXPECT_EQ(error_of([&] {
                  cost_regular({}, twofold, {1, 1}, 0);
              }),
              "state 0 has two transitions on 7");
    EXPECT_EQ(error_of([&] {
                  no_overlap_2d({{0, 1}}, {});
              }),
              "rectangles need as many tasks on each axis, not 1 and 0");
}

}  // namespace

}  // namespace bezzel::testing
