#include <bezzel/solvers/learning/analysis.hpp>

namespace bezzel {

void Analysis::begin() {
    for (const int event : marked_) marks_[event] = Mark::none;
    marked_.clear();
    if (marks_.size() < store_.trail().size()) {
        marks_.resize(2 * store_.trail().size());
        needs_.resize(marks_.size());
    }
    needed_at_level_.assign(store_.level() + 1, 0);
    bounded_by_.resize(2 * static_cast<std::size_t>(store_.variable_count()), nowhere);
    reasons_.clear();
    involved_.clear();
    used_.clear();
}

/// `x != v` can be true because a bound has passed v. What that event caused is then the bound.
inline Atom Analysis::as_caused(int event, Atom atom) const {
    if (atom.op != Atom::Op::not_equal) return atom;
    const Event& e = store_.trail()[event];
    if (e.kind != Event::Kind::bound) return atom;
    return {(e.side % 2 == 0 ? atom.value : -atom.value) + 1, e.side};
}

/// Does what is needed from `event` imply `atom`, which the same event made true?
inline bool Analysis::covers(int event, Atom atom) const {
    const Atom needed = needs_[event];
    return needed.is_bound() ? needed.value >= as_caused(event, atom).value : needed.same_as(atom);
}

/// One atom that implies two which the same event made true.
inline Atom Analysis::joined(int event, Atom a, Atom b) const {
    if (a.same_as(b)) return a;
    const Atom first = as_caused(event, a);
    return {std::max(first.value, as_caused(event, b).value), first.side};
}

inline void Analysis::need(Atom atom) {
    const int event = store_.event_of(atom);
    if (event == at_root) return;
    if (marks_[event] == Mark::none) {
        marks_[event] = Mark::needed;
        marked_.push_back(event);
        needs_[event] = atom;
        ++needed_at_level_[level_of(event)];
    } else if (!covers(event, atom)) {
        needs_[event] = joined(event, needs_[event], atom);
    }
}

/// Passes `holds` the normal atoms from which `event` made `atom` true, until it returns false.
inline bool Analysis::all_premises(int event, Atom atom, const auto& holds) {
    const Cause cause = store_.trail()[event].cause();
    if (cause.kind == Cause::Kind::clause) {  // the most common reason needs no copy
        const std::span<const Atom> others = Clause::of(cause).atoms().subspan(1);
        store_.spend(1 + others.size() / 2);
        return std::ranges::all_of(others, [&](Atom other) { return holds(!other); });
    }
    const std::size_t first = reasons_.size();
    Reason reason(reasons_);
    engine_.explain(event, as_caused(event, atom), reason);
    bool all = true;
    for (std::size_t i = first; all && i < reasons_.size(); ++i)
        all = holds(store_.normal(reasons_[i]));
    reasons_.resize(first);
    return all;
}

/// Puts the reason for an event in its place.
void Analysis::resolve(int event) {
    const Cause cause = store_.trail()[event].cause();
    if (cause.kind == Cause::Kind::clause) used_.push_back(&Clause::of(cause));
    involved_.push_back(needs_[event]);
    marks_[event] = Mark::none;
    --needed_at_level_[level_of(event)];
    all_premises(event, needs_[event], [&](Atom premise) {
        need(premise);
        return true;
    });
}

const LearntClause& Analysis::learn() {
    begin();
    const std::uint64_t work_before = store_.work();
    const Cause cause = store_.conflict().cause;
    if (cause.kind == Cause::Kind::clause) used_.push_back(&Clause::of(cause));
    Reason reason(reasons_);
    engine_.explain_conflict(reason);
    for (const Atom atom : reasons_) need(store_.normal(atom));
    reasons_.clear();

    // A weak reason can leave nothing at the latest level; the scan then goes on into the next.
    for (int event = static_cast<int>(store_.trail().size()) - 1; event >= 0; --event) {
        if (marks_[event] != Mark::needed) continue;
        if (needed_at_level_[level_of(event)] == 1) break;
        resolve(event);
    }

    // Where reasons are long, shortening the clause could take far more than finding it did.
    constexpr std::uint64_t least_patience = 4000;
    patience_ = store_.work() + least_patience + (store_.work() - work_before);
    kept_.clear();
    for (const int event : marked_) {
        if (marks_[event] == Mark::needed) kept_.push_back(event);
    }
    std::ranges::sort(kept_, std::greater());
    for (const int event : kept_) involved_.push_back(needs_[event]);
    std::erase_if(kept_, [&, first = kept_.empty() ? 0 : kept_[0]](int event) {
        return event != first && follows_from_the_rest(event, needs_[event], 0);
    });
    shrink();
    write_clause();
    return learnt_;
}

/// Minimisation (Sörensson and Biere, 2009): an atom can go if its reason lies within the clause.
bool Analysis::follows_from_the_rest(int event, Atom atom, int depth) {
    constexpr int deepest = 8;
    if (!may_look_behind(event) || depth > deepest) return false;
    return all_premises(event, atom, [&](Atom premise) {
        const int source = store_.event_of(premise);
        return source == at_root || is_implied(source, premise, depth + 1);
    });
}

/// Does the clause hold `atom`, or its reason? The answer is kept.
inline bool Analysis::is_implied(int event, Atom atom, int depth) {
    if (marks_[event] != Mark::none) return marks_[event] != Mark::essential && covers(event, atom);
    const bool follows =
        needed_at_level_[level_of(event)] > 0 && follows_from_the_rest(event, atom, depth);
    marks_[event] = follows ? Mark::implied : Mark::essential;
    needs_[event] = atom;
    marked_.push_back(event);
    return follows;
}

/// Shrinking (Fleury and Biere, "Efficient all-UIP learned clause minimization", 2021): the atoms
/// from one level give way to one atom that implies them all, given the rest of the clause.
void Analysis::shrink() {
    constexpr int fewest_to_shrink = 3;
    auto kept = kept_.begin();
    for (auto first = kept_.begin(), last = first; first != kept_.end(); first = last) {
        while (last != kept_.end() && level_of(*last) == level_of(*first)) ++last;
        const int cause = last - first >= fewest_to_shrink ? one_cause_of({first, last}) : nowhere;
        if (cause == nowhere) {
            kept = std::shift_left(kept, last, first - kept);
        } else {
            *kept++ = cause;
        }
    }
    kept_.erase(kept, kept_.end());
}

/// `events` are from one level, latest first. The result is an event, or `nowhere`.
int Analysis::one_cause_of(std::span<const int> events) {
    const auto earlier = [](const auto& a, const auto& b) { return a.first < b.first; };
    const int level = level_of(events[0]);
    const auto is_accounted_for = [&](Atom premise) {
        const int source = store_.event_of(premise);
        if (source == at_root) return true;
        if (level_of(source) != level) return is_implied(source, premise, 1);
        frontier_.emplace_back(source, premise);
        std::ranges::push_heap(frontier_, earlier);
        return true;
    };
    frontier_.clear();
    for (const int event : events) frontier_.emplace_back(event, needs_[event]);
    while (true) {
        auto [event, atom] = frontier_[0];
        for (; !frontier_.empty() && frontier_[0].first == event; frontier_.pop_back()) {
            atom = joined(event, atom, frontier_[0].second);
            std::ranges::pop_heap(frontier_, earlier);
        }
        if (frontier_.empty()) {
            needs_[event] = atom;
            return event;
        }
        if (!may_look_behind(event) || !all_premises(event, atom, is_accounted_for)) return nowhere;
    }
}

/// Lets a later atom of the clause stand for the true atom `atom` too, if it can.
bool Analysis::absorb(Atom atom) {
    const auto bound_on = [&](int side) {
        if (bounded_by_[side] == nowhere) return -4 * max_value;
        const Atom later = !learnt_.atoms[bounded_by_[side]];
        return later.side == side ? later.value : -later.value;
    };
    const Value min = bound_on(atom.side);
    const Value max = -bound_on(atom.side ^ 1);
    if (atom.op == Atom::Op::not_equal) return atom.value < min || atom.value > max;
    if (atom.op == Atom::Op::equal) return false;
    if (atom.value <= min) return true;
    if (atom.value < max) return false;
    bounded_by_[atom.side] = bounded_by_[atom.side ^ 1];  // two bounds that meet are one equality
    learnt_.atoms[bounded_by_[atom.side]] = Var::of_side(atom.side) != atom.value;
    return true;
}

void Analysis::write_clause() {
    learnt_.atoms.clear();
    learnt_.level = 0;
    learnt_.glue = 0;
    int last_level = -1;
    for (const int event : kept_) {
        const Atom atom = needs_[event];
        if (absorb(atom)) continue;
        const int place = static_cast<int>(learnt_.atoms.size());
        if (atom.op != Atom::Op::not_equal) bounded_by_[atom.side] = place;
        if (atom.op == Atom::Op::equal) bounded_by_[atom.side ^ 1] = place;
        if (place == 1) learnt_.level = level_of(event);
        if (std::exchange(last_level, level_of(event)) != level_of(event)) ++learnt_.glue;
        learnt_.atoms.push_back(!atom);
    }
    for (const Atom atom : learnt_.atoms)
        bounded_by_[atom.side] = bounded_by_[atom.side ^ 1] = nowhere;
}

std::vector<Atom> Analysis::decisions_behind(Atom atom) {
    begin();
    need(store_.normal(atom));
    std::vector<Atom> decisions;
    for (int event = static_cast<int>(store_.trail().size()) - 1; event >= 0; --event) {
        if (marks_[event] != Mark::needed) continue;
        if (store_.trail()[event].because == Cause::Kind::decision) {
            decisions.push_back(store_.trail()[event].atom());
        } else {
            resolve(event);
        }
    }
    return decisions;
}

}  // namespace bezzel
