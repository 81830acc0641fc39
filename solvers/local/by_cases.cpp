// An if-then-else mostly arrives as two implications, `c -> x == a` and `!c -> x == b`.

#include <map>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/definers.hpp>

namespace bezzel {

namespace {

class CaseFinder {
public:
    CaseFinder(const Model& model, const std::vector<bool>& is_decision)
        : model_(model), is_decision_(is_decision) {
        for (; at_ < model.constraints().size(); ++at_) read(*model.constraints()[at_]);
    }

    /// What results is mostly made after what it results from, so the last variable goes first.
    std::vector<bool> define(Definitions& made) const {
        std::vector<bool> is_taken(model_.constraints().size());
        for (auto entry = cases_.rbegin(); entry != cases_.rend(); ++entry) {
            const int variable = std::get<0>(entry->first);
            const Case& then = entry->second;
            const auto opposite = cases_.find(key(variable, !then.condition));
            if (opposite == cases_.end() || made.of_variable[variable]) continue;
            const Case& otherwise = opposite->second;
            if (is_taken[then.constraint] || is_taken[otherwise.constraint]) continue;
            is_taken[then.constraint] = is_taken[otherwise.constraint] = true;
            made.of_variable[variable] =
                element({value_in(otherwise, variable), value_in(then, variable)}, then.condition);
        }
        return is_taken;
    }

private:
    struct Case {
        Atom condition;
        std::size_t constraint;
        std::optional<Value> value;  // unless the constraint has an equation for it
    };
    using Key = std::tuple<int, int, Atom::Op, Value>;

    static Key key(int variable, Atom condition) {
        return {variable, condition.side, Atom::Op{condition.op}, condition.value};
    }

    void add(int variable, Atom condition, std::optional<Value> value = {}) {
        if (variable != 0 && variable != condition.index() && !is_decision_[variable])
            cases_.try_emplace(key(variable, condition), Case{condition, at_, value});
    }

    /// If the atom leaves its variable one value.
    void add_atom(Atom then, Atom condition) {
        const Var x = subject_of(then);
        if (then.is_bound() ? then.value == model_.bounds(x).max : then.op == Atom::Op::equal)
            add(then.index(), condition, x.to_raw(then.value));
    }

    void read(const Rule& rule) {
        if (rule.tag() == RuleKind::clause && rule.scope().size() == 2) {
            const std::vector<Atom>& atoms = rule.as<ClauseFields>().atoms;
            add_atom(atoms[0], !atoms[1]);
            add_atom(atoms[1], !atoms[0]);
        }
        const auto* implication = rule.get_if<ConditionalFields>();
        if (implication == nullptr || implication->exact) return;
        const auto* row = implication->inner->get_if<LinearFields>();
        if (row == nullptr || row->relation != Relation::equal) return;
        const Expr zero = comparison_of(implication->inner, model_)->expr;
        for (const auto& [coefficient, x] : zero.terms()) {
            if (std::abs(coefficient) == 1) add(x.index(), implication->condition);
        }
    }

    [[nodiscard]] Expr value_in(const Case& one, int variable) const {
        if (one.value) return *one.value;
        const Rule& rule = *model_.constraints()[one.constraint];
        const Expr zero = comparison_of(rule.as<ConditionalFields>().inner, model_)->expr;
        const auto terms = zero.terms();
        const auto term =
            std::ranges::find(terms, variable, [](const Term& any) { return any.var.index(); });
        return solved_for(*term, zero, model_);
    }

    const Model& model_;
    const std::vector<bool>& is_decision_;
    std::size_t at_ = 0;  // among the constraints
    std::map<Key, Case> cases_;
};

}  // namespace

std::vector<bool> define_by_cases(const Model& model, const std::vector<bool>& is_decision,
                                  Definitions& made) {
    return CaseFinder(model, is_decision).define(made);
}

}  // namespace bezzel
