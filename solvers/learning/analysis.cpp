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

inline void Analysis::need(Atom atom) {
    atom = store_.normal(atom);
    const int event = store_.event_of(atom);
    if (event == at_root) return;
    if (marks_[event] == Mark::none) {
        marks_[event] = Mark::needed;
        marked_.push_back(event);
        needs_[event] = atom;
        ++needed_at_level_[level_of(event)];
    } else if (!covers(event, atom)) {
        const Atom before = as_caused(event, needs_[event]);
        needs_[event] = {std::max(before.value, as_caused(event, atom).value), before.side};
    }
}

/// Puts the reason for an event in its place.
void Analysis::resolve(int event) {
    const Cause cause = store_.trail()[event].cause();
    if (cause.kind == Cause::Kind::clause) used_.push_back(&Clause::of(cause));
    involved_.push_back(needs_[event]);
    marks_[event] = Mark::none;
    --needed_at_level_[level_of(event)];
    Reason reason(reasons_);
    engine_.explain(event, as_caused(event, needs_[event]), reason);
    for (const Atom atom : reasons_) need(atom);
    reasons_.clear();
}

const LearntClause& Analysis::learn() {
    begin();
    const Cause cause = store_.conflict().cause;
    if (cause.kind == Cause::Kind::clause) used_.push_back(&Clause::of(cause));
    Reason reason(reasons_);
    engine_.explain_conflict(reason);
    for (const Atom atom : reasons_) need(atom);
    reasons_.clear();

    // A weak reason can leave nothing at the latest level; the scan then goes on into the next.
    for (int event = static_cast<int>(store_.trail().size()) - 1; event >= 0; --event) {
        if (marks_[event] != Mark::needed) continue;
        if (needed_at_level_[level_of(event)] == 1) break;
        resolve(event);
    }

    kept_.clear();
    for (const int event : marked_) {
        if (marks_[event] == Mark::needed) kept_.push_back(event);
    }
    std::ranges::sort(kept_, std::greater());
    for (const int event : kept_) involved_.push_back(needs_[event]);
    std::erase_if(kept_, [&, first = kept_.empty() ? 0 : kept_[0]](int event) {
        return event != first && follows_from_the_rest(event, needs_[event], 0);
    });
    write_clause();
    return learnt_;
}

/// Minimisation (Sörensson and Biere, 2009): an atom can go if its reason lies within the clause.
bool Analysis::follows_from_the_rest(int event, Atom atom, int depth) {
    constexpr int deepest = 8;
    if (store_.trail()[event].because == Cause::Kind::decision || depth > deepest) return false;
    const std::size_t first = reasons_.size();
    Reason reason(reasons_);
    engine_.explain(event, as_caused(event, atom), reason);

    bool follows = true;
    for (std::size_t i = first; follows && i < reasons_.size(); ++i) {
        const Atom premise = store_.normal(reasons_[i]);
        const int source = store_.event_of(premise);
        if (source == at_root) continue;
        if (marks_[source] != Mark::none) {
            follows = marks_[source] != Mark::essential && covers(source, premise);
            continue;
        }
        follows = needed_at_level_[level_of(source)] > 0 &&
                  follows_from_the_rest(source, premise, depth + 1);
        marks_[source] = follows ? Mark::implied : Mark::essential;
        needs_[source] = premise;
        marked_.push_back(source);
    }
    reasons_.resize(first);
    return follows;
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
    learnt_.atoms[bounded_by_[atom.side]] = Var(atom.side, 0) != atom.value;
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
    need(atom);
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
