#include <bezzel/csp/forward_checking.hpp>
#include <bezzel/solvers/structure/capped.hpp>
#include <bezzel/solvers/structure/graph.hpp>
#include <bezzel/solvers/textbook/agenda.hpp>
#include <bezzel/solvers/textbook/tracer.hpp>
#include <bezzel/solvers/textbook/tree.hpp>

namespace bezzel::textbook {

namespace {

struct TreeNode {
    int var;
    int parent;
    std::vector<int> edges;  ///< Those that join the two once the cutset is assigned.
};

/// A component: its cutset, and the forest that remains, with each parent before its children.
struct Part {
    std::vector<int> cutset;
    std::vector<TreeNode> forest;
};

Vars vars_outside(const Network& network, const std::vector<bool>& left_out) {
    Vars vars;
    for (const int x : network.unknowns()) {
        if (!left_out[x]) vars.push_back(network.model().var(x));
    }
    return vars;
}

TreeNode make_tree_node(const Network& network, const ConstraintGraph::Branch& branch) {
    TreeNode node{branch.var.index(), branch.parent ? branch.parent->index() : nobody};
    for (const Link& link : network.links(node.var)) {
        if (std::ranges::binary_search(network.edges()[link.edge].vars, node.parent))
            node.edges.push_back(link.edge);
    }
    return node;
}

/// The variables in `is_cut` join the cutset whatever the graph's shape.
std::vector<Part> split_into_parts(const Network& network, std::vector<bool> is_cut, bool apart) {
    const Model& model = network.model();
    const ConstraintGraph whole(model, vars_outside(network, std::vector<bool>(is_cut.size())));
    const std::vector<Vars> components = whole.components();
    std::vector<int> part_of(network.size());
    for (int part = 0; apart && part < std::ssize(components); ++part) {
        for (const Var x : components[part]) part_of[x.index()] = part;
    }
    std::vector<Part> parts(apart ? components.size() : 1);

    for (const Var x : ConstraintGraph(model, vars_outside(network, is_cut)).cycle_cutset())
        is_cut[x.index()] = true;
    for (const int x : network.unknowns()) {
        if (is_cut[x]) parts[part_of[x]].cutset.push_back(x);
    }
    for (const auto& branch :
         ConstraintGraph(model, vars_outside(network, is_cut)).spanning_forest())
        parts[part_of[branch.var.index()]].forest.push_back(make_tree_node(network, branch));
    return parts;
}

/// One check for each edge between the node and its parent, up to the first that fails.
bool agree(State& state, const TreeNode& node, int parent_value, int value) {
    if (!state.has(node.var, value)) return false;
    state.suppose(node.parent, parent_value);
    state.suppose(node.var, value);
    return std::ranges::all_of(node.edges, [&](int edge) { return check_supposed(state, edge); });
}

/// From the leaves up, keeps the values of each parent that have a partner in the child.
bool make_directionally_consistent(State& state, const Part& part) {
    for (auto node = part.forest.rbegin(); node != part.forest.rend(); ++node) {
        if (node->parent == nobody) continue;
        for (int a = 0; a < state.value_count(node->parent); ++a) {
            if (!state.has(node->parent, a)) continue;
            int b = 0;
            while (b < state.value_count(node->var) && !agree(state, *node, a, b)) ++b;
            state.poll().tick(b);
            if (b < state.value_count(node->var)) continue;
            if (!state.remove(node->parent, a, node->edges.back())) return false;
        }
    }
    return true;
}

/// The same pass with numbers: `ways[x][a]` counts the solutions of x's subtree in which x is a.
Count count_forest(State& state, const Part& part, std::vector<std::vector<Count>>& ways) {
    for (const TreeNode& node : part.forest) {
        ways[node.var].resize(state.value_count(node.var));
        for (int a = 0; a < state.value_count(node.var); ++a)
            ways[node.var][a] = state.has(node.var, a) ? 1 : 0;
    }
    Count total = 1;
    for (auto node = part.forest.rbegin(); node != part.forest.rend(); ++node) {
        const auto ways_where = [&](const auto& fits) {
            Count sum = 0;
            for (int b = 0; b < state.value_count(node->var); ++b) {
                if (fits(b)) sum = capped_sum(sum, ways[node->var][b]);
            }
            state.poll().tick(state.value_count(node->var));
            return sum;
        };
        if (node->parent == nobody) {
            total = capped_product(total, ways_where([](int) { return true; }));
            continue;
        }
        for (int a = 0; a < state.value_count(node->parent); ++a) {
            Count& above = ways[node->parent][a];
            if (above == 0) continue;
            above =
                capped_product(above, ways_where([&](int b) { return agree(state, *node, a, b); }));
        }
    }
    return total;
}

/// Forward checking that makes a forest backtrack-free as soon as its cutset is assigned.
class CutsetConditioning : public kernel::ForwardChecking {
public:
    CutsetConditioning(State& state, std::span<const Part> parts)
        : ForwardChecking(state), parts_(parts) {
        for (const Part& part : parts) {
            for (std::size_t i = 0; i < part.cutset.size() + part.forest.size(); ++i)
                places_.push_back({&part, i});
        }
    }

    bool prepare() {
        return std::ranges::all_of(parts_, [&](const Part& part) {
            return !part.cutset.empty() || make_directionally_consistent(state(), part);
        });
    }

    bool look_ahead(int x) {
        if (!ForwardChecking::look_ahead(x)) return false;
        const Place place = places_[state().depth_of(x)];
        return place.rank + 1 != place.part->cutset.size() ||
               make_directionally_consistent(state(), *place.part);
    }

    /// If a component has no solution, no change in another can give it one.
    [[nodiscard]] int retreat(int /*x*/) const {
        return places_[state().depth()].rank == 0 ? -1 : state().depth() - 1;
    }

private:
    struct Place {
        const Part* part;
        std::size_t rank;  // how many variables of that part come before
    };
    std::span<const Part> parts_;
    std::vector<Place> places_;  // by depth
};

bool search_parts(State& state, Collector& collector, std::span<const Part> parts,
                  const std::function<bool()>& accept) {
    std::vector<Stage> stages;
    for (const Part& part : parts) {
        std::vector<int> forest;
        for (const TreeNode& node : part.forest) forest.push_back(node.var);
        stages.push_back(make_stage(state.network(), part.cutset, collector.options()));
        stages.push_back(make_stage(state.network(), forest, collector.options()));
        stages.back().keeps_order = true;
    }
    Agenda agenda(state, Looks::ahead, collector.options(), stages);
    CutsetConditioning algorithm(state, parts);
    return run_traced(state, algorithm, agenda, collector.options(), accept);
}

/// Searches the cutset alone, and counts the forest under each of its assignments. The
/// parts before it have `earlier` solutions.
Count count_part(State& state, Collector& collector, const Part& part, Count earlier,
                 std::vector<std::vector<Count>>& ways) {
    Count total = 0;
    Tracer tracer(state, collector.options());
    const auto add_forest = [&] {
        const Count below = count_forest(state, part, ways);
        total = capped_sum(total, below);
        if (collector.options().on_step) tracer.tally(below, capped_product(earlier, total));
        return !collector.options().limit || total < *collector.options().limit;
    };
    Agenda agenda(state, Looks::ahead, collector.options(),
                  {make_stage(state.network(), part.cutset, collector.options())});
    kernel::ForwardChecking algorithm(state);
    run_traced(state, algorithm, agenda, collector.options(), add_forest, Leaves::partial);
    state.undo_to(0);
    return total;
}

}  // namespace

bool solve_by_structure(State& state, Collector& collector) {
    // Projected variables must be assigned first, so they join one cutset for the whole model.
    const bool projected = state.model().projection() && collector.goal() != Goal::one;
    std::vector<bool> is_cut(state.network().size());
    for (const int x : state.network().unknowns()) is_cut[x] = projected && state.distinguishes(x);
    const std::vector<Part> parts = split_into_parts(state.network(), is_cut, !projected);
    if (projected || collector.goal() != Goal::count)
        return search_parts(state, collector, parts,
                            [&] { return collector.offer(state.assignment()); });

    std::vector<std::vector<Count>> ways(state.network().size());
    Count total = 1;
    for (const Part& part : parts) {
        total = capped_product(total, count_part(state, collector, part, total, ways));
        if (total == 0) return true;
    }
    if (!collector.options().limit) require_countable(total);
    return collector.add_count(total);
}

}  // namespace bezzel::textbook
