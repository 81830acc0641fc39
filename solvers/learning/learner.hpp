// Search with clause learning: decide, propagate, and on a conflict learn a clause and jump back to
// where it first applies. Restarts let the search begin again from what it has learnt.

#pragma once

#include <span>
#include <vector>

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/learning/analysis.hpp>
#include <bezzel/solvers/learning/exchange.hpp>
#include <bezzel/solvers/learning/guide.hpp>
#include <bezzel/solvers/learning/memory.hpp>

namespace bezzel {

namespace lp {
class Driver;
}

struct LearnerSetup {
    /// Posts helper variables and constraints that are no part of the model, before the search.
    std::function<void(Engine&)> extend;
    /// Whether to use a linear relaxation where it pays; see solvers/lp.
    bool relaxation = true;
    /// Whether to use it from the start and at every node, whatever it costs.
    bool relaxation_throughout = false;
    /// Whether to give long sums partial sums, which pays in a proof; see partial_sums.hpp.
    /// Learners that exchange clauses must agree on it.
    bool partial_sums = true;
};

class Learner final : public Search {
public:
    /// Searches of different `style` go about the same model in different ways; see Style.
    explicit Learner(Collector& collector, int style = 0, ClauseExchange* exchange = nullptr,
                     const LearnerSetup& setup = {});
    ~Learner() override;

    /// Under assumptions, `exhausted` speaks only of the solutions that agree with them.
    Outcome run(std::uint64_t work) override;

    /// Starts again, taking `atoms` to be true. What is learnt holds without them, and is kept.
    void assume(std::vector<Atom> atoms);

    /// Starts again, and steers towards these values of the model's variables, by number. They need
    /// not be a solution, nor lie in the domains.
    void aim_at(std::span<const Value> values);

    /// After `exhausted`: the positions of assumptions that are enough to rule out any (further)
    /// solution. Empty if that takes none.
    [[nodiscard]] const std::vector<int>& core() const { return core_; }

    [[nodiscard]] Engine& engine() { return engine_; }
    [[nodiscard]] Stats stats() const override;
    /// The part of the gap that the relaxation has closed, while it pays.
    [[nodiscard]] double explored() const override;
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return engine_.work(); }

private:
    /// `split` is the collector's model with partial sums, if it has a use for any.
    Learner(Collector& collector, const std::optional<Model>& split, int style,
            ClauseExchange* exchange, const LearnerSetup& setup);

    void learn_from_conflict();

    [[nodiscard]] bool take_restart();
    void restart();
    [[nodiscard]] bool relax();
    [[nodiscard]] std::optional<Atom> next_assumption();
    void find_core(int refuted);

    void after_solution();
    void forbid_solution();
    void follow_best();
    [[nodiscard]] std::vector<Value> with_helpers(std::span<const Value> values);

    Collector& collector_;
    Engine engine_;
    Store& store_;
    bool consistent_;
    Guide guide_;
    Analysis analysis_;

    ClauseMemory memory_;
    std::unique_ptr<lp::Driver> relaxation_;  // null if there is to be none
    int style_;
    ClauseExchange* exchange_;
    std::size_t exchange_cursor_ = 0;

    std::vector<Atom> assumptions_;
    std::int64_t assumed_ = 0;  // this many of them are true
    std::vector<int> core_;

    Value cutoff_ = 4 * max_value;  // the collector's, when we last looked
    Stats stats_;
};

}  // namespace bezzel
