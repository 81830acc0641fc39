#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/comparison.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel {

namespace {

Vars joined_scopes(const std::vector<Constraint>& parts) {
    Vars scope;
    for (const Constraint& part : parts)
        scope.insert(scope.end(), part->scope().begin(), part->scope().end());
    return scope;
}

/// All of the parts hold, or any of them.
class Junction final : public Arithmetic {
public:
    Junction(std::vector<Constraint> parts, bool all)
        : Arithmetic(joined_scopes(parts)), all_(all) {
        parts_.reserve(parts.size());
        for (Constraint& part : parts) {
            const auto* inner = dynamic_cast<const Junction*>(&*part);
            if (inner != nullptr && inner->all_ == all) {
                parts_.insert(parts_.end(), inner->parts_.begin(), inner->parts_.end());
            } else {
                parts_.push_back(std::move(part));
            }
            if (inner != nullptr)
                depth_ = std::max(depth_, inner->depth_ + (inner->all_ == all ? 0 : 1));
        }
        if (depth_ > deepest) throw Error("'and' and 'or' may be nested at most 1000 deep");
    }

    [[nodiscard]] bool check(Tuple values) const override {
        for (const Constraint& part : parts_) {
            if (part->check(values.first(part->scope().size())) != all_) return !all_;
            values = values.subspan(part->scope().size());
        }
        return all_;
    }
    [[nodiscard]] std::string kind() const override { return all_ ? "all_of" : "any_of"; }

    void validate(const Model& model) const override {
        for (const Constraint& part : parts_) part->validate(model);
    }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        if (!all_) return post_any(engine, condition);
        for (const Constraint& part : parts_) engine.post_if(condition, part);
    }

    [[nodiscard]] Constraint negation() const override {
        std::vector<Constraint> opposites;
        opposites.reserve(parts_.size());
        for (const Constraint& part : parts_) opposites.push_back(!part);
        return make_constraint<Junction>(std::move(opposites), !all_);
    }

    [[nodiscard]] Comparison as_comparison() const override {
        return {(all_ ? std::ssize(parts_) : 1) - sum(parts_), Relation::at_most};
    }

private:
    static constexpr int deepest = 1000;

    /// A clause, with a new Boolean to switch on each part that is not an atom. Between just two
    /// parts one atom can choose: if it is false, the last part is on.
    void post_any(Engine& engine, Atom condition) const {
        std::vector<Atom> clause;
        if (!engine.store().is_true(condition)) clause.push_back(!condition);
        std::vector<const Constraint*> others;
        for (const Constraint& part : parts_) {
            if (const auto atom = part->as_atom()) {
                if (engine.store().is_true(*atom)) return;
                if (!engine.store().is_false(*atom)) clause.push_back(*atom);
            } else {
                others.push_back(&part);
            }
        }
        for (const Constraint* part : others) {
            if (part == others.back() && clause.size() <= 1) {
                return engine.post_if(clause.empty() ? always : !clause[0], *part);
            }
            clause.push_back(engine.new_bool());
            engine.post_if(clause.back(), *part);
        }
        engine.add_clause(std::move(clause));
    }

    std::vector<Constraint> parts_;
    bool all_;
    int depth_ = 1;
};

}  // namespace

Constraint any_of(std::vector<Constraint> parts) {
    return make_constraint<Junction>(std::move(parts), false);
}
Constraint all_of(std::vector<Constraint> parts) {
    return make_constraint<Junction>(std::move(parts), true);
}

Constraint operator||(const Constraint& a, const Constraint& b) { return any_of({a, b}); }
Constraint operator&&(const Constraint& a, const Constraint& b) { return all_of({a, b}); }
Constraint implies(const Constraint& condition, const Constraint& consequence) {
    return !condition || consequence;
}
Constraint iff(const Constraint& a, const Constraint& b) { return implies(a, b) && (a || !b); }

BoolVar Model::as_bool(const Constraint& constraint, std::string name) {
    const BoolVar holds = bool_var(std::move(name));
    add(exactly_if(holds, constraint));
    return holds;
}

}  // namespace bezzel
