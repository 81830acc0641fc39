#include <bezzel/solvers/learning/activity.hpp>

namespace bezzel {

Activity::Activity(const Store& store)
    : store_(store), slots_(2 * static_cast<std::size_t>(store.variable_count())) {}

/// `atom` is open at the root, so its value lies within the range that the slots were made for.
inline int Activity::entry_of(Atom atom) {
    if (atom.side % 2 == 1) atom = !atom;
    Slots& slots = slots_[atom.side + (atom.is_bound() ? 0 : 1)];
    if (slots.first == absent) {
        constexpr Value most_slots = 256;
        const Var x = Var::of_side(atom.side);
        slots.base = store_.root_min(x) + (atom.is_bound() ? 1 : 0);
        const Value span = store_.root_max(x) - slots.base;
        while (span >> slots.shift >= most_slots) ++slots.shift;
        slots.first = static_cast<int>(slot_entry_.size());
        slot_entry_.resize(slot_entry_.size() + (span >> slots.shift) + 1, absent);
    }
    int& entry = slot_entry_[slots.first + ((atom.value - slots.base) >> slots.shift)];
    if (entry == absent) {
        entry = static_cast<int>(entries_.size());
        entries_.emplace_back();
    }
    return entry;
}

void Activity::bump(Atom atom, double share) {
    constexpr double too_high = 1e100;
    if (increment_ > too_high) {
        for (Entry& entry : entries_) entry.score /= too_high;
        for (Node& node : heap_) node.score /= too_high;
        increment_ /= too_high;
    }
    const int number = entry_of(atom);
    Entry& entry = entries_[number];
    const Atom before = std::exchange(entry.atom, atom);
    entry.score += share * increment_;
    if (entry.place != absent) return sift_up({entry.score, number}, entry.place);
    // One that is still closed comes back with its level.
    if (!before.same_as(atom) && !before.same_as(!atom)) insert(number);
}

std::optional<Atom> Activity::best_open() {
    for (; !heap_.empty(); pop()) {
        const Atom atom = entries_[heap_[0].entry].atom;
        const bool is_true = store_.is_true(atom);
        if (!is_true && !store_.is_false(atom)) return atom;
        const int event = store_.event_of(is_true ? atom : !atom);
        if (event == at_root) continue;
        const int level = static_cast<int>(store_.trail()[event].level);
        if (level >= std::ssize(closed_)) closed_.resize(level + 1);
        closed_[level].push_back(heap_[0].entry);
        top_closed_level_ = std::max(top_closed_level_, level);
    }
    return std::nullopt;
}

void Activity::reopen() {
    for (; top_closed_level_ > store_.level(); --top_closed_level_) {
        for (const int entry : closed_[top_closed_level_]) {
            if (entries_[entry].place == absent) insert(entry);
        }
        closed_[top_closed_level_].clear();
    }
}

void Activity::insert(int entry) {
    heap_.emplace_back();
    sift_up({entries_[entry].score, entry}, static_cast<int>(heap_.size()) - 1);
}

void Activity::sift_up(Node node, int place) {
    for (; place > 0 && heap_[(place - 1) / 2].score < node.score; place = (place - 1) / 2) {
        heap_[place] = heap_[(place - 1) / 2];
        entries_[heap_[place].entry].place = place;
    }
    heap_[place] = node;
    entries_[node.entry].place = place;
}

void Activity::pop() {
    const int top = heap_[0].entry;
    const int size = static_cast<int>(heap_.size()) - 1;
    int place = 0;
    for (int child = 1; child < size; place = child, child = 2 * child + 1) {
        child += heap_[child + 1].score > heap_[child].score ? 1 : 0;
        heap_[place] = heap_[child];
        entries_[heap_[place].entry].place = place;
    }
    if (place < size) sift_up(heap_.back(), place);
    heap_.pop_back();
    entries_[top].place = absent;
}

}  // namespace bezzel
