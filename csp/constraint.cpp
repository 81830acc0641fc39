#include <bezzel/csp/constraint.hpp>

namespace bezzel {

namespace {

class LambdaRule final : public Rule {
public:
    LambdaRule(Vars scope, std::function<bool(Tuple)> test)
        : Rule(std::move(scope)), test_(std::move(test)) {}
    [[nodiscard]] bool check(Tuple values) const override { return test_(values); }

private:
    std::function<bool(Tuple)> test_;
};

}  // namespace

Constraint Rule::negation() const {
    return rule(scope(),
                [self = shared_from_this()](Tuple values) { return !self->check(values); });
}

Constraint rule(Vars scope, std::function<bool(Tuple)> test) {
    return make_constraint<LambdaRule>(std::move(scope), std::move(test));
}

}  // namespace bezzel
