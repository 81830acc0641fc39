#pragma once

#include <gtest/gtest.h>

#include <bezzel/solvers/simd.hpp>

namespace bezzel {

/// Runs `check` once on each instruction set that this processor has, the plain one included.
template <class Check>
void on_every_instruction_set(Check check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace bezzel
