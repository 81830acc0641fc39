// --trace: a line for each step, indented by its depth in the search.

#pragma once

#include <bezzel/cli/classroom/step_formatter.hpp>
#include <bezzel/cli/runner/context.hpp>

namespace bezzel::cli {

class Trace {
public:
    Trace(Context& context, const Problem& problem, const Options& options)
        : context_(context), formatter_(problem.model, problem.picture, options) {}

    void hear(const Step& step);
    /// Writes whatever is held back.
    void flush();

private:
    void add_line(int depth, const std::string& text);

    Context& context_;
    StepFormatter formatter_;
    // A run of dead ends is told as one way back, and where it ends is known only at the next
    // assignment. The values rejected on the way there wait until then.
    std::string way_back_;
    std::string held_;
};

}  // namespace bezzel::cli
