// A job shop: each job is a chain of operations, and each operation needs a machine to itself. In
// a flexible shop an operation has a choice of machines.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/constraints/scheduling/workload.hpp>
#include <bezzel/problems/io/text_reader.hpp>

namespace bezzel::jobshop {

using scheduling::Schedule;

struct Choice {
    int machine;  ///< As the file numbers it.
    Value duration;
};

struct Operation {
    int job;
    std::vector<Choice> choices;

    [[nodiscard]] Value shortest() const {
        return std::ranges::min(choices, {}, &Choice::duration).duration;
    }
};

struct Shop {
    std::vector<Operation> operations;  ///< Job by job, each job's in their order.
    int machine_end = 0;                ///< Every machine's number is below this.

    [[nodiscard]] int size() const { return static_cast<int>(operations.size()); }
    [[nodiscard]] bool begins_job(int i) const {
        return i == 0 || operations[i - 1].job != operations[i].job;
    }
    [[nodiscard]] bool ends_job(int i) const { return i + 1 == size() || begins_job(i + 1); }
    [[nodiscard]] const Choice& chosen(const Schedule& schedule, int i) const {
        return operations[i].choices[schedule.choices[i]];
    }
};

inline constexpr int max_operations = 1'000'000;
inline constexpr Value max_duration = 1'000'000'000;

/// The OR-Library format: the numbers of jobs and machines, then a line of machine and duration
/// pairs for each job. Or Taillard's, with the durations and the machines apart. Of several shops
/// in one file, `index` picks one, from 1.
[[nodiscard]] Shop read_classic(io::TextReader in, std::optional<std::int64_t> index = {});
/// Brandimarte's format: for each job its number of operations, and for each of those the number
/// of its choices, then the pairs.
[[nodiscard]] Shop read_flexible(io::TextReader in, std::optional<std::int64_t> index = {});
/// A file whose name ends in .fjs is flexible.
[[nodiscard]] Shop read_shop(const std::string& path, std::optional<std::int64_t> index = {});

/// Describes the first fault in a schedule, or in the makespan that it states as its cost.
[[nodiscard]] std::optional<std::string> find_fault(const Shop& shop, const Schedule& schedule);

}  // namespace bezzel::jobshop
