// Tasks, the order between them, and what the two kinds of resource have in common.

#pragma once

#include <vector>

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/rule_kind.hpp>

namespace bezzel {

/// Something that occupies the times from `start` up to, but not including, `start + duration`.
/// Write `Task{start, 5}`, `Task{start, duration}` or, for an optional one, `Task{start, 5,
/// chosen}`. No constraint says anything about an absent task, so alternatives can share their
/// `start`.
struct Task {
    Var start;
    Var duration;
    BoolVar present = BoolVar(1);

    [[nodiscard]] Expr end() const { return Expr(start) + duration; }
};
using Tasks = std::vector<Task>;

/// The times from `from` up to, but not including, `to`.
struct TimeSpan {
    Value from, to;
};

/// If both are present, `second` starts at least `lag` after `first` ends. `lag` may be negative.
Constraint precedes(const Task& first, const Task& second, Value lag = 0);
void precedes(const Task&, const Task&, std::floating_point auto lag) = delete;  // whole units only

/// The fields of `no_overlap` and `cumulative`: at no time do the tasks that are running demand
/// more than the capacity.
class Resource : public RuleOf<RuleKind::no_overlap, RuleKind::no_overlap_strict,
                               RuleKind::cumulative, RuleKind::no_overlap_setups> {
public:
    /// The scope has four variables for each task, the capacity, and `extra` if there is one.
    Resource(Tasks tasks, Vars demands, Var capacity, RuleKind tag, std::optional<Var> extra = {});

    [[nodiscard]] const Tasks& tasks() const { return tasks_; }
    [[nodiscard]] const Vars& demands() const { return demands_; }
    [[nodiscard]] Var capacity() const { return capacity_; }

    [[nodiscard]] bool check(Tuple values) const override;
    void validate(const Model& model) const override;

protected:
    /// The values of one task's variables.
    struct Placed {
        Value start, end, demand;
        std::size_t task;
    };
    /// The tasks that are present under `values`, a tuple for this rule.
    [[nodiscard]] std::vector<Placed> placed(Tuple values) const;

private:
    Tasks tasks_;
    Vars demands_;
    Var capacity_;
};

/// A task as propagators see it, with a variable for its end.
struct Span {
    Var start, end, duration, demand;
    Atom present;
    std::size_t task = 0;  ///< Its place in the resource's list.

    /// The same task with time running backwards, so that one rule serves both of its bounds.
    [[nodiscard]] Span mirrored() const { return {-end, -start, duration, demand, present, task}; }
};

/// For Rule::post: a variable that equals the task's end.
Var post_end(Engine& engine, const Task& task);

/// For Rule::post: the tasks of `resource` that may be present. If `condition`, those that are
/// have no negative duration or demand.
std::vector<Span> post_spans(Engine& engine, Atom condition, const Resource& resource);

}  // namespace bezzel
