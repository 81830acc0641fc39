#include <algorithm>
#include <atomic>

#include <bezzel/solvers/simd.hpp>

namespace bezzel::simd {
namespace {

/// The checks follow the instructions that Highway lets the compiler use for each target.
Level detect_level() {
#ifdef __x86_64__
    __builtin_cpu_init();
    const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") &&
                      __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    if (!sse4) return Level::plain;
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    if (!avx2) return Level::sse4;
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    if (!avx512) return Level::avx2;
    const bool popcount =
        __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg") &&
        __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
        __builtin_cpu_supports("vpclmulqdq");
    return popcount ? Level::avx512_with_popcount : Level::avx512;
#else
    return Level::plain;
#endif
}

std::atomic<Level>& level_in_use() {
    static std::atomic<Level> level = detect_level();
    return level;
}

}  // namespace

Level level() { return level_in_use().load(std::memory_order_relaxed); }

void limit_level(Level most) { level_in_use() = std::min(most, detect_level()); }

}  // namespace bezzel::simd
