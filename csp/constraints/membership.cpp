#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/membership.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

class Membership final : public MembershipFields {
public:
    Membership(Var x, Domain given) : MembershipFields({x}) { values = std::move(given); }

    [[nodiscard]] bool check(Tuple tuple) const override { return values.contains(tuple[0]); }
    [[nodiscard]] std::string kind() const override { return "is_in"; }
    void post(Engine& engine) const override { post_within(engine, scope()[0], values); }

    [[nodiscard]] Constraint negation() const override {
        const Var x = scope()[0];
        return any_of({(x < values.min()), (x > values.max()),
                       is_in(x, Domain::of_intervals(values.gaps()))});
    }
};

}  // namespace

Constraint is_in(Var x, Domain values) {
    if (values.size() <= 1) return values.empty() ? never : x == values.min();
    return make_constraint<Membership>(x, std::move(values));
}

}  // namespace bezzel
