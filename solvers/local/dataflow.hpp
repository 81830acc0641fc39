// A model as a spreadsheet would hold it: the decisions are inputs, every other cell is computed
// from earlier ones, and each constraint is a cell that says by how much it is broken.

#pragma once

#include <optional>
#include <vector>

#include <bezzel/csp/constraints/functions.hpp>
#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel {

struct Dataflow {
    using Terms = std::vector<std::pair<Value, int>>;  ///< Coefficients, and cells by number.
    struct Form {
        Terms terms;
        Value constant = 0;
    };

    enum class Kind : std::uint8_t {
        input,
        sum,      ///< Of its form.
        test,     ///< 1 if its form stands in `relation` to 0, and else 0.
        demand,   ///< By how much it fails to. No cell reads it.
        largest,  ///< Of the cells in its form, which are the arguments of all that follow.
        element,  ///< The last argument is an index among the others.
        call,     ///< Of any other function or statement.
        bucket,   ///< Of a histogram: the weight of the sources whose value is the form's constant.
    };
    struct Cell {
        Kind kind;
        Relation relation = Relation::at_most;
        int subject =
            0;  ///< The number of an input's variable, of a call, or of a bucket's histogram.
        Form form;
        Interval range{};
    };
    /// Sorts cells by their values, so that a change touches two buckets and not all.
    struct Histogram {
        Terms sources;  ///< With their weights.
        Value first_value;
        std::vector<int> buckets;  ///< By value; 0 where there is none.
    };

    std::vector<Cell> cells;  ///< Cell 0 is the constant 0.
    std::vector<Histogram> histograms;
    std::vector<std::shared_ptr<const Call>> calls;
    std::vector<int> cell_of;  ///< By variable.
    int cost = 0;
    /// Constraints left out, as they have no arithmetic form and too many variables to just try.
    std::vector<Constraint> unread;
};

/// The variables marked in `is_decision` are among the inputs. Nothing if a value could pass 2^60,
/// if the model is huge, or if the deadline passes.
[[nodiscard]] std::optional<Dataflow> dataflow_of(const Model& model,
                                                  const std::vector<bool>& is_decision,
                                                  const Deadline& deadline = Deadline());

}  // namespace bezzel
