// A machine that must be set up between one task and the next.

#pragma once

#include <bezzel/csp/constraints/task.hpp>

namespace bezzel {

/// How long it takes to go from one family of tasks to another. Copies share the table.
class SetupTimes {
public:
    /// `table[f][g]` passes between a task of family `f` and the next, of family `g`. A first task
    /// of family `g` starts at `initial[g]` or later, if that list is given. Throws an Error unless
    /// the table is square and no time is negative.
    explicit SetupTimes(std::vector<std::vector<Value>> table, std::vector<Value> initial = {});

    [[nodiscard]] const std::vector<std::vector<Value>>& table() const { return data_->table; }
    [[nodiscard]] const std::vector<Value>& initial() const { return data_->initial; }
    [[nodiscard]] Value longest() const { return data_->longest; }

    /// No way from `from` to `to` through other tasks has set-ups that add up to less.
    [[nodiscard]] Value least_detour(int from, int to) const;
    /// No task of this family has a shorter set-up, unless it is the first.
    [[nodiscard]] Value least_into(int family) const { return data_->least_in[family]; }

private:
    struct Data {
        std::vector<std::vector<Value>> table, shortest_ways;  // the latter only for few families
        std::vector<Value> initial, least_in, least_out;
        Value longest = 0;
    };
    std::shared_ptr<const Data> data_;
};

/// The tasks that are present run one at a time, and between each and the next passes at least the
/// set-up time for their families. Only neighbours count. Without `families`, task `i` is of family
/// `i`. `total` is the sum of the set-up times, the initial one included. Tasks of no length that
/// start together go in the order of the list.
Constraint no_overlap_with_setups(const Tasks& tasks, const SetupTimes& times,
                                  std::vector<int> families = {}, std::optional<Var> total = {});

class SetupFields : public Resource {
public:
    SetupFields(const Tasks& tasks, SetupTimes times, std::vector<int> families,
                std::optional<Var> total);

    static constexpr bool covers(RuleKind kind) { return kind == RuleKind::no_overlap_setups; }

    [[nodiscard]] const SetupTimes& times() const { return times_; }
    [[nodiscard]] const std::vector<int>& families() const { return families_; }
    [[nodiscard]] std::optional<Var> total() const { return total_; }

    /// Between two tasks, by their places in the list.
    [[nodiscard]] Value setup(std::size_t from, std::size_t to) const {
        return times_.table()[families_[from]][families_[to]];
    }
    /// The least that passes between them if `from` goes first and no task is below `shortest`.
    [[nodiscard]] Value least_gap(std::size_t from, std::size_t to, Value shortest) const {
        return std::min(setup(from, to),
                        shortest + times_.least_detour(families_[from], families_[to]));
    }
    /// The sum of the set-up times under `values`, if the tasks leave room for them.
    [[nodiscard]] std::optional<Value> total_of(Tuple values) const;

private:
    SetupTimes times_;
    std::vector<int> families_;
    std::optional<Var> total_;
};

}  // namespace bezzel
