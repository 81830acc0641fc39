// Which variables a round may keep. One that merely follows from others, such as a cost or a
// time, must stay free to follow them again. No rule tells the two apart in every model, so there
// are several guesses, called layers, and the search finds out which of them pay.

#pragma once

#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/lns/incidence.hpp>

namespace bezzel::lns {

struct Layer {
    enum class Keeps {
        values,
        rare_values,  ///< Those with the commonest value, such as "not chosen", are always free.
        order,        ///< The variables are times; see task_order.hpp.
        order_and_choices,
    };
    std::vector<int> variables;  ///< By number, in ascending order.
    Keeps keeps = Keeps::values;
    bool is_loose = false;  ///< Keeping all of it still leaves most of the model open.

    [[nodiscard]] bool keeps_order() const { return keeps >= Keeps::order; }
    /// The variables that it keeps of this solution, unless they are set free.
    [[nodiscard]] std::vector<int> variables_in(Tuple solution) const;
    bool operator==(const Layer&) const = default;
};

/// Replays a solution in the order of the model's phases and then of its variables, and returns
/// the variables that were still open at their turn. `engine` is the model's, at its root.
[[nodiscard]] std::vector<int> find_decisions(const Model& model, Engine& engine, Tuple solution);

/// No layer is empty, and one at least is not loose.
[[nodiscard]] std::vector<Layer> find_layers(const Model& model, Engine& engine, Tuple solution,
                                             const std::vector<int>& decisions,
                                             const std::vector<int>& times);

}  // namespace bezzel::lns
