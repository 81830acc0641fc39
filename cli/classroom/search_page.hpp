// The page that replays a search. The data's shape is described in web/search_data.js.

#pragma once

#include <bezzel/cli/runner/context.hpp>

namespace bezzel::cli {

class SearchPage {
public:
    /// Without `steps`, it holds the usual number.
    SearchPage(std::string title, const Model& model, Picture picture, Goal goal,
               std::optional<std::int64_t> steps)
        : title_(std::move(title)),
          model_(model),
          picture_(std::move(picture)),
          goal_(goal),
          steps_(steps) {}

    static constexpr int most_variables = 400;
    static constexpr Value most_values = 20'000;
    static constexpr std::int64_t usual_steps = 5000;
    /// Each arc that is revised is a step.
    static constexpr std::int64_t usual_steps_with_arcs = 20'000;
    static constexpr std::int64_t most_steps = 100'000;

    [[nodiscard]] static bool can_draw(const Model& model);

    /// Runs the textbook solver of these options for as many steps as a page holds, and returns
    /// whether that was the whole search. `entry` is its name in a comparison.
    bool record(Options options, const std::string& entry = {});

    /// `note` goes under the heading, `heats` are the rows of a comparison to chart, and
    /// `appendix` is markup for the end of the page.
    [[nodiscard]] std::string html(const std::string& note, const Json& heats,
                                   const std::string& appendix) const;

private:
    std::string title_;
    const Model& model_;
    Picture picture_;
    Goal goal_;
    std::optional<std::int64_t> steps_;
    Json runs_ = Json::array();
};

}  // namespace bezzel::cli
