#pragma once

#include <bezzel/csp/propagation/completion.hpp>
#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

/// Turns the items' values into a solution of the whole model, if they are part of one. The
/// variables with a meaning are computed. An engine is set up only if the others need it.
class Offering {
public:
    /// A search may leave some items to it: those that are false in `is_decided`.
    Offering(Collector& collector, const Choices& choices, const std::vector<bool>& is_decided);

    /// True if the collector has then a better solution than before.
    bool offer(Tuple values);

    /// Whether its best solution is the best of all, or worse by at most `margin`.
    [[nodiscard]] bool leads(double margin = 0) const;
    /// Whether the collector has all that it wants, or so many offers in a row have come to nothing
    /// that the model's real difficulty must lie elsewhere.
    [[nodiscard]] bool is_over() const;
    /// Returns the work since the last call.
    [[nodiscard]] std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    void complete();

    Collector& collector_;
    const Choices& choices_;
    std::vector<int> settled_;  // the variables that the decided items alone settle
    std::vector<Value> variables_;
    std::optional<Completion> completion_;
    std::uint64_t work_ = 0, work_of_a_check_ = 0;
    std::optional<Value> own_cutoff_;  // after its last gain
    int refusals_ = 0;
    bool needs_completion_ = false, is_wanted_ = true;
};

/// The highest cost that would be an improvement; 0 without an objective.
[[nodiscard]] Value wanted_cost(const Collector& collector);

}  // namespace bezzel::packing
