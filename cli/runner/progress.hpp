#pragma once

#include <optional>
#include <string>
#include <utility>

namespace bezzel::cli {

/// What standard error says about a run's progress, and when. A terminal gets one line that is
/// drawn again and again. A log gets a new line, ever less often. Times are seconds since the
/// start.
class ProgressLine {
public:
    explicit ProgressLine(bool on_terminal);

    /// The text to write now, which is mostly none. `fraction` is the part done, from 0 to 1.
    [[nodiscard]] std::string update(double now, const std::string& news,
                                     std::optional<double> fraction);
    /// The text that takes the line off a terminal.
    [[nodiscard]] std::string erase();
    /// Keeps it off a terminal until then.
    void hold_until(double time);

private:
    [[nodiscard]] std::string words(double now, const std::string& news,
                                    std::optional<double> fraction) const;

    bool on_terminal_;
    bool shown_ = false;
    double next_update_;
    /// The time and fraction at the first report. A resumed job does not start from nothing.
    std::optional<std::pair<double, double>> first_report_;
};

}  // namespace bezzel::cli
