#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <bezzel/csp/runtime/count.hpp>
#include <bezzel/csp/variable.hpp>

namespace bezzel {

class Model;

/// A value for every variable of a model.
class Solution {
public:
    /// All zeros, to be filled through `values()`.
    explicit Solution(const Model& model);

    /// Throws an Error for a variable of another model.
    Value operator[](Var x) const;
    template <std::convertible_to<Var> V>
    std::vector<Value> operator[](const std::vector<V>& vars) const {
        std::vector<Value> values;
        values.reserve(vars.size());
        for (const Var x : vars) values.push_back((*this)[x]);
        return values;
    }

    /// By variable number.
    [[nodiscard]] std::span<const Value> values() const { return values_; }
    [[nodiscard]] std::span<Value> values() { return values_; }

private:
    std::vector<Value> values_;
    std::shared_ptr<const std::vector<std::uint32_t>> stamps_;
};

using SolutionCallback = std::function<void(const Solution&)>;

enum class Status {
    solved,         ///< There is a solution; nothing more is claimed.
    optimal,        ///< The solution is proved best.
    complete,       ///< Every solution was listed or counted, even if there is none.
    unsatisfiable,  ///< Proved to have no solution.
    unknown,        ///< Stopped, or gave up, without a solution or a full count.
};

struct Stats {
    std::string solver;  ///< Which search ran.
    double seconds = 0;
    std::uint64_t nodes = 0;  ///< Decisions.
    std::uint64_t failures = 0;
    std::uint64_t propagations = 0;  ///< Domain changes plus propagator runs.
    std::uint64_t restarts = 0;
    // Only the textbook solvers count these.
    std::uint64_t values_tried = 0;
    std::uint64_t assignments = 0;
    std::uint64_t checks = 0;

    /// Adds the counters, and joins the names.
    Stats& operator+=(const Stats& other);
};

/// The value of one objective, and the best that it could be.
struct Score {
    std::optional<Value> objective, bound;

    /// The distance between the two, divided by the size of `objective`, or by 1 if that is 0.
    [[nodiscard]] std::optional<double> gap() const;
};

/// News from a running search, given when it has a better solution or a better bound.
struct Progress {
    const Solution* improved = nullptr;  ///< Set if the news is a solution.
    std::optional<Value> objective, bound;
    double seconds = 0;
    std::vector<Score> later;

    [[nodiscard]] std::optional<double> gap() const { return Score{objective, bound}.gap(); }
};

struct Result {
    Status status = Status::unknown;
    std::optional<Solution> solution;  ///< From `solve`: the one found, or the best.
    Count count = 0;                   ///< Solutions found; the total only if `complete`.
    std::optional<Value> objective;    ///< Of `solution`.
    std::optional<Value> bound;        ///< No solution is better than this.
    Stats stats;
    std::vector<Score> later;  ///< For each of Model::later_objectives.

    [[nodiscard]] std::optional<double> gap() const { return Score{objective, bound}.gap(); }
};

}  // namespace bezzel
