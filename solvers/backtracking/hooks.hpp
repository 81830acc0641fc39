// What the hooks in Options see of a textbook solver: a heuristic gets a SearchView, and an
// observer gets each Step.

#pragma once

#include <optional>
#include <vector>

#include <bezzel/csp/result.hpp>

namespace bezzel {

/// A search in progress. Asking it questions does not add to the count of checks.
class SearchView {
public:
    SearchView() = default;
    SearchView(const SearchView&) = delete;
    SearchView& operator=(const SearchView&) = delete;
    virtual ~SearchView() = default;

    [[nodiscard]] virtual const Model& model() const = 0;
    /// Nothing while the variable is unassigned.
    [[nodiscard]] virtual std::optional<Value> value(Var x) const = 0;
    /// The values that the assignments so far leave to `x`, ascending.
    [[nodiscard]] virtual std::vector<Value> remaining(Var x) const = 0;
    /// How many those are.
    [[nodiscard]] virtual int remaining_count(Var x) const = 0;
    /// The number of constraints between `x` and other unassigned variables.
    [[nodiscard]] virtual int degree(Var x) const = 0;
    /// The same with each constraint counted once more for each failure that it has caused.
    [[nodiscard]] virtual double weighted_degree(Var x) const = 0;
    /// How many of the other variables' remaining values `x = value` would rule out.
    [[nodiscard]] virtual int rules_out(Var x, Value value) const = 0;
};

/// Why a value cannot be taken.
struct Culprit {
    static constexpr int several = -1;    ///< All the constraints on two variables, together.
    static constexpr int objective = -2;  ///< It would not improve on the best solution.

    int constraint = several;  ///< A position in Model::constraints(), or one of the two above.
    Var other;                 ///< The other variable of a binary constraint, else a constant.
    /// The value lost its last support among the values of variables that are still unassigned.
    bool unsupported = false;
};

struct Removal {
    Var var;
    Value value = 0;
    Culprit cause;
};

/// The values of `var`, to be supported in `by.other` or, if that is a constant, in
/// `by.constraint`.
struct Arc {
    Var var;
    Culprit by;
};

/// The assigned variables that are to blame for the values of `var` that have failed, oldest first.
struct ConflictSet {
    Var var;
    Vars members;
};

struct Step {
    enum class Kind {
        start,     ///< Constraints on one variable, or on one and some `given`, `removed` values.
        prune,     ///< Before any assignment: values are `removed` or arcs `queued`, or AC-3 ends.
        reject,    ///< `var = value` is tried, and fails for `cause`.
        assign,    ///< `var = value` is tried and fits. Looking ahead `removed` or `queued`.
        dead_end,  ///< `var` has no value left to try, so the search returns to `back_to`.
        solution,  ///< Every variable has a value. If the search goes on, it is from `back_to`.
        tally,     ///< `tree` counts `count` ways to complete one component.
        move,      ///< Min-conflicts sets `var = value`, after which `count` conflicts are left.
        restart,   ///< Min-conflicts takes back every value.
        revise,    ///< AC-3 takes the arc of `var` and `cause` off its queue, and `removed` values.
    };

    Kind kind = Kind::start;
    int depth = 0;  ///< How many assignments of the search come before this step and still stand.
    Var var;
    Value value = 0;
    Culprit cause;
    std::vector<Removal> removed;
    std::optional<Var> emptied;  ///< Lost its last value. A constant stands for the model itself.
    std::optional<Var> back_to;  ///< Nothing if the search is over.
    Count count = 0;
    std::vector<std::pair<Var, Value>> given;  ///< Fixed from the start, and not searched.
    Stats stats;                               ///< The counters after the step.

    // Under ac3 and mac.
    std::vector<Arc> queued;  ///< These join the end of the queue.
    bool put_off = false;     ///< The arc has too many tuples to be revised yet.
    /// Under cbj: that of `var` and, after a dead end, that of `back_to`.
    std::vector<ConflictSet> conflict_sets;
    // Under min-conflicts.
    std::vector<int> scores;      ///< The conflicts of each value of `var`; none for a hint.
    std::vector<Vars> conflicts;  ///< The variables of each that `var` is now in, `var` first.
    /// For a tally: the solutions so far of this component, times those of the earlier ones.
    Count total = 0;
};

}  // namespace bezzel
