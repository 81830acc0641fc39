// Passes on the solutions of several threads in the order of their units. The thread with the
// earliest open unit passes its own straight on. The others store theirs, and wait when the store
// is full, so memory stays bounded however slowly the solutions are read.

#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include <bezzel/csp/model.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {

class OrderedSolutions {
public:
    /// `callback` is called one call at a time, and not again once `stop` is requested.
    OrderedSolutions(const Model& model, SolutionCallback callback, std::stop_token stop);

    // Each returns false if the listing was cut short.
    [[nodiscard]] bool add(UnitIndex unit, const Solution& solution, const Deadline& deadline);
    /// Says that the unit has no more solutions.
    [[nodiscard]] bool close(UnitIndex unit, const Deadline& deadline);

    /// Read it after the threads have ended.
    [[nodiscard]] Count delivered() const { return delivered_; }

private:
    struct Backlog {
        std::vector<Value> values;
        bool closed = false;
    };
    bool deliver(const Solution& solution, const Deadline& deadline);
    bool catch_up(std::unique_lock<std::mutex>& lock, const Deadline& deadline);

    SolutionCallback callback_;
    std::stop_token stop_;
    Solution stored_;
    Count delivered_ = 0;

    std::mutex mutex_;
    std::condition_variable moved_on_;
    std::map<UnitIndex, Backlog> backlogs_;
    std::size_t values_stored_ = 0;
    UnitIndex head_ = 0;        // the earliest unit that is not wholly passed on
    bool catching_up_ = false;  // a thread is passing backlogs on
};

}  // namespace bezzel
