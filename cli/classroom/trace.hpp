// --trace: a line for each step, indented by its depth in the search.

#pragma once

#include <functional>

#include <bezzel/cli/classroom/step_formatter.hpp>

namespace bezzel::cli {

class Trace {
public:
    using Writer = std::function<void(std::string_view lines)>;

    Trace(const Model& model, const Picture& picture, const Options& options, Writer write)
        : write_(std::move(write)), formatter_(model, picture, options) {}

    void hear(const Step& step);
    /// Writes whatever is held back.
    void flush();

private:
    void add_line(int depth, const std::string& text);

    Writer write_;
    StepFormatter formatter_;
    // A run of dead ends is told as one way back, and where it ends is known only at the next
    // assignment. The values rejected on the way there wait until then.
    std::string way_back_;
    std::string held_;
};

}  // namespace bezzel::cli
