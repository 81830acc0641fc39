#pragma once

#include <atomic>
#include <functional>
#include <stop_token>
#include <thread>

#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel::cli {

/// A thread that turns Ctrl-C, SIGTERM and the time limit into a request to stop. Solvers heed
/// that at once. Code that does not, such as a reader waiting on a pipe, is left behind: after a
/// short grace the watchdog calls `overdue`, which is to print what there is and end the process.
class Watchdog {
public:
    /// `tick` is called many times a second.
    Watchdog(double time_limit, std::stop_source stop, std::function<void()> tick,
             std::function<void()> overdue);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Counted from the start of the run.
    void set_time_limit(double seconds) { time_limit_ = seconds; }
    void set_grace(double seconds) { grace_ = seconds; }
    [[nodiscard]] double remaining() const { return time_limit_ - clock_.elapsed(); }
    [[nodiscard]] static bool interrupted();

private:
    void watch(const std::stop_token& dismissed);

    Deadline clock_;
    std::atomic<double> time_limit_;
    std::atomic<double> grace_ = 0.12;
    std::stop_source stop_;
    std::function<void()> tick_;
    std::function<void()> overdue_;
    std::jthread thread_;
};

}  // namespace bezzel::cli
