// Watching a search: --trace, --html and --graphviz, for every problem.

#pragma once

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/cli/runner/extensions.hpp>

namespace bezzel::cli {

[[nodiscard]] Extension classroom_extension();

/// For a command that calls `compare` itself. Throws an Error for the options that need one run.
void require_comparable(const Arguments& arguments);

/// Replaces the page of `comparison` by one that replays the textbook solvers among `solvers` side
/// by side on the problem, above a chart of the comparison `charted`.
/// A `caption` stands in place of the words for the outcome.
void add_comparison_page(Context& context, const Problem& problem,
                         const std::vector<std::string>& solvers, const Answer& charted,
                         Answer& comparison, const std::optional<std::string>& caption = {});

}  // namespace bezzel::cli
