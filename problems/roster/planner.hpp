#pragma once

#include <cstdint>

#include <bezzel/problems/roster/contract.hpp>

namespace bezzel::roster {

/// What one step of a quota costs, where the planner has no room to count it. It is learnt over
/// many plans: the change grows while it keeps its direction, and shrinks when it turns.
struct Toll {
    float rate = 0, change = 1;
    int direction = 0;

    void push(int towards);
};

/// Finds the cheapest duties for one person over a stretch of days.
class Planner {
public:
    struct Job {
        const Contract& contract;
        const std::vector<float>& prices;  ///< By day and duty, on top of the contract's fines.
        std::vector<Toll>& tolls;          ///< By quota.
        int begin, end;                    ///< The day before `end` is the last, or no Saturday.
        int budget;                        ///< The most combinations of totals to tell apart.
        double broken;                     ///< What each unit of a broken hard total costs.
    };

    /// Rewrites that stretch of `line`; false if it finds no way. Hard totals may be left broken.
    bool plan(const Job& job, Line& line);

    /// After a plan of the whole period: no valid line costs less, but for rounding.
    [[nodiscard]] double bound() const { return bound_; }
    /// The additions that the last plan took.
    [[nodiscard]] std::int64_t effort() const { return effort_; }

private:
    /// A quota within the stretch, counted in steps of `unit`.
    struct Counter {
        const Quota* quota;
        Toll* toll;
        Value outside, unit;
        std::vector<int> steps;  // by duty
        int largest = 1;         // of the steps
        int most = 0;            // that can be reached
        bool is_capped = false;  // by a hard limit
        int stride = 0;          // in the table; 0 if it is not counted but tolled

        [[nodiscard]] Fine fine(int count) const {
            return Contract::quota_fine(*quota, outside + count * unit);
        }
    };

    [[nodiscard]] static Counter make_counter(const Job& job, const Line& line, std::size_t quota);
    void lay_out(const Job& job, const Line& line);
    void price_duties(const Job& job);
    void fill_last_day(const Job& job, const Line& line);
    void fill_day(const Job& job, int day);
    void find_reachable(const Job& job, int start);
    bool follow(const Job& job, int start, bool within_caps, Line& line);
    void adjust_tolls();

    [[nodiscard]] float* row(int day, int state) {
        return &table_[(static_cast<std::size_t>(day) * states_ + state) * width_];
    }

    std::vector<Counter> counters_;
    int states_ = 0, size_ = 0, width_ = 0;  // a row has `size_` entries, and padding
    std::vector<int> shift_by_;              // by duty, in a row
    std::vector<float> toll_by_;
    int weekend_shift_ = 0;
    float weekend_toll_ = 0;
    std::vector<float> table_;  // by day, state and totals: the least cost from there on
    std::vector<float> ending_, mask_;
    std::vector<int> reach_;  // by day and state: the highest index that a line can have, or -1
    std::vector<int> counts_;
    double bound_ = 0;
    std::int64_t effort_ = 0;
};

}  // namespace bezzel::roster
