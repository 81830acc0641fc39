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

struct Step {
    enum class Kind {
        start,     ///< Constraints on one variable, or on one and some `given`, `removed` values.
        prune,     ///< Arc consistency `removed` values before any assignment; none at its end.
        reject,    ///< `var = value` is tried, and fails for `cause`.
        assign,    ///< `var = value` is tried and fits. Looking ahead `removed` values.
        dead_end,  ///< `var` has no value left to try, so the search returns to `back_to`.
        solution,  ///< Every variable has a value. If the search goes on, it is from `back_to`.
        tally,     ///< `tree` counts `count` ways to complete one component.
        move,      ///< Min-conflicts sets `var = value`, after which `count` conflicts are left.
        restart,   ///< Min-conflicts takes back every value.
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
};

}  // namespace bezzel
