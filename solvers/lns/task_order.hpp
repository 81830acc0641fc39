// Fixing a task's start leaves no room to shorten a schedule. What is worth keeping is the order in
// which the tasks use each resource or are visited, and their choices of machine or mode.

#pragma once

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/csp/propagation/store.hpp>
#include <bezzel/solvers/lns/incidence.hpp>

namespace bezzel::lns {

/// `first <= second`.
using Ordering = std::pair<Var, Var>;

/// Precedences among the tasks of `resource` whose starts are not free, which hold in `solution`
/// and keep those tasks within the capacity wherever they slide. Both lists are by variable number.
[[nodiscard]] std::vector<Ordering> orderings_to_keep(const Resource& resource, Tuple solution,
                                                      const std::vector<bool>& is_free);

class TaskOrder {
public:
    /// `root` has the domains before any decision. It refers to the model.
    TaskOrder(const Model& model, const Incidence& incidence, const Store& root,
              std::span<const int> decisions);

    /// The starts of tasks, and the variables of differences that hold only under a condition.
    [[nodiscard]] const std::vector<int>& times() const { return times_; }

    /// The order that `solution` has among the times that are not free, unless `domains` sees to
    /// it.
    [[nodiscard]] std::vector<Constraint> order_in(Tuple solution, const std::vector<bool>& is_free,
                                                   const Store& domains) const;
    /// The values of the decisions that belong with those times.
    [[nodiscard]] std::vector<Atom> choices_in(Tuple solution,
                                               const std::vector<bool>& is_free) const;

private:
    void add_alternative(const Rule& rule, const Store& root);
    void find_choices(const Model& model, const Incidence& incidence, const Store& root,
                      std::span<const int> decisions);

    std::vector<const Resource*> resources_;
    std::vector<Ordering> alternatives_;
    std::vector<int> times_;
    std::vector<std::pair<int, int>> choices_;  // each with the time that is nearest to it
    std::vector<bool> says_order_;              // by variable: a successor, or a pair's Boolean
};

}  // namespace bezzel::lns
