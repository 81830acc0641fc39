// Several searches on one thread. No one search is best on every model, and which is best shows
// only once they run, so they take turns, and those that are getting somewhere get more of them.
// Turns are measured in work, not in time: the same model and seed give the same run.

#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/portfolio/record.hpp>

namespace bezzel {

class Turns final : public Search {
public:
    using Make = std::function<std::unique_ptr<Search>()>;

    explicit Turns(Collector& collector) : collector_(collector) {}

    /// `make` is called when the search's first turn comes, after the others have done `wait` work.
    /// It may return null, to pass for good.
    void add(Make make, double wait = 0);
    /// A search by learning shows nothing of a proof until it has one, so it gets a full share on
    /// trust.
    void add_learner(Make make, double wait = 0);
    /// A search that sets out from the best solution falls behind if its turns are few, and then
    /// cannot show what it is worth. So it is trusted while there is hope of a better one.
    void add_improver(Make make, double wait);

    /// Each search added so far gets at least this share while it is close to the best solution.
    void favour_those_so_far(double share);

    /// `stopped` also if no search is left.
    Outcome run(std::uint64_t work) override;
    [[nodiscard]] Stats stats() const override;
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return static_cast<std::uint64_t>(work_);
    }
    [[nodiscard]] bool is_close() const override;
    /// Whether a better solution came in the last three quarters of the work.
    [[nodiscard]] bool is_gaining() const { return 4 * last_gain_ > work_; }

private:
    struct Worker {
        Make make;
        double start, wait;
        bool is_learner = false, is_improver = false;
        std::unique_ptr<Search> search;
        Record record;
        int turns = 0;
        double explored = 0;
        double debt = 0;  // the work that it has had beyond its share
        double favour = 0;
        double credit = 0;  // its part in the latest better solutions, from 0 to 1
        bool has_given_up = false;

        [[nodiscard]] double trust() const;
        /// What it saved early on counts for less once others have taken over.
        [[nodiscard]] double yield() const { return record.yield() * (0.1 + credit); }
        [[nodiscard]] bool is_close() const {
            return search && !has_given_up && search->is_close();
        }
    };
    [[nodiscard]] double share_of(const Worker& worker) const;
    Worker* next_worker();
    Outcome run_turn(Worker& worker);
    [[nodiscard]] double part_closed(Worker& worker, double raised) const;
    void note_gain(Worker& worker);
    void charge(Worker& worker, double work);

    Collector& collector_;
    std::vector<Worker> workers_;
    double work_ = 0;
    double last_gain_ = 0;  // in the work of all
};

}  // namespace bezzel
