// FlatZinc, the language that MiniZinc compiles to, as a Model.
//
// The way there: parser.cpp reads the text into a Program; builtins.cpp and library.cpp restate its
// constraints as a Draft; presolve rewrites that; and translate.cpp builds the Model.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/minizinc/program.hpp>

namespace bezzel::flatzinc {

enum class Presolve {
    /// Keeps to the model that the user wrote, for the textbook searches and their traces.
    light,
    full,
};

struct Instance {
    Model model;  ///< Its solutions are told apart by the outputs.
    std::vector<Output> outputs;
    std::vector<std::string> warnings;
    bool wants_neighbourhoods = false;  ///< The annotations ask for a neighbourhood search.
    /// If this has a solution and `model` has one, the objective is unbounded.
    std::optional<Model> ray;
    /// The name of a variable whose range is only assumed, if there is one; see unbounded.hpp.
    std::optional<std::string> unbounded_variable;

    /// One line `name = value;` for each output.
    [[nodiscard]] std::string text(const Solution& solution) const;
};

/// Throws an Error that names the file and the line.
[[nodiscard]] Instance translate(const Program& program, Presolve presolve = Presolve::full);

/// "x", or "x[2,3]" for the element at this position, from 0, of an array.
[[nodiscard]] std::string element_name(const Output& output, std::size_t position);

}  // namespace bezzel::flatzinc
