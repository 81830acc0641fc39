#pragma once

#include <functional>
#include <utility>

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/csp/constraints/scheduling/workload.hpp>

namespace bezzel::cli {

/// The models of shops and plain projects already say all that presolve would add to a search.
inline void skip_presolve(Context& context) {
    if (context.goal() != Goal::one) return;
    Options options = context.settings().options;
    options.presolve = false;
    context.configure(Goal::one, std::move(options));
}

/// The schedule that stands for a solution, with its tasks moved as early as they can go. It is
/// worked out once, however many forms show it.
class ShownSchedule {
public:
    using Schedule = scheduling::Schedule;

    ShownSchedule(const Context& context, std::function<Schedule(const Solution&)> read,
                  std::function<Schedule(const Schedule&)> compact)
        : context_(context), read_(std::move(read)), compact_(std::move(compact)) {}

    const Schedule& operator()(const Solution& solution) {
        if (std::ranges::equal(solution.values(), values_)) return shown_;
        values_.assign(solution.values().begin(), solution.values().end());
        shown_ = read_(solution);
        // Somebody who has asked to stop should not wait for a huge schedule to be tidied.
        constexpr std::size_t tidied_at_once = 20'000;
        const bool has_time =
            shown_.starts.size() <= tidied_at_once || !context_.deadline().passed();
        if (context_.goal() == Goal::one && has_time) {
            Schedule compact = compact_(shown_);
            if (compact.cost == shown_.cost) shown_ = std::move(compact);
        }
        return shown_;
    }

private:
    const Context& context_;
    std::function<Schedule(const Solution&)> read_;
    std::function<Schedule(const Schedule&)> compact_;
    std::vector<Value> values_;
    Schedule shown_;
};

}  // namespace bezzel::cli
