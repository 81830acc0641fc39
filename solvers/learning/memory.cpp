#include <bezzel/solvers/learning/memory.hpp>

namespace bezzel {

namespace {

std::size_t bytes_of(const Clause& clause) {
    constexpr std::size_t header_and_watches = 128;
    return header_and_watches + clause.size * sizeof(Atom);
}

}  // namespace

Clause* ClauseMemory::remember(std::span<const Atom> atoms, int glue) {
    ++now_;
    const auto levels = static_cast<std::uint16_t>(std::clamp(glue, 1, int{UINT16_MAX}));
    Clause* clause = engine_.clauses().add(engine_.store(), atoms, levels);
    if (clause == nullptr) return nullptr;
    touch(*clause);
    bytes_ += bytes_of(*clause);
    clauses_.push_back(clause);
    return clause;
}

void ClauseMemory::keep_reasons() {
    kept_.clear();
    for (const Event& event : engine_.store().trail()) {
        if (event.level > 0 && event.because == Cause::Kind::clause)
            kept_.push_back(&Clause::of(event.cause()));
    }
}

void ClauseMemory::tidy() {
    if (clauses_.size() < capacity_ && bytes_ < byte_budget_) return;
    constexpr std::size_t growth = 300;
    if (clauses_.size() >= capacity_) capacity_ += growth;

    const auto uselessness = [&](const Clause* clause) {
        return (static_cast<double>(now_ - clause->last_use) + 100) * clause->glue * clause->glue;
    };
    std::ranges::stable_sort(clauses_, {}, uselessness);
    for (Clause* clause : std::span(clauses_).subspan(clauses_.size() / 2)) clause->erased = true;
    for (const Event& event : engine_.store().trail()) {
        if (event.because == Cause::Kind::clause) Clause::of(event.cause()).erased = false;
    }
    for (Clause* clause : kept_) clause->erased = false;
    std::erase_if(clauses_, [&](const Clause* clause) {
        if (clause->erased) bytes_ -= bytes_of(*clause);
        return clause->erased;
    });
    engine_.clauses().sweep(engine_.store());
}

}  // namespace bezzel
