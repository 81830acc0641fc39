// FlatZinc, the language that MiniZinc compiles to, as a Model.
//
// The way there: parser.cpp reads the text into a Program, and translate.cpp makes a Model of that,
// with the predicates in builtins.cpp and library.cpp.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/minizinc/program.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>

namespace bezzel::flatzinc {

/// The presolved model is the one to search, since only that has bounds on every variable. Its
/// solutions are told apart by the outputs.
struct Instance : presolve::Presolved {
    Model written;                ///< Its variables have their numbers in the file.
    std::vector<Output> outputs;  ///< Over the variables of the presolved model.
    std::vector<std::string> warnings;
    bool wants_neighbourhoods = false;  ///< The annotations ask for a neighbourhood search.
    std::vector<int> objective_places;  ///< By rank, as in Output.

    /// What the solution breaks in the model as written, if anything.
    [[nodiscard]] std::optional<std::string> violation(const Solution& solution) const;
    /// One line `name = value;` for each output.
    [[nodiscard]] std::string text(const Solution& solution) const;
};

/// Throws an Error that names the file and the line. The program is freed on the way.
[[nodiscard]] Instance translate(std::unique_ptr<Program> program,
                                 presolve::Purpose purpose = presolve::Purpose::search);

/// The value of the element at this position, as FlatZinc writes it.
[[nodiscard]] std::string element_text(const Output& output, std::size_t position,
                                       const Solution& solution);

/// "x", or "x[2,3]" for the element at this position, from 0, of an array.
[[nodiscard]] std::string element_name(const Output& output, std::size_t position);

}  // namespace bezzel::flatzinc
