#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// Knows nothing but the definition.
class Checked final : public Violation {
public:
    Checked(const Rule& rule, Tuple values) : Violation(values), rule_(rule) {}

    Value amount() override {
        effort_ += 8 + 4 * values_.size();
        return rule_.check(values_) ? 0 : 1;
    }

private:
    const Rule& rule_;
};

}  // namespace

std::unique_ptr<Violation> make_violation(const Rule& rule, Tuple values, TableIndexes& indexes) {
    switch (rule.tag()) {
        case RuleKind::parity: return violation_of(rule.as<ParityFields>(), values);
        case RuleKind::arg_max: return violation_of(rule.as<ArgMaxFields>(), values);
        case RuleKind::all_different: return violation_of(rule.as<AllDifferentFields>(), values);
        case RuleKind::circuit:
        case RuleKind::subcircuit: return violation_of(rule.as<CircuitFields>(), values);
        case RuleKind::inverse:
        case RuleKind::lex_less:
        case RuleKind::lex_less_equal: return violation_of(rule.as<TwoListsFields>(), values);
        case RuleKind::regular: return violation_of(rule.as<RegularFields>().automaton, values);
        case RuleKind::cost_regular: return violation_of(rule.as<CostRegularFields>(), values);
        case RuleKind::value_precedence:
            return violation_of(rule.as<ValuePrecedenceFields>(), values);
        case RuleKind::connected:
        case RuleKind::reachable:
        case RuleKind::acyclic:
        case RuleKind::forest: return violation_of(rule.as<SubgraphFields>(), values);
        case RuleKind::no_overlap_2d:
        case RuleKind::no_overlap_2d_strict:
            return violation_of(rule.as<RectanglesFields>(), values);
        case RuleKind::no_overlap:
        case RuleKind::no_overlap_strict:
            return violation_of_no_overlap(rule.as<Resource>(), values);
        case RuleKind::cumulative: return violation_of_cumulative(rule.as<Resource>(), values);
        case RuleKind::no_overlap_setups: return violation_of(rule.as<SetupFields>(), values);
        case RuleKind::calendar: return violation_of(rule.as<CalendarFields>(), values);
        case RuleKind::table:
            // One change mostly gets away from a forbidden row.
            if (!rule.as<TableFields>().allowed) break;
            return violation_of(rule.as<TableFields>(), values, indexes);
        default: break;
    }
    return std::make_unique<Checked>(rule, values);
}

}  // namespace bezzel::local
