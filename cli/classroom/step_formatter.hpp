// The steps of a search in words, for --trace and for the page alike.

#pragma once

#include <string>
#include <vector>

#include <bezzel/cli/classroom/picture.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>

namespace bezzel::cli {

/// Values that one variable loses for one reason.
struct Loss {
    Var var;
    std::vector<Value> values;
    Var other;  ///< A constant if no one variable is to blame.
    std::string why;
    std::string constraint;  ///< Its name, if it has one.
};

/// The full name of the textbook solver that the options name.
[[nodiscard]] std::string algorithm_name(const Options& options);

class StepFormatter {
public:
    StepFormatter(const Model& model, const Picture& picture, const Options& options);

    [[nodiscard]] std::string name(Var x) const;
    [[nodiscard]] std::string label(Var x, Value value) const;

    /// What happened, as one line with no full stop. It must hear every step, in order.
    [[nodiscard]] std::string sentence(const Step& step);

    /// "A → B".
    [[nodiscard]] std::string arc(const Arc& arc) const;
    /// Lines that the page draws and a trace must tell: the queue, conflict sets and scores.
    [[nodiscard]] std::vector<std::string> details(const Step& step) const;

    [[nodiscard]] std::vector<Loss> losses(const Step& step) const;
    [[nodiscard]] std::string sentence(const Loss& loss) const;
    /// Says that the variable has lost its last value.
    [[nodiscard]] std::string nothing_left(Var x) const;

    /// Whether the dead end passes over the latest assignment.
    [[nodiscard]] bool is_jump(const Step& dead_end) const;

private:
    [[nodiscard]] bool on_board(Var x) const { return row_[x.index()] > 0; }
    [[nodiscard]] std::string placing(Var x, Value value) const;
    [[nodiscard]] std::string constraint_name(const Culprit& cause) const;
    [[nodiscard]] std::string why(const Culprit& cause) const;
    [[nodiscard]] std::string rejection(const Step& step) const;
    [[nodiscard]] std::string revision(const Step& step) const;
    [[nodiscard]] std::string dead_end(const Step& step) const;
    [[nodiscard]] std::string opening(const Step& step) const;

    const Model& model_;
    Solver solver_;
    std::string algorithm_;
    std::vector<int> row_;       // by variable: its row on a chessboard, from 1
    std::vector<Value> values_;  // by variable: the latest that it was given
    std::function<std::string(Value)> cell_label_;
    std::vector<bool> is_cell_;  // by variable
    Vars path_;
    int solutions_ = 0;
};

}  // namespace bezzel::cli
