#pragma once

#include <chrono>
#include <limits>
#include <stop_token>
#include <utility>

namespace bezzel {

inline constexpr double no_time_limit = std::numeric_limits<double>::infinity();

/// Says when a job must end: after a number of seconds, or when somebody asks it to stop.
/// Copies share the start time and the token, so each thread can hold its own.
class Deadline {
public:
    explicit Deadline(double seconds = no_time_limit, std::stop_token stop = {})
        : seconds_(seconds), stop_(std::move(stop)) {}

    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }
    [[nodiscard]] double remaining() const { return seconds_ - elapsed(); }

    /// Reads the clock, which takes some 20 ns: a hot loop asks once in a few hundred rounds.
    [[nodiscard]] bool passed() const { return stop_.stop_requested() || remaining() <= 0; }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
    double seconds_;
    std::stop_token stop_;
};

}  // namespace bezzel
