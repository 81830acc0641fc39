// Collects the columns and rows of a program, and ties each indicator to its variable.

#pragma once

#include <map>

#include <bezzel/solvers/lp/program.hpp>

namespace bezzel::lp {

class Builder {
public:
    /// The store is at the root. `room` is the number of entries after which no row is taken.
    Builder(const Store& store, std::int64_t room, std::optional<Var> cost);

    /// Says that two atoms mean the same. If one is on a Boolean and the other on a wider variable,
    /// they share a column. Only before any row.
    void identify(Atom a, Atom b);

    [[nodiscard]] const Store& store() const { return store_; }
    [[nodiscard]] Program& program() { return program_; }
    /// Whether a constraint may take up so many more entries.
    [[nodiscard]] bool has_room(double entries) const {
        return entries <= static_cast<double>(room_);
    }

    [[nodiscard]] Form of(Var x);
    /// 1 where the atom holds, and 0 where it does not.
    [[nodiscard]] Form of(Atom atom);
    [[nodiscard]] Form auxiliary(Value min, Value max);

    /// The variable that a form stands for, if it is no more than one.
    [[nodiscard]] std::optional<Var> as_var(const Form& form) const;
    /// The indicator of each value of a form that stands for one variable of at most `most` values.
    [[nodiscard]] std::optional<std::map<Value, Form>> by_value(const Form& form, Value most);
    /// The values of a form at the root, unless they could leave +-max_value.
    [[nodiscard]] std::optional<Interval> range(const Form& form) const;

    // `unless` is a whole number that is never negative, and the row holds wherever it is 0.
    void at_most(const Form& a, const Form& b, const Form& unless = {});
    void equal(const Form& a, const Form& b, const Form& unless = {});

    /// Adds the rows that tie the indicators, and the objective if there is a cost.
    [[nodiscard]] Program finish() &&;

private:
    [[nodiscard]] bool is_cost(int index) const { return cost_ && cost_->index() == index; }
    int add_column(Column::Kind kind, Atom atom, Interval root);
    void add_row(const Form& form, bool equality);
    void tie_indicators(Var x, bool has_column);
    void tie_all_values(Var x, bool has_column, std::span<const Atom> atoms);
    void take_objective(Var cost);

    const Store& store_;
    std::int64_t room_;
    std::optional<Var> cost_;
    Program program_;
    std::map<int, Atom> meanings_;  // by Boolean: what holds when it has its higher value
    std::vector<int> column_of_;    // by variable
    std::map<std::tuple<int, Atom::Op, Value>, int> indicators_;  // only `x >= v` and `x == v`
};

}  // namespace bezzel::lp
