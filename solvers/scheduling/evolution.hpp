// What the heuristics for shops and projects share: a population of good schedules, from which
// each new attempt starts (after Glover, Laguna and Marti, "Fundamentals of scatter search and
// path relinking", 2000). Ordering the tasks by a weighted mean of their starts in two schedules
// keeps every order on which the two agree, the precedences among them.

#pragma once

#include <vector>

#include <bezzel/csp/propagation/search.hpp>
#include <bezzel/solvers/scheduling/greedy.hpp>
#include <bezzel/solvers/scheduling/interpreter.hpp>

namespace bezzel::scheduling {

/// What such a search is made from. The instance is the interpreter's problem in its plain form,
/// and aims at a makespan.
struct Setting {
    Collector& collector;
    std::uint64_t seed;
    Instance instance;
    std::shared_ptr<Interpreter> interpreter;
};

class Evolution : public Search {
public:
    Outcome run(std::uint64_t work) final;
    [[nodiscard]] Stats stats() const final;
    [[nodiscard]] bool is_close() const final;
    [[nodiscard]] std::optional<std::uint64_t> work() const final { return work_; }

protected:
    /// The population begins with room for `size`.
    Evolution(Setting setting, std::size_t size);

    /// Begins an attempt from scratch, or from a rough schedule that need only suggest an order.
    virtual void begin_afresh() = 0;
    virtual void begin_from(const Schedule& rough) = 0;
    /// Takes one short step, and adds its cost to `work`. False if the attempt is over.
    virtual bool improve(std::uint64_t& work) = 0;
    /// The best schedule of this attempt.
    [[nodiscard]] virtual const Schedule& outcome() const = 0;

    [[nodiscard]] const Workload& workload() const { return instance_.workload; }
    [[nodiscard]] const PrecedenceGraph& graph() const { return instance_.graph; }
    [[nodiscard]] Random& random() { return random_; }
    /// How many attempts are over. Later ones deserve more patience.
    [[nodiscard]] std::uint64_t attempts() const { return attempts_; }

private:
    [[nodiscard]] Schedule best_known() const;
    void begin_attempt();
    [[nodiscard]] Schedule blend(const Schedule& a, const Schedule& b);
    void admit(const Schedule& schedule);
    bool offer(const Schedule& schedule);

    Collector& collector_;
    Random random_;
    Instance instance_;
    std::shared_ptr<Interpreter> interpreter_;
    std::vector<Schedule> population_;
    std::size_t size_;
    std::size_t rejected_ = 0;  // attempts in a row that were no better than any member
    Value known_cost_ = 4 * max_value;
    std::uint64_t attempts_ = 0, work_ = 0, work_at_last_gain_ = 0;
    bool started_ = false;
};

/// For a shop, and for any other workload.
[[nodiscard]] std::unique_ptr<Search> make_tabu_search(Setting setting);
[[nodiscard]] std::unique_ptr<Search> make_shuffle_search(Setting setting);

}  // namespace bezzel::scheduling
