// The learnt clauses, and which of them to forget. Every clause slows propagation, so from time to
// time the half that has been least useful lately goes. Clauses that join few levels count as more
// useful (Audemard and Simon, "Predicting learnt clauses quality", 2009).

#pragma once

#include <vector>

#include <bezzel/csp/engine.hpp>

namespace bezzel {

class ClauseMemory {
public:
    ClauseMemory(Engine& engine, std::size_t byte_budget)
        : engine_(engine),
          byte_budget_(byte_budget),
          capacity_(least_capacity + engine.clauses().size() / watches_per_clause) {}

    /// Adds a clause of two atoms or more. The result is as for Clauses::add.
    Clause* remember(std::span<const Atom> atoms, int glue);
    void touch(Clause& clause) const { clause.last_use = now_; }

    /// Spares the clauses that are reasons now, until the next call.
    void keep_reasons();

    /// Forgets clauses if there are too many, or they take too much room.
    void tidy();

private:
    // Forgetting looks at the model's own clauses too, so it must be rare where those are many.
    static constexpr std::size_t least_capacity = 2000, watches_per_clause = 256;

    Engine& engine_;
    std::size_t byte_budget_;
    std::size_t bytes_ = 0;
    std::size_t capacity_;
    std::uint32_t now_ = 0;  // in conflicts
    std::vector<Clause*> clauses_, kept_;
};

}  // namespace bezzel
