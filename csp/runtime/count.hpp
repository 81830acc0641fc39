#pragma once

namespace bezzel {

/// A number of solutions. The totals of N-Queens pass 2^64 at n = 29. fmt prints this type.
__extension__ using Count = unsigned __int128;

}  // namespace bezzel
