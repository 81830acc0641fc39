// Bin packing (Shaw, 2004). A count ties the loads to the items, the loads add up to the total
// size, and a lower bound on the number of bins (Martello and Toth, 1990) cuts off packings that
// have wasted too much room.

#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/backoff.hpp>
#include <bezzel/csp/propagation/counting/occurrences.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// Whether items of these sizes (largest first) are sure not to fit. Each item above half a bin
/// needs its own; and items of at least some size k cannot use a gap that is smaller than k.
bool too_many_bins_needed(const std::vector<Value>& sizes, Value capacity, Value bins) {
    const auto small =
        std::ranges::partition_point(sizes, [&](Value size) { return 2 * size > capacity; });
    if (small - sizes.begin() > bins) return true;
    Wide used = Wide{capacity} * (small - sizes.begin());  // as if no gap were usable
    auto usable = small;
    for (auto item = small; item != sizes.end(); ++item) {
        for (; usable != sizes.begin() && capacity - usable[-1] >= *item; --usable)
            used -= capacity - usable[-1];
        used += *item;
        if (used > Wide{capacity} * bins) return true;
    }
    return false;
}

class PackingBound final : public Propagator {
public:
    PackingBound(Engine& engine, std::vector<Term> items, Vars loads)
        : Propagator(Cost::heavy), items_(std::move(items)), loads_(std::move(loads)) {
        std::ranges::stable_sort(items_, std::greater(), &Term::coefficient);
        for (const Term& item : items_) engine.wake_on(*this, item.var, On::fixed);
        for (const Var load : loads_) engine.wake_on(*this, load, On::max);
    }

    bool propagate(Store& store) override {
        const auto why = [&](Reason& reason) {
            for (const Var load : loads_) reason.add(load <= store.max(load));
            for (const Term& item : items_) {
                if (store.fixed(item.var)) reason.add(item.var == store.value(item.var));
            }
        };
        return backoff_.run(store, [&] { return may_fit(store) || store.fail(why); });
    }

private:
    /// The bins are made alike: what one holds, or lacks in capacity, becomes one more item.
    bool may_fit(const Store& store) {
        room_.clear();
        sizes_.clear();
        for (const Var load : loads_) room_.push_back(store.max(load));
        for (const auto& [size, bin] : items_) {
            if (store.fixed(bin)) {
                room_[store.value(bin)] -= size;
            } else {
                sizes_.push_back(size);
            }
        }
        std::ranges::sort(room_);
        const Value capacity = room_.back();
        for (Value& room : room_) room = capacity - room;
        merged_.resize(room_.size() + sizes_.size());
        std::ranges::merge(room_, sizes_, merged_.begin(), std::greater());
        return !too_many_bins_needed(merged_, capacity, std::ssize(loads_));
    }

    std::vector<Term> items_;  // largest first
    Vars loads_;
    Backoff backoff_;
    std::vector<Value> room_, sizes_, merged_;
};

/// Where items times bins are too many to keep books on: an item adds to a load once it is placed.
class PlacedLoads final : public Propagator {
public:
    PlacedLoads(Engine& engine, std::vector<Term> items, Vars loads)
        : items_(std::move(items)),
          loads_(std::move(loads)),
          placed_(loads_.size()),
          is_counted_(items_.size()) {
        for (int i = 0; i < std::ssize(items_); ++i)
            engine.react_to(*this, items_[i].var, On::fixed, i);
    }

    bool propagate(Store& /*store*/) override { return true; }
    bool start(Store& store) override {
        std::ranges::fill(placed_, 0);
        std::ranges::fill(is_counted_, 0);
        for (int i = 0; i < std::ssize(items_); ++i) {
            if (!count(store, i)) return false;
        }
        return true;
    }
    Reaction react(Store& store, const Event& /*event*/, int item) override {
        return count(store, item) ? Reaction::done : Reaction::failed;
    }

    void explain(const Past& past, Atom /*wanted*/, std::uint64_t bin, Reason& reason) override {
        past.spend(items_.size() / 8);
        for (const Term& item : items_) {
            if (past.is_true(item.var == bin)) reason.add(item.var == bin);
        }
    }

private:
    bool count(Store& store, int item) {
        const auto [size, x] = items_[item];
        if (!store.fixed(x) || is_counted_[item] != 0) return true;
        const auto bin = static_cast<std::uint64_t>(store.value(x));
        if (bin >= loads_.size()) return true;  // its range is about to refuse that
        store.set(is_counted_[item], 1);
        store.set(placed_[bin], placed_[bin] + size);
        return store.set_min(loads_[bin], placed_[bin], Lazy{bin});
    }

    std::vector<Term> items_;
    Vars loads_;
    std::vector<Value> placed_, is_counted_;  // by bin, and by item
};

bool are_too_many_pairs(const Store& store, const std::vector<Term>& items, Value bins) {
    constexpr Value most_pairs = 4'000'000;
    Value pairs = 0;
    for (const Term& item : items)
        pairs += std::min(store.max(item.var) - store.min(item.var), bins);
    return pairs > most_pairs;
}

class BinPacking final : public Packing {
public:
    using Packing::Packing;

    [[nodiscard]] bool check(Tuple values) const override {
        std::vector<Wide> left(values.begin() + std::ssize(sizes()), values.end());
        for (std::size_t i = 0; i < sizes().size(); ++i) {
            if (values[i] < 0 || values[i] >= std::ssize(left)) return false;
            left[values[i]] -= sizes()[i];
        }
        return std::ranges::all_of(left,
                                   [&](Wide rest) { return is_exact() ? rest == 0 : rest >= 0; });
    }
    [[nodiscard]] std::string kind() const override { return "bin_packing"; }

    void validate(const Model& /*model*/) const override {
        Wide total = 0;
        for (const Value size : sizes()) {
            if (size < 0) throw Error("a size is negative");
            total += size;
        }
        if (total > max_value) throw Error("its sizes add up to more than 2^60");
    }

    void post(Engine& engine) const override {
        Vars loads(scope().begin() + std::ssize(sizes()), scope().end());
        std::vector<Term> items;
        Value total = 0;
        for (std::size_t i = 0; i < sizes().size(); ++i) {
            post_range(engine, scope()[i], 0, std::ssize(loads) - 1);
            if (sizes()[i] > 0) items.push_back({sizes()[i], scope()[i]});
            total += sizes()[i];
        }
        if (loads.empty()) return;
        std::vector<Total> totals;
        for (Var& load : loads) {
            if (!is_exact()) {
                engine.add_clause({load >= 0});
                load = engine.new_var(0, std::clamp<Value>(load.offset, 0, total));
            }
            totals.push_back({std::ssize(totals), load});
        }
        if (are_too_many_pairs(engine.store(), items, std::ssize(loads))) {
            for (const Var load : loads) engine.add_clause({load >= 0});
            engine.post(sum(loads) == total);
            engine.add<PlacedLoads>(std::move(items), std::move(loads));
            return;
        }
        post_occurrences(engine, items, totals);
        engine.post(sum(loads) == total);
        if (engine.inference() != Inference::forward_checking)
            engine.add<PackingBound>(std::move(items), std::move(loads));
    }
};

}  // namespace

Packing::Packing(Vars bin_of, std::vector<Value> sizes, const Vars& loads, bool exact)
    : RuleOf(joined(std::move(bin_of), loads)), sizes_(std::move(sizes)), exact_(exact) {
    if (sizes_.size() + loads.size() != scope().size())
        throw Error("bin_packing needs one size for each item");
}

std::vector<Value> Packing::capacities() const {
    std::vector<Value> most(loads().size());
    std::ranges::transform(loads(), most.begin(), &Var::offset);
    return most;
}

Constraint bin_packing(Vars bin_of, std::vector<Value> sizes, const Vars& loads) {
    return make_constraint<BinPacking>(std::move(bin_of), std::move(sizes), loads, true);
}

Constraint bin_packing_within(Vars bin_of, std::vector<Value> sizes,
                              const std::vector<Value>& capacities) {
    return make_constraint<BinPacking>(std::move(bin_of), std::move(sizes),
                                       Vars(capacities.begin(), capacities.end()), false);
}

}  // namespace bezzel
