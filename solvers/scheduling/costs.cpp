// The Reader's account of the cost. It follows definitions back from the objective, and leaves out
// the terms that do not lead to times, choices, set-ups or arcs.

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/solvers/scheduling/reader.hpp>

namespace bezzel::scheduling {

namespace {

constexpr int deepest_definition = 200;

/// The coefficient of the view `x` among the plain terms.
Value coefficient_in(const Expr& expr, Var x) {
    Value sum = 0;
    for (const auto& [coefficient, y] : expr.terms()) {
        if (y.index() == x.index()) sum += y.side == x.side ? coefficient : -coefficient;
    }
    return sum;
}

/// What is left of `sign * expr + x`, in which `x` cancels out.
Expr solved_for(Var x, const Expr& expr, Value sign) {
    Expr rest = sign * Expr(expr.constant()) + x.offset;
    for (const auto& [coefficient, y] : expr.terms())
        rest.add(sign * coefficient, y.index() == x.index() ? Var(y.offset) : y);
    for (const CallTerm& term : expr.calls()) rest.add(sign, Expr(term));
    return rest;
}

}  // namespace

void Reader::read_cost() {
    steps_left_ = 64 * (std::ssize(statements_) + model_.variable_count());
    if (model_.objective()) add_cost(1, model_.objective()->cost);
}

void Reader::add_cost(Value weight, const Expr& expr) {
    add_linear_cost(weight, {.constant = expr.constant()});
    for (const auto& [coefficient, x] : expr.terms())
        add_cost(checked(Wide{weight} * coefficient), x);
    for (const auto& [coefficient, call] : expr.calls())
        add_cost(checked(Wide{weight} * coefficient), *call);
}

void Reader::add_cost(Value weight, Var x) {
    if (weight == 0) return;
    if (weight < 0) return add_cost(-weight, -x);
    if (std::optional<Form> form = form_of(x)) return add_linear_cost(weight, *std::move(form));
    for (std::size_t number = 0; number < resources_.size(); ++number) {
        const auto* machine = resources_[number]->get_if<SetupFields>();
        if (machine == nullptr || !machine->total() || machine->total()->index() != x.index())
            continue;
        made_.resources[number].price +=
            static_cast<double>(machine->total()->side == x.side ? weight : -weight);
        made_.is_certain = false;
        return;
    }
    if (with_definition(x, [&](const Expr& value) { add_cost(weight, value); })) return;
    if (!store_.two_valued(x.index()) || implications_[x.index()].empty())
        return add_charge(weight, lower_bounds_of(x), false);
    made_.is_certain = false;
    const std::vector<Constraint> kept = consequences_of(x <= store_.min(x));
    for (const Constraint& rule : kept) add_penalty(weight, rule);
}

void Reader::add_cost(Value weight, const Call& call) {
    if (call.statement)
        return add_penalty(std::abs(weight), weight > 0 ? !*call.statement : *call.statement);
    if (call.function->kind == RuleKind::element) {
        const Expr& index = call.arguments.back();
        const auto cost_at = [&](Value place) -> Value {
            if (place < 0 || place + 1 >= std::ssize(call.arguments)) return 0;
            return bounds_of(model_, call.arguments[place]).min;
        };
        made_.is_certain = false;
        if (index.terms().size() != 1 || !index.calls().empty() ||
            index.terms()[0].coefficient != 1)
            return;
        const Var x = index.terms()[0].var + index.constant();
        std::optional<Form> form = form_of(x);
        if (add_arc_costs(weight, x, cost_at) || !form || !form->times.empty() ||
            form->parts.size() != 1)
            return;
        for (Value& value : form->parts[0].values) value = cost_at(value + form->constant);
        return add_linear_cost(weight, {.parts = form->parts});
    }
    add_charge(std::abs(weight), cases_of(weight > 0 ? 1 : -1, call, true), false);
}

bool Reader::add_arc_costs(Value weight, Var successor,
                           const std::function<Value(Value)>& cost_at) {
    const auto [tour, node] = node_of_[successor.index()];
    if (tour == none || tour_resources_[tour] == none) return false;
    Facility& facility = made_.resources[tour_resources_[tour]];
    for (Value next = 0; next < std::ssize(facility.successors); ++next) {
        const Value value = successor.from_raw(facility.successors[node].to_raw(next));
        facility.costs[node][next] =
            checked(facility.costs[node][next] + Wide{weight} * cost_at(value));
    }
    return true;
}

void Reader::add_linear_cost(Value weight, Form form) {
    for (const auto [task, slope, pause] : std::vector(form.times)) {
        Form from_end = form;
        if (form.times.size() == 1 || pause != 0) from_end.add(-slope, duration_of(task));
        from_end.tidy();
        const bool at_end = pause != 0 || from_end.parts.size() < form.parts.size();
        if (at_end) form = std::move(from_end);
        made_.charges.push_back(
            {.weight = static_cast<double>(weight) * static_cast<double>(std::abs(slope)),
             .pieces = {{task, at_end, slope > 0 ? 1 : -1, 0}}});
    }
    made_.fixed_cost = checked(made_.fixed_cost + Wide{weight} * form.constant);
    for (const auto& [choice, values] : form.parts) {
        for (std::size_t option = 0; option < values.size(); ++option)
            made_.choices[choice].costs[option] +=
                static_cast<double>(weight) * static_cast<double>(values[option]);
    }
}

/// Breaking `kept` costs `weight`.
void Reader::add_penalty(Value weight, const Constraint& kept) {
    made_.is_certain = false;
    if (const std::optional<Atom> atom = kept->as_atom()) {
        const auto cost_at = [&](Value value) { return holds_at(*atom, value) ? 0 : 1; };
        if (add_arc_costs(weight, subject_of(*atom), cost_at)) return;
        if (std::optional<Form> broken = truth_of(!*atom))
            return add_linear_cost(weight, *std::move(broken));
    }
    add_charge(weight, limits_of(*kept, true), true);
}

void Reader::add_charge(Value weight, const Cases& cases, bool is_step) {
    constexpr Value steepest = 64;  // times are far enough below the largest value for that
    Charge charge{.weight = static_cast<double>(weight), .is_step = is_step};
    for (Form form : cases.value_or(std::vector<Form>())) {
        if (form.times.empty() && form.parts.empty()) {
            charge.floor = std::max(charge.floor, form.constant);
        } else if (form.times.size() == 1 && std::abs(form.times[0].slope) <= steepest) {
            const auto [task, slope, pause] = form.times[0];
            const bool at_end = pause != 0 || !form.parts.empty();
            if (at_end) form.add(-slope, duration_of(task));
            form.tidy();
            made_.is_certain = made_.is_certain && form.parts.empty();
            for (const ByOption& part : form.parts) form.constant += std::ranges::max(part.values);
            charge.pieces.push_back({task, at_end, slope, form.constant});
        } else {
            made_.is_certain = false;
        }
    }
    if (charge.pieces.empty()) made_.is_certain = false;
    if (!charge.pieces.empty()) made_.charges.push_back(std::move(charge));
}

/// Calls `use` with what `x` equals, if an equation says so. A function is preferred to a sum.
bool Reader::with_definition(Var x, const std::function<void(const Expr&)>& use) {
    if (depth_ > deepest_definition || --steps_left_ < 0) return false;
    for (const bool wants_sum : {false, true}) {
        for (const int number : mentions_[x.index()]) {
            Statement& statement = statements_[number];
            const auto* row = statement.rules[0]->get_if<LinearFields>();
            if (statement.is_open || (row != nullptr) != wants_sum ||
                (wants_sum && row->relation != Relation::equal))
                continue;
            const std::optional<Comparison> equation = as_comparison(*statement.rules[0]);
            const Value coefficient = equation ? coefficient_in(equation->expr, x) : 0;
            if (std::abs(coefficient) != 1 || equation->relation != Relation::equal) continue;
            statement.is_open = true;
            ++depth_;
            use(solved_for(x, equation->expr, -coefficient));
            --depth_;
            statement.is_open = false;
            return true;
        }
    }
    return false;
}

Reader::Cases Reader::lower_bounds_of(Var x) {
    if (depth_ > deepest_definition || steps_left_ < 0) return std::nullopt;
    std::vector<Form> cases{{.constant = std::max(model_.bounds(x).min, -far)}};
    for (const int number : mentions_[x.index()]) {
        Statement& statement = statements_[number];
        const std::optional<Comparison> limit =
            statement.is_open ? std::nullopt : as_comparison(*statement.rules[0]);
        if (!limit || limit->relation != Relation::at_most || coefficient_in(limit->expr, x) != -1)
            continue;
        statement.is_open = true;
        ++depth_;
        --steps_left_;
        if (const Cases more = cases_of(solved_for(x, limit->expr, 1), true))
            cases.insert(cases.end(), more->begin(), more->end());
        --depth_;
        statement.is_open = false;
    }
    return cases;
}

/// Only if `deep` does it look into a variable that has no meaning.
Reader::Cases Reader::cases_of(const Expr& expr, bool deep) {
    std::vector<Form> sums{{.constant = expr.constant()}};
    const auto add = [&](const Cases& more) {
        constexpr std::size_t most_crossed = 16;
        if (!more ||
            (sums.size() > 1 && more->size() > 1 && sums.size() * more->size() > most_crossed))
            return false;
        const std::size_t count = sums.size();
        for (std::size_t i = 0; i < count * (more->size() - 1); ++i) sums.push_back(sums[i]);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i].add(1, (*more)[i / count]);
        return true;
    };
    for (const auto& [coefficient, x] : expr.terms()) {
        if (!add(cases_of(coefficient, x, deep))) return std::nullopt;
    }
    for (const auto& [coefficient, call] : expr.calls()) {
        if (!add(cases_of(coefficient, *call, deep))) return std::nullopt;
    }
    for (Form& sum : sums) sum.tidy();
    return sums;
}

Reader::Cases Reader::cases_of(Value factor, Var x, bool deep) {
    if (Form form; add_to(form, factor, x)) return std::vector{form};
    if (!deep) return std::nullopt;
    Cases cases;
    if (with_definition(x, [&](const Expr& value) { cases = cases_of(factor * value, true); }))
        return cases;
    cases = lower_bounds_of(factor > 0 ? x : -x);
    for (std::size_t i = 0; cases && i < cases->size(); ++i)
        (*cases)[i].add(std::abs(factor) - 1, Form((*cases)[i]));
    return cases;
}

Reader::Cases Reader::cases_of(Value factor, const Call& call, bool deep) {
    if (call.statement) {
        const std::optional<Atom> atom = (*call.statement)->as_atom();
        const std::optional<Form> truth = atom ? truth_of(*atom) : std::nullopt;
        if (!truth) return std::nullopt;
        std::vector<Form> one(1);
        one[0].add(factor, *truth);
        return one;
    }
    for (std::size_t i = 0; call.function->kind == RuleKind::product && i < 2; ++i) {
        const Expr& scale = call.arguments[i];
        if (!scale.calls().empty() || call.depth > deepest_definition) continue;
        if (const auto [least, most] = bounds_of(model_, scale); least == most)
            return cases_of(checked(Wide{factor} * least) * call.arguments[1 - i], deep);
    }
    const bool is_size = call.function->kind == RuleKind::absolute;
    if (factor <= 0 || call.depth > deepest_definition ||
        (!is_size && call.function->kind != RuleKind::maximum))
        return std::nullopt;
    std::vector<Form> cases;
    for (std::size_t i = 0; i < (is_size ? 2 : call.arguments.size()); ++i) {
        const Cases more = cases_of(
            is_size ? (i == 0 ? factor : -factor) * call.arguments[0] : factor * call.arguments[i],
            deep);
        if (!more || cases.size() > 64 * made_.tasks.size()) return std::nullopt;
        cases.insert(cases.end(), more->begin(), more->end());
    }
    return cases;
}

std::vector<Form> Reader::limits_of(const Rule& rule, bool deep) {
    std::vector<Form> limits;
    if (!deep && !std::ranges::all_of(rule.scope(), [&](Var x) { return is_known(x); }))
        return limits;
    if (const auto* row = rule.get_if<LinearFields>(); row != nullptr && !deep) {
        if (row->relation != Relation::not_equal) limits.push_back(form_of(*row).value());
        if (row->relation == Relation::equal) limits.push_back(limits[0].times_minus_one());
        return limits;
    }
    const bool is_arithmetic = rule.as_atom() || rule.tag() == RuleKind::linear ||
                               rule.tag() == RuleKind::nonlinear ||
                               rule.get_if<OperationFields>() != nullptr;
    const std::optional<Comparison> comparison = is_arithmetic ? as_comparison(rule) : std::nullopt;
    if (!comparison || comparison->relation == Relation::not_equal) return limits;
    for (const Value sign : {1, -1}) {
        if (sign < 0 && comparison->relation != Relation::equal) break;
        if (const Cases cases = cases_of(sign * comparison->expr, deep))
            limits.insert(limits.end(), cases->begin(), cases->end());
    }
    return limits;
}

}  // namespace bezzel::scheduling
