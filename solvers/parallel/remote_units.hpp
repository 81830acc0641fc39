// Units across ranks. Rank 0 has the pool. A thread on another rank hands in its last units and
// asks for the next, in batches that it sizes to last about a tenth of a second.

#pragma once

#include <bezzel/solvers/parallel/pool.hpp>
#include <bezzel/solvers/parallel/ranks.hpp>

namespace bezzel {

class UnitServer : public Leader {
public:
    UnitServer(Cluster& cluster, const UnitJob& job, UnitPool& pool);

    /// Answers the requests that have come, and says whether there were any.
    bool serve();

private:
    UnitPool& pool_;
};

/// The whole run of any other rank.
void work_for_rank_zero(Cluster& cluster, const UnitJob& job, int threads,
                        const Deadline& deadline);

}  // namespace bezzel
