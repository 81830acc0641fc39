#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <bezzel/cli/runner/progress.hpp>

namespace bezzel::cli {
namespace {

// A quick job shows no progress at all.
constexpr double first_drawing = 0.3;
constexpr double redraw_seconds = 0.1;
constexpr double first_log_line = 10;
constexpr double longest_log_gap = 300;

std::string rough_duration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
    if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
    return fmt::format("{:.0f} days", seconds / (24 * 3600));
}

}  // namespace

ProgressLine::ProgressLine(bool on_terminal)
    : on_terminal_(on_terminal), next_update_(on_terminal ? first_drawing : first_log_line) {}

std::string ProgressLine::update(double now, const std::string& news,
                                 std::optional<double> fraction) {
    if (fraction && !first_report_ && now >= first_drawing) first_report_.emplace(now, *fraction);
    if (now < next_update_) return "";
    if (!on_terminal_) {
        next_update_ = now + std::min(now, longest_log_gap);
        return words(now, news.empty() && !fraction ? "no result yet" : news, fraction) + "\n";
    }
    if (news.empty() && !fraction) return "";
    next_update_ = now + redraw_seconds;
    shown_ = true;
    return fmt::format("\r{:.79}\x1b[K", words(now, news, fraction));
}

std::string ProgressLine::erase() { return std::exchange(shown_, false) ? "\r\x1b[K" : ""; }

void ProgressLine::hold_until(double time) {
    if (on_terminal_) next_update_ = time;
}

std::string ProgressLine::words(double now, const std::string& news,
                                std::optional<double> fraction) const {
    std::string line = fmt::format("[{}] {}", rough_duration(now), news);
    if (!fraction || !first_report_) return line;
    line += fmt::format("{}{:.1f}%", news.empty() ? "" : ", ", std::floor(*fraction * 1000) / 10);
    if (const auto [then, done_then] = *first_report_; *fraction > done_then) {
        const double left = (now - then) * (1 - *fraction) / (*fraction - done_then);
        line += fmt::format(", about {} left", rough_duration(left));
    }
    return line;
}

}  // namespace bezzel::cli
