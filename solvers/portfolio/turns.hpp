// Several searches on one thread. No one search is best on every model, and which is best shows
// only once they run, so they take turns, and those that are getting somewhere get more of them.
// Turns are measured in work, not in time: the same model and seed give the same run.

#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

class Turns final : public Search {
public:
    enum class Role {
        main,        ///< Gets a full share, and ends the run if it stops.
        prover,      ///< Gets a full share while no search finds better solutions.
        enumerator,  ///< Gets a small share, or most of the work if it expects to finish soon.
        improver,    ///< Proves nothing, and keeps its share by finding better solutions.
        specialist,  ///< An improver made for this kind of problem, which leaves an enumerator
                     ///< little.
    };
    using Make = std::function<std::unique_ptr<Search>()>;

    explicit Turns(Collector& collector) : collector_(collector) {}

    /// `make` is called when the search's first turn comes. It may return null, to pass for good.
    /// That turn comes once the main search has had a `head_start` of so much work.
    void add(Role role, Make make, double head_start = 0);

    Outcome run(std::uint64_t work) override;
    [[nodiscard]] Stats stats() const override;

private:
    struct Worker {
        Role role;
        Make make;
        std::unique_ptr<Search> search;
        double head_start;
        double due = 0;  // the worker that is due earliest goes next
        double work = 0;
        double recent_work = 0, recent_gain = 0;  // in cost; both fade
        double work_at_last_gain = 0;             // its own
        double explored = 0;
        double pace = 0;  // the share of its tree that a unit of work has lately explored
        std::optional<double> promise;  // the work by which it should have finished
        double doubted_until = 0;       // in the work of all
    };
    [[nodiscard]] double least_share_of(const Worker& worker) const;
    /// From 0 to 1, for the search that has lately gained most for its work.
    [[nodiscard]] double lead_of(const Worker& worker) const;
    [[nodiscard]] double share_of(const Worker& worker) const;
    void review_enumerator(Worker& worker, double spent) const;
    Outcome run_turn(Worker& worker, double offered);

    Collector& collector_;
    std::vector<Worker> workers_;
    double work_ = 0;
    double last_gain_ = 0;  // in the work of all
};

}  // namespace bezzel
