#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/json.hpp>
#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/csp/result.hpp>

namespace bezzel::cli {

/// One solution, in each form that may be asked for. Only those that are needed get called.
struct Shown {
    std::function<std::string()> text;  ///< Whole lines.
    std::function<Json()> json;
    std::function<Rows()> rows;         ///< For --output; without it that option is refused.
    std::function<std::string()> html;  ///< Part of a page; without it the page shows `text`.
    /// Runs first. If it describes a fault, nothing is shown and the program fails.
    std::function<std::optional<std::string>()> check;
    /// For a final solution too large to hold as text: takes the place of `json`, and hands its
    /// JSON to `write` bit by bit. If the run is told to stop, `write` may throw.
    std::function<void(const std::function<void(std::string_view)>& write)> json_in_pieces;
    /// Likewise for `rows`. Each piece starts with the header.
    std::function<void(const std::function<void(const Rows&)>& write)> rows_in_pieces;
};

/// How the objective is written.
struct ObjectiveLabel {
    std::string name = "objective";
    int places = 0;                     ///< The model counts in units of 10^-places.
    std::vector<ObjectiveLabel> later;  ///< For later objectives; else "objective #2" and on.

    [[nodiscard]] std::string digits(Value value) const;
    /// From 0, which is this one.
    [[nodiscard]] ObjectiveLabel of_rank(std::size_t rank) const;
};

struct Answer;

/// What stands around the solutions in the text output.
struct Layout {
    std::string before;
    std::string between = "\n";
    std::string after;
    /// Leaves out the total, and sends remarks such as "No solution." to standard error.
    bool bare = false;

    // For output that another program reads by a protocol of its own.
    /// Makes all the closing text, the answer's solution and counters included. The protocol then
    /// says whether there is an answer, so the exit status is 0.
    std::function<std::string(const Answer&)> ending;
    std::string comment;  ///< Starts each line of Context::write.
    /// Prints the usual text or JSON too, as comments before the ending.
    bool usual_output_as_comments = false;
};

/// All that a run has to say at its end.
struct Answer {
    Result result;                  ///< Its `solution` is not read.
    std::optional<Shown> solution;  ///< Left empty under --all, where they were listed as found.
    ObjectiveLabel objective;
    bool partial = false;               ///< One shard is finished: the status is "partial".
    std::vector<std::string> conflict;  ///< Rules that clash.
    Json details = Json::object();      ///< More members for the --json object.

    // Each of these replaces what the runner would make of the above.
    std::optional<std::string> text;
    std::optional<Rows> rows;
    std::optional<std::string> page;
    std::optional<int> exit_status;

    [[nodiscard]] bool is_unknown() const { return result.status == Status::unknown && !partial; }
};

/// The word for it in --json.
[[nodiscard]] const char* status_name(Status status);

}  // namespace bezzel::cli
