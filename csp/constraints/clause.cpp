#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

class OneAtom final : public AtomFields {
public:
    explicit OneAtom(Atom given) : AtomFields({subject_of(given)}) { atom = given; }

    [[nodiscard]] bool check(Tuple values) const override { return holds_at(atom, values[0]); }
    [[nodiscard]] std::string kind() const override { return "comparison"; }
    void post(Engine& engine) const override { engine.add_clause({atom}); }
    [[nodiscard]] Constraint negation() const override { return !atom; }
};

/// A clause. In a gate, each of the other atoms also makes the last one false.
class AtomClause final : public ClauseFields {
public:
    AtomClause(std::vector<Atom> given, RuleKind tag) : ClauseFields(subjects_of(given), tag) {
        atoms = std::move(given);
    }

    [[nodiscard]] bool check(Tuple values) const override {
        for (std::size_t i = 0; i < atoms.size(); ++i) {
            if (!holds_at(atoms[i], values[i])) continue;
            return !is_gate() || i + 1 == atoms.size() || !holds_at(atoms.back(), values.back());
        }
        return false;
    }
    [[nodiscard]] std::string kind() const override { return is_gate() ? "or_gate" : "clause"; }

    void post(Engine& engine) const override {
        engine.add_clause(atoms);
        if (!is_gate()) return;
        for (const Atom operand : operands()) engine.add_clause({!operand, result()});
    }
};

class Switched final : public ConditionalFields {
public:
    using ConditionalFields::ConditionalFields;

    [[nodiscard]] bool check(Tuple values) const override {
        const bool on = holds_at(condition, values.back());
        return (!on && !exact) || inner->check(values.first(values.size() - 1)) == on;
    }
    [[nodiscard]] std::string kind() const override { return "conditional " + inner->kind(); }
    void validate(const Model& model) const override { inner->validate(model); }

    void post(Engine& engine) const override {
        engine.post_if(condition, inner);
        if (exact) engine.post_if(!condition, !inner);
    }
};

Vars with_subject(const Vars& scope, Atom condition) {
    Vars all(scope.size() + 1, subject_of(condition));
    std::ranges::copy(scope, all.begin());
    return all;
}

}  // namespace

Constraint::Constraint(Atom atom) : Constraint(make_constraint<OneAtom>(atom)) {}

std::optional<Atom> Rule::as_atom() const {
    return tag_ == RuleKind::atom ? std::optional(as<AtomFields>().atom) : std::nullopt;
}

ConditionalFields::ConditionalFields(Atom when, Constraint then, bool only_then)
    : RuleOf(with_subject(then->scope(), when)),
      condition(when),
      inner(std::move(then)),
      exact(only_then) {}

Constraint clause(std::vector<Atom> atoms) {
    return make_constraint<AtomClause>(std::move(atoms), RuleKind::clause);
}

Constraint or_gate(Atom result, std::vector<Atom> atoms) {
    atoms.push_back(!result);
    return make_constraint<AtomClause>(std::move(atoms), RuleKind::or_gate);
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
