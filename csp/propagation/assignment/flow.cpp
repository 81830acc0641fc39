// The cost of an assignment is at least that of a min-cost flow, and a placement whose reduced cost
// passes the room that is left can go (Focacci, Lodi and Milano, 1999). The flow's prices say which
// lost placements and which limits matter, and only those are given as the reason.

#include <bezzel/csp/propagation/assignment/bounds.hpp>
#include <bezzel/csp/propagation/assignment/transport.hpp>
#include <bezzel/csp/propagation/shared_reasons.hpp>

namespace bezzel {

namespace {

class FlowBound final : public Propagator {
public:
    FlowBound(Engine& engine, AssignmentParts parts)
        : Propagator(Cost::heavy),
          parts_(std::move(parts)),
          flow_(parts_.placements, std::vector<Interval>(parts_.loads.size())) {
        for (const Var x : parts_.place_of) engine.wake_on(*this, x, On::domain);
        for (const Var load : parts_.loads) engine.wake_on(*this, load, On::bounds);
        engine.wake_on(*this, parts_.cost, On::max);
    }

    bool propagate(Store& store) override {
        if (!read_domains(store)) return store.fail();
        const bool solved = flow_.solve([&] { return store.keep_going(); });
        store.spend(flow_.effort() / 2);
        if (store.interrupted()) return false;
        if (!solved) return store.fail([&](Reason& reason) { why_no_flow(reason); });

        const Value bound = flow_.cost();
        const Value limit = store.max(parts_.cost);
        if (!store.set_min(parts_.cost, bound, [&](Reason& reason) { why_this_bound(reason); }))
            return false;
        return remove_dear_placements(store, limit, limit - bound);
    }

    void explain(const Past& /*past*/, Atom /*wanted*/, std::uint64_t data,
                 Reason& reason) override {
        reasons_.recall(data, reason);
    }

private:
    [[nodiscard]] int items() const { return static_cast<int>(parts_.place_of.size()); }
    [[nodiscard]] int places() const { return static_cast<int>(parts_.loads.size()); }

    bool read_domains(const Store& store) {
        for (int item = 0; item < items(); ++item) {
            bool has_a_place = false;
            auto allowed = flow_.allowed[item].begin();
            for (const Placement& placement : (*parts_.placements)[item]) {
                const bool open = store.contains(parts_.place_of[item], placement.place);
                *allowed++ = open;
                has_a_place = has_a_place || open;
            }
            if (!has_a_place) return false;
        }
        for (int place = 0; place < places(); ++place) {
            const Var load = parts_.loads[place];
            if (store.max(load) < 0 || store.min(load) > items()) return false;
            // Beyond the number of items, so that such a limit is never the one that counts.
            flow_.ranges[place] = {std::max<Value>(store.min(load), 0),
                                   std::min<Value>(store.max(load), items() + 1)};
        }
        return true;
    }

    /// Names the placements that are lost and that pass `matters(item, placement)`.
    void name_lost(Reason& reason, auto matters) const {
        for (int item = 0; item < items(); ++item) {
            auto allowed = flow_.allowed[item].begin();
            for (const Placement& placement : (*parts_.placements)[item]) {
                if (!*allowed++ && matters(item, placement))
                    reason.add(parts_.place_of[item] != placement.place);
            }
        }
    }
    void name_most(Reason& reason, int place) const {
        if (flow_.ranges[place].max <= items())
            reason.add(parts_.loads[place] <= flow_.ranges[place].max);
    }
    void name_least(Reason& reason, int place) const {
        if (flow_.ranges[place].min > 0) reason.add(parts_.loads[place] >= flow_.ranges[place].min);
    }

    void why_no_flow(Reason& reason) const {
        name_lost(reason, [&](int item, const Placement& lost) {
            return flow_.is_crowded(flow_.chosen(item).place) && !flow_.is_crowded(lost.place);
        });
        for (int place = 0; place < places(); ++place) {
            if (flow_.lacks_items() && !flow_.is_crowded(place)) name_least(reason, place);
            if (!flow_.lacks_items() && flow_.is_crowded(place)) name_most(reason, place);
        }
    }

    void why_this_bound(Reason& reason) const {
        name_lost(reason, [&](int item, const Placement& lost) {
            return flow_.reduced_cost(item, lost) < 0;
        });
        for (int place = 0; place < places(); ++place) {
            if (flow_.price(place) > 0) name_most(reason, place);
            if (flow_.price(place) < 0) name_least(reason, place);
        }
    }

    bool remove_dear_placements(Store& store, Value limit, Value room) {
        std::optional<Lazy> why;
        for (int item = 0; item < items(); ++item) {
            const Var x = parts_.place_of[item];
            for (const Placement& other : (*parts_.placements)[item]) {
                if (flow_.reduced_cost(item, other) <= room || !store.contains(x, other.place))
                    continue;
                if (!why) {
                    why = reasons_.keep(store, [&](Reason& reason) {
                        why_this_bound(reason);
                        reason.add(parts_.cost <= limit);
                    });
                }
                if (!store.remove(x, other.place, *why)) return false;
            }
        }
        return true;
    }

    AssignmentParts parts_;
    Transport flow_;
    SharedReasons reasons_;
};

}  // namespace

void post_flow_bound(Engine& engine, AssignmentParts parts) {
    engine.add<FlowBound>(std::move(parts));
}

}  // namespace bezzel
