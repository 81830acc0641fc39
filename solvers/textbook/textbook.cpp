#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/textbook/arc_consistency.hpp>
#include <bezzel/solvers/textbook/backjumping.hpp>
#include <bezzel/solvers/textbook/conflict_directed.hpp>
#include <bezzel/solvers/textbook/forward_checking.hpp>
#include <bezzel/solvers/textbook/min_conflicts.hpp>
#include <bezzel/solvers/textbook/search_loop.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>
#include <bezzel/solvers/textbook/tree.hpp>

namespace bezzel {

namespace textbook {

namespace {

/// A solver proper. It returns whether it has proved that there is nothing more to find.
using Body = std::function<bool(State&, Collector&)>;

Result run_on_network(Collector& collector, const char* name, const Body& body) {
    DeadlinePoll poll(collector.deadline());
    std::optional<Network> network;
    std::optional<State> state;
    bool exhausted = false;
    try {
        network.emplace(collector.model(), poll);
        state.emplace(*network, collector, poll);
        state->stats().solver = name;
        Tracer(*state, collector.options()).start();
        exhausted = network->emptied() != nobody || body(*state, collector);
    } catch (const Interrupted&) {
        exhausted = false;
    }
    Stats stats = state ? state->stats() : Stats{.solver = name};
    stats.nodes = stats.assignments;
    return collector.finish(exhausted, std::move(stats));
}

template <class Chosen>
bool backtrack_with(State& state, Collector& collector) {
    Agenda agenda(state, collector, default_stages(state.network(), collector.options()));
    Chosen algorithm(state);
    return backtrack(state, agenda, algorithm, collector.options(),
                     [&] { return collector.offer(state.assignment()); });
}

/// False if a domain became empty. Each revision that removes something is a step.
bool establish_arc_consistency(State& state, const Options& options) {
    if (options.choose_variable || options.order_values)
        throw Error("ac3 chooses no variables or values, so it cannot use your own order");
    state.promise_look_ahead();
    Tracer tracer(state, options);
    ArcQueue arcs(state);
    arcs.add_all();
    bool consistent = true;
    while (!arcs.empty()) {
        const std::size_t first_pruning = state.prunings().size();
        consistent = arcs.revise_next();
        tracer.prune(first_pruning);
    }
    if (consistent) tracer.settle();
    return consistent;
}

/// AC-3 answers the question only if it leaves a variable no value, or every variable one.
bool answer_by_arc_consistency(State& state, Collector& collector) {
    if (!establish_arc_consistency(state, collector.options())) return true;
    std::vector<Value> values = state.network().start();
    for (const int x : state.network().unknowns()) {
        if (state.size(x) > 1) return false;
        values[x] = state.remaining(state.model().var(x))[0];
    }
    Tracer(state, collector.options()).solution(nobody);
    collector.offer(values);
    return true;
}

}  // namespace

bool is_textbook(Solver solver) {
    for (const Solver one : {Solver::bt, Solver::bj, Solver::cbj, Solver::fc, Solver::mac,
                             Solver::ac3, Solver::min_conflicts, Solver::tree}) {
        if (solver == one) return true;
    }
    return false;
}

Options with_textbook_solver(Options options) {
    if (is_textbook(options.solver)) return options;
    if (options.solver != Solver::automatic && options.solver != Solver::csp) {
        throw Error(
            "only bt, bj, cbj, fc, mac, ac3, min-conflicts and tree can show their steps or follow "
            "an order of your own");
    }
    options.solver = options.inference == Inference::arc_consistency ? Solver::mac : Solver::fc;
    if (options.order == VarOrder::automatic && !options.fixed_search)
        options.order = VarOrder::mrv;
    return options;
}

Result solve(const Model& model, Goal goal, const Options& options, SolutionCallback callback) {
    const Options chosen = with_textbook_solver(options);
    Collector collector(model, chosen, goal, std::move(callback));
    switch (chosen.solver) {
        case Solver::bt: return run_on_network(collector, "bt", backtrack_with<Chronological>);
        case Solver::bj: return run_on_network(collector, "bj", backtrack_with<Backjumping>);
        case Solver::cbj: return run_on_network(collector, "cbj", backtrack_with<ConflictDirected>);
        case Solver::fc: return run_on_network(collector, "fc", backtrack_with<ForwardChecking>);
        case Solver::mac:
            return run_on_network(collector, "mac", backtrack_with<MaintainedArcConsistency>);
        case Solver::ac3: return run_on_network(collector, "ac3", answer_by_arc_consistency);
        case Solver::tree: return run_on_network(collector, "tree", solve_by_structure);
        case Solver::min_conflicts: return solve_by_min_conflicts(collector);
        default: throw Error("this is not a textbook solver");
    }
}

}  // namespace textbook

std::optional<std::vector<Domain>> arc_consistent_domains(const Model& model,
                                                          const Options& options) {
    std::vector<Domain> domains;
    for (int x = 0; x < model.variable_count(); ++x) domains.push_back(model.variable(x).domain);
    Collector collector(model, options, Goal::one);
    const Result result =
        textbook::run_on_network(collector, "ac3", [&](textbook::State& state, Collector&) {
            if (!textbook::establish_arc_consistency(state, options)) return true;
            for (int x = 0; x < model.variable_count(); ++x)
                domains[x] = Domain::of(state.remaining(model.var(x)));
            return false;
        });
    if (result.status == Status::unsatisfiable) return std::nullopt;
    return domains;
}

}  // namespace bezzel
