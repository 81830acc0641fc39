#pragma once

namespace bezzel {

/// The number of threads that `wanted` stands for. 0 means one for each core that this process may
/// run on, which under taskset or Slurm is fewer than the machine has.
[[nodiscard]] int thread_count(int wanted);

}  // namespace bezzel
