#pragma once

#include <gtest/gtest.h>

#include <bezzel/solvers/simd.hpp>

namespace bezzel {

/// Runs `check` once on each instruction set that this processor has, the plain one included.
template <class Check>
void on_every_instruction_set(Check check) {
    const auto best = static_cast<int>(simd::level());
    for (int level = 0; level <= best; ++level) {
        SCOPED_TRACE(::testing::Message() << "simd::Level " << level);
        simd::limit_level(static_cast<simd::Level>(level));
        check();
    }
}

}  // namespace bezzel
