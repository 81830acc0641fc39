#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include <bezzel/solvers/model_rotation.hpp>

namespace bezzel {

ModelRotation::ModelRotation(const Model& model, std::span<const int> group_of)
    : model_(model), group_of_(group_of), constraints_on_(model.variable_count()) {
    for (int i = 0; i < std::ssize(model.constraints()); ++i) {
        for (const Var x : model.constraints()[i]->scope()) {
            std::vector<int>& list = constraints_on_[x.index()];
            if (list.empty() || list.back() != i) list.push_back(i);
        }
    }
}

std::vector<int> ModelRotation::follow(std::vector<Value> values, int group,
                                       std::span<Standing> standing, const Deadline& deadline) {
    struct PathEntry {
        Move undo;
        std::vector<int> broken;
        std::vector<Move> untried;
    };
    values_ = std::move(values);
    std::vector<int> needed;
    std::vector<int> broken;
    for (int i = 0; i < std::ssize(group_of_); ++i) {
        if (group_of_[i] == group && !holds(i)) broken.push_back(i);
    }
    if (broken.empty()) return needed;

    std::vector<PathEntry> path{{{0, 0}, broken, repairs(broken[0])}};
    while (!path.empty() && !deadline.passed()) {
        PathEntry& step = path.back();
        if (step.untried.empty()) {
            values_[step.undo.variable] = step.undo.value;
            path.pop_back();
            continue;
        }
        const auto [variable, value] = step.untried.back();
        step.untried.pop_back();
        const Move undo{variable, std::exchange(values_[variable], value)};
        broken = broken_after(variable, step.broken, standing);
        if (broken.empty()) {
            values_[variable] = undo.value;
            continue;
        }
        needed.push_back(group_of_[broken[0]]);
        standing[needed.back()] = Standing::needed;
        path.push_back({undo, broken, repairs(broken[0])});
    }
    return needed;
}

bool ModelRotation::holds(int constraint) {
    const Rule& rule = *model_.constraints()[constraint];
    tuple_.clear();
    for (const Var x : rule.scope()) tuple_.push_back(x.from_raw(values_[x.index()]));
    return rule.check(tuple_);
}

/// Small changes to one variable that make the constraint hold. One change seldom mends a wide one.
std::vector<ModelRotation::Move> ModelRotation::repairs(int constraint) {
    constexpr std::size_t widest = 8;
    const Vars& scope = model_.constraints()[constraint]->scope();
    std::vector<Move> moves;
    if (scope.size() > widest) return moves;
    for (const Var x : scope) {
        const Domain& domain = model_.variable(x.index()).domain;
        add_repair_towards(constraint, x.index(), domain.min(), moves);
        add_repair_towards(constraint, x.index(), domain.max(), moves);
    }
    return moves;
}

/// If the end of the domain mends it, bisection finds a nearer value that does.
void ModelRotation::add_repair_towards(int constraint, int variable, Value end,
                                       std::vector<Move>& moves) {
    const Value start = values_[variable];
    const auto mends = [&](Value value) {
        if (!model_.variable(variable).domain.contains(value)) return false;
        values_[variable] = value;
        return holds(constraint);
    };
    if (end != start && mends(end)) {
        for (Value failing = start; std::abs(end - failing) > 1;) {
            const Value middle = std::midpoint(failing, end);
            (mends(middle) ? end : failing) = middle;
        }
        moves.push_back({variable, end});
    }
    values_[variable] = start;
}

/// The broken constraints if they are all of one suspect group, and otherwise none.
std::vector<int> ModelRotation::broken_after(int variable, const std::vector<int>& before,
                                             std::span<const Standing> standing) {
    if (!std::ranges::all_of(before, [&](int constraint) { return holds(constraint); })) return {};
    std::vector<int> broken;
    for (const int constraint : constraints_on_[variable]) {
        const int group = group_of_[constraint];
        if ((group >= 0 && standing[group] == Standing::dropped) || holds(constraint)) continue;
        if (group < 0 || standing[group] != Standing::suspect) return {};
        if (!broken.empty() && group != group_of_[broken[0]]) return {};
        broken.push_back(constraint);
    }
    return broken;
}

}  // namespace bezzel
