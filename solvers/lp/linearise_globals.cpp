// The rows for global constraints. Most speak of the indicators `x == v`, of which there may be too
// many; the constraint is then left out.

#include <set>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lp/linearise.hpp>

namespace bezzel::lp {

namespace {

struct GlobalRows {
    Builder& lp;
    const Store& store;
    const Form& unless;

    static constexpr double entries_an_indicator = 8;

    [[nodiscard]] bool has_room_for_values(std::span<const Var> vars) const {
        double values = 0;
        for (const Var x : vars) values += static_cast<double>(store.size(x));
        return lp.has_room(entries_an_indicator * values);
    }

    /// For each value, how many of the variables take it, each counted `weight(i)` times.
    [[nodiscard]] std::map<Value, Form> by_value(std::span<const Var> vars, auto weight) const {
        std::map<Value, Form> totals;
        for (std::size_t i = 0; i < vars.size(); ++i) {
            store.for_each_value(vars[i],
                                 [&](Value v) { totals[v].add(weight(i), lp.of(vars[i] == v)); });
        }
        return totals;
    }

    [[nodiscard]] Form occurrences(std::span<const Var> vars, Value value) const {
        Form total;
        for (const Var x : vars) total += lp.of(x == value);
        return total;
    }

    void all_different(std::span<const Var> vars, std::optional<Value> except) const {
        if (vars.empty()) return;
        if (has_room_for_values(vars)) {
            const auto takers = by_value(vars, [](std::size_t /*i*/) { return 1; });
            const bool all_taken = !except && takers.size() == vars.size();
            for (const auto& [value, total] : takers) {
                if (all_taken) lp.equal(total, 1, unless);
                if (!all_taken && value != except) lp.at_most(total, 1, unless);
            }
        } else if (!except) {  // their sum is at least that of the smallest values, and so on
            Form total;
            Interval range{max_value, -max_value};
            for (const Var x : vars) {
                total += lp.of(x);
                range = {std::min(range.min, store.min(x)), std::max(range.max, store.max(x))};
            }
            const Wide n = std::ssize(vars);
            lp.at_most(n * range.min + n * (n - 1) / 2, total, unless);
            lp.at_most(total, n * range.max - n * (n - 1) / 2, unless);
        }
    }

    void count(const CountFields& rule) const {
        if (!store.fixed(rule.value())) return;
        lp.equal(occurrences(rule.counted(), store.value(rule.value())), lp.of(rule.result()),
                 unless);
    }

    void cardinality(const CardinalityFields& rule) const {
        const auto indicators = static_cast<double>(rule.counted().size() * rule.values.size());
        if (!lp.has_room(entries_an_indicator * indicators)) return;
        for (std::size_t k = 0; k < rule.values.size(); ++k) {
            const Form extra =
                occurrences(rule.counted(), rule.values[k]) - lp.of(rule.counts()[k]);
            if (rule.leeway[k] == 0) {
                lp.equal(extra, 0, unless);
            } else {
                lp.at_most(0, extra, unless);
                lp.at_most(extra, rule.leeway[k], unless);
            }
        }
    }

    void assignment(const AssignmentFields& rule) const {
        if (!has_room_for_values(rule.place_of())) return;
        std::vector<Form> loads(rule.loads().size());
        Form total;
        for (std::size_t item = 0; item < rule.place_of().size(); ++item) {
            for (const auto& [place, cost, size] : (*rule.placements)[item]) {
                const Form there = lp.of(rule.place_of()[item] == place);
                loads[place].add(size, there);
                total.add(cost, there);
            }
        }
        for (std::size_t place = 0; place < loads.size(); ++place)
            lp.equal(loads[place], lp.of(rule.loads()[place]), unless);
        lp.equal(total, lp.of(rule.cost()), unless);
    }

    void packing(const Packing& rule) const {
        const auto fill = [&](const Form& content, const Form& load) {
            rule.is_exact() ? lp.equal(content, load, unless) : lp.at_most(content, load, unless);
        };
        Form sizes;
        Form loads;
        for (const Value size : rule.sizes()) sizes += size;
        for (const Var load : rule.loads()) loads += lp.of(load);
        if (!has_room_for_values(rule.bin_of())) return fill(sizes, loads);
        auto contents = by_value(rule.bin_of(), [&](std::size_t i) { return rule.sizes()[i]; });
        for (int bin = 0; bin < std::ssize(rule.loads()); ++bin)
            fill(contents[bin], lp.of(rule.loads()[bin]));
    }

    void circuit(const Vars& next, bool is_full) const {
        if (!has_room_for_values(next)) return;
        all_different(next, std::nullopt);
        if (!unless.is_zero()) return;
        Circuit graph{static_cast<int>(next.size()), {}};
        for (int from = 0; from < graph.nodes; ++from) {
            store.for_each_value(next[from], [&](Value to) {
                if (to >= 0 && to < graph.nodes && to != from)
                    graph.arcs.push_back({from, static_cast<int>(to), lp.of(next[from] == to)});
            });
        }
        if (is_full) return lp.program().circuits.push_back(std::move(graph));

        // If one node is sure to be visited, all that are visited are reached from it.
        Arborescence tree{{}, std::move(graph.arcs)};
        std::optional<int> root;
        for (int node = 0; node < graph.nodes; ++node) {
            tree.nodes.push_back(lp.of(next[node] != node));
            if (!store.contains(next[node], node)) root = node;
        }
        if (!root) return;
        tree.arcs.push_back({graph.nodes, *root, 1});
        lp.program().arborescences.push_back(std::move(tree));
    }

    void inverse(const TwoListsFields& rule) const {
        if (!has_room_for_values(rule.scope())) return;
        const Value size = std::ssize(rule.first());
        for (int i = 0; i < size; ++i) {
            store.for_each_value(rule.first()[i], [&](Value j) {
                if (j >= 0 && j < size)
                    lp.equal(lp.of(rule.first()[i] == j), lp.of(rule.second()[j] == i), unless);
            });
        }
    }

    void lex(const TwoListsFields& rule) const {
        if (rule.first().empty() || rule.second().empty()) return;
        lp.at_most(lp.of(rule.first()[0]), lp.of(rule.second()[0]), unless);
    }

    void arg_max(const ArgMaxFields& rule) const {
        constexpr int most_items = 16;
        const std::span<const Var> items = rule.items();
        for (int top = 0; top < std::ssize(items) && items.size() <= most_items; ++top) {
            for (int i = 0; i < std::ssize(items); ++i) {
                lp.at_most(lp.of(items[i]) + (i < top ? 1 : 0), lp.of(items[top]),
                           unless + lp.of(rule.index() != top));
            }
        }
    }

    /// `x` takes each value exactly if one of the columns in its sum is 1, and takes no other.
    void tie(Var x, const std::map<Value, Form>& supports) const {
        for (const auto& [value, any] : supports) lp.equal(any, lp.of(x == value), unless);
    }

    /// A column for each allowed row, of which one is chosen; a clause for each forbidden one.
    void table(const TableFields& rule) const {
        const Vars& vars = rule.scope();
        if (!lp.has_room(static_cast<double>(rule.rows->size() * (2 * vars.size() + 4)))) return;
        std::vector<std::map<Value, Form>> supports(vars.size());
        Form any;
        for (const std::vector<Value>& row : *rule.rows) {
            if (!std::ranges::equal(vars, row,
                                    [&](Var x, Value v) { return store.contains(x, v); }))
                continue;
            if (rule.allowed) {
                const Form chosen = lp.auxiliary(0, 1);
                any += chosen;
                for (std::size_t i = 0; i < vars.size(); ++i) supports[i][row[i]] += chosen;
            } else {
                Form differences;
                for (std::size_t i = 0; i < vars.size(); ++i)
                    differences += lp.of(vars[i] != row[i]);
                lp.at_most(1, differences, unless);
            }
        }
        if (!rule.allowed) return;
        lp.equal(any, 1, unless);
        for (std::size_t i = 0; i < vars.size(); ++i) tie(vars[i], supports[i]);
    }

    /// One unit flows through the automaton, unrolled (Côté, Gendron and Rousseau, 2007).
    /// If the transitions have `costs`, those taken add up to `total`.
    void regular(std::span<const Var> word, const Automaton& automaton,
                 std::span<const Value> costs = {}, Var total = 0) const {
        if (!lp.has_room(entries_an_indicator *
                         static_cast<double>(word.size() * automaton.transitions.size())))
            return;
        const std::set accepting(automaton.accepting.begin(), automaton.accepting.end());
        std::map<int, Form> arriving{{automaton.start, 1}};
        Form spent;
        for (const Var& x : word) {
            std::map<int, Form> leaving;
            std::map<int, Form> next;
            std::map<Value, Form> supports;
            for (std::size_t i = 0; i < automaton.transitions.size(); ++i) {
                const auto& [from, symbol, to] = automaton.transitions[i];
                if (!arriving.contains(from) || !store.contains(x, symbol)) continue;
                if (&x == &word.back() && !accepting.contains(to)) continue;
                const Form taken = lp.auxiliary(0, 1);
                for (Form* sum : {&leaving[from], &next[to], &supports[symbol]}) *sum += taken;
                if (!costs.empty()) spent.add(costs[i], taken);
            }
            for (const auto& [state, flow] : arriving) lp.equal(flow, leaving[state], unless);
            tie(x, supports);
            arriving = std::move(next);
        }
        if (!costs.empty()) lp.equal(spent, lp.of(total), unless);
    }

    /// Within what is chosen, a tree leads from the root to every node. Where edges run both ways,
    /// any node that is always chosen will do as the root, and columns give the tree's directions.
    void reachability(const SubgraphFields& rule) const {
        const auto& [nodes, edges] = rule.graph;
        const auto source = static_cast<int>(nodes.size());
        const auto certain =
            std::ranges::find_if(nodes, [&](Atom node) { return store.is_true(node); });
        if (!unless.is_zero() || (!rule.is_directed() && certain == nodes.end())) return;
        if (!lp.has_room(2 * entries_an_indicator * static_cast<double>(edges.size()))) return;
        const Var root = rule.is_directed() ? rule.root() : Var(certain - nodes.begin());
        Arborescence tree;
        for (int v = 0; v < source; ++v) {
            tree.nodes.push_back(lp.of(Atom(nodes[v])));
            if (store.contains(root, v)) tree.arcs.push_back({source, v, lp.of(root == v)});
        }
        for (const auto& [from, to, chosen] : edges) {
            if (from == to || store.is_false(chosen)) continue;
            const Form used = lp.of(Atom(chosen));
            for (const int end : {from, to}) lp.at_most(used, tree.nodes[end]);
            tree.arcs.push_back({from, to, rule.is_directed() ? used : lp.auxiliary(0, 1)});
            if (rule.is_directed()) continue;
            tree.arcs.push_back({to, from, lp.auxiliary(0, 1)});
            lp.at_most(tree.arcs.back().used + tree.arcs.end()[-2].used, used);
        }
        std::vector<Form> entering(source);
        for (const Circuit::Arc& arc : tree.arcs) entering[arc.to] += arc.used;
        for (int v = 0; v < source; ++v)
            rule.is_directed() ? lp.at_most(tree.nodes[v], entering[v])
                               : lp.equal(tree.nodes[v], entering[v]);
        lp.program().arborescences.push_back(std::move(tree));
    }
};

}  // namespace

void linearise_global(Builder& lp, const Rule& rule, const Form& unless) {
    const GlobalRows rows{lp, lp.store(), unless};
    switch (rule.tag()) {
        case RuleKind::arg_max: return rows.arg_max(rule.as<ArgMaxFields>());
        case RuleKind::all_different:
            return rows.all_different(rule.scope(), rule.as<AllDifferentFields>().except);
        case RuleKind::count: return rows.count(rule.as<CountFields>());
        case RuleKind::cardinality: return rows.cardinality(rule.as<CardinalityFields>());
        case RuleKind::assignment: return rows.assignment(rule.as<AssignmentFields>());
        case RuleKind::bin_packing: return rows.packing(rule.as<Packing>());
        case RuleKind::circuit: return rows.circuit(rule.scope(), true);
        case RuleKind::subcircuit: return rows.circuit(rule.scope(), false);
        case RuleKind::inverse: return rows.inverse(rule.as<TwoListsFields>());
        case RuleKind::lex_less:
        case RuleKind::lex_less_equal: return rows.lex(rule.as<TwoListsFields>());
        case RuleKind::table: return rows.table(rule.as<TableFields>());
        case RuleKind::regular:
            return rows.regular(rule.scope(), rule.as<RegularFields>().automaton);
        case RuleKind::cost_regular: {
            const auto& priced = rule.as<CostRegularFields>();
            return rows.regular(priced.word(), priced.automaton, priced.costs, priced.total());
        }
        case RuleKind::connected:
        case RuleKind::reachable: return rows.reachability(rule.as<SubgraphFields>());
        case RuleKind::no_overlap:
        case RuleKind::no_overlap_strict:
        case RuleKind::cumulative: return linearise_resource(lp, rule.as<Resource>(), unless);
        default: return;
    }
}

}  // namespace bezzel::lp
