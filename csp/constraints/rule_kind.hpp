#pragma once

#include <bezzel/csp/constraint.hpp>

namespace bezzel {

/// kinds.hpp has the fields of each.
enum class RuleKind : std::uint8_t {
    opaque,  ///< A lambda or a user's own Rule, of which only the scope and `check` are known.

    atom,
    clause,
    or_gate,
    parity,
    conditional,
    any_of,
    all_of,

    membership,
    linear,
    nonlinear,
    maximum,
    absolute,
    product,
    quotient,
    remainder,
    power,
    element,
    arg_max,

    all_different,
    count,
    cardinality,
    assignment,
    bin_packing,

    circuit,
    subcircuit,
    inverse,
    lex_less,
    lex_less_equal,
    table,
    regular,
    cost_regular,
    value_precedence,

    connected,
    reachable,
    acyclic,
    forest,

    no_overlap,
    no_overlap_strict,
    cumulative,
    no_overlap_setups,
    calendar,
    no_overlap_2d,
    no_overlap_2d_strict,
};

/// The base of the fields that these kinds share.
template <RuleKind First, RuleKind... Others>
class RuleOf : public Rule {
public:
    explicit RuleOf(Vars scope, RuleKind kind = First, bool defers_scope = false)
        : Rule(std::move(scope), kind, defers_scope) {}

    static constexpr bool covers(RuleKind kind) {
        return ((kind == First) || ... || (kind == Others));
    }

protected:
    /// The scope without its last few variables.
    [[nodiscard]] std::span<const Var> all_but(std::size_t last) const {
        return std::span(scope()).first(scope().size() - last);
    }
};

}  // namespace bezzel
