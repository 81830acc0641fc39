#include <bezzel/csp/propagation/clauses.hpp>

namespace bezzel {

namespace {

/// Moves an atom that is not false into second place, if the clause has one beyond the first two.
bool find_new_watch(const Store& store, Clause& clause) {
    const std::span<Atom> atoms = clause.atoms();
    const auto look = [&](std::uint32_t from, std::uint32_t to) {
        for (std::uint32_t i = from; i < to; ++i) {
            if (store.is_false(atoms[i])) continue;
            std::swap(atoms[1], atoms[i]);
            clause.resume = i;
            return true;
        }
        return false;
    };
    return look(clause.resume, clause.size) || look(2, clause.resume);
}

}  // namespace

Clause* Clauses::add(const Store& store, std::span<const Atom> atoms) {
    Clause* clause = nullptr;
    if (atoms.size() > 2) {
        void* memory = ::operator new(sizeof(Clause) + atoms.size_bytes());
        clause = new (memory) Clause{static_cast<std::uint32_t>(atoms.size())};
        std::uninitialized_copy(atoms.begin(), atoms.end(), clause->atoms().begin());
        clauses_.emplace_back(clause);
    }
    watched_.resize(store.variable_count());
    tables_.resize(4 * watched_.size());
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
        lists_.resize(lists_.size() + table.last + 1);
    }
    lists_[table.list_of(trigger.value)].push_back({blocker, trigger.value, clause});
}

inline bool Clauses::visit(Store& store, int side, Atom::Op op, Interval thresholds) {
    const Table table = tables_[table_of(side, op)];
    if (table.first_list < 0) return true;
    bool consistent = true;
    const int last = table.list_of(thresholds.max);
    for (int list = table.list_of(thresholds.min); consistent && list <= last; ++list) {
        if (!lists_[list].empty())
            consistent = visit_list(store, lists_[list], {0, side, op}, thresholds);
    }
    return consistent;
}

bool Clauses::wake(Store& store, const Event& event) {
    using enum Atom::Op;
    const Value value = event.value;
    if (store.two_valued(event.side >> 1)) {  // the most common case has one list at most
        const int list = tables_[table_of(event.side, at_least)].first_list;
        return list < 0 || lists_[list].empty() ||
               visit_list(store, lists_[list], {0, event.side}, {value, value});
    }
    if (event.kind == Event::Kind::fixed) return visit(store, event.side, equal, {value, value});
    if (event.kind == Event::Kind::hole) return visit(store, event.side, not_equal, {value, value});
    if (!visit(store, event.side, at_least, {event.old + 1, value})) return false;
    if (event.because == Cause::Kind::skip) return true;  // each hole had an event of its own
    const Interval passed =
        event.side % 2 == 0 ? Interval{event.old, value - 1} : Interval{1 - value, -event.old};
    return visit(store, event.side & ~1, not_equal, passed);
}

bool Clauses::visit_list(Store& store, std::vector<Watch>& list, Atom trigger,
                         Interval thresholds) {
    bool consistent = true;
    store.spend(1 + list.size() / 3);
    Watch* end = list.data() + list.size();
    for (Watch* next = list.data(); consistent && next != end;) {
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
        if (find_new_watch(store, *watch.clause)) {
            moved_.push_back({atoms[1], atoms[0], watch.clause});
            *--next = *--end;
        } else {
            consistent = store.enforce(atoms[0], watch.clause->as_cause());
        }
    }
    list.erase(list.begin() + (end - list.data()), list.end());
    for (const Move& move : moved_) watch(store, move.atom, move.blocker, move.clause);
    moved_.clear();
    return consistent;
}

void Clauses::sweep() {
    for (auto& list : lists_) {
        std::erase_if(list, [](const Watch& watch) {
            return watch.clause != nullptr && watch.clause->erased;
        });
        if (list.capacity() > 4 * list.size() + 16) list.shrink_to_fit();
    }
    std::erase_if(clauses_, [](const auto& clause) { return clause->erased; });
}

}  // namespace bezzel
