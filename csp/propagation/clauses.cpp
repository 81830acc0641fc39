#include <bezzel/csp/propagation/clauses.hpp>

namespace bezzel {

namespace {

/// An atom beyond the first two that is not false, or null.
inline Atom* find_new_watch(const Store& store, Clause& clause) {
    const std::span<Atom> atoms = clause.atoms();
    const auto look = [&](std::uint32_t from, std::uint32_t to) -> Atom* {
        for (std::uint32_t i = from; i < to; ++i) {
            if (store.is_false(atoms[i])) continue;
            clause.resume = i;
            return &atoms[i];
        }
        return nullptr;
    };
    Atom* found = look(clause.resume, clause.size);
    return found != nullptr ? found : look(2, clause.resume);
}

}  // namespace

Clause* Clauses::add(const Store& store, std::span<const Atom> atoms, std::uint16_t glue) {
    Clause* clause = nullptr;
    if (atoms.size() > 2) {
        const std::size_t bytes = sizeof(Clause) + atoms.size_bytes();
        void* memory =
            glue > 0 ? ::operator new(bytes) : permanent_.allocate(bytes, alignof(Clause));
        clause =
            new (memory) Clause{.size = static_cast<std::uint32_t>(atoms.size()), .glue = glue};
        std::uninitialized_copy(atoms.begin(), atoms.end(), clause->atoms().begin());
        if (glue > 0) learnt_.emplace_back(clause);
    }
    if (const std::size_t more = store.variable_count() - watched_.size(); more > 0) {
        watched_.push_copies(more);
        tables_.push_copies(4 * more);
    }
    watch(store, atoms[0], atoms[1], clause);
    watch(store, atoms[1], atoms[0], clause);
    return clause;
}

void Clauses::watch(const Store& store, Atom atom, Atom blocker, Clause* clause) {
    const Atom trigger = !atom;
    Table& table = tables_[table_of(trigger.side, trigger.op)];
    if (table.first_list < 0) {
        constexpr Value most_lists = 64;
        watched_[trigger.index()] = 1;
        const Var x = Var::of_side(trigger.side);
        table.base = store.root_min(x) + (trigger.is_bound() ? 1 : 0);
        const Value span = std::max<Value>(store.root_max(x) - table.base, 0);
        while (span >> table.shift >= most_lists) ++table.shift;
        table.last = static_cast<std::uint8_t>(span >> table.shift);
        table.first_list = static_cast<int>(lists_.size());
        lists_.push_copies(table.last + 1);
    }
    const int place = table.place_of(trigger.value);
    table.in_use |= std::uint64_t{1} << place;
    Slice& list = lists_[table.first_list + place];
    if (list.size == list.capacity) move_to_end(list, watches_, 2 * list.size + 1);
    watches_[list.begin + list.size++] = {blocker, trigger.value, clause};
}

void Clauses::move_to_end(Slice& list, const Stack<Watch>& from, std::uint32_t capacity) {
    const auto begin = static_cast<std::uint32_t>(watches_.size());
    watches_.push_copies(capacity);
    for (std::uint32_t i = 0; i < list.size; ++i) watches_[begin + i] = from[list.begin + i];
    list = {begin, list.size, capacity};
}

inline bool Clauses::visit(Store& store, int side, Atom::Op op, Interval thresholds) {
    Table& table = tables_[table_of(side, op)];
    if (table.in_use == 0) return true;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    const std::uint64_t passed =
        all << table.place_of(thresholds.min) & all >> (63 - table.place_of(thresholds.max));
    for (std::uint64_t rest = table.in_use & passed; rest != 0; rest &= rest - 1) {
        const int list = table.first_list + std::countr_zero(rest);
        if (!visit_list(store, list, {0, side, op}, thresholds)) return false;
        if (lists_[list].size == 0) table.in_use ^= rest & -rest;
    }
    return true;
}

bool Clauses::wake(Store& store, const Event& event) {
    using enum Atom::Op;
    const Value value = event.value;
    if (store.two_valued(event.side >> 1)) {  // the most common case has one list at most
        const int list = tables_[table_of(event.side, at_least)].first_list;
        return list < 0 || lists_[list].size == 0 ||
               visit_list(store, list, {0, event.side}, {value, value});
    }
    if (event.kind == Event::Kind::fixed) return visit(store, event.side, equal, {value, value});
    if (event.kind == Event::Kind::hole) return visit(store, event.side, not_equal, {value, value});
    if (!visit(store, event.side, at_least, {event.old + 1, value})) return false;
    if (event.because == Cause::Kind::skip) return true;  // each hole had an event of its own
    const Interval passed =
        event.side % 2 == 0 ? Interval{event.old, value - 1} : Interval{1 - value, -event.old};
    return visit(store, event.side & ~1, not_equal, passed);
}

bool Clauses::visit_list(Store& store, int list, Atom trigger, Interval thresholds) {
    if (lists_[list].size == 0) return true;
    bool consistent = true;
    store.spend(1 + lists_[list].size / 3);
    Watch* const begin = &watches_[lists_[list].begin];
    Watch* end = begin + lists_[list].size;
    for (Watch* next = begin; consistent && next != end;) {
        Watch& watch = *next++;
        if (watch.threshold < thresholds.min || watch.threshold > thresholds.max) continue;
        if (store.is_true(watch.blocker)) continue;
        trigger.value = watch.threshold;
        if (watch.clause == nullptr) {
            consistent = store.enforce(watch.blocker, trigger);
            continue;
        }
        const std::span<Atom> atoms = watch.clause->atoms();
        if (atoms[0].same_as(!trigger)) std::swap(atoms[0], atoms[1]);
        watch.blocker = atoms[0];
        if (store.is_true(atoms[0])) continue;
        Atom* other = find_new_watch(store, *watch.clause);
        if (other == nullptr) {
            consistent = store.enforce(atoms[0], watch.clause->as_cause());
        } else if (store.is_true(*other)) {
            watch.blocker = *other;
        } else {
            std::swap(atoms[1], *other);
            moved_.push_back({atoms[1], atoms[0], watch.clause});
            *--next = *--end;
        }
    }
    lists_[list].size = static_cast<std::uint32_t>(end - begin);
    for (const Move& move : moved_) watch(store, move.atom, move.blocker, move.clause);
    moved_.clear();
    return consistent;
}

void Clauses::sweep(const Store& store) {
    const auto is_idle = [&](const Watch& watch) {
        const Atom blocker = watch.blocker;
        return (watch.clause != nullptr && watch.clause->erased) ||
               (blocker.is_bound() && store.root_min(Var::of_side(blocker.side)) >= blocker.value);
    };
    std::size_t left = 0;
    for (std::size_t i = 0; i < lists_.size(); ++i) {
        Slice& list = lists_[i];
        if (list.size == 0) continue;
        Watch* const begin = &watches_[list.begin];
        list.size =
            static_cast<std::uint32_t>(std::remove_if(begin, begin + list.size, is_idle) - begin);
        left += list.size;
    }
    std::erase_if(learnt_, [](const auto& clause) { return clause->erased; });

    constexpr std::size_t most_room = 8;  // for each watch
    if (watches_.size() <= most_room * left) return;
    const Stack<Watch> scattered = std::exchange(watches_, {});
    for (std::size_t i = 0; i < lists_.size(); ++i)
        move_to_end(lists_[i], scattered, 2 * lists_[i].size);
}

}  // namespace bezzel
