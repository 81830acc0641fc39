#include <bezzel/csp/forward_checking.hpp>
#include <bezzel/csp/mrv.hpp>
#include <bezzel/csp/search.hpp>

namespace bezzel {

Result search(const Model& model, Goal goal, const Options& options, SolutionCallback callback) {
    Collector collector(model, options, goal, std::move(callback));
    return run_on_network(collector, "fc", [&](kernel::State& state) {
        if (state.network().emptied() != kernel::nobody) return true;
        kernel::ForwardChecking algorithm(state);
        kernel::MrvOrder order(state);
        return backtrack(state, algorithm, order, kernel::NoObserver(),
                         [&] { return collector.offer(state.assignment()); });
    });
}

Result run_on_network(Collector& collector, const char* name,
                      const std::function<bool(kernel::State&)>& solver) {
    DeadlinePoll poll(collector.deadline());
    std::optional<kernel::Network> network;
    std::optional<kernel::State> state;
    bool exhausted = false;
    try {
        state.emplace(network.emplace(collector.model(), poll), collector, poll);
        state->stats().solver = name;
        exhausted = solver(*state);
    } catch (const DeadlinePoll::Expired&) {
        exhausted = false;
    }
    Stats stats = state ? state->stats() : Stats{.solver = name};
    stats.nodes = stats.assignments;
    return collector.finish(exhausted, std::move(stats));
}

}  // namespace bezzel
