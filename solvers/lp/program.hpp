// A linear program in whole numbers, which every solution of a model satisfies. Only the simplex
// method sees it in floating point.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include <bezzel/csp/domain.hpp>
#include <bezzel/csp/propagation/store.hpp>

namespace bezzel::lp {

/// An unknown of the program. Each takes whole values only.
struct Column {
    enum class Kind : std::uint8_t {
        variable,   ///< The variable on `atom.side`.
        indicator,  ///< 1 where `atom` holds, and 0 where it does not.
        auxiliary,  ///< Known to the program alone, so that its bounds never change.
    };
    Kind kind;
    Atom atom;
    Interval root;  ///< Its bounds when the program was last simplified.

    [[nodiscard]] Var var() const { return Var::of_side(atom.side); }
    [[nodiscard]] bool is_binary() const { return root.max - root.min == 1; }

    [[nodiscard]] Interval bounds(const Store& store) const {
        if (kind == Kind::variable) return {store.min(var()), store.max(var())};
        if (kind == Kind::auxiliary) return root;
        return {store.is_true(atom) ? 1 : 0, store.is_false(atom) ? 0 : 1};
    }
    /// For a value that splits the root bounds, and not for an auxiliary column.
    [[nodiscard]] Atom at_least(Value value) const {
        return kind == Kind::variable ? var() >= value : atom;
    }
    [[nodiscard]] Atom at_most(Value value) const { return !at_least(value + 1); }
};

struct Entry {
    int column;
    Value coefficient;

    bool operator==(const Entry&) const = default;
};

/// The sum of the entries is at most `bound`, or equals it.
struct Row {
    std::vector<Entry> entries;  ///< By column, each once.
    Wide bound = 0;
    bool equality = false;

    /// By how much the sum is above the bound at `point`, which has a value for each column.
    [[nodiscard]] double excess(std::span<const double> point) const {
        double total = 0;
        for (const auto [column, coefficient] : entries)
            total += static_cast<double>(coefficient) * point[column];
        return total - static_cast<double>(bound);
    }
};

/// A sum of columns and a constant. One that grows too large for a row remembers that it did.
class Form {
public:
    Form() = default;
    Form(Wide constant) : constant_(constant) {}  // NOLINT(*explicit*)
    [[nodiscard]] static Form of_column(int column);

    /// Adds `factor * other`.
    Form& add(Wide factor, const Form& other);
    Form& add(Wide factor, std::span<const Entry> entries);
    Form& operator+=(const Form& other) { return add(1, other); }
    friend Form operator+(Form a, const Form& b) { return std::move(a.add(1, b)); }
    friend Form operator-(Form a, const Form& b) { return std::move(a.add(-1, b)); }
    friend Form operator*(Wide factor, const Form& a) { return std::move(Form().add(factor, a)); }

    /// A column may stand in several of them.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] Wide constant() const { return constant_; }
    [[nodiscard]] bool is_zero() const { return entries_.empty() && constant_ == 0; }
    [[nodiscard]] bool is_too_large() const { return overflowed_; }
    [[nodiscard]] double at(std::span<const double> point) const;

    /// The row `*this <= 0`, unless the numbers are too large.
    [[nodiscard]] std::optional<Row> as_row() const;

private:
    std::vector<Entry> entries_;
    Wide constant_ = 0;
    bool overflowed_ = false;
};

/// The arcs of a circuit, for which there are too many rows to list.
struct Circuit {
    struct Arc {
        int from, to;
        Form used;
    };
    int nodes = 0;
    std::vector<Arc> arcs;
};

/// Arcs that lead from a source to every chosen node. The source's number follows the nodes'.
struct Arborescence {
    std::vector<Form> nodes;
    std::vector<Circuit::Arc> arcs;
};

/// `square` is `base` squared, for which there is a row at each value of `base`.
struct Square {
    Form base, square;
};

struct Program {
    std::vector<Column> columns;
    std::vector<Row> rows;
    /// The row `objective - cost_weight * cost <= objective.bound`. Without an objective the weight
    /// is 0.
    Row objective;
    Value cost_weight = 0;
    std::vector<Circuit> circuits;
    std::vector<Arborescence> arborescences;
    std::vector<Square> squares;

    /// The largest size that the bound, or a part of the sum, can have within the root bounds.
    [[nodiscard]] double magnitude(const Row& row) const;
    /// The least and the greatest sum within the root bounds. The magnitude must be safe.
    [[nodiscard]] std::pair<Wide, Wide> range(const Row& row) const;

    /// Moves the columns that are fixed at the root into the bound.
    void remove_fixed(Row& row) const;
    /// The same, and then makes the row as tight as whole numbers allow. False if it says nothing,
    /// or is too large to compute with.
    [[nodiscard]] bool simplify(Row& row) const;
};

/// Sums of this magnitude can be added up by the hundred in a `Wide`.
inline constexpr double safe_magnitude = 0x1p118;

constexpr Wide floor_div(Wide a, Wide positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
}

}  // namespace bezzel::lp
