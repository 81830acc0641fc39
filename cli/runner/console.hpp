#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include <bezzel/cli/runner/progress.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel::cli {

/// Standard output, and a line of progress on standard error that keeps out of its way.
/// One thread at a time may use it.
class Console {
public:
    /// Asks `stop` to stop when nobody reads the output any more.
    explicit Console(std::stop_source stop);

    void write(std::string_view text);
    /// Whole lines, for standard error.
    void remark(std::string_view text);
    void flush();
    /// Flushes, and throws a std::system_error if any output was lost.
    void close();
    /// Call it after writing to `stdout` by any other way.
    void notice_failure();
    [[nodiscard]] bool told_to_stop() const { return stop_.stop_requested(); }
    [[nodiscard]] bool broken() const { return error_number_ != 0; }
    /// Whether it broke because the reader of a pipe has left.
    [[nodiscard]] bool reader_left() const;

    /// Call it often; it writes when it is time to.
    void show_progress(const std::string& news, std::optional<double> fraction);
    void hide_progress();

    [[nodiscard]] double elapsed() const { return clock_.elapsed(); }

private:
    std::stop_source stop_;
    Deadline clock_;
    int error_number_ = 0;
    bool output_on_terminal_;
    ProgressLine progress_;
};

}  // namespace bezzel::cli
