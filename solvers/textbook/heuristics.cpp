#include <algorithm>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/mrv.hpp>
#include <bezzel/solvers/textbook/heuristics.hpp>

namespace bezzel::textbook {

namespace {

/// Sorts by `key`, which is computed once for each value. Ties go to the smaller value.
template <class Key>
void sort_values_by(std::vector<Value>& values, Key key) {
    std::vector<std::pair<Value, Value>> keyed;
    keyed.reserve(values.size());
    for (const Value value : values) keyed.emplace_back(key(value), value);
    std::ranges::sort(keyed);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = keyed[i].second;
}

double score_by_values(const std::vector<Value>& values, VarOrder order) {
    if (values.empty()) return -std::numeric_limits<double>::infinity();  // fail at once
    if (order == VarOrder::smallest_min) return static_cast<double>(values.front());
    if (order == VarOrder::largest_max) return -static_cast<double>(values.back());
    return values.size() == 1 ? 0 : static_cast<double>(values[0] - values[1]);
}

}  // namespace

/// The lowest score goes first; its second half breaks ties.
std::pair<double, double> Heuristics::score(Var x, VarOrder order) const {
    switch (order) {
        case VarOrder::mrv_degree: return {view_.remaining_count(x), -view_.degree(x)};
        case VarOrder::degree: return {-view_.degree(x), 0};
        case VarOrder::dom_wdeg:
            return {view_.remaining_count(x) / std::max(view_.weighted_degree(x), 0.5), 0};
        case VarOrder::largest_domain: return {-view_.remaining_count(x), 0};
        default: return {score_by_values(view_.remaining(x), order), 0};
    }
}

std::size_t Heuristics::choose_variable(const Vars& candidates, VarOrder order) {
    if (options_.choose_variable) {
        const Var chosen = options_.choose_variable(view_, candidates);
        const auto found = std::ranges::find_if(candidates, [&](Var x) {
            return x.index() == chosen.index() && x.stamp == chosen.stamp;
        });
        if (found == candidates.end())
            throw Error("choose_variable must return one of the candidates");
        return found - candidates.begin();
    }
    if (order == VarOrder::automatic || order == VarOrder::input) return 0;
    if (order == VarOrder::random) return random_.below(candidates.size());
    if (order == VarOrder::mrv) {
        const auto remaining = [&](Var x) { return view_.remaining_count(x); };
        return kernel::minimum_remaining_values(candidates, remaining);
    }

    std::size_t best = 0;
    std::pair<double, double> best_score = score(candidates[0], order);
    for (std::size_t i = 1; i < candidates.size(); ++i) {
        if (const auto its_score = score(candidates[i], order); its_score < best_score) {
            best = i;
            best_score = its_score;
        }
    }
    return best;
}

void Heuristics::order_values(Var x, std::vector<Value>& values, ValueOrder order) {
    if (values.empty()) return;
    const std::vector<Value> ascending = options_.order_values ? values : std::vector<Value>();
    const Value twice_centre = values.front() + values.back();
    switch (order) {
        case ValueOrder::max:
        case ValueOrder::upper_half: std::ranges::reverse(values); break;
        case ValueOrder::middle:
            sort_values_by(values, [&](Value value) { return std::abs(2 * value - twice_centre); });
            break;
        case ValueOrder::lcv:
            sort_values_by(values, [&](Value value) { return view_.rules_out(x, value); });
            break;
        case ValueOrder::random:
            for (std::size_t i = 1; i < values.size(); ++i)
                std::swap(values[i], values[random_.below(i + 1)]);
            break;
        default: break;
    }
    if (!options_.order_values) return;

    // A lambda that lost a value would make the search claim more than it has proved.
    options_.order_values(view_, x, values);
    std::vector<Value> sorted = values;
    std::ranges::sort(sorted);
    if (sorted != ascending)
        throw Error("order_values may only rearrange the values, not add or drop any");
}

}  // namespace bezzel::textbook
