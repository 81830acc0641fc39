#include <bezzel/csp/network.hpp>
#include <bezzel/solvers/textbook/min_conflicts_board.hpp>

namespace bezzel::textbook {

ConflictBoard::ConflictBoard(const Collector& collector, DeadlinePoll& poll)
    : collector_(collector),
      poll_(poll),
      values_(collector.model().variable_count()),
      placed_(values_.size()),
      seats_(values_.size()),
      rules_(values_.size()),
      degree_(values_.size()) {
    placed_[0] = true;
    if (collector.optimising()) cost_var_ = model().objective()->cost.index();
    for (const Constraint& constraint : model().constraints()) {
        const Vars& scope = constraint->scope();
        const std::vector<int> vars = kernel::distinct_variables(scope);
        for (const int x : vars) degree_[x] += static_cast<int>(vars.size()) - 1;
        const bool is_group = constraint->is_all_different() && scope.size() > 2;
        if (is_group && vars.size() == scope.size() && add_occupancy(scope)) continue;
        for (const int x : vars) rules_[x].push_back(&*constraint);
        if (vars.empty()) rules_[0].push_back(&*constraint);
    }
}

/// False if the values lie too far apart for an array.
bool ConflictBoard::add_occupancy(const Vars& scope) {
    constexpr Value most_slots = Value{1} << 24;
    Interval range = model().bounds(scope[0]);
    for (const Var x : scope) {
        range.min = std::min(range.min, model().bounds(x).min);
        range.max = std::max(range.max, model().bounds(x).max);
    }
    if (range.max < range.min || range.max - range.min >= most_slots - std::ssize(occupants_))
        return false;
    for (const Var x : scope)
        seats_[x.index()].push_back({&scope, x, occupants_.size(), range.min});
    occupants_.resize(occupants_.size() + (range.max - range.min + 1));
    return true;
}

void ConflictBoard::place(int x, Value value) {
    values_[x] = value;
    placed_[x] = true;
    for (const Seat& seat : seats_[x]) ++occupants_[slot(seat, value)];
}

void ConflictBoard::lift(int x) {
    placed_[x] = false;
    for (const Seat& seat : seats_[x]) --occupants_[slot(seat, values_[x])];
}

bool ConflictBoard::breaks(const Rule& rule, int x, Value value) const {
    poll_.tick(DeadlinePoll::per_rule + rule.scope().size());
    tuple_.clear();
    for (const Var y : rule.scope()) {
        if (y.index() != x && !placed_[y.index()]) return false;
        tuple_.push_back(y.from_raw(y.index() == x ? value : values_[y.index()]));
    }
    return !rule.check(tuple_);
}

int ConflictBoard::conflicts(int x, Value value) const {
    int total = 0;
    for (const Seat& seat : seats_[x]) total += occupants_[slot(seat, value)];
    for (const Rule* rule : rules_[x]) total += breaks(*rule, x, value) ? 1 : 0;
    if (x == cost_var_ && model().objective()->cost.from_raw(value) > collector_.cutoff()) ++total;
    return total;
}

int ConflictBoard::conflicts(int x) {
    lift(x);
    const int total = conflicts(x, values_[x]);
    place(x, values_[x]);
    return total;
}

std::vector<Vars> ConflictBoard::list_conflicts(int x) const {
    std::vector<Vars> all;
    for (const Seat& seat : seats_[x]) {
        for (const Var y : *seat.group) {
            if (y.index() != x && value(y) == seat.view.from_raw(values_[x]))
                all.push_back({model().var(x), model().var(y.index())});
        }
    }
    for (const Rule* rule : rules_[x]) {
        if (!breaks(*rule, x, values_[x])) continue;
        Vars& vars = all.emplace_back(1, model().var(x));
        for (const int y : kernel::distinct_variables(rule->scope())) {
            if (y != x) vars.push_back(model().var(y));
        }
    }
    return all;
}

void ConflictBoard::add_partners(int x, Vars& vars) const {
    const auto add = [&](const Vars& scope) {
        for (const Var y : scope) {
            if (!y.is_constant()) vars.push_back(model().var(y.index()));
        }
    };
    vars.push_back(model().var(x));
    for (const Seat& seat : seats_[x]) add(*seat.group);
    for (const Rule* rule : rules_[x]) add(rule->scope());
}

std::optional<Value> ConflictBoard::value(Var x) const {
    model().require_own(x);
    if (!placed_[x.index()]) return std::nullopt;
    return x.from_raw(values_[x.index()]);
}

std::vector<Value> ConflictBoard::remaining(Var x) const {
    poll_.tick(remaining_count(x));
    return model().domain(x).values();
}

int ConflictBoard::remaining_count(Var x) const {
    model().require_own(x);
    return static_cast<int>(model().variable(x.index()).domain.size());
}

int ConflictBoard::degree(Var x) const {
    model().require_own(x);
    return degree_[x.index()];
}

}  // namespace bezzel::textbook
