#include <array>
#include <atomic>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel {

namespace {

/// A number that no other recent variable of this process has. It never affects a search.
std::uint32_t fresh_stamp() {
    static std::atomic<std::uint32_t> issued;
    return issued.fetch_add(1, std::memory_order_relaxed) % 0xFFFFFF + 1;
}

}  // namespace

Model::Model() { variables_.push_back({Domain(0, 0), "0"}); }

Var Model::int_var(Domain domain, std::string name, Labels labels) {
    return add_variable({std::move(domain), std::move(name), std::move(labels), fresh_stamp()});
}

Var Model::add_variable(Variable variable) {
    variables_.push_back(std::move(variable));
    return var(variable_count() - 1);
}

Vars Model::int_vars(int count, const Domain& domain, std::string_view name) {
    if (count < 0) throw Error(fmt::format("cannot make {} variables", count));
    return make_vars(count, [&](int i) {
        return int_var(domain, name.empty() ? "" : fmt::format("{}[{}]", name, i));
    });
}

BoolVars Model::bool_vars(int count, std::string_view name) {
    const Vars vars = int_vars(count, 0, 1, name);
    return BoolVars(vars.begin(), vars.end());
}

Var Model::enum_var(std::vector<std::string> labels, std::string name) {
    const auto shared = std::make_shared<const std::vector<std::string>>(std::move(labels));
    return int_var(Domain(0, std::ssize(*shared) - 1), std::move(name), shared);
}

void Model::require_own(Var x) const {
    if (x.index() >= variable_count() || variables_[x.index()].stamp != x.stamp) {
        throw Error("a variable of another model was used in this one");
    }
}

void Model::add(Constraint constraint, std::string name) {
    try {
        for (const Var x : constraint->scope()) require_own(x);
        constraint->validate(*this);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot add '{}': {}", name.empty() ? constraint->kind() : name,
                                error.what()));
    }
    add_unchecked(std::move(constraint), std::move(name));
}

void Model::add_unchecked(Constraint constraint, std::string name) {
    constraints_.push_back(std::move(constraint));
    names_.push_back(std::move(name));
}

void Model::branch_on(Vars vars, VarOrder order, ValueOrder values) {
    for (const Var x : vars) require_own(x);
    phases_.push_back({std::move(vars), order, values});
}

void Model::hint(Var x, Value value) {
    require_own(x);
    hints_.push_back({x, clamped(value)});
}

void Model::project_on(Vars vars) {
    for (const Var x : vars) require_own(x);
    projection_ = std::move(vars);
}

void Model::group(Vars vars) {
    for (const Var x : vars) require_own(x);
    groups_.push_back(std::move(vars));
}

Interval Model::bounds(Var x) const {
    require_own(x);
    const Domain& raw = variables_[x.index()].domain;
    if (x.is_negated()) return {x.from_raw(raw.max()), x.from_raw(raw.min())};
    return {x.from_raw(raw.min()), x.from_raw(raw.max())};
}

Domain Model::domain(Var x) const {
    require_own(x);
    return variables_[x.index()].domain.seen_through(x);
}

std::string Model::name(Var x) const {
    const std::string& given = variables_.at(x.index()).name;
    return given.empty() ? fmt::format("x{}", x.index()) : given;
}

std::string Model::label(Var x, Value value) const {
    const auto& labels = variables_.at(x.index()).labels;
    return labels && value >= 0 && value < std::ssize(*labels) ? (*labels)[value]
                                                               : std::to_string(value);
}

Model Model::restricted(const std::function<bool(std::size_t)>& keep) const {
    Model part = *this;
    part.objective_.reset();
    part.later_.clear();
    part.penalties_ = {};
    part.heuristics_.clear();
    part.constraints_.clear();
    part.names_.clear();
    for (std::size_t i = 0; i < constraints_.size(); ++i) {
        if (!keep(i)) continue;
        part.constraints_.push_back(constraints_[i]);
        part.names_.push_back(names_[i]);
    }
    return part;
}

std::optional<std::string> Model::violation(std::span<const Value> values) const {
    for (int i = 0; i < variable_count(); ++i) {
        if (!variables_[i].domain.contains(values[i])) return "the domain of " + name(var(i));
    }
    std::array<Value, 128> few;  // this runs for every solution, so spare it the heap
    std::vector<Value> many;
    for (std::size_t i = 0; i < constraints_.size(); ++i) {
        const Vars& scope = constraints_[i]->scope();
        if (scope.size() > std::max(few.size(), many.size())) many.resize(scope.size());
        Value* const tuple = many.empty() ? few.data() : many.data();
        std::ranges::transform(scope, tuple, [&](Var x) { return x.from_raw(values[x.index()]); });
        if (!constraints_[i]->check({tuple, scope.size()}))
            return names_[i].empty() ? constraints_[i]->kind() : names_[i];
    }
    return std::nullopt;
}

}  // namespace bezzel
