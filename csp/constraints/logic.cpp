#include <mutex>

#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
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

/// All of the parts hold, or any of them. So that `c = c || d` in a loop takes linear time, one
/// that extends a long one only keeps its operands, and lists its parts when they are first needed.
class Junction final : public JunctionFields {
public:
    static Constraint of(std::vector<Constraint> operands, RuleKind tag) {
        constexpr std::size_t most_copied = 32;
        const bool defers = std::ranges::any_of(operands, [&](const Constraint& operand) {
            if (operand->tag() != tag) return false;
            const auto& inner = operand->as<Junction>();
            return !inner.operands_.empty() || inner.parts_.size() > most_copied;
        });
        return make_constraint<Junction>(std::move(operands), tag, defers);
    }

    Junction(std::vector<Constraint> operands, RuleKind tag, bool defers)
        : JunctionFields(defers ? Vars() : joined_scopes(operands), tag, defers) {
        for (const Constraint& operand : operands) {
            if (const auto* inner = operand->get_if<Junction>())
                depth_ = std::max(depth_, inner->depth_ + (inner->tag() == tag ? 0 : 1));
        }
        if (depth_ > deepest) throw Error("'and' and 'or' may be nested at most 1000 deep");
        if (defers) {
            operands_ = std::move(operands);
        } else {
            parts_ = flattened(std::move(operands));
        }
    }

    /// The outermost one takes a chain apart link by link, where recursion would overflow the
    /// stack.
    ~Junction() override {
        thread_local std::vector<Constraint>* doomed = nullptr;
        if (operands_.empty()) return;
        if (doomed != nullptr) {
            std::ranges::move(operands_, std::back_inserter(*doomed));
            return;
        }
        doomed = &operands_;
        while (!operands_.empty()) {
            const Constraint last = std::move(operands_.back());
            operands_.pop_back();
        }
        doomed = nullptr;
    }

    [[nodiscard]] const std::vector<Constraint>& parts() const override {
        if (!operands_.empty()) {
            std::call_once(listed_, [&] {
                parts_ = flattened(operands_);
                variables_ = joined_scopes(parts_);
            });
        }
        return parts_;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        for (const Constraint& part : parts()) {
            if (part->check(values.first(part->scope().size())) != is_all()) return !is_all();
            values = values.subspan(part->scope().size());
        }
        return is_all();
    }
    [[nodiscard]] std::string kind() const override { return is_all() ? "all_of" : "any_of"; }

    void validate(const Model& model) const override {
        for (const Constraint& part : parts()) part->validate(model);
    }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        if (!is_all()) return post_any(engine, condition);
        for (const Constraint& part : parts()) engine.post_if(condition, part);
    }

    [[nodiscard]] Constraint negation() const override {
        std::vector<Constraint> opposites;
        opposites.reserve(parts().size());
        for (const Constraint& part : parts()) opposites.push_back(!part);
        return of(std::move(opposites), is_all() ? RuleKind::any_of : RuleKind::all_of);
    }

private:
    static constexpr int deepest = 1000;

    [[nodiscard]] bool is_all() const { return tag() == RuleKind::all_of; }

    [[nodiscard]] const Vars& deferred_scope() const override {
        std::ignore = parts();
        return variables_;
    }

    /// With each junction of this kind replaced by its own parts.
    [[nodiscard]] std::vector<Constraint> flattened(std::vector<Constraint> open) const {
        const auto is_alike = [&](const Constraint& one) { return one->tag() == tag(); };
        if (std::ranges::none_of(open, is_alike)) return open;
        std::vector<Constraint> flat;  // from the last to the first
        while (!open.empty()) {
            const Constraint last = std::move(open.back());
            open.pop_back();
            if (!is_alike(last)) {
                flat.push_back(last);
                continue;
            }
            const auto& inner = last->as<Junction>();
            const auto& next = inner.operands_.empty() ? inner.parts_ : inner.operands_;
            open.insert(open.end(), next.begin(), next.end());
        }
        return {flat.rbegin(), flat.rend()};
    }

    /// A clause, with a new Boolean to switch on each part that is not an atom. Between just two
    /// parts one atom can choose: if it is false, the last part is on.
    void post_any(Engine& engine, Atom condition) const {
        std::vector<Atom> clause;
        if (!engine.store().is_true(condition)) clause.push_back(!condition);
        std::vector<const Constraint*> others;
        for (const Constraint& part : parts()) {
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

    std::vector<Constraint> operands_;  // only if the listing is deferred, like the variables
    mutable std::vector<Constraint> parts_;
    mutable Vars variables_;
    mutable std::once_flag listed_;
    int depth_ = 1;
};

}  // namespace

Constraint any_of(std::vector<Constraint> parts) {
    return Junction::of(std::move(parts), RuleKind::any_of);
}
Constraint all_of(std::vector<Constraint> parts) {
    return Junction::of(std::move(parts), RuleKind::all_of);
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
