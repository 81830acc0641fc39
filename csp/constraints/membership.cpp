#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/membership.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

class Membership final : public Rule {
public:
    Membership(Var x, Domain values) : Rule({x}), values_(std::move(values)) {}

    [[nodiscard]] bool check(Tuple values) const override { return values_.contains(values[0]); }
    [[nodiscard]] std::string kind() const override { return "is_in"; }
    void post(Engine& engine) const override { post_within(engine, scope()[0], values_); }

    [[nodiscard]] Constraint negation() const override {
        const Var x = scope()[0];
        return any_of(
            {x<values_.min(), x> values_.max(), is_in(x, Domain::of_intervals(values_.gaps()))});
    }

private:
    Domain values_;
};

}  // namespace

Constraint is_in(Var x, Domain values) {
    if (values.size() <= 1) return values.empty() ? never : x == values.min();
    return make_constraint<Membership>(x, std::move(values));
}

}  // namespace bezzel
