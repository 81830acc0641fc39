#pragma once

namespace bezzel::cli {

/// Under `ulimit -v`, as batch systems set it, idle threads can use up all the address space: each
/// reserves a stack, and the allocator 64 MB more. This keeps either to an eighth of the limit, and
/// returns how many of the wanted threads then fit. As in Options, 0 means one for each core.
[[nodiscard]] int fit_threads_to_address_space(int wanted);

}  // namespace bezzel::cli
