#pragma once

#include <compare>
#include <optional>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::packing {

/// A sum in the terms of choices.hpp, plus a constant.
struct Form {
    enum class Kind : std::uint8_t {
        choice,   ///< 1 if the item takes `value`, and else 0.
        item,     ///< The value that the item takes.
        total,    ///< One of Choices::totals.
        peak,     ///< One of Choices::peaks.
        unknown,  ///< A variable of the model that has no meaning yet.
    };
    struct Term {
        Kind kind;
        int index;
        Value value = 0;
        Value coefficient = 1;

        [[nodiscard]] bool is_of_item() const { return kind <= Kind::item; }
        bool operator==(const Term&) const = default;
    };

    std::vector<Term> terms;
    Value constant = 0;

    [[nodiscard]] static Form of(Kind kind, int index, Value value = 0) {
        return {{{kind, index, value}}};
    }

    /// Adds `factor * other`. Throws an Error on overflow.
    Form& add(Value factor, const Form& other);
    /// `factor * this + offset`.
    [[nodiscard]] Form scaled(Value factor, Value offset = 0) const;
    /// Sorts the terms, joins like ones and drops those that are 0.
    void tidy();

    [[nodiscard]] bool has(Kind kind) const;
    [[nodiscard]] bool is_one(Kind kind) const {
        return terms.size() == 1 && terms[0].kind == kind;
    }
    /// The item that it depends on, if it depends on nothing else.
    [[nodiscard]] std::optional<int> sole_item() const;
    /// For a form of a sole item, or a constant: what it is when the item takes `value`.
    [[nodiscard]] Value at(Value value) const;
};

/// Quotients that are rounded down and up.
constexpr Wide floor_of(Wide a, Wide positive) { return a / positive - (a % positive < 0 ? 1 : 0); }
constexpr Wide ceiling_of(Wide a, Wide positive) { return -floor_of(-a, positive); }

}  // namespace bezzel::packing
