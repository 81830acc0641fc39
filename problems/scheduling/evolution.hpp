// What the heuristics for shops and projects share: a population of good schedules, from which
// each new attempt starts (after Glover, Laguna and Marti, "Fundamentals of scatter search and
// path relinking", 2000). Ordering the tasks by a weighted mean of their starts in two schedules
// keeps every order on which the two agree, the precedences among them.

#pragma once

#include <functional>
#include <vector>

#include <bezzel/csp/search.hpp>

namespace bezzel::scheduling {

struct Schedule {
    std::vector<Value> starts;  ///< By task.
    std::vector<int> choices;   ///< For each task that can be done in several ways, which one.
    Value cost = 0;
    Value overrun = 0;  ///< By how much it misses its deadlines, in all.

    [[nodiscard]] bool better_than(const Schedule& other) const {
        return std::pair(overrun, cost) < std::pair(other.overrun, other.cost);
    }
};

/// Translates between schedules and the values of a model's variables, by number.
struct Encoding {
    std::function<Schedule(Tuple values)> decode;
    std::function<void(const Schedule&, std::span<Value> values)> encode;
};

/// Sets the variable behind the view `x`, and reads it.
inline void put(std::span<Value> values, Var x, Value v) { values[x.index()] = x.to_raw(v); }
[[nodiscard]] inline Value get(Tuple values, Var x) { return x.from_raw(values[x.index()]); }

class Evolution : public Search {
public:
    Outcome run(std::uint64_t work) final;
    [[nodiscard]] Stats stats() const final;

protected:
    /// `first` is where the first attempt starts. The population begins with room for `size`.
    Evolution(Collector& collector, std::uint64_t seed, Encoding encoding, Schedule first,
              std::size_t size);

    /// Begins an attempt from scratch, or from a rough schedule that need only suggest an order.
    virtual void begin_afresh() = 0;
    virtual void begin_from(const Schedule& rough) = 0;
    /// Takes one short step, and adds its cost to `work`. False if the attempt is over.
    virtual bool improve(std::uint64_t& work) = 0;
    /// The best schedule of this attempt.
    [[nodiscard]] virtual const Schedule& outcome() const = 0;

    [[nodiscard]] Random& random() { return random_; }
    /// How many attempts are over. Later ones deserve more patience.
    [[nodiscard]] std::uint64_t attempts() const { return attempts_; }

private:
    void begin_attempt();
    [[nodiscard]] Schedule blend(const Schedule& a, const Schedule& b);
    void admit(const Schedule& schedule);
    bool offer(const Schedule& schedule);

    Collector& collector_;
    Random random_;
    Encoding encoding_;
    Schedule first_;
    std::vector<Schedule> population_;
    std::size_t size_;
    std::size_t rejected_ = 0;  // attempts in a row that were no better than any member
    Value known_cost_ = 4 * max_value;
    std::uint64_t attempts_ = 0, work_ = 0;
    bool started_ = false;
};

}  // namespace bezzel::scheduling
