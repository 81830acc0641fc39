// A machine that does one thing at a time. Of each two tasks one goes first, and a Boolean says
// which: it switches on one of two precedences. Deciding the order, not the times, is what makes
// learning strong on shops (Siala, Artigues and Hebrard, "Two clause learning approaches for
// disjunctive scheduling", 2015). Where the pairs would be too many, time-tabling takes over.

#include <numeric>
#include <set>

#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/precedence.hpp>
#include <bezzel/csp/propagation/resources/edge_finding.hpp>

namespace bezzel {

namespace {

/// Remembers which pairs have their Boolean, since two tasks may meet on several resources.
class OrderedPairs final : public Propagator {
public:
    explicit OrderedPairs(Engine& /*engine*/) {}
    bool propagate(Store& /*store*/) override { return true; }

    /// False if the pair is there already.
    bool insert(const Span& a, const Span& b) {
        return pairs_.insert(std::minmax(key_of(a), key_of(b))).second;
    }

private:
    using Key = std::array<Value, 4>;
    static Key key_of(const Span& task) {
        return {task.start.side, task.start.offset, task.end.side, task.end.offset};
    }

    std::set<std::pair<Key, Key>> pairs_;
};

/// `a` and `b` do not overlap if all of `conditions` hold.
void post_pair(Engine& engine, const Span& a, const Span& b, std::vector<Atom> conditions) {
    const Store& store = engine.store();
    if (store.max(a.end) <= store.min(b.start) || store.max(b.end) <= store.min(a.start)) return;
    if (std::ranges::any_of(conditions, [&](Atom atom) { return store.is_false(atom); })) return;
    std::erase_if(conditions, [&](Atom atom) { return store.is_true(atom); });
    if (conditions.empty() && !engine.shared<OrderedPairs>().insert(a, b)) return;

    const Atom a_first = engine.new_bool();
    const Atom b_first = conditions.empty() ? !a_first : Atom(engine.new_bool());
    post_precedence(engine, a_first, a.end, b.start);
    post_precedence(engine, b_first, b.end, a.start);
    if (conditions.empty()) return;

    // Exactly one order holds if the conditions do, and otherwise none: no choice is left idle.
    std::vector<Atom> some_order{a_first, b_first};
    for (const Atom condition : conditions) {
        engine.add_clause({!a_first, condition});
        engine.add_clause({!b_first, condition});
        some_order.push_back(!condition);
    }
    engine.add_clause(std::move(some_order));
    engine.add_clause({!a_first, !b_first});
}

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// The pairs of tasks whose windows overlap, in ascending order, unless there are over `most`.
std::optional<Pairs> pairs_that_may_meet(const Store& store, const std::vector<Span>& tasks,
                                         std::size_t most) {
    std::vector<std::size_t> order(tasks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return store.min(tasks[i].start); });
    Pairs pairs;
    for (auto a = order.begin(); a != order.end(); ++a) {
        const Value last = store.max(tasks[*a].end);
        for (auto b = a + 1; b != order.end() && store.min(tasks[*b].start) < last; ++b)
            pairs.emplace_back(std::minmax(*a, *b));
        if (pairs.size() > most) return std::nullopt;
    }
    std::ranges::sort(pairs);
    return pairs;
}

class NoOverlap final : public Resource {
public:
    NoOverlap(const Tasks& tasks, RuleKind tag, PairGap gap = {})
        : Resource(tasks, Vars(tasks.size(), 1), 1, tag), gap_(std::move(gap)) {}

    [[nodiscard]] std::string kind() const override { return "no_overlap"; }

    [[nodiscard]] bool check(Tuple values) const override {
        std::vector<Placed> tasks = placed(values);
        std::ranges::sort(tasks, {},
                          [](const Placed& task) { return std::pair(task.start, task.end); });
        Value free_from = -4 * max_value;
        for (const Placed& task : tasks) {
            if (task.end == task.start && !is_strict()) continue;
            if (task.end < task.start || task.start < free_from) return false;
            free_from = task.end;
        }
        return true;
    }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        const std::vector<Span> spans = post_spans(engine, condition, *this);
        const Store& store = engine.store();
        const auto keep_apart = [&](std::size_t i, std::size_t j) {
            Span a = spans[i], b = spans[j];
            if (gap_) {
                a.end = a.end + gap_(a.task, b.task);
                b.end = b.end + gap_(b.task, a.task);
            }
            const auto counts = [&](const Span& task) {
                return is_strict() ? always : task.duration > 0;
            };
            post_pair(engine, a, b, {condition, a.present, b.present, counts(a), counts(b)});
        };
        const std::size_t most =
            most_tasks_with_pairs * std::max(most_tasks_with_pairs, spans.size() / 2) / 2;
        if (const std::optional<Pairs> pairs = pairs_that_may_meet(store, spans, most)) {
            for (const auto& [a, b] : *pairs) keep_apart(a, b);
            if (store.is_true(condition)) post_edge_finding(engine, spans, true);
            return;
        }
        engine.post_if(condition, cumulative(tasks(), demands(), 1));

        // Time-tabling does not see a task of no length, so a strict one always gets its pairs.
        const auto gets_pairs = [&](const Span& task) {
            return is_strict() && store.min(task.duration) <= 0;
        };
        for (std::size_t a = 0; a < spans.size(); ++a) {
            if (!gets_pairs(spans[a])) continue;
            for (std::size_t b = 0; b < spans.size(); ++b) {
                if (b > a || !gets_pairs(spans[b])) keep_apart(a, b);
            }
        }
    }

private:
    [[nodiscard]] bool is_strict() const { return tag() == RuleKind::no_overlap_strict; }

    PairGap gap_;
};

}  // namespace

Constraint no_overlap(const Tasks& tasks) {
    return make_constraint<NoOverlap>(tasks, RuleKind::no_overlap);
}
Constraint no_overlap_strict(const Tasks& tasks) {
    return make_constraint<NoOverlap>(tasks, RuleKind::no_overlap_strict);
}

void post_machine_with_gaps(Engine& engine, const Tasks& tasks, PairGap gap) {
    engine.post(make_constraint<NoOverlap>(tasks, RuleKind::no_overlap_strict, std::move(gap)));
}

}  // namespace bezzel
