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

/// Looks at the clock once in every so many units of work, each a few nanoseconds. When the time
/// is up it throws `Expired`, so that no algorithm has to carry the news outwards.
class DeadlinePoll {
public:
    struct Expired {};
    static constexpr std::size_t per_rule = 32;  ///< The work of a `check`, which may be a lambda.

    explicit DeadlinePoll(const Deadline& deadline) : deadline_(deadline) {}

    void tick(std::size_t work = 1) {
        if ((work_ += work) < work_per_look) return;
        work_ = 0;
        if (deadline_.passed()) throw Expired();
    }

private:
    static constexpr std::size_t work_per_look = 2048;
    const Deadline& deadline_;
    std::size_t work_ = work_per_look;
};

}  // namespace bezzel
