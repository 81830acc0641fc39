// --compare: the same question put to several solvers, and one table of what they did.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/problem.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::cli {

/// One row of the table.
struct Contender {
    std::string solver;
    /// Answers the context's question, showing nothing. If it throws an Error, the row says so.
    std::function<Result(const Options&)> run;
    /// Set where one table covers several inputs: "n=8". Ratios are taken within each.
    std::string input;
};

/// The general solver of this entry of --solver, on a model that must outlive the contender.
[[nodiscard]] Contender contender(Goal goal, const Model& model, const std::string& solver);

/// The names given to --solver, or else the general solvers that suit the model.
[[nodiscard]] std::vector<std::string> solvers_to_compare(const Context& context,
                                                          const Model& model);

/// Runs them in turn, each with the whole time limit. The answer holds the table in every form.
[[nodiscard]] Answer compare(Context& context, const std::vector<Contender>& contenders,
                             const ObjectiveLabel& objective = {});

/// The same without a command line. The answer's page is then only the body of one.
[[nodiscard]] Answer compare(const std::vector<Contender>& contenders, Goal goal, Options options,
                             const ObjectiveLabel& objective = {},
                             const std::function<void(const Contender&)>& on_start = {});

}  // namespace bezzel::cli
