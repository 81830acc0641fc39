#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/substitution.hpp>
#include <bezzel/solvers/lns/part.hpp>

namespace bezzel::lns {

namespace {

bool is_entailed_sum(const LinearFields& row, const Store& domains) {
    Wide least = 0, most = 0;
    for (std::size_t i = 0; i < row.coefficients.size(); ++i) {
        const Value factor = row.coefficients[i];
        const Var x = row.scope()[i];
        least += Wide{factor} * (factor > 0 ? domains.min(x) : domains.max(x));
        most += Wide{factor} * (factor > 0 ? domains.max(x) : domains.min(x));
    }
    if (row.relation == Relation::not_equal) return most < row.bound || least > row.bound;
    return most <= row.bound && (row.relation == Relation::at_most || least == row.bound);
}

/// A vast variable keeps only the holes that it was declared with.
Domain domain_in(const Store& domains, Var x, const Domain& declared) {
    const Value min = domains.min(x), max = domains.max(x);
    if (domains.size(x) > max - min) return {min, max};
    constexpr Value most_listed = 4096;
    std::vector<Interval> parts;
    if (domains.size(x) <= most_listed) {
        domains.for_each_value(x, [&](Value value) {
            if (parts.empty() || parts.back().max + 1 < value) parts.push_back({value, value});
            parts.back().max = value;
        });
    } else {
        for (const auto [first, last] : declared.intervals()) {
            if (last >= min && first <= max)
                parts.push_back({std::max(first, min), std::min(last, max)});
        }
    }
    return Domain::of_intervals(std::move(parts));
}

/// The constraints with an open variable, in the model's order.
std::vector<Constraint> open_constraints(const Model& model, const Incidence& incidence,
                                         const Store& domains) {
    std::vector<char> is_open(model.constraints().size());
    for (int i = 1; i < model.variable_count(); ++i) {
        if (domains.fixed(Var::numbered(i))) continue;
        for (const int constraint : incidence[i]) is_open[constraint] = 1;
    }
    std::vector<Constraint> open;
    for (std::size_t i = 0; i < is_open.size(); ++i) {
        if (is_open[i] != 0 && !is_entailed(*model.constraints()[i], domains))
            open.push_back(model.constraints()[i]);
        domains.spend(is_open[i]);
    }
    return open;
}

}  // namespace

std::uint64_t work_of_checking(const Model& model) {
    auto work = static_cast<std::uint64_t>(model.variable_count() / 4);
    for (const Constraint& constraint : model.constraints()) {
        const std::size_t size = constraint->scope().size();
        work += 1 + (constraint->tag() == RuleKind::nonlinear ? 2 * size : size / 8);
    }
    return work;
}

bool is_entailed(const Rule& rule, const Store& domains) {
    const auto holds = [&](const Constraint& part) { return is_entailed(*part, domains); };
    switch (rule.tag()) {
        case RuleKind::atom: return domains.is_true(rule.as<AtomFields>().atom);
        case RuleKind::linear: return is_entailed_sum(rule.as<LinearFields>(), domains);
        case RuleKind::any_of: return std::ranges::any_of(rule.as<JunctionFields>().parts(), holds);
        case RuleKind::all_of: return std::ranges::all_of(rule.as<JunctionFields>().parts(), holds);
        case RuleKind::clause:
        case RuleKind::or_gate: {
            const auto& clause = rule.as<ClauseFields>();
            return domains.is_true(clause.result()) &&
                   std::ranges::any_of(clause.operands(),
                                       [&](Atom atom) { return domains.is_true(atom); });
        }
        case RuleKind::conditional: {
            const auto& switched = rule.as<ConditionalFields>();
            return switched.exact ? domains.is_true(switched.condition) && holds(switched.inner)
                                  : domains.is_false(switched.condition) || holds(switched.inner);
        }
        default: return false;
    }
}

Part::Part(const Model& whole, const Incidence& incidence, const Store& domains, Tuple solution,
           std::vector<Constraint> extra, bool keeps_numbers)
    : images_(whole.variable_count()) {
    std::vector<Constraint> constraints = open_constraints(whole, incidence, domains);
    std::ranges::move(extra, std::back_inserter(constraints));
    std::vector<char> is_used(images_.size());
    is_used[whole.objective()->cost.index()] = 1;
    for (const Constraint& constraint : constraints) {
        for (const Var x : constraint->scope()) is_used[x.index()] = 1;
    }
    for (int i = 1; i < whole.variable_count(); ++i) {
        const Var x = Var::numbered(i);
        const Variable& given = whole.variable(i);
        if (keeps_numbers || (is_used[i] != 0 && !domains.fixed(x))) {
            images_[i] = model_.add_variable(
                {.domain = domain_in(domains, x, given.domain), .stamp = given.stamp});
        } else {
            images_[i] = domains.contains(x, solution[i]) ? solution[i] : domains.min(x);
        }
    }
    work_ += images_.size() / 2 + 20 * static_cast<std::uint64_t>(model_.variable_count());

    Substitution restate([&](Var x) { return substituted(x, images_[x.index()]); });
    for (const Constraint& constraint : constraints) model_.add_unchecked(restate(constraint));
    add_search(whole);
    constexpr std::uint64_t checks = 16;  // restating a rule and posting it cost so many
    work_ += checks * work_of_checking(model_) + 16 * constraints.size();
}

void Part::add_search(const Model& whole) {
    const auto image = [&](Var x) { return substituted(x, images_[x.index()]); };
    Objective objective{image(whole.objective()->cost), whole.objective()->maximize};
    for (const auto& [coefficient, x] : whole.objective()->terms) {
        if (!image(x).is_constant()) objective.terms.push_back({coefficient, image(x)});
    }
    model_.set_objective(std::move(objective));
    for (const Phase& phase : whole.phases()) {
        Vars open;
        for (const Var x : phase.vars) {
            if (!image(x).is_constant()) open.push_back(image(x));
        }
        model_.branch_on(std::move(open), phase.order, phase.values);
    }
}

std::vector<Value> Part::narrowed(Tuple values) const {
    std::vector<Value> own(model_.variable_count());
    for (std::size_t i = 0; i < images_.size(); ++i) {
        if (!images_[i].is_constant()) own[images_[i].index()] = values[i];
    }
    return own;
}

std::vector<Value> Part::widened(Tuple values) const {
    std::vector<Value> all(images_.size());
    std::ranges::transform(images_, all.begin(), [&](Var x) { return value_in(values, x); });
    return all;
}

}  // namespace bezzel::lns
