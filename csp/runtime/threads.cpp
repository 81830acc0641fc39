#include <algorithm>
#include <array>

#include <sched.h>

#include <bezzel/csp/runtime/threads.hpp>

namespace bezzel {

int thread_count(int wanted) {
    if (wanted > 0) return wanted;
    std::array<cpu_set_t, 8> allowed{};  // of 1,024 cores each
    sched_getaffinity(0, sizeof(allowed), allowed.data());
    return std::max(1, CPU_COUNT_S(sizeof(allowed), allowed.data()));
}

}  // namespace bezzel
