#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

#include <bezzel/csp/result.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel {

class SearchView;
struct Step;

enum class Solver {
    automatic,   ///< Picks from the model and the question.
    csp,         ///< Search without learning: `bit_matrix` if the model fits it, else `store`.
    store,       ///< Propagation on the trailed store.
    bit_matrix,  ///< Forward checking on a model compiled to bit masks.
    learn,       ///< Propagation with clause learning.
    bt,
    bj,
    cbj,
    fc,
    mac,
    ac3,  ///< Arc consistency and no search.
    min_conflicts,
    tree,
};

/// How hard a constraint that offers a choice, and was not told, looks ahead.
enum class Inference { automatic, forward_checking, arc_consistency };

/// Which variable to decide next. Ties go to the earlier one.
enum class VarOrder {
    automatic,   ///< The model's own phases if it has any, else the solver's default.
    input,       ///< In the order given.
    mrv,         ///< Minimum remaining values.
    mrv_degree,  ///< MRV; among equals, the one with the most neighbours.
    degree,      ///< Most neighbours.
    dom_wdeg,    ///< Fewest values per conflict that it has been part of.
    random,
    smallest_min,
    largest_max,
    largest_domain,
    max_regret,  ///< Widest gap between the two smallest values.
};

/// Which of its values to try first.
enum class ValueOrder {
    automatic,
    min,
    max,
    middle,  ///< Nearest to the centre of the range.
    lcv,     ///< Least constraining: it leaves the other variables the most values.
    random,
    lower_half,  ///< Splits the range, without fixing the variable.
    upper_half,
    median,  ///< The middle one of the values that are left.
};

struct Options {
    Solver solver = Solver::automatic;
    Inference inference = Inference::automatic;
    VarOrder order = VarOrder::automatic;
    ValueOrder values = ValueOrder::automatic;
    std::optional<std::uint64_t> limit;  ///< Stop after this many solutions.
    double time_limit = no_time_limit;   ///< In seconds.
    std::stop_token stop;
    int threads = 1;  ///< 0 takes all cores.
    std::uint64_t seed = 1;
    /// Keep to the model's phases throughout, where a solver would otherwise mix in its own order.
    bool fixed_search = false;
    bool presolve = true;  ///< Lets Solver::automatic simplify and strengthen the model first.
    std::size_t clause_memory = std::size_t{256} << 20;  ///< Bytes of learnt clauses, per thread.
    double gap = 0;  ///< Stop once Result::gap is at most this: 0.01 is 1%.
    std::function<void(const Progress&)> on_progress;

    // Hooks into the textbook solvers; see solvers/backtracking/hooks.hpp. Others refuse them.
    /// Your own variable order: returns one of the candidates.
    std::function<Var(const SearchView&, const Vars& candidates)> choose_variable;
    /// Your own value order: rearranges the values of the variable.
    std::function<void(const SearchView&, Var, std::vector<Value>& values)> order_values;
    std::function<void(const Step&)> on_step;

    [[nodiscard]] bool has_hooks() const { return choose_variable || order_values || on_step; }
};

}  // namespace bezzel
