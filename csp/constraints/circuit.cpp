// Circuits (Caseau and Laburthe, 1997; reasons after Francis and Stuckey, 2014). The successors
// all differ, so they form cycles; these propagators see that only one has more than one node. A
// node is *required* once it cannot be its own successor, and in a full circuit all are.

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/circuit.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/csp/propagation/shared_reasons.hpp>

namespace bezzel {

namespace {

/// What the two propagators share: a cycle through one required node leaves no room for another.
class CircuitPropagator : public Propagator {
public:
    explicit CircuitPropagator(Vars next)
        : next_(std::move(next)), size_(static_cast<int>(next_.size())) {}

    void explain(const Past& /*past*/, Atom /*wanted*/, std::uint64_t data,
                 Reason& reason) override {
        reasons_.recall(data, reason);
    }

protected:
    [[nodiscard]] bool required(const Store& store, int node) const {
        return !store.contains(next_[node], node);
    }

    /// Makes each node that is not `inside` its own successor.
    bool leave_out_others(Store& store, auto inside, auto why) {
        std::optional<Lazy> reason;
        for (int node = 0; node < size_; ++node) {
            if (inside(node) || store.is_true(next_[node] == node)) continue;
            if (!reason) reason = reasons_.keep(store, why);
            if (!store.assign(next_[node], node, *reason)) return false;
        }
        return true;
    }

    Vars next_;
    int size_;

private:
    SharedReasons reasons_;
};

/// A path of known successors may not close while a required node lies outside it.
class NoShortCycle final : public CircuitPropagator {
public:
    NoShortCycle(Engine& engine, Vars next)
        : CircuitPropagator(std::move(next)), successor_(size_), path_of_(size_), entered_(size_) {
        for (const Var x : next_) engine.wake_on(*this, x, On::fixed);
    }

    bool propagate(Store& store) override {
        std::ranges::fill(path_of_, none);
        std::ranges::fill(entered_, 0);
        for (int node = 0; node < size_; ++node) {
            const auto to = static_cast<int>(store.min(next_[node]));
            successor_[node] = store.fixed(next_[node]) && to != node ? to : none;
            if (successor_[node] != none) entered_[to] = 1;
        }
        for (int start = 0; start < size_; ++start) {
            if (entered_[start] == 0 && successor_[start] != none && !keep_open(store, start))
                return false;
        }
        for (int start = 0; start < size_; ++start) {  // what no path has reached is a cycle
            if (successor_[start] == none || path_of_[start] != none) continue;
            mark_path(start);
            return leave_out_others(
                store, [&](int node) { return path_of_[node] == start; },
                [&](Reason& why) { add_path(start, why); });
        }
        return true;
    }

private:
    static constexpr int none = -1;

    /// Returns the last node.
    int mark_path(int start) {
        int node = start;
        for (path_of_[node] = start; successor_[node] != none && successor_[node] != start;
             path_of_[node] = start) {
            node = successor_[node];
        }
        return node;
    }

    bool keep_open(Store& store, int start) {
        const int end = mark_path(start);
        if (!store.contains(next_[end], start)) return true;
        for (int other = 0; other < size_; ++other) {
            if (path_of_[other] == start || !required(store, other)) continue;
            return store.remove(next_[end], start, [&](Reason& why) {
                add_path(start, why);
                why.add(next_[other] != other);
            });
        }
        return true;
    }

    void add_path(int start, Reason& reason) const {
        for (int node = start; successor_[node] != none;) {
            reason.add(next_[node] == successor_[node]);
            node = successor_[node];
            if (node == start) break;
        }
    }

    std::vector<int> successor_, path_of_;
    std::vector<std::uint8_t> entered_;
};

/// What cannot be reached from a required node is left out. Each run starts from another one.
class Reachable final : public CircuitPropagator {
public:
    Reachable(Engine& engine, Vars next)
        : CircuitPropagator(std::move(next)), reached_(size_ / 64 + 1) {
        for (const Var x : next_) engine.wake_on(*this, x, On::domain);
    }

    bool propagate(Store& store) override {
        for (int tried = 0; tried < size_; ++tried) {
            root_ = root_ + 1 == size_ ? 0 : root_ + 1;
            if (!required(store, root_)) continue;
            explore(store);
            store.spend(found_.size() * reached_.size() / 8);
            return std::ssize(found_) == size_ ||
                   leave_out_others(
                       store, [&](int node) { return is_reached(node); },
                       [&](Reason& why) { add_missing_exits(why); });
        }
        return true;
    }

private:
    [[nodiscard]] bool is_reached(int node) const {
        return (reached_[node / 64] >> node % 64 & 1) != 0;
    }

    void explore(const Store& store) {
        std::ranges::fill(reached_, 0);
        reached_[root_ / 64] = std::uint64_t{1} << root_ % 64;
        found_.assign(1, root_);
        for (std::size_t i = 0; i < found_.size() && std::ssize(found_) < size_; ++i) {
            const Var x = next_[found_[i]];
            for (Value word = store.min(x) / 64; word <= store.max(x) / 64; ++word) {
                std::uint64_t fresh = store.bits(x, 64 * word) & ~reached_[word];
                reached_[word] |= fresh;
                for (; fresh != 0; fresh &= fresh - 1)
                    found_.push_back(static_cast<int>(64 * word) + std::countr_zero(fresh));
            }
        }
    }

    void add_missing_exits(Reason& reason) const {
        reason.add(next_[root_] != root_);
        for (const int node : found_) {
            for (int outside = 0; outside < size_; ++outside) {
                if (!is_reached(outside)) reason.add(next_[node] != outside);
            }
        }
    }

    std::vector<std::uint64_t> reached_;
    std::vector<int> found_;
    int root_ = 0;
};

class Circuit final : public CircuitFields {
public:
    using CircuitFields::CircuitFields;

    [[nodiscard]] bool check(Tuple next) const override {
        Value length = 0;
        Value start = 0;
        for (Value node = 0; node < std::ssize(next); ++node) {
            if (next[node] < 0 || next[node] >= std::ssize(next) ||
                (is_full() && next[node] == node))
                return false;
            if (next[node] != node && length++ == 0) start = node;
        }
        Value node = start;
        for (Value step = 1; step <= length; ++step) {
            node = next[node];
            if ((node == start) != (step == length)) return false;
        }
        return true;
    }
    [[nodiscard]] std::string kind() const override { return is_full() ? "circuit" : "subcircuit"; }

    void post(Engine& engine) const override {
        const Vars& next = scope();
        for (int node = 0; node < std::ssize(next); ++node) {
            post_range(engine, next[node], 0, std::ssize(next) - 1);
            if (is_full()) engine.add_clause({next[node] != node});
        }
        engine.post(all_different(next));
        engine.add<NoShortCycle>(next);
        constexpr std::size_t most_explored = 2048;  // its reasons take quadratic room
        if (engine.inference() != Inference::forward_checking && next.size() <= most_explored)
            engine.add<Reachable>(next);
    }

private:
    [[nodiscard]] bool is_full() const { return tag() == RuleKind::circuit; }
};

}  // namespace

Constraint circuit(Vars next) {
    return make_constraint<Circuit>(std::move(next), RuleKind::circuit);
}
Constraint subcircuit(Vars next) {
    return make_constraint<Circuit>(std::move(next), RuleKind::subcircuit);
}

}  // namespace bezzel
