#include <queue>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lns/task_order.hpp>

namespace bezzel::lns {

// Chaining (Policella, Cesta, Oddi and Smith, "From precedence constraint posting to partial order
// schedules", 2007). In order of their starts, the tasks take over units of the resource from tasks
// that have ended. Each handing over is a precedence.
std::vector<Ordering> orderings_to_keep(const Resource& resource, Tuple solution,
                                        const std::vector<bool>& is_free) {
    const auto value = [&](Var x) { return value_in(solution, x); };
    struct Holder {
        Var start, end;
        Value units;
    };
    std::vector<Holder> holders;
    for (std::size_t i = 0; i < resource.tasks().size(); ++i) {
        const Task& task = resource.tasks()[i];
        const Holder holder{task.start, task.start + value(task.duration),
                            value(resource.demands()[i])};
        if (!is_free[task.start.index()] && value(task.present) != 0 && value(task.duration) > 0 &&
            holder.units > 0)
            holders.push_back(holder);
    }
    std::ranges::stable_sort(holders, {},
                             [&](const Holder& holder) { return value(holder.start); });

    // Units that came free first are taken first, which leaves the most room to slide.
    using Release = std::pair<Value, std::size_t>;
    std::priority_queue<Release, std::vector<Release>, std::greater<>> releases;
    Value untouched = value(resource.capacity());
    std::vector<Ordering> orderings;
    for (std::size_t i = 0; i < holders.size(); ++i) {
        Value needed = holders[i].units - std::min(untouched, holders[i].units);
        untouched -= holders[i].units - needed;
        while (needed > 0) {
            Holder& giver = holders[releases.top().second];
            const Value handed = std::min(needed, giver.units);
            needed -= handed;
            giver.units -= handed;
            orderings.emplace_back(giver.end, holders[i].start);
            if (giver.units == 0) releases.pop();
        }
        releases.emplace(value(holders[i].end), i);
    }
    return orderings;
}

TaskOrder::TaskOrder(const Model& model, const Incidence& incidence, const Store& root,
                     std::span<const int> decisions)
    : says_order_(model.variable_count()) {
    for (const Constraint& constraint : model.constraints()) {
        if (const auto* resource = constraint->get_if<Resource>()) {
            resources_.push_back(resource);
            for (const Task& task : resource->tasks()) {
                if (!root.fixed(task.start)) times_.push_back(task.start.index());
            }
        } else if (constraint->get_if<CircuitFields>() != nullptr) {
            for (const Var x : constraint->scope()) says_order_[x.index()] = true;
        } else if (constraint->tag() != RuleKind::linear) {
            add_alternative(*constraint, root);
        }
    }
    for (const auto& [first, second] : alternatives_)
        times_.insert(times_.end(), {first.index(), second.index()});
    std::ranges::sort(times_);
    times_.erase(std::unique(times_.begin(), times_.end()), times_.end());
    find_choices(model, incidence, root, decisions);
}

void TaskOrder::add_alternative(const Rule& rule, const Store& root) {
    if (rule.tag() == RuleKind::any_of) {
        for (const Constraint& part : rule.as<JunctionFields>().parts())
            add_alternative(*part, root);
    } else if (const auto* switched = rule.get_if<ConditionalFields>()) {
        const std::size_t known = alternatives_.size();
        add_alternative(*switched->inner, root);
        if (alternatives_.size() != known + 1 || !switched->exact) return;
        const auto [first, second] = alternatives_.back();
        alternatives_.emplace_back(second + 1, first);
        says_order_[switched->condition.index()] = true;
    } else if (const auto* row = rule.get_if<LinearFields>();
               row != nullptr && row->relation == Relation::at_most && row->scope().size() == 2) {
        constexpr Value fewest_values = 8;  // of anything that could be a time
        Vars sides;
        for (const auto& [coefficient, x] : row->terms()) {
            if (std::abs(coefficient) != 1 || root.size(x) < fewest_values) return;
            sides.push_back(coefficient > 0 ? x : -x);
        }
        if (sides[0].is_negated() != sides[1].is_negated())
            alternatives_.emplace_back(sides[0], row->bound - sides[1]);
    }
}

/// Spreads from all times at once, and first to what else their tasks are made of.
void TaskOrder::find_choices(const Model& model, const Incidence& incidence, const Store& root,
                             std::span<const int> decisions) {
    std::vector<int> nearest(model.variable_count()), reached;
    const auto reach = [&](Var x, int time) {
        if (root.fixed(x) || nearest[x.index()] != 0) return;
        nearest[x.index()] = time;
        reached.push_back(x.index());
    };
    for (const int time : times_) nearest[time] = time;
    for (const Resource* resource : resources_) {
        for (std::size_t i = 0; i < resource->tasks().size(); ++i) {
            const Task& task = resource->tasks()[i];
            for (const Var x : {task.duration, Var(task.present), resource->demands()[i]}) {
                if (!root.fixed(task.start)) reach(x, task.start.index());
            }
        }
    }
    reached.insert(reached.end(), times_.begin(), times_.end());
    std::vector<bool> is_met(model.constraints().size());
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int from = reached[next];
        for (const int constraint : incidence[from]) {
            if (is_met[constraint]) continue;
            is_met[constraint] = true;
            const Vars& scope = model.constraints()[constraint]->scope();
            constexpr int widest = 16;  // a wider constraint ties no task to a choice
            if (std::ranges::count_if(scope, [&](Var x) { return !root.fixed(x); }) > widest)
                continue;
            for (const Var x : scope) reach(x, nearest[from]);
        }
    }
    constexpr Value most_options = 64;
    for (const int i : decisions) {
        if (nearest[i] != 0 && nearest[i] != i && !says_order_[i] &&
            root.size(Var::numbered(i)) <= most_options)
            choices_.emplace_back(i, nearest[i]);
    }
}

std::vector<Constraint> TaskOrder::order_in(Tuple solution, const std::vector<bool>& is_free,
                                            const Store& domains) const {
    std::vector<Constraint> order;
    const auto keep = [&](Var first, Var second) {
        if (domains.max(first) > domains.min(second))
            order.push_back(linear({{1, first}, {-1, second}}, Relation::at_most, 0));
    };
    for (const Resource* resource : resources_) {
        for (const auto& [first, second] : orderings_to_keep(*resource, solution, is_free))
            keep(first, second);
        domains.spend(2 * resource->tasks().size());
    }
    for (const auto& [first, second] : alternatives_) {
        if (!is_free[first.index()] && !is_free[second.index()] &&
            value_in(solution, first) <= value_in(solution, second))
            keep(first, second);
    }
    domains.spend(alternatives_.size() / 4);
    return order;
}

std::vector<Atom> TaskOrder::choices_in(Tuple solution, const std::vector<bool>& is_free) const {
    std::vector<Atom> atoms;
    for (const auto& [choice, time] : choices_) {
        if (!is_free[time]) atoms.push_back(Var::numbered(choice) == solution[choice]);
    }
    return atoms;
}

}  // namespace bezzel::lns
