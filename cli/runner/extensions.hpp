#pragma once

#include <functional>
#include <vector>

#include <bezzel/cli/runner/problem.hpp>

namespace bezzel::cli {

/// A feature that every problem gets: its options, and a step around the search.
struct Extension {
    std::vector<Option> options;
    /// Runs whenever a Problem is solved. `search` stands for the later extensions and then the
    /// search itself, so a step may pass it by, add to its answer, or answer in its place.
    std::function<Answer(Context&, const Problem&, const std::function<Answer()>& search)> around;
};

/// The outermost first.
[[nodiscard]] std::vector<Extension> extensions();

}  // namespace bezzel::cli
