// Watching a search: --trace, --html and --graphviz, for every problem.

#pragma once

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/cli/runner/extensions.hpp>

namespace bezzel::cli {

[[nodiscard]] Extension classroom_extension();

/// For a command that calls `compare` itself. Throws an Error for the options that need one run.
void require_comparable(const Arguments& arguments);

/// Whether somebody follows the work of a textbook solver, in a trace, a page or a comparison. A
/// command should then give it the problem as stated, with no helpers and no symmetry breaking.
[[nodiscard]] bool is_watched(const Context& context);

/// For a command that has solved several problems: where `Context::solve` would replay this one,
/// gives `answer` a page that does so under `caption`.
void add_replay(Context& context, const Problem& problem, Answer& answer,
                const std::string& caption);

/// Replaces the page of `comparison` by one that replays the textbook solvers among `solvers` side
/// by side on the problem, above a chart of that comparison and of `also_charted`.
/// A `caption` stands in place of the words for the outcome.
void add_comparison_page(Context& context, const Problem& problem,
                         const std::vector<std::string>& solvers, Answer& comparison,
                         const std::optional<std::string>& caption = {},
                         const Answer& also_charted = {});

}  // namespace bezzel::cli
