// Exclusive or as a chain of three-atom links, each of which is four clauses. The links' own
// Booleans give learning something short to speak of.

#include <bezzel/csp/constraints/parity.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

/// An odd number of the three atoms hold: each way for an even number to hold is ruled out.
void post_odd_of_three(Engine& engine, Atom a, Atom b, Atom c) {
    engine.add_clause({a, b, c});
    engine.add_clause({a, !b, !c});
    engine.add_clause({!a, b, !c});
    engine.add_clause({!a, !b, c});
}

class OddParity final : public Rule {
public:
    explicit OddParity(const std::vector<Atom>& atoms)
        : Rule(make_vars(static_cast<int>(atoms.size()),
                         [&](int i) { return Var(atoms[i].side, 0, atoms[i].stamp); })),
          atoms_(atoms) {}

    [[nodiscard]] bool check(Tuple values) const override {
        bool odd = false;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Atom atom = atoms_[i];
            odd ^= atom.is_bound() ? values[i] >= atom.value
                                   : (values[i] == atom.value) == (atom.op == Atom::Op::equal);
        }
        return odd;
    }
    [[nodiscard]] std::string kind() const override { return "parity"; }

    void post(Engine& engine) const override {
        std::vector<Atom> atoms = atoms_;
        while (atoms.size() > 3) {
            const Atom just_one = engine.new_bool();
            post_odd_of_three(engine, atoms.back(), atoms[atoms.size() - 2], !just_one);
            atoms.pop_back();
            atoms.back() = just_one;
        }
        atoms.resize(3, never);
        post_odd_of_three(engine, atoms[0], atoms[1], atoms[2]);
    }

    [[nodiscard]] Constraint negation() const override {
        std::vector<Atom> atoms = atoms_;
        atoms.push_back(always);
        return odd_parity(atoms);
    }

private:
    std::vector<Atom> atoms_;
};

}  // namespace

Constraint odd_parity(const std::vector<Atom>& atoms) { return make_constraint<OddParity>(atoms); }

}  // namespace bezzel
