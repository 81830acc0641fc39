// Exclusive or as a chain of three-atom links, each of which is four clauses. The links' own
// Booleans give learning something short to speak of. What follows only from several such rules
// together is left to the parity system.

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/parity.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/parity_system.hpp>

namespace bezzel {

namespace {

/// An odd number of the three atoms hold: each way for an even number to hold is ruled out.
void post_odd_of_three(Engine& engine, Atom condition, Atom a, Atom b, Atom c) {
    engine.add_clause({!condition, a, b, c});
    engine.add_clause({!condition, a, !b, !c});
    engine.add_clause({!condition, !a, b, !c});
    engine.add_clause({!condition, !a, !b, c});
}

class OddParity final : public ParityFields {
public:
    explicit OddParity(const std::vector<Atom>& given) : ParityFields(subjects_of(given)) {
        atoms = given;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        bool odd = false;
        for (std::size_t i = 0; i < values.size(); ++i) odd ^= holds_at(atoms[i], values[i]);
        return odd;
    }
    [[nodiscard]] std::string kind() const override { return "parity"; }

    void post(Engine& engine) const override {
        post_if(engine, always);
        if (engine.store().learning()) add_to_parity_system(engine, atoms);
    }
    void post_if(Engine& engine, Atom condition) const override {
        std::vector<Atom> chain = atoms;
        while (chain.size() > 3) {
            const Atom just_one = engine.new_bool();
            post_odd_of_three(engine, condition, chain.back(), chain[chain.size() - 2], !just_one);
            chain.pop_back();
            chain.back() = just_one;
        }
        chain.resize(3, never);
        post_odd_of_three(engine, condition, chain[0], chain[1], chain[2]);
    }

    [[nodiscard]] Constraint negation() const override {
        std::vector<Atom> chain = atoms;
        chain.push_back(always);
        return odd_parity(chain);
    }
};

}  // namespace

Constraint odd_parity(const std::vector<Atom>& atoms) { return make_constraint<OddParity>(atoms); }

}  // namespace bezzel
