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
        group_at_.assign(std::ranges::max(positions_) + 1, none);
        for (std::size_t g = 0; g < groups_.size(); ++g) {
            for (int p = groups_[g].begin; p < groups_[g].end; ++p)
                group_at_[positions_[p]] = static_cast<int>(g);
        }
        engine.react_to(*this, result, On::domain, of_result);
        engine.react_to(*this, index, On::domain, of_index);
    }

    bool start(Store& store) override {
        doubts_all_ = true;
        return propagate(store);
    }

    /// A small change puts only the groups that it touches in doubt.
    Reaction react(Store& store, const Event& event, int tag) override {
        if (caused(event) && result_.index() != index_.index() && !store.fixed(index_))
            return Reaction::done;
        const Var x = tag == of_index ? index_ : result_;
        const auto value = [&](Value of_side) {
            return (event.side == x.side ? of_side : -of_side) + x.offset;
        };
        const bool is_hole = event.kind == Event::Kind::hole;
        const auto [from, to] = std::minmax(
            {value(is_hole ? event.value : event.old), value(event.value - (is_hole ? 0 : 1))});
        const std::size_t positions = tag == of_index ? to - from : 0;
        doubts_all_ = doubts_all_ || doubted_.size() + positions > groups_.size() / 2;
        if (doubts_all_) return Reaction::wake;
        if (tag == of_index) {
            for (Value p = std::max<Value>(from, 0); p <= to && p < std::ssize(group_at_); ++p) {
                if (group_at_[p] != none) doubted_.push_back(group_at_[p]);
            }
        } else {
            auto group = std::ranges::lower_bound(groups_, from, {}, &Group::value);
            for (; group != groups_.end() && group->value <= to; ++group)
                doubted_.push_back(group - groups_.begin());
        }
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        if (store.fixed(index_)) return look_up(store);
        dying_.clear();
        if (std::exchange(doubts_all_, false)) {
            for (std::size_t word = 0; word < living_.size(); ++word) {
                for (std::uint64_t rest = living_[word]; rest != 0; rest &= rest - 1)
                    examine(store, 64 * word + std::countr_zero(rest));
                store.spend(std::popcount(living_[word]) / 4);
            }
        } else {
            std::ranges::sort(doubted_);
            for (const std::size_t g : doubted_) {
                if ((living_[g / 64] >> g % 64 & 1) != 0) examine(store, g);
            }
        }
        doubted_.clear();
        return bury(store);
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
    static constexpr int of_result = 0, of_index = 1, none = -1;
    struct Group {
        Value value;
        int begin, end;  // in `positions_`
        int witness;     // the one that was last seen to be possible
    };

    bool look_up(Store& store) {
        const Value value = groups_[group_at_[store.value(index_)]].value;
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

    void examine(Store& store, std::size_t g) {
        if (has_position(store, groups_[g]) && store.contains(result_, groups_[g].value)) return;
        std::uint64_t& word = living_[g / 64];
        const std::uint64_t left = word & ~(std::uint64_t{1} << g % 64);
        if (dying_.empty() || dying_.back() / 64 != g / 64) store.set(word, left);
        word = left;
        dying_.push_back(g);
    }

    bool bound_result(Store& store) const {
        std::size_t low = 0, high = living_.size() - 1;
        while (low < high && living_[low] == 0) ++low;
        while (low < high && living_[high] == 0) --high;
        if (living_[low] == 0) return true;  // burying the last group fails
        const std::size_t first = 64 * low + std::countr_zero(living_[low]);
        const std::size_t last = 64 * high + 63 - std::countl_zero(living_[high]);
        return store.set_min(result_, groups_[first].value, Lazy{groups_.size()}) &&
               store.set_max(result_, groups_[last].value, Lazy{groups_.size() + 1});
    }

    /// Removes what is left of the dying groups. Moving the bounds first spares most holes.
    bool bury(Store& store) {
        if (!bound_result(store)) return false;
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
    std::vector<int> group_at_;          // by position
    std::vector<std::size_t> dying_;
    std::vector<std::size_t> doubted_;  // since the last run; backtracking may leave needless ones
    bool doubts_all_ = true;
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
