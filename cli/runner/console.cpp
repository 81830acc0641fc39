#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include <unistd.h>

#include <bezzel/cli/runner/console.hpp>

namespace bezzel::cli {

Console::Console(std::stop_source stop)
    : stop_(std::move(stop)),
      output_on_terminal_(isatty(STDOUT_FILENO) != 0),
      progress_(isatty(STDERR_FILENO) != 0) {
    // A closed pipe or a limit on a file's size then fails the write, and the run can end tidily.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void Console::write(std::string_view text) {
    if (text.empty() || broken()) return;
    if (output_on_terminal_) {
        hide_progress();
        // Output that scrolls by is progress enough, and a line left open must not be drawn over.
        progress_.hold_until(text.ends_with('\n') ? elapsed() + 1 : no_time_limit);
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

bool Console::reader_left() const { return error_number_ == EPIPE; }

void Console::show_progress(const std::string& news, std::optional<double> fraction) {
    std::fputs(progress_.update(elapsed(), news, fraction).c_str(), stderr);
}

void Console::hide_progress() { std::fputs(progress_.erase().c_str(), stderr); }

}  // namespace bezzel::cli
