// Turns what the search loop does into Steps for Options::on_step. The loop is compiled once with
// a Tracer and once without, so a search that nobody watches holds no tracing code at all.

#pragma once

#include <bezzel/solvers/textbook/view.hpp>

namespace bezzel::textbook {

/// What the state holds once all the variables of a search are assigned.
enum class Leaves { solutions, partial };

class Tracer {
public:
    Tracer(State& state, const Options& options, Leaves leaves = Leaves::solutions)
        : state_(state), options_(options), leaves_(leaves) {}

    void start();
    /// Tells the prunings from position `first` on, if there are any.
    void prune(std::size_t first);
    /// Tells that AC-3 has nothing more to remove.
    void settle();
    /// `edge` is `nobody` if the value would not improve the objective.
    void reject(int x, int value, int edge);
    /// Tells the latest assignment, and the prunings from position `first` on.
    void assign(std::size_t first);
    void dead_end(int x, int back_to);
    void solution(int back_to);
    void tally(Count count);

private:
    [[nodiscard]] Step step(Step::Kind kind, int back_to = nobody) const;
    [[nodiscard]] Culprit cause(int x, int value, int edge) const;
    void add_prunings(Step& step, std::size_t first) const;
    void tell(const Step& step) const;

    State& state_;
    const Options& options_;
    Leaves leaves_;
};

/// The kernel's loop, with a Tracer if the options ask for steps.
bool run_traced(State& state, auto& algorithm, auto& order, const Options& options,
                const std::function<bool()>& accept, Leaves leaves = Leaves::solutions) {
    if (!options.on_step) return backtrack(state, algorithm, order, kernel::NoObserver(), accept);
    return backtrack(state, algorithm, order, Tracer(state, options, leaves), accept);
}

}  // namespace bezzel::textbook
