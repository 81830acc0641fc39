// The steps of a search as the page reads them; see web/search_data.js.

#pragma once

#include <bezzel/cli/classroom/step_formatter.hpp>
#include <bezzel/cli/runner/json.hpp>

namespace bezzel::cli {

/// The page numbers the variables from 0, and has -1 for none.
[[nodiscard]] int page_index(std::optional<Var> x);
[[nodiscard]] std::vector<int> page_indices(const Vars& vars);

class StepWriter {
public:
    StepWriter(const Model& model, const Picture& picture, const Options& options);

    /// Each variable's name, and those of its values.
    [[nodiscard]] Json variables() const;
    /// It must be given every step, in order. Members that say nothing are left out.
    [[nodiscard]] Json write(const Step& step);

private:
    [[nodiscard]] int position(Var x, Value value) const;
    [[nodiscard]] std::string words(const Step& step, const std::vector<Loss>& losses);
    [[nodiscard]] Json write(const Loss& loss) const;

    const Model& model_;
    StepFormatter formatter_;
    std::vector<std::vector<Value>> domains_;
    Count solutions_ = 0;
};

}  // namespace bezzel::cli
