// All precedences of a model as one graph. `x + w <= y` is an arc from x to y, along which a lower
// bound flows, and its mirror from -y to -x, which carries the upper bound. Bounds spread as in
// Bellman and Ford's algorithm, with the trail for a queue. An arc whose condition is still open
// carries nothing, but is switched off once its two ends leave it no room.
//
// Round a cycle of positive length the bounds would creep up step by step over the whole range,
// so a bound that has come a long way is checked for having come round.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/creep.hpp>
#include <bezzel/csp/propagation/arithmetic/precedence.hpp>

namespace bezzel {

namespace {

class Precedences final : public Propagator {
public:
    explicit Precedences(Engine& /*engine*/) : Propagator(Cost::first) {}

    void add(Engine& engine, BoolVar on, Var before, Var after) {
        const Atom condition = engine.store().normal(on);
        const Value weight = before.offset - after.offset;
        const ArcId forward =
            add_arc(engine, before.side, {weight, condition.value, after.side, condition.side});
        const ArcId mirror = add_arc(engine, after.side ^ 1,
                                     {weight, condition.value, before.side ^ 1, condition.side});
        if (on.is_constant()) return;
        engine.react_to(*this, on, On::min, 2 * static_cast<int>(switched_.size()) + 1);
        switched_.push_back({forward, mirror});
    }

    /// Runs at the start, and when a long wave keeps coming back over the same nodes. In
    /// topological order one pass is enough, where a queue could take one per arc.
    bool propagate(Store& store) override {
        long_waves_ = 0;
        const std::vector<int> order = post_order(store);
        return std::all_of(order.rbegin(), order.rend(),
                           [&](int side) { return spread(store, side); });
    }

    Reaction react(Store& store, const Event& event, int tag) override {
        bool consistent = true;
        if (tag % 2 == 1) {
            for (const ArcId id : switched_[tag / 2]) {
                nodes_[id.from].hops = 0;
                consistent =
                    consistent && relax(store, id, arc(id), store.lower(id.from) + arc(id).weight);
            }
        } else if (event.value == store.lower(event.side)) {  // otherwise a later event does it
            if (!caused(event)) long_waves_ = nodes_[event.side].hops = 0;
            constexpr unsigned long_way = 32;
            if (nodes_[event.side].hops >= long_way && ++long_waves_ > nodes_.size())
                return Reaction::wake;
            consistent = spread(store, event.side);
        }
        return consistent ? Reaction::done : Reaction::failed;
    }

    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const auto id = std::bit_cast<ArcId>(data);
        const Var from(id.from, arc(id).weight, 0);
        const Var to = Var::of_side(arc(id).to);
        if (id.switched_off == 0) return reason.add(from >= wanted.value, arc(id).condition());
        // Whatever room is to spare goes half to each end.
        const Value latest = (past.max(to) + past.min(from) - 1) >> 1;
        reason.add(from > latest, to <= latest);
    }

    void row_behind(std::uint64_t data, Inequality& row) const override {
        const auto id = std::bit_cast<ArcId>(data);
        row = {{{1, Var::of_side(id.from)}, {-1, Var::of_side(arc(id).to)}},
               -arc(id).weight,
               {arc(id).condition()}};
    }

private:
    struct Arc {
        Value weight;
        Value condition_value;
        int to;
        int condition_side;

        [[nodiscard]] Atom condition() const { return {condition_value, condition_side}; }
    };
    struct ArcId {
        int from;
        unsigned position : 31;
        unsigned switched_off : 1;  // as a reason: for the condition, not for the bound
    };
    struct Node {
        std::vector<Arc> arcs;
        ArcId parent{};     // the arc that last raised this bound; it may be out of date
        unsigned hops = 0;  // how many arcs that bound had come along
    };

    [[nodiscard]] const Arc& arc(ArcId id) const { return nodes_[id.from].arcs[id.position]; }

    ArcId add_arc(Engine& engine, int from, Arc arc) {
        nodes_.resize(2 * static_cast<std::size_t>(engine.store().variable_count()));
        std::vector<Arc>& arcs = nodes_[from].arcs;
        if (arcs.empty()) engine.react_to(*this, Var::of_side(from), On::min, 0);
        arcs.push_back(arc);
        return {from, static_cast<unsigned>(arcs.size() - 1), 0};
    }

    bool spread(Store& store, int side) {
        const Value bound = store.lower(side);
        const std::span<const Arc> arcs = nodes_[side].arcs;
        for (std::size_t first = 0; first < arcs.size(); first += 64) {
            // Few arcs have anything to do, and no branch predictor knows which: sift without
            // branches.
            std::uint64_t busy = 0;
            for (std::size_t i = std::min(first + 64, arcs.size()); i-- > first;) {
                const Arc& out = arcs[i];
                const Value reached = bound + out.weight;
                const unsigned on = store.lower(out.condition_side) >= out.condition_value ? 1 : 0;
                const unsigned possible =
                    -store.lower(out.condition_side ^ 1) >= out.condition_value ? 1 : 0;
                const unsigned raises = reached > store.lower(out.to) ? 1 : 0;
                const unsigned overshoots = reached > -store.lower(out.to ^ 1) ? 1 : 0;
                busy = 2 * busy + ((on & raises) | (possible & overshoots));
            }
            for (; busy != 0; busy &= busy - 1) {
                const auto i = static_cast<unsigned>(first + std::countr_zero(busy));
                if (!relax(store, {side, i, 0}, arcs[i], bound + arcs[i].weight)) return false;
            }
        }
        return true;
    }

    bool relax(Store& store, ArcId id, const Arc& out, Value reached) {
        if (store.is_true(out.condition()))
            return reached <= store.lower(out.to) || push(store, id, out.to, reached);
        if (reached <= -store.lower(out.to ^ 1)) return true;
        id.switched_off = 1;
        return store.enforce(!out.condition(), Lazy{std::bit_cast<std::uint64_t>(id)});
    }

    bool push(Store& store, ArcId id, int to, Value reached) {
        if (!store.set_min(Var::of_side(to), reached, Lazy{std::bit_cast<std::uint64_t>(id)}))
            return false;
        nodes_[to].parent = id;
        const unsigned hops = nodes_[to].hops = nodes_[id.from].hops + 1;
        constexpr unsigned first_check = 16;
        return hops < first_check || !std::has_single_bit(hops) || refute_cycle(store, to);
    }

    /// Fails if the parents lead back to `start` along arcs that are on and add up to over zero.
    bool refute_cycle(Store& store, int start) {
        Wide length = 0;
        int side = start;
        cycle_.clear();
        do {
            const ArcId id = nodes_[side].parent;
            if (id.from == 0 || cycle_.size() > nodes_[start].hops ||
                !store.is_true(arc(id).condition()))
                return true;
            cycle_.push_back(arc(id).condition());
            length += arc(id).weight;
            side = id.from;
        } while (side != start);
        return length <= 0 || store.fail([&](Reason& why) {
            for (const Atom condition : cycle_) why.add(condition);
        });
    }

    /// Every side after all that it reaches by arcs that are on, cycles aside.
    [[nodiscard]] std::vector<int> post_order(const Store& store) const {
        std::vector<int> order;
        std::vector<bool> seen(nodes_.size());
        std::vector<std::pair<int, std::size_t>> path;
        for (int root = 0; root < std::ssize(nodes_); ++root) {
            if (!seen[root] && !nodes_[root].arcs.empty()) path.emplace_back(root, 0);
            while (!path.empty()) {
                const auto [side, next] = path.back();
                seen[side] = true;
                if (path.back().second++ == nodes_[side].arcs.size()) {
                    order.push_back(side);
                    path.pop_back();
                } else if (const Arc& out = nodes_[side].arcs[next];
                           !seen[out.to] && store.is_true(out.condition())) {
                    path.emplace_back(out.to, 0);
                }
            }
        }
        return order;
    }

    std::vector<Node> nodes_;  // by side
    std::vector<std::array<ArcId, 2>> switched_;
    std::vector<Atom> cycle_;
    std::size_t long_waves_ = 0;  // bounds spread from far away, in the current wave
};

}  // namespace

void post_precedence(Engine& engine, Atom condition, Var before, Var after) {
    const Store& store = engine.store();
    // Models are mostly written in the order of time, so this alone settles most lower bounds.
    if (store.is_true(condition)) engine.add_clause({after >= store.min(before)});
    if (store.is_false(condition) || store.max(before) <= store.min(after)) return;
    if (store.fixed(before)) return engine.add_clause({!condition, after >= store.value(before)});
    if (store.fixed(after)) return engine.add_clause({!condition, before <= store.value(after)});
    engine.shared<Precedences>().add(engine, engine.indicator(condition), before, after);
}

}  // namespace bezzel
