// Turns what the search loop does into Steps for Options::on_step. The loop is compiled once with
// a Tracer and once without, so a search that nobody watches holds no tracing code at all.

#pragma once

#include <set>

#include <bezzel/solvers/textbook/view.hpp>

namespace bezzel::textbook {

/// What the state holds once all the variables of a search are assigned.
enum class Leaves { solutions, partial };

/// What AC-3 did with one arc. The search loop tells an assignment only after looking ahead, so
/// these are noted down until then.
struct Revision {
    int var = nobody;  ///< `nobody` in the first, which holds only the arcs that were queued first.
    int edge = nobody;
    bool put_off = false;
    std::size_t prunings_before = 0;
    std::uint64_t checks_before = 0;
    std::vector<std::pair<int, int>> queued;  ///< Variables and edges.
};

class Tracer {
public:
    Tracer(State& state, const Options& options, Leaves leaves = Leaves::solutions)
        : state_(state), options_(options), leaves_(leaves) {}

    /// Where AC-3 is to note its work.
    [[nodiscard]] std::vector<Revision>& revisions() { return revisions_; }
    /// By variable, each as the depths of its members.
    void watch(const std::vector<std::set<int>>& conflict_sets) { conflict_sets_ = &conflict_sets; }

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
    void tally(Count count, Count total);

private:
    [[nodiscard]] Step step(Step::Kind kind, int back_to = nobody) const;
    [[nodiscard]] Arc arc(int x, int edge) const;
    [[nodiscard]] Culprit cause(int x, int value, int edge) const;
    void add_prunings(Step& step, std::size_t first, std::size_t end) const;
    void add_conflict_set(Step& step, int x) const;
    void tell_with_revisions(Step step, std::size_t first);
    void tell(const Step& step) const;

    State& state_;
    const Options& options_;
    Leaves leaves_;
    std::vector<Revision> revisions_ = std::vector<Revision>(1);
    const std::vector<std::set<int>>* conflict_sets_ = nullptr;
};

/// The kernel's loop, with a Tracer if the options ask for steps.
bool run_traced(State& state, auto& algorithm, auto& order, const Options& options,
                const std::function<bool()>& accept, Leaves leaves = Leaves::solutions) {
    if (!options.on_step) return backtrack(state, algorithm, order, kernel::NoObserver(), accept);
    Tracer tracer(state, options, leaves);
    if constexpr (requires { algorithm.report_to(tracer); }) algorithm.report_to(tracer);
    return backtrack(state, algorithm, order, tracer, accept);
}

}  // namespace bezzel::textbook
