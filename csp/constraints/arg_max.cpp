// The chosen variable is at least all the others, and above those before it.

#include <bezzel/csp/constraints/arg_max.hpp>
#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

class ArgMax final : public ArgMaxFields {
public:
    using ArgMaxFields::ArgMaxFields;

    [[nodiscard]] bool check(Tuple values) const override {
        const Tuple items = values.first(values.size() - 1);
        return !items.empty() && values.back() == std::ranges::max_element(items) - items.begin();
    }
    [[nodiscard]] std::string kind() const override { return "arg_max"; }

    void validate(const Model& model) const override {
        for (const Var x : scope()) bounds_of(model, x);  // the helper variable must fit
    }

    void post(Engine& engine) const override {
        const Var index = scope().back();
        const Vars items(scope().begin(), scope().end() - 1);
        Interval range{-max_value, -max_value};
        for (const Var x : items) {
            range = {std::max(range.min, engine.store().min(x)),
                     std::max(range.max, engine.store().max(x))};
        }
        const Var top = engine.new_var(range.min, range.max);
        engine.post(is_element(top, items, index));
        for (int i = 0; i < std::ssize(items); ++i) {
            engine.post(items[i] <= top);
            engine.post_if(index > i, items[i] < top);
        }
    }
};

}  // namespace

Constraint is_arg_max(Var index, Vars vars) {
    return make_constraint<ArgMax>(joined(std::move(vars), {index}));
}
Constraint is_arg_min(Var index, Vars vars) { return is_arg_max(index, negated(std::move(vars))); }

}  // namespace bezzel
