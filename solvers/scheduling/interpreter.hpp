// Translates between the plans of a Problem and the solutions of the model that it was read from.

#pragma once

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/solvers/scheduling/problem.hpp>

namespace bezzel::scheduling {

class Interpreter {
public:
    explicit Interpreter(const Collector& collector);

    /// Must succeed before anything else is called.
    [[nodiscard]] bool read();
    [[nodiscard]] const Problem& problem() const { return problem_; }

    [[nodiscard]] Plan plan_of(Tuple values) const;

    /// The variables that the plan says nothing of get their values by propagation, or else the
    /// least that is left. If the model has rules that the plan breaks, its tasks are placed in
    /// their order by propagation. False if the search should end, as when that mostly fails too.
    bool offer(Collector& collector, const Plan& plan);
    [[nodiscard]] std::uint64_t work() const;

private:
    /// Nothing if it fails.
    std::optional<std::vector<Value>> solution_from(Engine& engine, const Plan& plan,
                                                    bool is_exact);
    bool impose_exactly(Store& store, const Plan& plan) const;
    bool impose_loosely(Engine& engine, const Plan& plan) const;
    [[nodiscard]] std::vector<Atom> decisions_in(const Plan& plan) const;

    const Model& model_;
    Engine engine_;  // without the resources, and other rules that a plan is meant to keep
    std::optional<Engine> full_engine_;  // once a plan has failed
    Problem problem_;
    int credit_ = 0;
    std::uint64_t checking_ = 0;  // work
};

}  // namespace bezzel::scheduling
