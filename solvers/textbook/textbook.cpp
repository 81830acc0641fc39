#include <bezzel/csp/error.hpp>
#include <bezzel/csp/forward_checking.hpp>
#include <bezzel/csp/search.hpp>
#include <bezzel/solvers/textbook/agenda.hpp>
#include <bezzel/solvers/textbook/arc_consistency.hpp>
#include <bezzel/solvers/textbook/backjumping.hpp>
#include <bezzel/solvers/textbook/conflict_directed.hpp>
#include <bezzel/solvers/textbook/min_conflicts.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>
#include <bezzel/solvers/textbook/tracer.hpp>
#include <bezzel/solvers/textbook/tree.hpp>

namespace bezzel {

namespace textbook {

namespace {

/// A solver proper. It returns whether it has proved that there is nothing more to find.
using Body = std::function<bool(State&, Collector&)>;

Result run(Collector& collector, const char* name, const Body& body) {
    return run_on_network(collector, name, [&](State& state) {
        Tracer(state, collector.options()).start();
        return state.network().emptied() != nobody || body(state, collector);
    });
}

template <class Algorithm>
bool backtrack_with(State& state, Collector& collector) {
    const Options& options = collector.options();
    const Looks looks = std::derived_from<Algorithm, Chronological> ? Looks::back : Looks::ahead;
    Agenda agenda(state, looks, options, default_stages(state.network(), options));
    Algorithm algorithm(state);
    return run_traced(state, algorithm, agenda, options,
                      [&] { return collector.offer(state.assignment()); });
}

/// False if a domain became empty.
bool establish_arc_consistency(State& state, const Options& options) {
    if (options.choose_variable || options.order_values)
        throw Error("ac3 chooses no variables or values, so it cannot use your own order");
    Tracer tracer(state, options);
    ArcQueue arcs(state);
    if (options.on_step) arcs.report_to(tracer);
    arcs.add_all();
    const bool consistent = arcs.revise_all();
    if (options.on_step) tracer.prune(0);
    if (consistent) tracer.settle();
    return consistent;
}

/// AC-3 answers the question only if it leaves a variable no value, or every variable one.
bool answer_by_arc_consistency(State& state, Collector& collector) {
    if (!establish_arc_consistency(state, collector.options())) return true;
    std::vector<Value> values = state.network().start();
    for (const int x : state.network().unknowns()) {
        if (state.size(x) > 1) return false;
        values[x] = StateView(state, Looks::ahead).remaining(state.model().var(x))[0];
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
        case Solver::bt: return run(collector, "bt", backtrack_with<Chronological>);
        case Solver::bj: return run(collector, "bj", backtrack_with<Backjumping>);
        case Solver::cbj: return run(collector, "cbj", backtrack_with<ConflictDirected>);
        case Solver::fc: return run(collector, "fc", backtrack_with<kernel::ForwardChecking>);
        case Solver::mac: return run(collector, "mac", backtrack_with<MaintainedArcConsistency>);
        case Solver::ac3: return run(collector, "ac3", answer_by_arc_consistency);
        case Solver::tree: return run(collector, "tree", solve_by_structure);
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
    const Result result = textbook::run(collector, "ac3", [&](textbook::State& state, Collector&) {
        if (!textbook::establish_arc_consistency(state, options)) return true;
        for (int x = 0; x < model.variable_count(); ++x)
            domains[x] = Domain::of(
                textbook::StateView(state, textbook::Looks::ahead).remaining(model.var(x)));
        return false;
    });
    if (result.status == Status::unsatisfiable) return std::nullopt;
    return domains;
}

}  // namespace bezzel
