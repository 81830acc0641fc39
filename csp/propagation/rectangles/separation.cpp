// Two boxes can be apart in four ways, each a precedence. A Boolean for each way lets the search
// decide, and learn about, who lies on which side of whom. Where the pairs are too many for that,
// one propagator enforces a pair's last way from the bounds alone.

#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/csp/propagation/rectangles/separation.hpp>

namespace bezzel {

namespace {

/// `end <= start`.
struct Separation {
    Var end, start;

    [[nodiscard]] bool is_certain(const Store& s) const { return s.max(end) <= s.min(start); }
    [[nodiscard]] bool is_possible(const Store& s) const { return s.min(end) <= s.max(start); }
};

std::array<Separation, 4> separations(const Box& a, const Box& b) {
    return {{{a.sides[0].end, b.sides[0].start},
             {b.sides[0].end, a.sides[0].start},
             {a.sides[1].end, b.sides[1].start},
             {b.sides[1].end, a.sides[1].start}}};
}

bool may_meet(const Store& store, const Box& a, const Box& b) {
    return std::ranges::none_of(separations(a, b),
                                [&](const Separation& way) { return way.is_certain(store); });
}

void post_ways_apart(Engine& engine, const Box& a, const Box& b) {
    const Store& store = engine.store();
    std::vector<Atom> clause = a.excuses;
    clause.insert(clause.end(), b.excuses.begin(), b.excuses.end());
    std::vector<Constraint> precedences;
    for (const Separation& way : separations(a, b)) {
        if (!way.is_possible(store)) continue;
        if (store.fixed(way.start)) {
            clause.push_back(way.end <= store.value(way.start));
        } else if (store.fixed(way.end)) {
            clause.push_back(way.start >= store.value(way.end));
        } else {
            precedences.push_back(linear({{1, way.end}, {-1, way.start}}, Relation::at_most, 0));
        }
    }
    for (const Constraint& precedence : precedences) {
        if (&precedence == &precedences.back() && clause.size() <= 1)
            return engine.post_if(clause.empty() ? always : !clause[0], precedence);
        clause.push_back(engine.new_bool());
        engine.post_if(clause.back(), precedence);
    }
    engine.add_clause(std::move(clause));
}

class LastWayApart final : public Propagator {
public:
    LastWayApart(Engine& engine, std::vector<Box> boxes)
        : boxes_(std::move(boxes)), cores_(boxes_.size()), is_changed_(boxes_.size()) {
        for (int i = 0; i < std::ssize(boxes_); ++i) {
            for (const Box::Side& side : boxes_[i].sides) {
                engine.react_to(*this, side.start, On::max, i);
                engine.react_to(*this, side.end, On::min, i);
            }
            for (const Atom excuse : boxes_[i].excuses)
                engine.react_to(*this, Var::of_side(excuse.side), On::max, i);
        }
    }

    bool start(Store& store) override {
        for (int i = 0; i < std::ssize(boxes_); ++i) note_change(store, i);
        return propagate(store);
    }

    Reaction react(Store& store, const Event& /*event*/, int i) override {
        note_change(store, i);
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        while (!changed_.empty()) {
            const int a = changed_.back();
            is_changed_[a] = false;
            changed_.pop_back();
            if (!counts(store, boxes_[a])) continue;
            store.spend(1 + boxes_.size() / 20);
            const Core own = cores_[a];
            for (int b = 0; b < std::ssize(cores_); ++b) {
                if (count_ways(own, cores_[b]) < 2 && a != b &&
                    !keep_apart(store, boxes_[a], boxes_[b]))
                    return false;
            }
            if (!store.keep_going()) return false;
        }
        return true;
    }

private:
    /// By axis, a box's bounds as of its last event. They lie together so that a scan is quick.
    struct Core {
        std::array<Value, 2> latest_start, earliest_end;
    };

    static int count_ways(const Core& a, const Core& b) {
        int ways = 0;
        for (const int axis : {0, 1}) {
            ways += a.earliest_end[axis] <= b.latest_start[axis] ? 1 : 0;
            ways += b.earliest_end[axis] <= a.latest_start[axis] ? 1 : 0;
        }
        return ways;
    }

    void note_change(Store& store, int i) {
        const auto update = [&](Value& slot, Value bound) {
            if (slot != bound) store.set(slot, bound);
        };
        for (const int axis : {0, 1}) {
            update(cores_[i].latest_start[axis], store.max(boxes_[i].sides[axis].start));
            update(cores_[i].earliest_end[axis], store.min(boxes_[i].sides[axis].end));
        }
        if (!is_changed_[i]) changed_.push_back(i);
        is_changed_[i] = true;
    }

    static bool counts(const Store& store, const Box& box) {
        return std::ranges::all_of(box.excuses, [&](Atom atom) { return store.is_false(atom); });
    }

    static bool keep_apart(Store& store, const Box& a, const Box& b) {
        const std::array<Separation, 4> ways = separations(a, b);
        const Separation* last = nullptr;
        for (const Separation& way : ways) {
            if (way.is_possible(store) && std::exchange(last, &way) != nullptr) return true;
        }
        if (!counts(store, b)) return true;
        if (last == nullptr) last = ways.data();  // enforcing it fails
        const auto because = [&](Atom bound) {
            return [&, bound](Reason& why) {
                why.add(bound);
                for (const Box* box : {&a, &b}) {
                    for (const Atom excuse : box->excuses) why.add(!excuse);
                }
                for (const auto& way : ways) {
                    const Value latest = store.max(way.start);
                    if (&way != last) why.add(way.start <= latest, way.end > latest);
                }
            };
        };
        const Value earliest = store.min(last->end);
        const Value latest = store.max(last->start);
        return store.set_min(last->start, earliest, because(last->end >= earliest)) &&
               store.set_max(last->end, latest, because(last->start <= latest));
    }

    std::vector<Box> boxes_;
    std::vector<Core> cores_;
    std::vector<int> changed_;  // since they were last held against the others
    std::vector<bool> is_changed_;
};

}  // namespace

void post_separation(Engine& engine, const std::vector<Box>& boxes, std::size_t most_pairs) {
    std::vector<std::pair<const Box*, const Box*>> pairs;
    for (auto a = boxes.begin(); a != boxes.end() && engine.store().keep_going(); ++a) {
        for (auto b = boxes.begin(); b != a; ++b) {
            if (may_meet(engine.store(), *a, *b)) pairs.emplace_back(&*b, &*a);
        }
        if (pairs.size() > most_pairs) {
            engine.add<LastWayApart>(boxes);
            return;
        }
    }
    for (const auto& [a, b] : pairs) post_ways_apart(engine, *a, *b);
}

}  // namespace bezzel
