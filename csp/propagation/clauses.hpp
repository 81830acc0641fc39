// Clauses over atoms, propagated with two watched atoms each (Moskewicz et al., "Chaff", 2001).
//
// A clause needs no attention while two of its atoms are not false. So it watches two, and is
// visited only when one of them turns false; backtracking costs nothing. A model's own logic and
// the clauses that the learning search finds both live here.

#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <bezzel/csp/propagation/pool.hpp>
#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// At least one of the atoms holds. They follow this header in memory. The first two are watched,
/// and when the clause forces an atom, that one comes first.
struct alignas(Atom) Clause {
    std::uint32_t size;
    std::uint32_t resume = 2;    ///< Where the last look for a new watch ended.
    std::uint32_t last_use = 0;  ///< For the learning search, like `glue`.
    std::uint16_t glue = 0;      ///< How many levels a learnt clause joins; 0 for a permanent one.
    bool erased = false;

    [[nodiscard]] std::span<Atom> atoms() { return {reinterpret_cast<Atom*>(this + 1), size}; }
    [[nodiscard]] Cause as_cause() {
        return {Cause::Kind::clause, std::bit_cast<std::uint64_t>(this)};
    }
    [[nodiscard]] static Clause& of(Cause cause) { return *std::bit_cast<Clause*>(cause.data); }
};

class Clauses {
public:
    /// Watches the first two of these distinct, normal atoms. A clause of two atoms lives in its
    /// watches alone and stays for good; for it the result is null. One without `glue` stays too.
    Clause* add(const Store& store, std::span<const Atom> atoms, std::uint16_t glue = 0);

    /// Visits the clauses whose watched atom `event` has made false.
    [[nodiscard]] bool propagate(Store& store, const Event& event) {
        const auto index = static_cast<std::size_t>(event.side >> 1);
        return index >= watched_.size() || watched_[index] == 0 || wake(store, event);
    }

    /// Frees the clauses marked `erased`, none of which may be the cause of a current event, and
    /// drops the watches whose blocker is true for good.
    void sweep(const Store& store);
    /// How many watches a sweep looks at.
    [[nodiscard]] std::size_t size() const { return watches_.size(); }

private:
    struct Watch {
        Atom blocker;     // another atom of the clause: while it is true, the clause is too
        Value threshold;  // the value in the atom that wakes this watch
        Clause* clause;
    };
    // The watches on one kind of atom of one variable, spread by threshold over a few lists.
    struct Table {
        Value base = 0;
        std::uint64_t in_use = 0;  // a bit for each list that is not empty
        int first_list = -1;
        std::uint8_t shift = 0;
        std::uint8_t last = 0;

        [[nodiscard]] int place_of(Value threshold) const {
            return static_cast<int>(std::clamp<Value>((threshold - base) >> shift, 0, last));
        }
    };
    struct Move {
        Atom atom, blocker;
        Clause* clause;
    };
    struct Free {
        void operator()(Clause* clause) const { ::operator delete(clause); }
    };

    static std::size_t table_of(int side, Atom::Op op) {
        return 4 * static_cast<std::size_t>(side >> 1) +
               (op == Atom::Op::at_least ? side & 1 : 1 + static_cast<int>(op));
    }
    bool wake(Store& store, const Event& event);
    bool visit(Store& store, int side, Atom::Op op, Interval thresholds);
    bool visit_list(Store& store, int list, Atom trigger, Interval thresholds);
    void watch(const Store& store, Atom atom, Atom blocker, Clause* clause);
    void move_to_end(Slice& list, const Stack<Watch>& from, std::uint32_t capacity);

    Stack<Table> tables_;          // four a variable: its two sides, ==, and !=
    Stack<std::uint8_t> watched_;  // by variable: has it any table?
    Stack<Slice> lists_;
    Stack<Watch> watches_;  // of all lists, each with room to grow
    std::pmr::monotonic_buffer_resource permanent_;
    std::vector<std::unique_ptr<Clause, Free>> learnt_;
    std::vector<Move> moved_;  // new watches, held back while a list is being visited
};

}  // namespace bezzel
