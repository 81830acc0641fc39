#include <bezzel/csp/constraints/excess_rule.hpp>

namespace bezzel {

bool ExcessRule::check(Tuple values) const {
    Value units = 0;
    for_each_excess([&](const Excess& excess) {
        Value total = 0;
        int state = excess.automaton.start;
        for (std::size_t i = 0; i < excess.count; ++i) {
            const auto [next, amount] = excess.automaton.step(state, values[excess.first + i]);
            total += excess.factors.empty() ? amount : excess.factors[i] * amount;
            state = next;
        }
        const Value beyond = std::max<Value>(excess.sign * total - excess.bound, 0);
        units += (beyond + excess.unit - 1) / excess.unit;
    });
    return units == values.back();
}

}  // namespace bezzel
