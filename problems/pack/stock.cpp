#include <map>

#include <fmt/core.h>

#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/pack/stock.hpp>

namespace bezzel::pack {
namespace {

/// The items of one size.
struct Lot {
    Value size;
    std::vector<int> items;
};

/// What is cut from a bar of one stock: lots, each with how many.
struct Cut {
    int stock = 0;
    std::vector<std::pair<int, Value>> counts;

    friend bool operator<(const Cut& a, const Cut& b) {
        return std::tie(a.stock, a.counts) < std::tie(b.stock, b.counts);
    }
};

/// How often each cut is made.
using Cuts = std::map<Cut, Value>;

/// A cut may allow for more items than are left.
std::vector<Bar> bars_of(const Cuts& cuts, const std::vector<Lot>& lots) {
    std::vector<Bar> bars;
    std::vector<std::size_t> taken(lots.size());
    for (const auto& [cut, times] : cuts) {
        for (Value time = 0; time < times; ++time) {
            Bar& bar = bars.emplace_back(Bar{cut.stock});
            for (const auto& [lot, count] : cut.counts) {
                for (Value k = 0; k < count && taken[lot] < lots[lot].items.size(); ++k)
                    bar.items.push_back(lots[lot].items[taken[lot]++]);
            }
        }
    }
    return bars;
}

class StockModeller {
public:
    explicit StockModeller(const Cargo& cargo) : cargo_(cargo), used_(cargo.stock.size()) {
        std::map<Value, std::vector<int>, std::greater<>> by_size;
        for (int item = 0; item < cargo.size(); ++item) by_size[cargo.sizes[item]].push_back(item);
        for (auto& [size, items] : by_size) lots_.push_back({size, std::move(items)});
    }

    StockModel make(std::size_t most_patterns) {
        if (!lots_.empty() && lots_[0].size > cargo_.capacity) {
            made_.model.add(never, fmt::format("{} has size {}, but the longest stock has {}",
                                               cargo_.names[lots_[0].items[0]],
                                               cargo_.without_kerf(lots_[0].size),
                                               cargo_.without_kerf(cargo_.capacity)));
            return std::move(made_);
        }
        const std::optional<Cuts> first = first_cuts();
        if (const auto patterns = list_patterns(most_patterns)) {
            count_patterns(*patterns, first);
        } else {
            place_items(first);
        }
        Expr price, length;
        for (std::size_t s = 0; s < used_.size(); ++s) {
            const Stock& stock = cargo_.stock[s];
            const Var bars = made_.model.int_var(0, cargo_.size(), stock.name);
            made_.model.add(used_[s] == bars);
            if (stock.quantity)
                made_.model.add(bars <= *stock.quantity, fmt::format("the stock of '{}' is {}",
                                                                     stock.name, *stock.quantity));
            price.add(stock.price, bars);
            length.add(stock.length, bars);
        }
        Value wanted = 0;
        for (const Value size : cargo_.sizes) wanted += size;
        made_.model.add(length >= wanted, everything);
        made_.model.minimize(price);
        return std::move(made_);
    }

private:
    static constexpr const char* everything = "every item must be cut";
    static constexpr Value most_pairs = 4'000'000;

    [[nodiscard]] Value quantity(int stock) const {
        return cargo_.stock[stock].quantity.value_or(cargo_.size());
    }
    [[nodiscard]] std::vector<Value> demands() const {
        std::vector<Value> all;
        all.reserve(lots_.size());
        for (const Lot& lot : lots_) all.push_back(std::ssize(lot.items));
        return all;
    }

    /// Adds as many of each lot from `lot` on as fit, the longest first. Returns the room left.
    Value fill(Cut& cut, int lot, Value room, const std::vector<Value>& left) const {
        for (; lot < std::ssize(lots_); ++lot) {
            const Value size = lots_[lot].size;
            const Value count = size == 0 ? left[lot] : std::min(left[lot], room / size);
            if (count > 0) cut.counts.emplace_back(lot, count);
            room -= count * size;
        }
        return room;
    }

    /// A starting point: each next bar is the one with the lowest price for what it takes.
    [[nodiscard]] std::optional<Cuts> first_cuts() const {
        Cuts cuts;
        std::vector<Value> left = demands(), taken(used_.size());
        for (Value work = 0; std::ranges::any_of(left, std::identity());) {
            work += std::ssize(lots_) * std::ssize(taken);
            if (work > 25 * most_pairs) refuse();
            std::optional<Cut> best;
            Value best_length = 0;
            for (int stock = 0; stock < std::ssize(taken); ++stock) {
                Cut cut{stock};
                const Value length =
                    cargo_.stock[stock].length - fill(cut, 0, cargo_.stock[stock].length, left);
                if (cut.counts.empty() || taken[stock] == quantity(stock)) continue;
                if (best && Wide{cargo_.stock[stock].price} * best_length >=
                                Wide{cargo_.stock[best->stock].price} * length)
                    continue;
                best = std::move(cut);
                best_length = length;
            }
            if (!best) return std::nullopt;
            for (const auto& [lot, count] : best->counts) left[lot] -= count;
            ++taken[best->stock];
            ++cuts[*best];
        }
        return cuts;
    }

    [[noreturn]] static void refuse() {
        throw Error(fmt::format("with several lengths of stock, items times bars may be at most {}",
                                most_pairs));
    }

    /// Every cut to which no item could be added, unless there are too many.
    [[nodiscard]] std::optional<std::vector<Cut>> list_patterns(std::size_t most) const {
        std::vector<Cut> patterns;
        const std::vector<Value> all = demands();
        auto work_left = static_cast<Value>(most) * 1000;
        for (int stock = 0; stock < std::ssize(used_); ++stock) {
            Cut cut{stock};
            Value room = fill(cut, 0, cargo_.stock[stock].length, all);
            while (!cut.counts.empty()) {
                if (is_full(cut, room)) patterns.push_back(cut);
                work_left -= std::ssize(lots_);
                if (patterns.size() > most || work_left < 0) return std::nullopt;
                const int last = cut.counts.back().first;
                if (--cut.counts.back().second == 0) cut.counts.pop_back();
                room = fill(cut, last + 1, room + lots_[last].size, all);
            }
        }
        return patterns;
    }

    [[nodiscard]] bool is_full(const Cut& cut, Value room) const {
        auto part = cut.counts.rbegin();
        for (int lot = static_cast<int>(lots_.size()) - 1; lot >= 0 && lots_[lot].size <= room;
             --lot, ++part) {
            if (part == cut.counts.rend() ||
                *part != std::pair<int, Value>(lot, std::ssize(lots_[lot].items)))
                return false;
        }
        return true;
    }

    void count_patterns(std::vector<Cut> patterns, const std::optional<Cuts>& first) {
        Cuts hints = first.value_or(Cuts());
        for (const Cut& cut : patterns) hints.try_emplace(cut, 0);
        patterns.clear();
        Vars times;
        std::vector<Expr> supply(lots_.size());
        for (const auto& [cut, hint] : hints) {
            Value most = 0;
            for (const auto& [lot, count] : cut.counts)
                most = std::max(most, (std::ssize(lots_[lot].items) + count - 1) / count);
            patterns.push_back(cut);
            times.push_back(made_.model.int_var(0, most));
            if (first) made_.model.hint(times.back(), hint);
            for (const auto& [lot, count] : cut.counts) supply[lot].add(count, times.back());
            used_[cut.stock] += times.back();
        }
        for (std::size_t lot = 0; lot < lots_.size(); ++lot)
            made_.model.add(supply[lot] >= lots_[lot].items.size(), everything);
        made_.bars = [patterns, times, lots = lots_](const Solution& solution) {
            Cuts cuts;
            for (std::size_t k = 0; k < patterns.size(); ++k) {
                if (solution[times[k]] > 0) cuts.emplace(patterns[k], solution[times[k]]);
            }
            std::vector<Bar> bars = bars_of(cuts, lots);
            std::erase_if(bars, [](const Bar& bar) { return bar.items.empty(); });
            return bars;
        };
    }

    /// A best plan costs no more than the first, and no two of its bars of one stock would fit into
    /// one.
    void place_items(const std::optional<Cuts>& first) {
        const std::vector<Bar> hints = bars_of(first.value_or(Cuts()), lots_);
        Value first_price = 0, total = 0;
        std::vector<Value> hinted(used_.size());
        for (const Bar& bar : hints) {
            first_price += cargo_.stock[bar.stock].price;
            ++hinted[bar.stock];
        }
        for (const Value size : cargo_.sizes) total += size;
        std::vector<Bar> bars;
        std::vector<Value> next;  // by stock: its first bar
        Vars loads, all_cut;
        Model& model = made_.model;
        for (int s = 0; s < std::ssize(used_); ++s) {
            const Stock& stock = cargo_.stock[s];
            Value most = std::min({Value{cargo_.size()}, 2 * total / stock.length + 1});
            // Without a first plan, the quantities must be rules that an explanation can leave out.
            if (first)
                most = std::min(
                    {most, quantity(s), stock.price > 0 ? first_price / stock.price : most});
            most = std::max(most, hinted[s]);
            next.push_back(std::ssize(bars));
            if ((std::ssize(bars) + most) * cargo_.size() > most_pairs) refuse();
            const BoolVars is_cut = model.bool_vars(static_cast<int>(most));
            for (Value k = 0; k < most; ++k) {
                bars.push_back({s});
                loads.push_back(model.int_var(0, stock.length));
                model.add(loads.back() <= stock.length * is_cut[k]);
                if (k > 0) model.add(is_cut[k] <= is_cut[k - 1]);
                if (first) model.hint(is_cut[k], k < hinted[s] ? 1 : 0);
                used_[s] += is_cut[k];
                all_cut.push_back(is_cut[k]);
            }
        }
        const Vars bar_of = model.int_vars(cargo_.size(), 0, std::ssize(bars) - 1);
        model.add(bin_packing(bar_of, cargo_.sizes, loads), everything);
        for (int item = 0; item < cargo_.size(); ++item) {  // it adds no load, and yet needs a bar
            if (cargo_.sizes[item] == 0) model.add(element(all_cut, bar_of[item]) == 1, everything);
        }
        for (const Bar& bar : hints) {
            for (const int item : bar.items) model.hint(bar_of[item], next[bar.stock]);
            ++next[bar.stock];
        }
        made_.bars = [bars, bar_of](const Solution& solution) {
            std::vector<Bar> filled = bars;
            for (int item = 0; item < std::ssize(bar_of); ++item)
                filled[solution[bar_of[item]]].items.push_back(item);
            std::erase_if(filled, [](const Bar& bar) { return bar.items.empty(); });
            return filled;
        };
    }

    const Cargo& cargo_;
    std::vector<Lot> lots_;   // the longest first
    std::vector<Expr> used_;  // by stock: the number of bars
    StockModel made_;
};

}  // namespace

StockModel make_stock_model(const Cargo& cargo, std::size_t most_patterns) {
    return StockModeller(cargo).make(most_patterns);
}

}  // namespace bezzel::pack
