// The audit of reasons is only worth something if it notices a bad one.

#include "support/audit.hpp"

#include <gtest/gtest-spi.h>

namespace bezzel::testing {

namespace {

/// `x <= y`, rightly propagated, with the reason that `given` makes from the right one.
class OrderWithReason final : public Rule {
public:
    OrderWithReason(Vars vars, Atom (*given)(Atom)) : Rule(std::move(vars)), given_(given) {}

    [[nodiscard]] bool check(Tuple values) const override { return values[0] <= values[1]; }
    [[nodiscard]] bool propagate(Store& store) const override {
        const Value min = store.min(scope()[0]);
        return store.set_min(scope()[1], min, given_(scope()[0] >= min));
    }

private:
    Atom (*given_)(Atom);
};

void audit_order(Atom (*given)(Atom)) {
    Model model;
    model.add(make_constraint<OrderWithReason>(model.int_vars(2, 0, 9), given));
    EXPECT_EQ(Audit(model, true, Inference::automatic, 1).run().size(), 55U);
}

TEST(Audit, PassesOnlyTheRightReason) {
    audit_order([](Atom right) { return right; });
    EXPECT_NONFATAL_FAILURE(audit_order([](Atom) { return always; }), "do not imply");
    EXPECT_NONFATAL_FAILURE(audit_order([](Atom) { return never; }), "did not all hold");
}

}  // namespace

}  // namespace bezzel::testing
