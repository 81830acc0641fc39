// Puts every question to the program, in randomly drawn ways, about a problem whose solutions the
// test has found for itself.

#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <bezzel/csp/runtime/random.hpp>

#include "support/shell.hpp"

namespace bezzel::testing {

using Numbers = std::vector<int>;
using Words = std::vector<std::string>;

struct Case {
    std::string command;  ///< Such as "bezzel queens 8 --place 1,1".
    std::string pointer;  ///< Where a solution in --json has its numbers.
    std::set<Numbers> solutions;
    bool keeps_input_order = false;
};

template <class T>
const T& pick(const std::vector<T>& items, Random& random) {
    return items[random.below(items.size())];
}

/// The numbers from 0 to size - 1, in random order.
Numbers shuffled(int size, Random& random);

/// Every way to give `size` places a value from 1 to `most`, by plain backtracking. `fits` is asked
/// about the last of the values so far. Gives up, with nothing, past `enough` solutions.
std::optional<std::set<Numbers>> backtrack(int size, int most,
                                           const std::function<bool(const Numbers&)>& fits,
                                           std::size_t enough = SIZE_MAX);

/// Runs a line that must succeed, and returns what it prints.
std::string output_of(const std::string& line, const test::Scratch& folder);

/// Options that pick this solver, with random orders, inference, threads and seed.
std::string drawn_flags(const std::string& solver, Random& random, bool keeps_input_order = false);

/// One solution, all, a few and their number, as far as the solver can tell them. Where it works in
/// units, the count is also put together from shards and from an interrupted checkpoint.
void expect_true_answers(const Case& known, const std::string& solver, Random& random,
                         const test::Scratch& folder);

/// `command` must prove this optimum, or that there is no solution.
void expect_optimum(const std::string& command, std::optional<int> best,
                    const test::Scratch& folder);

}  // namespace bezzel::testing
