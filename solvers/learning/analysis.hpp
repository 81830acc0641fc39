// Conflict analysis on atoms (Marques-Silva and Sakallah, "GRASP", 1996; Ohrimenko, Stuckey and
// Codish, "Propagation via lazy clause generation", 2009).
//
// A conflict is a set of true atoms that cannot hold together. Replace the latest by its reason,
// again and again, until only one is left from the latest level. The negations of what remains
// form a clause that would have forced the opposite of that atom earlier, and will from now on.

#pragma once

#include <span>
#include <vector>

#include <bezzel/csp/engine.hpp>

namespace bezzel {

struct LearntClause {
    /// First the atom that it forces, then one from `level`. Empty if there is no solution.
    std::vector<Atom> atoms;
    int level = 0;  ///< The earliest at which it forces its first atom.
    int glue = 0;   ///< The number of levels among its atoms.
};

class Analysis {
public:
    explicit Analysis(Engine& engine) : engine_(engine), store_(engine.store()) {}

    /// Analyses the store's conflict.
    const LearntClause& learn();

    /// The decisions from which the true atom `atom` follows.
    [[nodiscard]] std::vector<Atom> decisions_behind(Atom atom);

    /// The true atoms and the clauses that took part in the last `learn`.
    [[nodiscard]] std::span<const Atom> atoms_involved() const { return involved_; }
    [[nodiscard]] std::span<Clause* const> clauses_involved() const { return used_; }

private:
    enum class Mark : std::uint8_t { none, needed, implied, essential };

    static constexpr int nowhere = -1;

    void begin();
    void need(Atom atom);
    bool all_premises(int event, Atom atom, const auto& holds);
    void resolve(int event);
    [[nodiscard]] Atom as_caused(int event, Atom atom) const;
    [[nodiscard]] bool covers(int event, Atom atom) const;
    [[nodiscard]] bool follows_from_the_rest(int event, Atom atom, int depth);
    [[nodiscard]] bool is_implied(int event, Atom atom, int depth);
    [[nodiscard]] Atom joined(int event, Atom a, Atom b) const;
    void shrink();
    [[nodiscard]] int one_cause_of(std::span<const int> events);
    [[nodiscard]] bool absorb(Atom atom);
    [[nodiscard]] bool may_look_behind(int event) const {
        return store_.trail()[event].because != Cause::Kind::decision && store_.work() < patience_;
    }
    void write_clause();
    [[nodiscard]] int level_of(int event) const {
        return static_cast<int>(store_.trail()[event].level);
    }

    Engine& engine_;
    const Store& store_;
    std::vector<Mark> marks_;  // by event, like the next
    std::vector<Atom> needs_;  // the strongest atom that is needed from the event
    std::vector<int> marked_;
    std::vector<int> needed_at_level_;
    std::vector<int> kept_;        // the events behind the clause, latest first
    std::vector<int> bounded_by_;  // by side: the place in the clause of an atom that bounds it
    std::vector<Atom> reasons_;    // a stack
    std::vector<std::pair<int, Atom>> frontier_;  // a heap, the latest event on top
    std::vector<Atom> involved_;
    std::vector<Clause*> used_;
    std::uint64_t patience_ = 0;  // the work at which shortening the clause must end
    LearntClause learnt_;
};

}  // namespace bezzel
