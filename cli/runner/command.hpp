#pragma once

#include <functional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/arguments.hpp>

namespace bezzel::cli {

class Context;

/// One job that a program does. The runner adds the shared options, the help and the errors.
struct Command {
    std::string name;     ///< Left empty by a program that has only this command.
    std::string summary;  ///< One line.
    /// As the help shows them, which also says how many there are: "FILE", "[N]", "FILE...".
    std::string operands;
    /// What follows the command's name, for the help: "ft10 --time-limit 5".
    std::vector<std::string> examples;
    /// Its own. One with the name of a shared option takes that option's place.
    std::vector<Option> options;
    /// More names for --solver, which `run` must see to itself: see Context::solver.
    std::vector<std::string> solvers;
    /// Reads the input, then calls `context.solve(problem)` or else `context.finish(answer)`.
    /// It reports bad input by throwing an Error.
    std::function<void(Context&)> run;
    /// Heads its page, before the name of the input: "Roster". By default it is the name.
    std::string title;
};

}  // namespace bezzel::cli
