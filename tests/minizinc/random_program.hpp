// Random FlatZinc programs, each with its own account of what it means.

#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::test {

struct RandomProgram {
    /// All but the solve item. The first variable, v0, is an output.
    std::string text;
    std::vector<std::vector<Value>> domains;
    std::vector<int> outputs;
    /// One for each constraint. It reads no variable past `last`.
    struct Test {
        std::function<bool(std::span<const Value>)> holds;
        int last;
    };
    std::vector<Test> tests;
};

/// Any builtins, plain, reified and half-reified, with constants and repeated variables.
RandomProgram random_builtins(std::uint64_t seed);
/// The shapes that presolve looks for, and near misses.
RandomProgram random_patterns(std::uint64_t seed);

}  // namespace bezzel::test
