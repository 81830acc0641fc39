#pragma once

#include <bezzel/solvers/scheduling/problem.hpp>

namespace bezzel::scheduling {

/// A sum over the starts of tasks, the time for which they pause, and the options of choices.
struct Form {
    struct Time {
        int task;
        Value slope, pause = 0;

        bool operator==(const Time&) const = default;
    };
    std::vector<Time> times;
    std::vector<ByOption> parts;
    Value constant = 0;

    /// These throw an Error on overflow. A task or a choice may stand twice until `tidy`.
    void add(Value factor, const Form& other);
    void tidy();

    [[nodiscard]] Form times_minus_one() const;
    /// Without the times, and given that no other choice has a part.
    [[nodiscard]] Value under(int option) const {
        return constant + (parts.empty() ? 0 : parts[0].values[option]);
    }
    [[nodiscard]] bool depends_only_on(int choice) const {
        return parts.empty() || (parts.size() == 1 && parts[0].choice == choice);
    }
};

}  // namespace bezzel::scheduling
