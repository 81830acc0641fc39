// An answer put into words, and into JSON.

#pragma once

#include <string>

#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::cli {

/// What may be claimed, as whole lines; empty where the solution says it all.
/// `ending` says why an unfinished search ended: "Stopped by the time limit".
[[nodiscard]] std::string verdict(const Answer& answer, Goal goal, std::string_view ending);

/// The objectives, their bounds and their gaps, for a line of progress.
[[nodiscard]] std::string progress_text(const Answer& answer);

/// The members of the --json object, but for the solutions and the counters.
[[nodiscard]] Json verdict_json(const Answer& answer, Goal goal);

[[nodiscard]] std::string stats_text(const Stats& stats, double total_seconds);
[[nodiscard]] Json stats_json(const Stats& stats);

/// Whether the solver keeps the textbook's counters.
[[nodiscard]] bool has_textbook_counters(const Stats& stats);

}  // namespace bezzel::cli
