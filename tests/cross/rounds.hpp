#pragma once

#include <cstdlib>
#include <string>

#include <gtest/gtest.h>

#include "support/harness.hpp"

namespace bezzel::testing {

/// Calls `play` with one seed after another, until one fails. BEZZEL_TEST_EFFORT multiplies the
/// rounds, and BEZZEL_TEST_SEED names the first seed.
inline void for_seeds(int rounds, const std::function<void(std::uint64_t)>& play) {
    const char* given = std::getenv("BEZZEL_TEST_SEED");  // NOLINT(concurrency-mt-unsafe)
    const int first = given == nullptr ? 0 : std::stoi(given);
    for (int seed = first; seed < first + rounds * test_effort(); ++seed) {
        SCOPED_TRACE("BEZZEL_TEST_SEED=" + std::to_string(seed));
        ASSERT_NO_THROW(play(seed));
        if (::testing::Test::HasFailure()) return;
    }
}

}  // namespace bezzel::testing
