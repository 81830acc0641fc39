// Looking back along the trail. Only clause learning needs it, so a first reading can skip it.

#pragma once

#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// The domains as they were just before one event: what a lazy explanation must look at.
class Past {
public:
    Past(const Store& store, int position) : store_(store), position_(position) {}

    [[nodiscard]] Value min(Var x) const {
        Value bound = store_.lower_[x.side];
        for (int e = store_.last_event_[x.side]; e >= position_; e = store_.trail_[e].previous) {
            bound = store_.trail_[e].old;
        }
        return bound + x.offset;
    }
    [[nodiscard]] Value max(Var x) const { return -min(-x); }
    [[nodiscard]] bool fixed(Var x) const { return min(x) == max(x); }
    [[nodiscard]] bool contains(Var x, Value v) const { return !is_true(x != v); }
    [[nodiscard]] bool is_true(Atom a) const {
        return store_.is_true(a) && store_.event_of(store_.normal(a)) < position_;
    }
    [[nodiscard]] Value root_min(Var x) const { return store_.root_min(x); }
    [[nodiscard]] Value root_max(Var x) const { return store_.root_max(x); }

    void spend(std::uint64_t work) const { store_.spend(work); }

    /// Adds `x != v` for each hole from `min` to `max` that the search has made.
    void add_holes(Var x, Value min, Value max, Reason& reason) const;
    /// Adds all that was known about `x`.
    void add_domain(Var x, Reason& reason) const;

private:
    const Store& store_;
    int position_;
};

/// Adds all that is known about `x` now.
inline void add_domain(const Store& store, Var x, Reason& reason) {
    Past(store, static_cast<int>(store.trail().size())).add_domain(x, reason);
}

}  // namespace bezzel
