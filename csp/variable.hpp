// Variables and atoms: the two small values that everything else speaks in.

#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

namespace bezzel {

using Value = std::int64_t;

/// Domains and offsets lie within +-2^60, so a sum of a few of them cannot overflow.
inline constexpr Value max_value = Value{1} << 60;

/// Holds any product of two values.
__extension__ using Wide = __int128;

/// Returns `value` if it lies within +-max_value, and throws an Error otherwise.
[[noreturn]] void refuse_value(Wide value);
constexpr Value checked(Wide value) {
    if (value > max_value || value < -max_value) refuse_value(value);
    return static_cast<Value>(value);
}

/// A statement about one variable: `x >= 3`, `x <= 3`, `x == 3` or `x != 3`.
///
/// Variable number i has two *sides*: side 2i is x and side 2i + 1 is -x. An upper bound on x is a
/// lower bound on -x, so one kind of bound is enough. Equalities always use the even side.
struct Atom {
    enum class Op : std::uint8_t { at_least, equal, not_equal };

    Value value = 0;
    std::int32_t side = 0;
    Op op : 8 = Op::at_least;
    std::uint32_t stamp : 24 = 0;  ///< As in Var.

    [[nodiscard]] constexpr int index() const { return side >> 1; }
    [[nodiscard]] constexpr bool is_bound() const { return op == Op::at_least; }
    [[nodiscard]] constexpr bool same_as(Atom other) const {
        return value == other.value && side == other.side && op == other.op;
    }
    constexpr Atom operator!() const {
        if (is_bound()) return {1 - value, side ^ 1, op, stamp};
        return {value, side, op == Op::equal ? Op::not_equal : Op::equal, stamp};
    }
};

/// Variable 0 of every model is fixed at zero, which makes these two atoms, and constants, free.
inline constexpr Atom always{};
inline constexpr Atom never = !always;

/// An integer variable, seen as `x + offset` or `-x + offset`. A number converts to a fixed one.
struct Var {
    Value offset = 0;
    std::int32_t side = 0;
    std::uint32_t stamp = 0;  ///< Lets a model tell its own variables from another's.

    constexpr Var() = default;
    constexpr Var(std::integral auto constant) : offset(checked(constant)) {}  // NOLINT(*explicit*)
    Var(Value min, Value max) = delete;  // a model makes variables: model.int_var(min, max)
    constexpr Var(int on_side, Value plus, std::uint32_t with_stamp)
        : offset(plus), side(on_side), stamp(with_stamp) {}

    /// Variables as a store knows them: with no offset and no stamp.
    static constexpr Var numbered(int index) { return of_side(2 * index); }
    static constexpr Var of_side(int side) { return {side, 0, 0}; }

    /// The number of the underlying variable.
    [[nodiscard]] constexpr int index() const { return side >> 1; }
    [[nodiscard]] constexpr bool is_constant() const { return index() == 0; }
    [[nodiscard]] constexpr bool is_negated() const { return (side & 1) != 0; }
    [[nodiscard]] constexpr bool same_as(Var other) const {
        return side == other.side && offset == other.offset;
    }
    /// This view's value when the underlying variable has the value `raw`, and the way back.
    [[nodiscard]] constexpr Value from_raw(Value raw) const {
        return (is_negated() ? -raw : raw) + offset;
    }
    [[nodiscard]] constexpr Value to_raw(Value value) const {
        return is_negated() ? offset - value : value - offset;
    }
};
using Vars = std::vector<Var>;

constexpr Var operator-(Var x) { return {x.side ^ 1, -x.offset, x.stamp}; }
constexpr Var operator+(Var x, std::integral auto c) {
    return {x.side, checked(Wide{x.offset} + c), x.stamp};
}
constexpr Var operator+(std::integral auto c, Var x) { return x + c; }
constexpr Var operator-(Var x, std::integral auto c) { return x + -checked(c); }
constexpr Var operator-(std::integral auto c, Var x) { return -x + c; }

/// Moves a number that lies beyond every domain to one that still does, but is safe to compute
/// with.
constexpr Value clamped(auto value) {
    constexpr Value far = 4 * max_value;
    if (value > 0 && static_cast<Wide>(value) > far) return far;
    return static_cast<Wide>(value) < -far ? -far : static_cast<Value>(value);
}

constexpr Atom operator>=(Var x, std::integral auto c) {
    return {clamped(c) - x.offset, x.side, Atom::Op::at_least, x.stamp};
}
constexpr Atom operator==(Var x, std::integral auto c) {
    return {x.to_raw(clamped(c)), x.side & ~1, Atom::Op::equal, x.stamp};
}
constexpr Atom operator<=(Var x, std::integral auto c) { return -x >= -clamped(c); }
constexpr Atom operator>(Var x, std::integral auto c) { return !(x <= c); }
constexpr Atom operator<(Var x, std::integral auto c) { return !(x >= c); }
constexpr Atom operator!=(Var x, std::integral auto c) { return !(x == c); }
constexpr Atom operator>=(std::integral auto c, Var x) { return x <= c; }
constexpr Atom operator<=(std::integral auto c, Var x) { return x >= c; }
constexpr Atom operator>(std::integral auto c, Var x) { return x < c; }
constexpr Atom operator<(std::integral auto c, Var x) { return x > c; }
constexpr Atom operator==(std::integral auto c, Var x) { return x == c; }
constexpr Atom operator!=(std::integral auto c, Var x) { return x != c; }

/// A variable that is 0 or 1. It counts as a number in a sum and as a statement in logic.
struct BoolVar : Var {
    constexpr BoolVar() = default;
    constexpr explicit BoolVar(Var zero_or_one) : Var(zero_or_one) {}

    constexpr BoolVar operator!() const { return BoolVar(1 - *this); }
    constexpr operator Atom() const { return *this >= 1; }  // NOLINT(*explicit*)
};

/// Goes wherever `Vars` are wanted.
struct BoolVars : std::vector<BoolVar> {
    using vector::vector;
    operator Vars() const { return {begin(), end()}; }  // NOLINT(*explicit*)
};

/// `make(0)`, ..., `make(count - 1)` as a list of variables.
template <std::invocable<int> Make>
Vars make_vars(int count, Make make) {
    Vars vars;
    for (int i = 0; i < count; ++i) vars.push_back(make(i));
    return vars;
}

}  // namespace bezzel
