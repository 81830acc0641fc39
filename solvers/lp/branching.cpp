#include <cmath>

#include <bezzel/solvers/lp/branching.hpp>

namespace bezzel::lp {

namespace {

double distance_to_whole(double value, int up) {
    return up == 1 ? std::ceil(value) - value : value - std::floor(value);
}

/// A split is good only if both of its sides raise the bound.
double score_of(double down, double up) { return std::max(down, 1e-6) * std::max(up, 1e-6); }

}  // namespace

Branching::Branching(Relaxation& relaxation, const Store& store)
    : relaxation_(relaxation), store_(store), pseudo_costs_(relaxation.program().columns.size()) {}

bool Branching::can_split(int column) const {
    return relaxation_.is_fractional(column) &&
           relaxation_.program().columns[column].kind != Column::Kind::auxiliary;
}

void Branching::record(int column, int up, double value, double rise) {
    for (Pair* pair : {&pseudo_costs_[column], &overall_}) {
        (*pair)[up].total += std::max(rise, 0.0) / distance_to_whole(value, up);
        ++(*pair)[up].count;
    }
}

double Branching::expected_rise(int column, int up) const {
    const Mean& mean =
        pseudo_costs_[column][up].count > 0 ? pseudo_costs_[column][up] : overall_[up];
    return (mean.total + 1e-3) / std::max(mean.count, 1) *
           distance_to_whole(relaxation_.value(column), up);
}

/// One side of a split is the next level. The other comes about at the split's own level, if the
/// conflicts below lead back to it.
void Branching::observe(bool failed) {
    splits_.resize(store_.level() + 1);
    for (int level = store_.level(); level >= std::max(store_.level() - 1, 0); --level) {
        Split& split = splits_[level];
        if (split.column < 0) continue;
        const auto [min, max] = relaxation_.bounds(split.column);
        const int up = static_cast<double>(min) > split.value ? 1 : 0;
        if ((up == 1 || static_cast<double>(max) < split.value) &&
            !std::exchange(split.seen[up], true)) {
            const double cost = failed ? relaxation_.highest_cost() : relaxation_.cost();
            record(split.column, up, split.value, cost - split.cost);
        }
        return;
    }
}

Atom Branching::side(int column, int up) {
    const double value = relaxation_.value(column);
    splits_.resize(store_.level() + 1);
    splits_.back() = {column, value, relaxation_.cost()};
    const auto [min, max] = relaxation_.bounds(column);
    const Atom above = relaxation_.program().columns[column].at_least(
        std::clamp(static_cast<Value>(std::ceil(value)), min + 1, max));
    return up == 1 ? above : !above;
}

std::optional<Atom> Branching::split(double allowance) {
    std::vector<std::pair<double, int>> candidates;
    for (const int column : relaxation_.columns()) {
        if (!can_split(column)) continue;
        // Until more is known, a column of few values is the likelier to matter.
        const auto [min, max] = relaxation_.bounds(column);
        const bool known = pseudo_costs_[column][0].count + pseudo_costs_[column][1].count > 0;
        candidates.emplace_back(-score_of(expected_rise(column, 0), expected_rise(column, 1)) /
                                    static_cast<double>(known ? 1 : max - min),
                                column);
    }
    store_.spend(relaxation_.columns().size() / 8 + candidates.size());
    if (candidates.empty()) return std::nullopt;
    std::ranges::sort(candidates);

    constexpr int reliable = 2;
    constexpr int patience = 4;  // probed columns that are no better
    int best = candidates[0].second;
    double best_score = 0;
    for (int idle = 0; auto [score, column] : candidates) {
        if (static_cast<double>(probing_work_) >= allowance || idle == patience ||
            candidates.size() == 1)
            break;
        score = -score;
        if (std::min(pseudo_costs_[column][0].count, pseudo_costs_[column][1].count) < reliable) {
            const double value = relaxation_.value(column);
            const auto [min, max] = relaxation_.bounds(column);
            const auto below = static_cast<Value>(std::floor(value));
            std::array<double, 2> rise{};
            for (const int up : {0, 1}) {
                const std::uint64_t before = store_.work();
                const std::optional<double> cost = relaxation_.probe(
                    column, up == 1 ? Interval{below + 1, max} : Interval{min, below});
                probing_work_ += store_.work() - before;
                if (!cost) return side(column, up);  // its conflict will prove the other side
                rise[up] = *cost - relaxation_.cost();
                record(column, up, value, rise[up]);
            }
            score = score_of(rise[0], rise[1]);
            idle = score > best_score ? 0 : idle + 1;
        }
        if (score > best_score) std::tie(best_score, best) = std::pair(score, column);
    }
    return side(best, expected_rise(best, 1) <= expected_rise(best, 0) ? 1 : 0);
}

std::optional<Atom> Branching::round(Random& random) const {
    std::optional<Atom> best;
    double best_score = 0;
    for (const int column : relaxation_.columns()) {
        if (!can_split(column)) continue;
        const double value = relaxation_.value(column);
        const auto [min, max] = relaxation_.bounds(column);
        const double score =
            distance_to_whole(value, 0) * (4 + random.fraction()) / static_cast<double>(max - min);
        if (score <= best_score) continue;
        best_score = score;
        best = relaxation_.program().columns[column].at_least(
            std::clamp(static_cast<Value>(std::ceil(value)), min + 1, max));
    }
    store_.spend(relaxation_.columns().size() / 8);
    return best;
}

}  // namespace bezzel::lp
