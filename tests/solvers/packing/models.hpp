// Items that choose places, written in each of the ways that users write them.

#pragma once

#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::testing {

enum class Style { global, indicators, booleans };
enum class Aim {
    any,
    highest_bin,
    open_bins,
    looked_up_bins,
    used_bins,
    filled_bins,
    largest_load,
    smallest_load,
    costs
};
inline constexpr int style_count = 3, aim_count = 9;

struct Allocation {
    std::vector<std::vector<Value>> sizes, costs;  ///< By item and place.
    std::vector<Value> capacities, prices;         ///< By place.
};

class AllocationModel {
public:
    Model model;
    std::vector<Expr> loads;

    AllocationModel(const Allocation& data, Style style, Aim aim)
        : items_(static_cast<int>(data.sizes.size())),
          places_(static_cast<int>(data.capacities.size())) {
        if (style == Style::booleans) {
            for (int i = 0; i < items_; ++i)
                model.add(sum(x_.emplace_back(model.bool_vars(places_))) == 1);
        } else {
            place_of_ = model.int_vars(items_, 0, places_ - 1);
        }
        if (style == Style::global) {
            add_global(data, aim);
        } else {
            for (int p = 0; p < places_; ++p)
                loads.push_back(sum(items_, [&](int i) { return data.sizes[i][p] * is_at(i, p); }));
        }
        const BoolVars is_open = model.bool_vars(aim == Aim::open_bins ? places_ : 0);
        for (int p = 0; p < places_; ++p)
            model.add(loads[p] <= data.capacities[p] * (is_open.empty() ? BoolVar(1) : is_open[p]));
        const auto priced = [&](auto is_used) {
            model.minimize(sum(places_, [&](int p) { return data.prices[p] * Expr(is_used(p)); }));
        };
        if (aim == Aim::open_bins) priced([&](int p) { return Var(is_open[p]); });
        if (aim == Aim::looked_up_bins) {
            const Vars is_used = model.bool_vars(places_);
            for (const Var x : place_of()) model.add(is_element(1, is_used, x));
            priced([&](int p) { return is_used[p]; });
        }
        if (aim == Aim::used_bins) priced([&](int p) { return count_at(p) >= 1; });
        if (aim == Aim::filled_bins) priced([&](int p) { return loads[p] != 0; });
        if (aim == Aim::highest_bin) model.minimize(max(place_of()) + 1);
        if (aim == Aim::largest_load) model.minimize(max(loads));
        if (aim == Aim::smallest_load) model.maximize(min(loads));
        if (aim == Aim::costs && style != Style::global)
            model.minimize(sum(items_, [&](int i) { return cost_of(i, data.costs[i]); }));
    }

    [[nodiscard]] Expr is_at(int item, int place) const {
        return x_.empty() ? Expr(place_of_[item] == place) : Expr(Var(x_[item][place]));
    }
    [[nodiscard]] Expr count_at(int place) const {
        return sum(items_, [&](int i) { return is_at(i, place); });
    }
    const Vars& place_of() {
        for (auto i = static_cast<int>(place_of_.size()); i < items_; ++i)
            place_of_.push_back(model.define(sum(places_, [&](int p) { return p * is_at(i, p); })));
        return place_of_;
    }

private:
    [[nodiscard]] Expr cost_of(int item, const std::vector<Value>& costs) const {
        if (x_.empty()) return element(costs, place_of_[item]);
        return sum(places_, [&](int p) { return costs[p] * is_at(item, p); });
    }

    void add_global(const Allocation& data, Aim aim) {
        const Vars totals = model.int_vars(places_, 0, std::ranges::max(data.capacities));
        loads.assign(totals.begin(), totals.end());
        std::vector<Value> sizes;
        Placements placements(items_);
        for (int i = 0; i < items_; ++i) {
            sizes.push_back(data.sizes[i][0]);
            for (int p = 0; p < places_ && aim == Aim::costs; ++p)
                placements[i].push_back({p, data.costs[i][p], data.sizes[i][p]});
        }
        if (aim != Aim::costs) return model.add(bin_packing(place_of_, sizes, totals));
        const Var cost = model.int_var(-1'000'000, 1'000'000);
        model.add(assignment(place_of_, placements, totals, cost));
        model.minimize(cost);
    }

    int items_, places_;
    Vars place_of_;
    std::vector<BoolVars> x_;
};

}  // namespace bezzel::testing
