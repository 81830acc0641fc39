// Checks a schedule from the problem's statement alone.

#include <tuple>

#include <fmt/core.h>

#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

std::optional<std::string> find_fault(const Shop& shop, const Schedule& schedule) {
    if (std::ssize(schedule.starts) != shop.size() || std::ssize(schedule.choices) != shop.size())
        return "the schedule does not have one entry for each operation";
    std::vector<std::tuple<int, Value, Value>> bookings;  // machine, start, end
    Value job_is_free = 0;
    Value makespan = 0;
    for (int i = 0; i < shop.size(); ++i) {
        const Operation& operation = shop.operations[i];
        if (schedule.choices[i] < 0 || schedule.choices[i] >= std::ssize(operation.choices))
            return fmt::format("an operation of job {} has no machine", operation.job + 1);
        const Value start = schedule.starts[i];
        if (start < (shop.begins_job(i) ? 0 : job_is_free))
            return fmt::format("an operation of job {} starts too early", operation.job + 1);
        job_is_free = start + shop.chosen(schedule, i).duration;
        makespan = std::max(makespan, job_is_free);
        bookings.emplace_back(shop.chosen(schedule, i).machine, start, job_is_free);
    }
    std::ranges::sort(bookings);
    for (std::size_t i = 1; i < bookings.size(); ++i) {
        const auto [machine, start, end] = bookings[i];
        if (std::get<0>(bookings[i - 1]) == machine && std::get<2>(bookings[i - 1]) > start)
            return fmt::format("machine {} does two things at time {}", machine, start);
    }
    if (makespan != schedule.cost)
        return fmt::format("the makespan is {}, not {}", makespan, schedule.cost);
    return std::nullopt;
}

}  // namespace bezzel::jobshop
