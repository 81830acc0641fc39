#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <bezzel/csp/variable.hpp>

namespace bezzel {

class Constraint;
class Engine;
class Model;
class Store;
enum class RuleKind : std::uint8_t;

/// The values of a rule's variables, in the order of its scope.
using Tuple = std::span<const Value>;

/// What a constraint means, and how to propagate it. A rule never changes, so models and threads
/// share it. Only `check` is required; each other function makes it faster or clearer.
class Rule : public std::enable_shared_from_this<Rule> {
public:
    explicit Rule(Vars scope) : scope_(std::move(scope)) {}
    Rule(const Rule&) = delete;
    Rule& operator=(const Rule&) = delete;
    virtual ~Rule() = default;

    [[nodiscard]] const Vars& scope() const { return defers_scope_ ? deferred_scope() : scope_; }

    /// The kind of rule, and the fields of that kind; see constraints/kinds.hpp.
    [[nodiscard]] RuleKind tag() const { return tag_; }
    template <class Fields>
    [[nodiscard]] const Fields& as() const {
        return static_cast<const Fields&>(*this);
    }
    /// Null if the rule is of another kind.
    template <class Fields>
    [[nodiscard]] const Fields* get_if() const {
        return Fields::covers(tag_) ? &as<Fields>() : nullptr;
    }

    /// The definition: do these values satisfy the rule?
    [[nodiscard]] virtual bool check(Tuple values) const = 0;

    /// A word or two for messages, such as "all_different".
    [[nodiscard]] virtual std::string kind() const { return "rule"; }

    /// Removes values that the rule forbids; false on a conflict. The default is forward checking:
    /// when one variable is left, try `check` on each of its values.
    [[nodiscard]] virtual bool propagate(Store& store) const;

    /// Sets the rule to work in one search. The default runs `propagate` after any change in the
    /// scope. Override it to add propagators with state, helper variables or other constraints.
    virtual void post(Engine& engine) const;

    /// Posts "if `condition` then this rule". The default holds back all that `post` adds until
    /// the condition is true; a rule that can tell early that it fails can do better.
    virtual void post_if(Engine& engine, Atom condition) const;

    /// The atom that says the same, if there is one.
    [[nodiscard]] std::optional<Atom> as_atom() const;

    /// The opposite rule. The default forward checks `!check`.
    [[nodiscard]] virtual Constraint negation() const;

    /// Called by Model::add. Throws an Error if the rule cannot handle these domains.
    virtual void validate(const Model& /*model*/) const {}

    /// True if the rule says only that its values differ pairwise, so that it splits into pairs.
    [[nodiscard]] virtual bool is_all_different() const { return false; }

protected:
    /// For the library's own kinds. A long `a || b || ...` lists its variables only on demand.
    Rule(Vars scope, RuleKind tag, bool defers_scope)
        : scope_(std::move(scope)), tag_(tag), defers_scope_(defers_scope) {}

private:
    [[nodiscard]] virtual const Vars& deferred_scope() const { return scope_; }

    Vars scope_;
    RuleKind tag_{};
    bool defers_scope_ = false;
};

/// A rule as a value: what a model holds, and what `&&`, `||` and `!` combine.
class Constraint {
public:
    explicit Constraint(std::shared_ptr<const Rule> rule) : rule_(std::move(rule)) {}
    Constraint(Atom atom);                          // NOLINT(*explicit*)
    Constraint(BoolVar b) : Constraint(Atom(b)) {}  // NOLINT(*explicit*)

    const Rule& operator*() const { return *rule_; }
    const Rule* operator->() const { return rule_.get(); }
    Constraint operator!() const { return rule_->negation(); }

private:
    std::shared_ptr<const Rule> rule_;
};

template <std::derived_from<Rule> R, class... Args>
Constraint make_constraint(Args&&... args) {
    return Constraint(std::make_shared<const R>(std::forward<Args>(args)...));
}

/// Any test over a list of variables: `rule(xs, [](Tuple v) { return v[0] + v[1] == v[2]; })`.
Constraint rule(Vars scope, std::function<bool(Tuple)> test);

/// The same with one parameter each: `rule([](Value a, Value b) { return a % b == 0; }, x, y)`.
template <class Test, std::convertible_to<Var>... V>
requires std::predicate<Test, decltype(Var(V()).offset)...> Constraint rule(Test test, V... vars) {
    return rule({vars...}, [test](Tuple values) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) { return test(values[I]...); }
        (std::index_sequence_for<V...>());
    });
}

}  // namespace bezzel
