#pragma once

#include <algorithm>

#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// Rations an inference that is not needed for correctness: the more rarely it has found something
/// of late, the more turns it sits out. It counts runs, not time, so searches stay repeatable.
class Backoff {
public:
    /// Runs `infer`, which returns false on a conflict, unless it has to sit this turn out.
    bool run(Store& store, auto infer) {
        if (store.level() > 0 && resting_ > 0) {
            --resting_;
            return true;
        }
        const std::size_t events = store.trail().size();
        const bool consistent = infer();
        const bool useful = !consistent || store.trail().size() > events;
        if (!useful) {
            misses_ = std::min(misses_ + 1, most_misses);
        } else if (store.thorough()) {
            misses_ /= 2;
            resting_ = 0;
            return consistent;
        } else {  // a node of plain search costs so little that rare finds do not pay
            misses_ = std::max(misses_ - misses_per_find, 0);
        }
        resting_ = misses_ * misses_ / most_misses;
        return consistent;
    }

private:
    static constexpr int most_misses = 256, misses_per_find = 4;
    int misses_ = 0;
    int resting_ = 0;
};

}  // namespace bezzel
