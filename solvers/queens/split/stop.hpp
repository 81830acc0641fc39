#pragma once

#include <cstddef>

#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel::queens::split {

/// Thrown from inside a unit once its deadline has passed.
struct Stopped {};

/// Lets inner loops watch a deadline without reading the clock at every step.
class StopCheck {
public:
    explicit StopCheck(const Deadline& deadline) : deadline_(deadline) {}

    /// Reports steps of a few nanoseconds each, and throws Stopped if time is up.
    void spend(std::size_t steps) {
        steps_ += steps;
        if (steps_ < steps_between_looks) return;
        steps_ = 0;
        if (deadline_.passed()) throw Stopped{};
    }

private:
    static constexpr std::size_t steps_between_looks = 1 << 15;
    const Deadline& deadline_;
    std::size_t steps_ = 0;
};

}  // namespace bezzel::queens::split
