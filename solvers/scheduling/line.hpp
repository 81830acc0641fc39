// Where one machine with set-ups, or one tour, has all the tasks, a move can be judged in a few
// steps. Moving a block shifts three stretches in time, and a cost that is convex rises at least by
// its slope times the shift. So every place for the block can be tried, and only the few that pass
// this test are looked at more closely.
//
// It only proposes moves. It knows set-ups, windows, lateness and the makespan, and the Timeline
// has the last word.

#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/scheduling/timeline.hpp>

namespace bezzel::scheduling {

class Line {
public:
    /// Nothing if the problem has no such machine. It refers to both.
    [[nodiscard]] static std::optional<Line> of(const Problem& problem, Timeline& timeline);

    /// Whether the problem has nothing that it overlooks.
    [[nodiscard]] bool is_exact() const { return is_exact_; }
    /// To be called whenever the timeline has kept a change.
    void forget() { visits_.clear(); }

    /// Moves a block to its best other place. False if each would be more than `allowed` worse.
    bool move(Random& random, Penalties penalties, double allowed);
    /// Steps taken since the last call, as for a Timeline.
    [[nodiscard]] std::uint64_t take_effort() { return std::exchange(effort_, 0); }

private:
    struct Visit {
        const Value* gaps = nullptr;  // to each family
        int family = none;
        Value length = 0, offset = 0;                    // of its booking
        Value earliest = -far, latest = far, due = far;  // for its start
        double weight = 0;                               // of each unit after `due`

        Value arrival = 0, start = 0;
        double cost = 0, slopes = 0;  // the latter of all visits up to this one
    };
    /// The stretches from `first` and from `middle`, up to `end`, change places.
    struct Exchange {
        int first = 0, middle = 0, end = 0;
    };

    Line(const Problem& problem, Timeline& timeline, int resource);
    void add_charge(const Charge& charge);
    void look(Penalties penalties);

    [[nodiscard]] inline Value distance(int from, int to) const;
    [[nodiscard]] inline double arc_cost(int from, int to) const;
    [[nodiscard]] inline double cost_at(const Visit& visit, Value start) const;
    [[nodiscard]] inline Value shift_after(int from, Value shift, int to) const;
    [[nodiscard]] inline double rise_of(Exchange exchange, double limit);
    [[nodiscard]] int block_to_move(int length, Random& random);

    Timeline& timeline_;
    const Facility& machine_;
    std::vector<Visit> tasks_;  // by task
    Visit finish_;
    bool is_exact_, may_wait_ = false, has_arc_costs_;
    int first_ = 1, end_;  // the visits that may move

    std::vector<Visit> visits_;  // in order, between one for time 0 and `finish_`
    double overrun_price_ = 0;
    std::uint64_t effort_ = 0;
};

}  // namespace bezzel::scheduling
