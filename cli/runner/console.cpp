#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include <bezzel/cli/runner/console.hpp>

namespace bezzel::cli {
namespace {

constexpr double redraw_seconds = 0.1;

std::string rough_duration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
    if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
    return fmt::format("{:.0f} days", seconds / (24 * 3600));
}

}  // namespace

Console::Console(std::stop_source stop)
    : stop_(std::move(stop)),
      progress_wanted_(isatty(STDERR_FILENO) != 0),
      output_on_terminal_(isatty(STDOUT_FILENO) != 0) {
    // A closed pipe or a limit on a file's size then fails the write, and the run can end tidily.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void Console::write(std::string_view text) {
    if (text.empty() || broken()) return;
    if (output_on_terminal_) {
        hide_progress();
        // Output that scrolls by is progress enough, and a line left open must not be drawn over.
        next_redraw_ = text.ends_with('\n') ? elapsed() + 1 : no_time_limit;
    }
    std::fwrite(text.data(), 1, text.size(), stdout);
    notice_failure();
}

void Console::remark(std::string_view text) {
    flush();
    hide_progress();
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void Console::flush() {
    std::fflush(stdout);
    notice_failure();
}

void Console::close() {
    flush();
    if (broken())
        throw std::system_error(error_number_, std::generic_category(), "standard output");
}

void Console::notice_failure() {
    if (broken() || std::ferror(stdout) == 0) return;
    error_number_ = errno != 0 ? errno : EPIPE;
    stop_.request_stop();
}

void Console::show_progress(const std::string& news, std::optional<double> fraction) {
    const double now = elapsed();
    if (!progress_wanted_ || now < next_redraw_) return;
    next_redraw_ = now + redraw_seconds;

    std::string line = fmt::format("[{}] {}", rough_duration(now), news);
    if (fraction) {
        if (!first_report_) first_report_.emplace(now, *fraction);
        const auto [then, done_then] = *first_report_;
        line +=
            fmt::format("{}{:.1f}%", news.empty() ? "" : ", ", std::floor(*fraction * 1000) / 10);
        if (*fraction > done_then) {
            const double left = (now - then) * (1 - *fraction) / (*fraction - done_then);
            line += fmt::format(", about {} left", rough_duration(left));
        }
    }
    std::fputs(fmt::format("\r{:.79}\x1b[K", line).c_str(), stderr);
    progress_shown_ = true;
}

void Console::hide_progress() {
    if (std::exchange(progress_shown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace bezzel::cli
