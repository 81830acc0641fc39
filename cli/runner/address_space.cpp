#include <algorithm>

#include <malloc.h>
#include <sys/resource.h>

#include <bezzel/cli/runner/address_space.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel::cli {

int fit_threads_to_address_space(int wanted) {
    rlimit space{};
    rlimit stack{};
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) return wanted;
    const auto how_many_fit = [&](rlim_t bytes) {
        return static_cast<int>(std::clamp<rlim_t>(space.rlim_cur / 8 / bytes, 1, 1024));
    };
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, how_many_fit(64 << 20));
#endif
    const bool has_size = getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != RLIM_INFINITY;
    const int most = how_many_fit(has_size ? stack.rlim_cur : 8 << 20);
    return thread_count(wanted) > most ? most : wanted;
}

}  // namespace bezzel::cli
