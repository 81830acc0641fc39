#include <algorithm>

#include <bezzel/solvers/textbook/view.hpp>

namespace bezzel::textbook {

int StateView::position(int x, Value value) const {
    const std::vector<Value>& values = state_.network().values(x);
    return static_cast<int>(std::ranges::lower_bound(values, value) - values.begin());
}

std::optional<Value> StateView::value(Var x) const {
    model().require_own(x);
    if (!state_.assigned(x.index()) && !state_.network().is_given(x.index())) return std::nullopt;
    return x.from_raw(state_.assignment()[x.index()]);
}

bool StateView::is_left(int x, int value) const {
    if (!state_.has(x, value)) return false;
    if (looks_ == Looks::ahead || state_.assigned(x)) return true;
    state_.poll().tick(state_.tests(x).size());
    return std::ranges::all_of(state_.tests(x),
                               [&](const Test& test) { return state_.passes(test, x, value); });
}

std::vector<Value> StateView::remaining(Var x) const {
    model().require_own(x);
    std::vector<Value> values;
    for (int value = 0; value < state_.value_count(x.index()); ++value) {
        if (is_left(x.index(), value))
            values.push_back(x.from_raw(state_.network().values(x.index())[value]));
    }
    if (x.is_negated()) std::ranges::reverse(values);
    state_.poll().tick(state_.value_count(x.index()));
    return values;
}

int StateView::remaining_count(Var x) const {
    model().require_own(x);
    return looks_ == Looks::ahead ? state_.size(x.index()) : static_cast<int>(remaining(x).size());
}

bool StateView::reaches_unassigned(const Link& link, int x) const {
    if (link.other != nobody) return !state_.assigned(link.other);
    return state_.open_on(link.edge) > (state_.assigned(x) ? 0 : 1);
}

int StateView::degree(Var x) const {
    model().require_own(x);
    const std::vector<Link>& links = state_.network().links(x.index());
    state_.poll().tick(links.size());
    return static_cast<int>(std::ranges::count_if(
        links, [&](const Link& link) { return reaches_unassigned(link, x.index()); }));
}

double StateView::weighted_degree(Var x) const {
    model().require_own(x);
    std::uint64_t total = 0;
    for (const Link& link : state_.network().links(x.index())) {
        if (reaches_unassigned(link, x.index())) total += 1 + state_.failures(link.edge);
    }
    state_.poll().tick(state_.network().links(x.index()).size());
    return static_cast<double>(total);
}

int StateView::rules_out(Var var, Value value) const {
    model().require_own(var);
    const Network& network = state_.network();
    const int x = var.index();
    const Value raw = var.to_raw(value);
    if (state_.assigned(x) || network.is_given(x) ||
        !std::ranges::binary_search(network.values(x), raw))
        return 0;
    state_.suppose(x, position(x, raw));
    int lost = 0;
    for (const Link& link : network.links(x)) {
        if (link.other == nobody && state_.open_on(link.edge) != 2) continue;
        for (const int y : network.edges()[link.edge].vars) {
            if (y == x || state_.assigned(y)) continue;
            for (int b = 0; b < state_.value_count(y); ++b) {
                if (is_left(y, b) && !state_.passes({link.edge, 0, nullptr}, y, b)) ++lost;
            }
        }
    }
    return lost;
}

}  // namespace bezzel::textbook
