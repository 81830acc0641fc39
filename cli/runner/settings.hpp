// The options that every command has, and what they mean.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/cli/runner/command.hpp>
#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/csp/runtime/collector.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>

namespace bezzel::cli {

/// The shared options and the extensions', less those that the command defines itself.
[[nodiscard]] std::vector<Option> shared_options(const Command& command);

struct Settings {
    /// Throws an Error for a bad value or a contradiction.
    Settings(const Command& command, const Arguments& arguments);

    Goal goal = Goal::one;
    Options options;
    /// The entries given to --solver, such as "bt" and "fc+mrv": at most one, except under
    /// --compare.
    std::vector<std::string> solvers;
    CsvStyle csv_style = CsvStyle::comma;
};

/// The general solver that has this name on the command line.
[[nodiscard]] std::optional<Solver> solver_named(std::string_view name);
/// The options with the solver and the orders of an entry of --solver, such as "fc+mrv+lcv".
/// Nothing if it names no general solver. Throws an Error for an unknown order.
[[nodiscard]] std::optional<Options> options_for(std::string_view entry, Options options);
using textbook::is_textbook;

}  // namespace bezzel::cli
