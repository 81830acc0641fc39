// Variable and value ordering: what the search decides next.

#pragma once

#include <deque>
#include <optional>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/ranking.hpp>
#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel {

struct Decision {
    Atom atom;
    /// False once the variables that tell solutions apart are all fixed: from there on, one
    /// completion is enough.
    bool distinguishes;
};

/// The model's phases, then all its variables, with any order given in the options put in.
std::vector<Phase> phases_for(const Model& model, const Options& options, VarOrder fallback);

/// Works through the hints, the model's phases, its other variables and the engine's helpers.
class Brancher {
public:
    /// `fallback` orders the variables that neither the options nor a phase give an order.
    Brancher(Engine& engine, const Collector& collector, VarOrder fallback = VarOrder::mrv);

    /// Nothing once every variable is fixed.
    [[nodiscard]] std::optional<Decision> next();

    /// The first hint that is still open, as long as there is no solution.
    [[nodiscard]] std::optional<Atom> next_hint();

    /// Call after each conflict: dom/wdeg learns from it.
    void on_conflict();

private:
    struct Stage {
        Phase phase;
        bool distinguishes;
        bool ranked = false;          // it is too long to look through at every node
        std::int64_t first_open = 0;  // all before it are fixed
    };
    void add_stages(const std::vector<Phase>& phases, bool distinguishes, std::vector<bool> wanted);
    [[nodiscard]] std::optional<Var> choose_variable(int number);
    [[nodiscard]] Candidate best_of(int stage, std::span<const Var> vars);
    [[nodiscard]] double score(Var x, VarOrder order);
    [[nodiscard]] Atom choose_value(Var x, ValueOrder order);
    [[nodiscard]] Value least_constraining_value(Var x);

    Engine& engine_;
    Store& store_;
    const Collector& collector_;
    std::deque<Stage> stages_;
    Ranking ranking_;
    bool ranks_by_conflicts_ = false;
    std::int64_t first_hint_ = 0, first_stage_ = 0;
    std::vector<double> degree_, conflicts_;  // by variable
    Var last_decided_;
    Random random_;
};

}  // namespace bezzel
