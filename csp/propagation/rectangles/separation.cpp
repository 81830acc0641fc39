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
        : boxes_(std::move(boxes)), is_changed_(boxes_.size()) {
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
        for (int i = 0; i < std::ssize(boxes_); ++i) note_change(i);
        return propagate(store);
    }

    Reaction react(Store& /*store*/, const Event& /*event*/, int i) override {
        note_change(i);
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        while (!changed_.empty()) {
            const Box& a = boxes_[changed_.back()];
            is_changed_[changed_.back()] = false;
            changed_.pop_back();
            if (!counts(store, a)) continue;
            store.spend(boxes_.size() / 4);
            for (const Box& b : boxes_) {
                if (&a != &b && !keep_apart(store, a, b)) return false;
            }
            if (!store.keep_going()) return false;
        }
        return true;
    }

private:
    void note_change(int i) {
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
    std::vector<int> changed_;  // since they were last held against the others
    std::vector<bool> is_changed_;
};

}  // namespace

void post_separation(Engine& engine, const std::vector<Box>& boxes) {
    // Beyond this, deciding the Booleans takes longer than placing the boxes.
    constexpr std::size_t most_pairs = 20'000;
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
