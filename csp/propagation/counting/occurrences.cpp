// For each value, the weight that is sure to take it and the weight that still may are kept up to
// date event by event. They bound its total; and an item that is heavier than the room between
// either and the total is kept out, or forced in. Counting is the case of weight 1.

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/propagation/counting/occurrences.hpp>

namespace bezzel {

namespace {

class Occurrences final : public Propagator {
public:
    Occurrences(Engine& engine, std::vector<Term> items)
        : store_(engine.store()), items_(std::move(items)) {
        std::ranges::stable_sort(items_, std::greater(), &Term::coefficient);
        for (int i = 0; i < std::ssize(items_); ++i) {
            weight_ += items_[i].coefficient;
            engine.react_to(*this, items_[i].var, On::domain, i);
        }
    }

    [[nodiscard]] bool has_started() const { return !bins_.empty(); }

    /// Only before the start.
    void add(Engine& engine, Total total) {
        const auto [entry, is_new] = numbers_.try_emplace(total.value, totals_.size());
        if (!is_new) return engine.post(totals_[entry->second].amount == total.amount);
        engine.react_to(*this, total.amount, On::bounds,
                        static_cast<int>(items_.size() + totals_.size()));
        totals_.push_back(total);
    }

    bool start(Store& store) override {
        if (!has_started()) make_bins();
        std::ranges::fill(open_, 0);
        for (std::size_t b = 0; b < bins_.size(); ++b) {
            bins_[b].sure = bins_[b].possible = 0;
            touch(b);
        }
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const auto [weight, x] = items_[i];
            for (std::size_t b = rank(store.min(x)), end = rank(store.max(x) + 1); b < end; ++b) {
                if (!store.contains(x, bins_[b].value)) continue;
                open_[i * words_ + b / 64] |= std::uint64_t{1} << b % 64;
                bins_[b].possible += weight;
            }
            note_if_fixed(store, i);
        }
        return propagate(store);
    }

    Reaction react(Store& store, const Event& event, int tag) override {
        const auto i = static_cast<std::size_t>(tag);
        if (i >= items_.size()) {
            touch(rank(totals_[i - items_.size()].value));
            return Reaction::wake;
        }
        const Var x = items_[i].var;
        if (event.kind == Event::Kind::hole) {
            close(store, i, rank(x.from_raw(event.value)), rank(x.from_raw(event.value) + 1));
        } else if (event.side == x.side) {
            close(store, i, rank(x.offset + event.old), rank(x.offset + event.value));
        } else {
            close(store, i, rank(x.offset - event.value + 1), rank(x.offset - event.old + 1));
        }
        note_if_fixed(store, i);
        return touched_.empty() ? Reaction::done : Reaction::wake;
    }

    bool propagate(Store& store) override {
        while (!touched_.empty()) {
            const std::size_t b = touched_.back();
            touched_.pop_back();
            bins_[b].touched = false;
            if (!balance(store, b)) return false;
        }
        return true;
    }

    /// `data` holds the bin, the item (or one past the last for the total), and whether the cause
    /// is the items that are in, or those that are out.
    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const Bin& bin = bins_[data >> 32];
        const std::size_t item = (data & UINT32_MAX) >> 1;
        const bool in = data % 2 == 1;
        const Var side = in ? bin.amount : weight_ - bin.amount;  // the weight that is in, or out
        Value needed = 0;
        if (item == items_.size()) {
            needed = wanted.value + side.offset;
        } else {
            needed = past.max(side) + 1 - items_[item].coefficient;
        }
        const Value spare = name_items(past, bin.value, in, item, needed, reason);
        if (item < items_.size()) reason.add(side <= past.max(side) + spare);
    }

private:
    struct Bin {
        Value value;
        Var amount;
        Value sure = 0, possible = 0;
        bool touched = false;
    };
    struct Witness {
        int event;
        int item;
    };

    void make_bins() {
        for (const auto& [value, number] : numbers_)
            bins_.push_back({value, totals_[number].amount});
        adjacent_ = bins_.back().value - bins_.front().value + 1 == std::ssize(bins_);
        words_ = bins_.size() / 64 + 1;
        open_.resize(items_.size() * words_);
    }

    /// The number of bins whose value is below `value`.
    [[nodiscard]] std::size_t rank(Value value) const {
        if (adjacent_) return std::clamp<Value>(value - bins_[0].value, 0, std::ssize(bins_));
        return std::ranges::lower_bound(bins_, value, {}, &Bin::value) - bins_.begin();
    }

    /// Whether the books still have item `i` as undecided about bin `b`.
    [[nodiscard]] bool is_open(std::size_t i, std::size_t b) const {
        return (open_[i * words_ + b / 64] >> b % 64 & 1) != 0;
    }

    void touch(std::size_t b) {
        if (!std::exchange(bins_[b].touched, true)) touched_.push_back(b);
    }

    /// Item `i` goes into none of the bins from `begin` to `end - 1`.
    void close(Store& store, std::size_t i, std::size_t begin, std::size_t end) {
        for (; begin < end; begin = (begin | 63) + 1) {
            std::uint64_t& word = open_[i * words_ + begin / 64];
            const std::size_t count = std::min(end - begin, 64 - begin % 64);
            std::uint64_t lost = word & ~std::uint64_t{0} >> (64 - count) << begin % 64;
            if (lost != 0) store.set(word, word ^ lost);
            for (; lost != 0; lost &= lost - 1) {
                const std::size_t b = begin / 64 * 64 + std::countr_zero(lost);
                store.set(bins_[b].possible, bins_[b].possible - items_[i].coefficient);
                touch(b);
            }
        }
    }

    void note_if_fixed(Store& store, std::size_t i) {
        const Var x = items_[i].var;
        if (!store.fixed(x)) return;
        const std::size_t b = rank(store.value(x));
        if (b == bins_.size() || bins_[b].value != store.value(x) || !is_open(i, b)) return;
        std::uint64_t& word = open_[i * words_ + b / 64];
        store.set(word, word ^ std::uint64_t{1} << b % 64);
        store.set(bins_[b].sure, bins_[b].sure + items_[i].coefficient);
        touch(b);
    }

    bool balance(Store& store, std::size_t b) {
        const Bin& bin = bins_[b];
        const auto because = [&](std::size_t item, bool in) {
            return Lazy{b << 32 | item << 1 | (in ? 1U : 0U)};
        };
        if (!store.set_min(bin.amount, bin.sure, because(items_.size(), true)) ||
            !store.set_max(bin.amount, bin.possible, because(items_.size(), false))) {
            return false;
        }
        const Value room = store.max(bin.amount) - bin.sure;
        const Value surplus = bin.possible - store.min(bin.amount);
        Value unseen = bin.possible - bin.sure;
        for (std::size_t i = 0; unseen > 0 && items_[i].coefficient > std::min(room, surplus);
             ++i) {
            if (!is_open(i, b)) continue;
            const auto [weight, x] = items_[i];
            unseen -= weight;
            if (weight > room && !store.remove(x, bin.value, because(i, true))) return false;
            if (weight > surplus && !store.assign(x, bin.value, because(i, false))) return false;
        }
        return true;
    }

    /// Names other items than `skipped` that were in (or out) and weigh at least `needed`, leaving
    /// out the latest where it can. Returns by how much they weigh more.
    Value name_items(const Past& past, Value value, bool in, std::size_t skipped, Value needed,
                     Reason& reason) {
        const auto atom = [&](std::size_t i) {
            return in ? items_[i].var == value : items_[i].var != value;
        };
        Value spare = -needed;
        past.spend(items_.size() / 4);
        witnesses_.clear();
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (i == skipped || !past.is_true(atom(i))) continue;
            spare += items_[i].coefficient;
            witnesses_.push_back({0, static_cast<int>(i)});
        }
        if (!witnesses_.empty() && spare >= items_.back().coefficient) {
            for (Witness& witness : witnesses_)
                witness.event = store_.event_of(store_.normal(atom(witness.item)));
            std::ranges::sort(witnesses_, std::greater(),
                              [](Witness w) { return std::pair(w.event, w.item); });
        }
        for (const auto [event, i] : witnesses_) {
            if (event != at_root && items_[i].coefficient <= spare) {
                spare -= items_[i].coefficient;
            } else {
                reason.add(atom(i));
            }
        }
        return spare;
    }

    const Store& store_;
    std::vector<Term> items_;               // heaviest first
    std::vector<Total> totals_;             // in the order given
    std::map<Value, std::size_t> numbers_;  // where each value is in `totals_`
    std::vector<Bin> bins_;                 // by value
    bool adjacent_ = false;                 // the bins' values have no gaps
    Value weight_ = 0;
    std::size_t words_ = 0;
    std::vector<std::uint64_t> open_;  // for each item, a bit for each bin
    std::vector<std::size_t> touched_;
    std::vector<Witness> witnesses_;
};

/// Lets counts over the same list share one propagator. It has nothing to propagate.
struct SharedOccurrences final : Propagator {
    explicit SharedOccurrences(Engine& /*engine*/) {}
    bool propagate(Store& /*store*/) override { return true; }

    std::map<std::vector<std::pair<int, Value>>, Occurrences*> by_list;
};

}  // namespace

void post_occurrences(Engine& engine, std::vector<Term> items, const std::vector<Total>& totals) {
    if (totals.empty()) return;
    auto& occurrences = engine.add<Occurrences>(std::move(items));
    for (const Total& total : totals) occurrences.add(engine, total);
}

void post_shared_count(Engine& engine, const Vars& vars, Total total) {
    std::vector<std::pair<int, Value>> list;
    list.reserve(vars.size());
    for (const Var x : vars) list.emplace_back(x.side, x.offset);
    Occurrences*& occurrences = engine.shared<SharedOccurrences>().by_list[std::move(list)];
    if (occurrences == nullptr || occurrences->has_started()) {
        std::vector<Term> items;
        for (const Var x : vars) items.push_back({1, x});
        occurrences = &engine.add<Occurrences>(std::move(items));
    }
    occurrences->add(engine, total);
}

}  // namespace bezzel
