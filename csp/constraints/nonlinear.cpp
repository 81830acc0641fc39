// Comparisons that call functions. The model holds one rule over the user's own variables. Posting
// it gives each call a helper variable, which leaves a linear comparison. Helpers are defined
// whatever the condition, so their definitions must exclude nothing: a function that may lack a
// value binds its helper only where it has one, and the comparison demands that it does.

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/nonlinear.hpp>
#include <bezzel/csp/propagation/arithmetic/quadratic_sum.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// Lets all comparisons in one engine share their helpers. It has nothing to propagate.
struct KnownCalls final : Propagator {
    explicit KnownCalls(Engine& /*engine*/) {}
    bool propagate(Store& /*store*/) override { return true; }

    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::shared_ptr<const Call>, CallHelper> helpers{&memory};
};

/// Posts the steps of one formula.
class Flattening {
public:
    /// `certain` says that every function must have a value, whatever else happens.
    Flattening(Engine& engine, bool certain) : engine_(engine), certain_(certain) {}

    /// If the whole must be 0, its last call may get a view for a result, and need no helper.
    void post_steps(const Formula& formula, bool is_zero) {
        auto variable = formula.variables().begin();
        auto& known = engine_.shared<KnownCalls>().helpers;
        for (const Formula::Step& step : formula.steps()) {
            if (!step.call) {
                add_step({*variable++});
            } else if (const auto entry = known.find(step.call); entry != known.end()) {
                add_step(entry->second);
            } else {
                const bool last = &step == &formula.steps().back();
                add_step(known[step.call] =
                             post_call(step, is_zero && last ? solved_for_next(formula.result())
                                                             : std::nullopt));
            }
        }
    }

    [[nodiscard]] Constraint comparison(const Formula::Form& form, Relation relation) const {
        std::vector<Constraint> parts = preconditions_;
        parts.push_back(linear(terms_of(form), relation, -form.constant));
        return parts.size() == 1 ? parts[0] : all_of(std::move(parts));
    }

private:
    [[nodiscard]] Interval range_now(Var x) const {
        return {engine_.store().min(x), engine_.store().max(x)};
    }

    void add_step(CallHelper helper) {
        vars_.push_back(helper.result);
        ranges_.push_back(range_now(helper.result));
        if (!helper.defined.same_as(always)) preconditions_.emplace_back(helper.defined);
    }

    [[nodiscard]] std::vector<Term> terms_of(const Formula::Form& form) const {
        std::vector<Term> terms;
        for (const auto& [coefficient, step] : form.terms)
            terms.push_back({coefficient, vars_[step]});
        return terms;
    }

    [[nodiscard]] std::optional<Var> as_view(const Formula::Form& form) const {
        if (form.terms.empty()) return form.constant;
        const auto [coefficient, step] = form.terms[0];
        if (form.terms.size() > 1 || std::abs(coefficient) != 1) return std::nullopt;
        return (coefficient > 0 ? vars_[step] : -vars_[step]) + form.constant;
    }

    /// The view that the next step must equal for `form` to be 0, if there is one.
    [[nodiscard]] std::optional<Var> solved_for_next(Formula::Form form) const {
        const auto [coefficient, step] = form.terms.back();
        form.terms.pop_back();
        const auto is_next = [&](const auto& term) { return term.second == std::ssize(vars_); };
        if (step != std::ssize(vars_) || std::abs(coefficient) != 1 ||
            std::ranges::any_of(form.terms, is_next))
            return std::nullopt;
        const std::optional<Var> rest = as_view(form);
        return rest && coefficient > 0 ? -*rest : rest;
    }

    Var as_variable(const Formula::Form& form) {
        if (const std::optional<Var> view = as_view(form)) return *view;
        const Interval range = range_of(form, ranges_);
        std::vector<Term> terms = terms_of(form);
        terms.push_back({-1, engine_.new_var(range.min, range.max)});
        engine_.post(linear(terms, Relation::equal, -form.constant));
        return terms.back().var;
    }

    BoolVar as_boolean(const Constraint& statement) {
        if (const std::optional<Atom> atom = statement->as_atom()) return engine_.indicator(*atom);
        const BoolVar holds = engine_.new_bool();
        engine_.post(iff(holds, statement));
        return holds;
    }

    CallHelper post_call(const Formula::Step& step, std::optional<Var> result) {
        if (step.call->statement) return {as_boolean(*step.call->statement)};
        const Function& function = *step.call->function;
        Vars& arguments = arguments_;
        std::vector<Interval>& ranges = argument_ranges_;
        arguments.clear();
        ranges.clear();
        for (const Formula::Form& form : step.arguments) {
            const bool repeated =
                !arguments.empty() && form == step.arguments[0];  // as in a square
            arguments.push_back(repeated ? arguments[0] : as_variable(form));
            ranges.push_back(range_now(arguments.back()));
        }
        const Interval range = function.range(ranges);
        if (result) post_range(engine_, *result, range.min, range.max);
        CallHelper helper{result ? *result : engine_.new_var(range.min, range.max)};
        const auto precondition = function.precondition == nullptr || certain_
                                      ? std::nullopt
                                      : function.precondition(arguments, ranges);
        if (precondition) {
            helper.defined = as_boolean(*precondition);
            post_if_defined(function, helper, arguments);
        } else {
            engine_.post(function.relation(helper.result, arguments));
        }
        return helper;
    }

    /// Without a value, the result is pinned to an end of its range so that no search is spent on
    /// it.
    void post_if_defined(const Function& function, CallHelper helper, const Vars& arguments) {
        engine_.add_clause({helper.defined, helper.result <= engine_.store().min(helper.result)});
        engine_.post_if(helper.defined, function.relation(helper.result, arguments));
    }

    Engine& engine_;
    bool certain_;
    Vars vars_;  // by step, like the ranges
    std::vector<Interval> ranges_;
    std::vector<Constraint> preconditions_;
    Vars arguments_;  // of the call at hand
    std::vector<Interval> argument_ranges_;
};

class Nonlinear final : public NonlinearFields {
public:
    Nonlinear(std::shared_ptr<const Formula> given, Relation comparison, bool is_true)
        : NonlinearFields(given->variables()) {
        formula = std::move(given);
        relation = comparison;
        holds = is_true;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        const std::optional<Wide> value = formula->value(values);
        if (!value) return !holds;
        if (relation == Relation::at_most) return (*value <= 0) == holds;
        return ((*value == 0) == (relation == Relation::equal)) == holds;
    }
    [[nodiscard]] std::string kind() const override { return "comparison"; }
    void validate(const Model& model) const override {
        std::ignore = formula->ranges(model);
        std::vector<Term> terms;  // the outermost sum need only be fit for a linear comparison
        for (const auto& term : formula->result().terms) terms.push_back({term.first, Var()});
        linear(terms, relation, 0)->validate(model);
    }
    [[nodiscard]] Constraint negation() const override {
        return make_constraint<Nonlinear>(formula, relation, !holds);
    }

    void post(Engine& engine) const override { post_if(engine, always); }
    void post_if(Engine& engine, Atom condition) const override {
        const bool certain = holds && engine.store().is_true(condition);
        if (certain && post_quadratic_sum(engine, *formula, relation)) return;
        Flattening flattening(engine, certain);
        flattening.post_steps(*formula, certain && relation == Relation::equal);
        const Constraint comparison = flattening.comparison(formula->result(), relation);
        engine.post_if(condition, holds ? comparison : !comparison);
    }
};

/// `abs(e)` against a number is two linear comparisons, which can make holes where a helper
/// variable would pass on only bounds.
std::optional<Constraint> compared_distance(const Expr& expr, Relation relation) {
    const auto& [sign, call] = expr.calls()[0];
    if (!expr.terms().empty() || expr.calls().size() > 1 || std::abs(sign) != 1)
        return std::nullopt;
    if (call->function != &absolute_value || call->depth > 1) return std::nullopt;
    const Expr& e = call->arguments[0];
    const Value limit = -sign * expr.constant();
    if (limit < 0) return std::nullopt;
    if (relation == Relation::at_most)
        return sign > 0 ? e <= limit && e >= -limit : e >= limit || e <= -limit;
    return relation == Relation::equal ? e == limit || e == -limit : e != limit && e != -limit;
}

}  // namespace

std::optional<CallHelper> helper_of(Engine& engine, const std::shared_ptr<const Call>& call) {
    const auto& known = engine.shared<KnownCalls>().helpers;
    const auto entry = known.find(call);
    return entry == known.end() ? std::nullopt : std::optional(entry->second);
}

Constraint nonlinear(const Expr& expr, Relation relation) {
    if (const std::optional<Constraint> split = compared_distance(expr, relation)) return *split;
    return make_constraint<Nonlinear>(std::make_shared<const Formula>(expr), relation, true);
}

}  // namespace bezzel
