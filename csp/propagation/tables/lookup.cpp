// Looking up a constant. Positions that hold the same value form a group, and a group lives while
// its value and one of its positions are both possible. Groups are sorted by value, so the first
// and last living ones are the bounds of the result.

#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/csp/propagation/tables/lookup.hpp>

namespace bezzel {

namespace {

class Lookup final : public Propagator {
public:
    /// `pairs` holds each value with its position, sorted.
    Lookup(Engine& engine, Var result, Var index, const ValuePairs& pairs)
        : result_(result), index_(index) {
        for (const auto& [value, position] : pairs) {
            const int next = static_cast<int>(positions_.size());
            if (groups_.empty() || groups_.back().value != value)
                groups_.push_back({value, next, next, next});
            ++groups_.back().end;
            positions_.push_back(static_cast<int>(position));
        }
        living_.resize((groups_.size() + 63) / 64);
        for (std::size_t g = 0; g < groups_.size(); ++g)
            living_[g / 64] |= std::uint64_t{1} << g % 64;
        engine.wake_on(*this, result, On::domain);
        engine.wake_on(*this, index, On::domain);
    }

    bool propagate(Store& store) override {
        if (store.fixed(index_)) return look_up(store);
        dying_.clear();
        std::size_t first = groups_.size();
        std::size_t last = 0;
        for (std::size_t word = 0; word < living_.size(); ++word) {
            std::uint64_t living = living_[word];
            for (std::uint64_t rest = living; rest != 0; rest &= rest - 1) {
                const std::size_t g = 64 * word + std::countr_zero(rest);
                if (has_position(store, groups_[g]) && store.contains(result_, groups_[g].value)) {
                    first = std::min(first, g);
                    last = g;
                } else {
                    living ^= rest & -rest;
                    dying_.push_back(g);
                }
            }
            if (living != living_[word]) store.set(living_[word], living);
        }
        return bury(store, first, last) &&
               (result_.index() == index_.index() || store.fixed(index_) || settle());
    }

    /// `g` is a group that lost its positions, or one past the last for a bound.
    void explain(const Past& past, Atom wanted, std::uint64_t g, Reason& reason) override {
        if (g < groups_.size()) return add_lost_positions(groups_[g], reason);
        const Var side = g == groups_.size() ? result_ : -result_;
        const Value sign = g == groups_.size() ? 1 : -1;
        const Value from = past.min(side);
        reason.add(side >= from);
        for (const Group& group : groups_) {
            const Value value = sign * group.value;
            if (value < from || value >= wanted.value + side.offset) continue;
            if (past.contains(side, value)) {
                add_lost_positions(group, reason);
            } else {
                reason.add(side != value);
            }
        }
    }

private:
    struct Group {
        Value value;
        int begin, end;  // in `positions_`
        int witness;     // the one that was last seen to be possible
    };

    bool look_up(Store& store) {
        const auto at = std::ranges::find(positions_, store.value(index_)) - positions_.begin();
        const Value value = std::ranges::upper_bound(groups_, at, {}, &Group::end)->value;
        return store.assign(result_, value, index_ == store.value(index_)) && retire(store);
    }

    bool has_position(const Store& store, Group& group) const {
        if (store.contains(index_, positions_[group.witness])) return true;
        for (int p = group.begin; p < group.end; ++p) {
            if (!store.contains(index_, positions_[p])) continue;
            group.witness = p;
            return true;
        }
        return false;
    }

    /// Removes what is left of the dying groups. Moving the bounds first spares most holes.
    bool bury(Store& store, std::size_t first, std::size_t last) {
        if (first < groups_.size() &&
            !(store.set_min(result_, groups_[first].value, Lazy{groups_.size()}) &&
              store.set_max(result_, groups_[last].value, Lazy{groups_.size() + 1}))) {
            return false;
        }
        for (const std::size_t g : dying_) {
            Group& group = groups_[g];
            if (!has_position(store, group)) {
                if (!store.remove(result_, group.value, Lazy{g})) return false;
                continue;
            }
            for (int p = group.begin; p < group.end; ++p) {
                if (!store.remove(index_, positions_[p], result_ != group.value)) return false;
            }
        }
        return true;
    }

    void add_lost_positions(const Group& group, Reason& reason) const {
        for (int p = group.begin; p < group.end; ++p) reason.add(index_ != positions_[p]);
    }

    Var result_, index_;
    std::vector<int> positions_;
    std::vector<Group> groups_;
    std::vector<std::uint64_t> living_;  // a bit for each group
    std::vector<std::size_t> dying_;
};

}  // namespace

void post_lookup(Engine& engine, Var result, const std::vector<Value>& array, Var index) {
    const Store& store = engine.store();
    ValuePairs pairs;
    std::vector<Value> values, positions;
    for (Value i = 0; i < std::ssize(array); ++i) {
        if (!store.contains(index, i) || !store.contains(result, array[i])) continue;
        pairs.emplace_back(array[i], i);
        values.push_back(array[i]);
        positions.push_back(i);
    }
    const std::size_t most_clauses = store.learning() ? 128 : 4;
    if (pairs.size() <= most_clauses) return post_pairs(engine, result, index, std::move(pairs));
    post_within(engine, index, Domain::of(positions));
    constexpr Value widest_with_holes = 256;  // in a wider result, the bounds skip the gaps
    if (store.size(result) <= widest_with_holes) post_within(engine, result, Domain::of(values));
    std::ranges::sort(pairs);
    engine.add<Lookup>(result, index, pairs);
}

}  // namespace bezzel
