// When k variables have only k values between them, a Hall set, the others must keep out (Régin,
// 1994). Match each variable to a value of its own, and let it point to the owners of its other
// values. A strongly connected component from which no unmatched value can be reached is a Hall
// set. Variables with too many values to be in one are never looked at, however wide.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/counting/hall_sets.hpp>
#include <bezzel/csp/propagation/shared_reasons.hpp>

namespace bezzel {

namespace {

class HallSets final : public Propagator {
public:
    HallSets(Engine& engine, Vars vars)
        : Propagator(Cost::heavy), vars_(std::move(vars)), last_match_(vars_.size()) {
        Interval range{engine.store().min(vars_[0]), engine.store().max(vars_[0])};
        for (const Var x : vars_) {
            engine.wake_on(*this, x, On::domain);
            range = {std::min(range.min, engine.store().min(x)),
                     std::max(range.max, engine.store().max(x))};
        }
        dense_ = range.max - range.min < 8 * std::ssize(vars_) + 64;
        for (Value v = range.min; dense_ && v <= range.max; ++v) values_.push_back(v);
    }

    bool propagate(Store& store) override {
        choose_nodes(store);
        if (nodes_.empty()) return true;
        list_edges(store);
        if (!match_all(store)) return false;
        clock_ = 0;
        for (int n = 0; n < std::ssize(nodes_); ++n) {
            if (nodes_[n].entered == 0 && !find_components(store, n)) return false;
        }
        return true;
    }

    void explain(const Past& /*past*/, Atom /*wanted*/, std::uint64_t data,
                 Reason& reason) override {
        reasons_.recall(data, reason);
    }

private:
    static constexpr int none = -1;
    /// A variable that may be in a Hall set. Its edges are *slots*: positions in `values_`.
    struct Node {
        int var;
        int begin = 0, end = 0;    // in `edges_`
        int slot = none;           // its match
        int entered = 0, low = 0;  // as in Tarjan's algorithm
        int tried_for = none;      // the last node whose augmenting path came here
        bool finished = false;     // its component is complete
        bool escapes = false;      // it can reach an unmatched value
        bool member = false;       // of the set being explained
    };

    /// A Hall set of k variables takes k domains of at most k values. All of them are no use.
    void choose_nodes(const Store& store) {
        open_.clear();
        nodes_.clear();
        for (int i = 0; i < std::ssize(vars_); ++i) {
            if (!store.fixed(vars_[i])) open_.push_back({i, store.size(vars_[i])});
        }
        with_size_.assign(open_.size() + 1, 0);
        for (const auto& [var, size] : open_) ++with_size_[std::min(size, std::ssize(open_))];
        Value largest = 0;
        for (Value k = 1, count = 0; k < std::ssize(open_); ++k) {
            count += with_size_[k];
            if (count >= k) largest = k;
        }
        for (const auto& [var, size] : open_) {
            if (size <= largest) nodes_.push_back({var});
        }
    }

    [[nodiscard]] int slot_of(Value v) const {
        return static_cast<int>(dense_ ? v - values_[0]
                                       : std::ranges::lower_bound(values_, v) - values_.begin());
    }

    void list_edges(const Store& store) {
        if (!dense_) {
            values_.clear();
            for (const Node& node : nodes_)
                store.for_each_value(vars_[node.var], [&](Value v) { values_.push_back(v); });
            std::ranges::sort(values_);
            values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
        }
        edges_.clear();
        for (Node& node : nodes_) {
            const Var x = vars_[node.var];
            node.begin = static_cast<int>(edges_.size());
            for (Value from = store.min(x); from <= store.max(x);
                 from = store.next_value(x, from + 64)) {
                for (std::uint64_t rest = store.bits(x, from); rest != 0; rest &= rest - 1) {
                    edges_.push_back(slot_of(from + std::countr_zero(rest)));
                }
            }
            node.end = static_cast<int>(edges_.size());
        }
    }

    [[nodiscard]] std::span<const int> slots(const Node& node) const {
        return std::span(edges_).subspan(node.begin, node.end - node.begin);
    }

    void match(int n, int slot) {
        nodes_[n].slot = slot;
        owner_[slot] = n;
        last_match_[nodes_[n].var] = values_[slot];
    }

    /// Keeps what it can of the last matching. If a node cannot be matched, those that its search
    /// has visited have too few values.
    bool match_all(Store& store) {
        owner_.assign(values_.size(), none);
        for (int n = 0; n < std::ssize(nodes_); ++n) {
            const Value v = last_match_[nodes_[n].var];
            if (store.contains(vars_[nodes_[n].var], v) && owner_[slot_of(v)] == none)
                match(n, slot_of(v));
        }
        for (int n = 0; n < std::ssize(nodes_); ++n) {
            if (n % 64 == 63 && !store.keep_going()) return false;
            if (nodes_[n].slot != none) continue;
            stack_.clear();
            if (augment(n, n)) continue;
            for (const int visited : stack_) nodes_[visited].member = true;
            return store.fail([&](Reason& why) { explain_set(store, stack_, why); });
        }
        stack_.clear();
        return true;
    }

    bool augment(int n, int origin) {
        nodes_[n].tried_for = origin;
        stack_.push_back(n);
        const std::span<const int> choices = slots(nodes_[n]);
        auto slot = std::ranges::find_if(choices, [&](int s) { return owner_[s] == none; });
        if (slot == choices.end()) {
            slot = std::ranges::find_if(choices, [&](int s) {
                return nodes_[owner_[s]].tried_for != origin && augment(owner_[s], origin);
            });
        }
        if (slot != choices.end()) match(n, *slot);
        return slot != choices.end();
    }

    bool find_components(Store& store, int n) {
        Node& node = nodes_[n];
        node.entered = node.low = ++clock_;
        const std::size_t first = stack_.size();
        stack_.push_back(n);
        for (const int slot : slots(node)) {
            if (owner_[slot] == none) {
                node.escapes = true;
                continue;
            }
            const Node& next = nodes_[owner_[slot]];
            if (next.entered == 0 && !find_components(store, owner_[slot])) return false;
            if (!next.finished) node.low = std::min(node.low, next.low);
            node.escapes = node.escapes || next.escapes;
        }
        if (node.low < node.entered) return true;
        const std::span<const int> component = std::span(stack_).subspan(first);
        for (const int m : component) {
            nodes_[m].finished = true;
            nodes_[m].escapes = node.escapes;
        }
        const bool consistent =
            node.escapes || component.size() == open_.size() || keep_others_out(store, component);
        stack_.resize(first);
        return consistent;
    }

    /// The Hall sets that this one points to were found earlier, and their values have gone.
    bool keep_others_out(Store& store, std::span<const int> set) {
        in_set_.assign(vars_.size(), 0);
        for (const int n : set) {
            in_set_[nodes_[n].var] = 1;
            nodes_[n].member = true;
        }
        std::optional<Lazy> reason;
        for (const auto& [var, size] : open_) {
            for (std::size_t k = 0; in_set_[var] == 0 && k < set.size(); ++k) {
                const Value v = values_[nodes_[set[k]].slot];
                if (!store.contains(vars_[var], v)) continue;
                if (!reason)
                    reason =
                        reasons_.keep(store, [&](Reason& why) { explain_set(store, set, why); });
                if (!store.remove(vars_[var], v, *reason)) return false;
            }
        }
        for (const int n : set) nodes_[n].member = false;
        return true;
    }

    [[nodiscard]] bool belongs_to_set(Value v) const {
        if (v < values_.front() || v > values_.back() || values_[slot_of(v)] != v) return false;
        return owner_[slot_of(v)] != none && nodes_[owner_[slot_of(v)]].member;
    }

    /// Each member has no values but the set's.
    void explain_set(const Store& store, std::span<const int> set, Reason& reason) const {
        const Past now(store, static_cast<int>(store.trail().size()));
        std::vector<Atom>& atoms = reason.atoms();
        for (const int n : set) {
            const Var x = vars_[nodes_[n].var];
            const auto first_hole = std::ssize(atoms);
            now.add_holes(x, store.min(x), store.max(x), reason);
            const auto harmless = [&](Atom hole) { return belongs_to_set(x.from_raw(hole.value)); };
            atoms.erase(std::remove_if(atoms.begin() + first_hole, atoms.end(), harmless),
                        atoms.end());
            Interval range{store.min(x), store.max(x)};
            while (belongs_to_set(range.min - 1)) --range.min;
            while (belongs_to_set(range.max + 1)) ++range.max;
            reason.add(x >= range.min, x <= range.max);
        }
    }

    Vars vars_;
    std::vector<Value> last_match_;  // by variable
    bool dense_;  // `values_` is one fixed range; otherwise each run lists its own
    std::vector<Value> values_;
    std::vector<std::pair<int, Value>> open_;  // the variables that are not fixed, with their sizes
    std::vector<Node> nodes_;
    std::vector<int> edges_, owner_, stack_, with_size_;
    std::vector<std::uint8_t> in_set_;
    int clock_ = 0;
    SharedReasons reasons_;
};

}  // namespace

void post_hall_sets(Engine& engine, const Vars& vars) {
    if (vars.size() > 2) engine.add<HallSets>(vars);
}

}  // namespace bezzel
