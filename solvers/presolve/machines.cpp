// Two tasks that may not overlap are an edge between their ends, each a start plus a duration. Such
// a pair is written as `a + 3 <= b || b + 2 <= a`, or as what `half_reify` leaves of the same in
// FlatZinc: two precedences, switched by a Boolean and by its opposite.

#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/solvers/presolve/passes.hpp>
#include <bezzel/solvers/presolve/usage.hpp>

namespace bezzel::presolve {

namespace {

std::optional<Edge> pair_of(const Row& one_order, const Row& other_order) {
    const std::optional<Edge> one = one_order.as_difference();
    const std::optional<Edge> other = other_order.as_difference();
    if (!one || !other || one->a.side != other->b.side || one->b.side != other->a.side ||
        one->a.offset <= 0 || other->a.offset <= 0) {
        return std::nullopt;
    }
    return Edge{one->a, other->a};
}

/// An empty row unless the rule is a sum with an upper bound.
Row inequality_of(const Rule& rule) {
    const auto* sum = rule.get_if<LinearFields>();
    if (sum == nullptr || sum->relation != Relation::at_most) return {};
    Row row;
    Wide bound = sum->bound;
    for (const Term& term : sum->terms()) {
        if (term.var.is_constant()) bound -= Wide{term.coefficient} * term.var.offset;
        if (!term.var.is_constant()) row.terms.push_back(term);
    }
    row.bound = clamped(bound);
    return row;
}

/// The compulsory tasks of fixed length, each as the view of its end.
Vars task_ends(const Resource& machine) {
    Vars ends;
    for (const auto& [start, duration, present] : machine.tasks()) {
        if (start.offset == 0 && duration.is_constant() && present.same_as(1))
            ends.push_back(start + duration.offset);
    }
    return ends;
}

class MachineFinder {
public:
    explicit MachineFinder(WorkingModel& work)
        : work_(work),
          edge_of_boolean_(work.variables.count(), none),
          edge_of_global_(work.globals.size(), none),
          is_on_resource_(work.variables.count()) {}

    void run() {
        note_resources();
        add_switched_pairs();
        add_disjunctions();
        const CliqueCover cover = cover_with_cliques(edges_, known_, {});
        const auto is_covered = [&](int edge) { return edge != none && cover.covered[edge]; };
        drop_done(work_.rows, [&](Row& row) {
            if (!is_covered(edge_of_boolean_[row.condition.atom.index()])) return false;
            work_.recompute_condition(std::move(row));
            return true;
        });
        std::size_t position = 0;
        drop_done(work_.globals,
                  [&](const Global&) { return is_covered(edge_of_global_[position++]); });
        for (const Vars& ends : cover.cliques) {
            Tasks tasks;
            for (const Var end : ends) tasks.push_back({plain(end), end.offset});
            work_.globals.push_back({no_overlap(tasks)});
        }
    }

private:
    static constexpr int none = -1;

    int add(std::optional<Edge> edge) {
        if (!edge) return none;
        edges_.push_back(*edge);
        return static_cast<int>(edges_.size()) - 1;
    }

    void note_resources() {
        for (const Global& global : work_.globals) {
            const auto* resource = global.constraint->get_if<Resource>();
            if (resource == nullptr) continue;
            if (resource->tag() != RuleKind::cumulative) known_.push_back(task_ends(*resource));
            for (const Task& task : resource->tasks()) is_on_resource_[task.start.index()] = true;
        }
    }

    void add_switched_pairs() {
        const Usage usage(work_);
        std::vector<const Row*> first_of(work_.variables.count());  // by Boolean
        for (const Row& row : work_.rows) {
            const Atom order = row.condition.atom;
            if (row.relation != Relation::at_most || row.condition.exact) continue;
            if (!work_.variables.is_on_boolean(order) || !row.as_difference()) continue;
            if (usage.wanting(order) != 1 || usage.wanting(!order) != 1) continue;
            if (const Row* first = std::exchange(first_of[order.index()], &row))
                edge_of_boolean_[order.index()] = add(pair_of(row, *first));
        }
    }

    /// Between tasks that have a resource already, a disjunction gives their set-up times, which
    /// the searches for schedules read from it.
    void add_disjunctions() {
        for (std::size_t i = 0; i < work_.globals.size(); ++i) {
            const Rule& rule = *work_.globals[i].constraint;
            if (rule.tag() != RuleKind::any_of) continue;
            const std::vector<Constraint>& parts = rule.as<JunctionFields>().parts();
            if (parts.size() != 2) continue;
            const auto edge = pair_of(inequality_of(*parts[0]), inequality_of(*parts[1]));
            if (edge && !is_on_resource_[edge->a.index()] && !is_on_resource_[edge->b.index()])
                edge_of_global_[i] = add(edge);
        }
    }

    WorkingModel& work_;
    std::vector<Edge> edges_;
    std::vector<int> edge_of_boolean_, edge_of_global_;
    std::vector<Vars> known_;
    std::vector<bool> is_on_resource_;  // by variable
};

}  // namespace

void recognise_machines(WorkingModel& work) { MachineFinder(work).run(); }

}  // namespace bezzel::presolve
