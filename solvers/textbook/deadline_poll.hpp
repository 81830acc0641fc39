#pragma once

#include <bezzel/csp/deadline.hpp>

namespace bezzel::textbook {

/// Thrown once, when the time is up, so that no algorithm has to carry the news outwards.
struct Interrupted {};

/// Looks at the clock once in every so many units of work. A unit is a few nanoseconds.
class DeadlinePoll {
public:
    explicit DeadlinePoll(const Deadline& deadline) : deadline_(deadline) {}

    void tick(std::size_t work = 1) {
        work_ += work;
        if (work_ < work_per_look) return;
        work_ = 0;
        if (deadline_.passed()) throw Interrupted();
    }

    /// What to charge for a rule's own `check`, which may be a slow lambda.
    static constexpr std::size_t per_rule = 32;

private:
    static constexpr std::size_t work_per_look = 2048;
    const Deadline& deadline_;
    std::size_t work_ = work_per_look;
};

}  // namespace bezzel::textbook
