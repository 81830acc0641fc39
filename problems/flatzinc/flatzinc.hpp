// FlatZinc, the language that MiniZinc compiles to, as a Model.
//
// The way there: parser.cpp reads the text into a Program; builtins.cpp and library.cpp restate its
// constraints as a Draft; presolve rewrites that; and translate.cpp builds the Model.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/flatzinc/program.hpp>

namespace bezzel::flatzinc {

/// An integer that has no bounds, and is given none by its constraints, stays within this of zero.
inline constexpr Value assumed_bound = Value{1} << 50;

enum class Presolve {
    /// Keeps to the model that the user wrote, for the textbook searches and their traces.
    light,
    full,
};

struct Instance {
    Model model;  ///< Its solutions are told apart by the outputs.
    std::vector<Output> outputs;
    std::vector<std::string> warnings;
    /// If this has a solution and `model` has one, the objective is unbounded.
    std::optional<Model> ray;

    /// One line `name = value;` for each output.
    [[nodiscard]] std::string text(const Solution& solution) const;
};

/// Throws an Error that names the file and the line.
[[nodiscard]] Instance translate(const Program& program, Presolve presolve = Presolve::full);

/// "x", or "x[2,3]" for the element at this position, from 0, of an array.
[[nodiscard]] std::string element_name(const Output& output, std::size_t position);

}  // namespace bezzel::flatzinc
