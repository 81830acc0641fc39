#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/comparison.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

Var subject_of(Atom atom) { return {atom.side, 0, atom.stamp}; }

/// `value` is that of the atom's subject.
bool holds_at(Atom atom, Value value) {
    if (atom.is_bound()) return value >= atom.value;
    return (value == atom.value) == (atom.op == Atom::Op::equal);
}

Vars subjects_of(const std::vector<Atom>& atoms) {
    Vars subjects(atoms.size());
    std::ranges::transform(atoms, subjects.begin(), subject_of);
    return subjects;
}

/// A clause. In a gate, each of the other atoms also makes the last one false.
class AtomClause final : public Arithmetic {
public:
    AtomClause(std::vector<Atom> atoms, bool gate)
        : Arithmetic(subjects_of(atoms)), atoms_(std::move(atoms)), gate_(gate) {}

    [[nodiscard]] bool check(Tuple values) const override {
        for (std::size_t i = 0; i < atoms_.size(); ++i) {
            if (!holds_at(atoms_[i], values[i])) continue;
            return !gate_ || i + 1 == atoms_.size() || !holds_at(atoms_.back(), values.back());
        }
        return false;
    }
    [[nodiscard]] std::string kind() const override { return gate_ ? "or_gate" : "clause"; }

    void post(Engine& engine) const override {
        engine.add_clause(atoms_);
        for (std::size_t i = 0; gate_ && i + 1 < atoms_.size(); ++i) {
            engine.add_clause({!atoms_[i], !atoms_.back()});
        }
    }

    [[nodiscard]] Comparison as_comparison() const override {
        if (!gate_) return {1 - sum(atoms_), Relation::at_most};
        const Expr any = clause({atoms_.begin(), atoms_.end() - 1});
        return {any - Expr(!atoms_.back()), Relation::equal};
    }

private:
    std::vector<Atom> atoms_;
    bool gate_;
};

class Switched final : public Arithmetic {
public:
    Switched(Atom condition, Constraint inner, bool exact)
        : Arithmetic(with_subject(inner->scope(), condition)),
          condition_(condition),
          inner_(std::move(inner)),
          exact_(exact) {}

    [[nodiscard]] bool check(Tuple values) const override {
        const bool on = holds_at(condition_, values.back());
        return (!on && !exact_) || inner_->check(values.first(values.size() - 1)) == on;
    }
    [[nodiscard]] std::string kind() const override { return "conditional " + inner_->kind(); }
    void validate(const Model& model) const override { inner_->validate(model); }

    void post(Engine& engine) const override {
        engine.post_if(condition_, inner_);
        if (exact_) engine.post_if(!condition_, !inner_);
    }

    [[nodiscard]] Comparison as_comparison() const override {
        return {Expr(condition_) - Expr(inner_), exact_ ? Relation::equal : Relation::at_most};
    }

private:
    static Vars with_subject(const Vars& scope, Atom condition) {
        Vars all(scope.size() + 1, subject_of(condition));
        std::ranges::copy(scope, all.begin());
        return all;
    }

    Atom condition_;
    Constraint inner_;
    bool exact_;
};

}  // namespace

Constraint clause(std::vector<Atom> atoms) {
    return make_constraint<AtomClause>(std::move(atoms), false);
}

Constraint or_gate(Atom result, std::vector<Atom> atoms) {
    atoms.push_back(!result);
    return make_constraint<AtomClause>(std::move(atoms), true);
}

Constraint only_if(Atom condition, Constraint constraint) {
    if (condition.same_as(always)) return constraint;
    return make_constraint<Switched>(condition, std::move(constraint), false);
}

Constraint exactly_if(Atom condition, Constraint constraint) {
    if (condition.same_as(always)) return constraint;
    return make_constraint<Switched>(condition, std::move(constraint), true);
}

}  // namespace bezzel
