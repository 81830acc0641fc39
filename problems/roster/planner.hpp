#pragma once

#include <cstdint>
#include <tuple>

#include <bezzel/problems/roster/beam.hpp>
#include <bezzel/problems/roster/contract.hpp>
#include <bezzel/problems/roster/rows.hpp>

namespace bezzel::roster {

/// What one step of a quota costs, where the planner has no room to count it. It is learnt over
/// many plans: the change grows while it keeps its direction, and shrinks when it turns.
struct Multiplier {
    float rate = 0, change = 1;
    int direction = 0;

    void push(int towards);
};

/// Finds the cheapest duties for one person over a stretch of days.
class Planner {
public:
    struct Job {
        const Contract& contract;
        const std::vector<float>& prices;  ///< By day and duty, on top of the contract's penalties.
        std::vector<Multiplier>& multipliers;  ///< By quota.
        int begin, end;  ///< The day before `end` is the last, or no Saturday.
        int budget;      ///< The most combinations of totals to tell apart.
        double broken;   ///< What each unit of a broken hard total costs.
        /// If above 0, a total may be counted only as far as this many shifts from the line's own.
        int leeway = 0;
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
        Multiplier* multiplier;
        Value outside, unit;
        std::vector<int> steps;  // by duty
        int largest = 1;         // of the steps
        int most = 0;            // that can be reached
        bool is_capped = false;  // by a hard limit
        int band = 0;            // if above 0, the table holds the count less the line's, plus this
        int in_line = 0;         // the line's own count
        int stride = 0;          // in the table; 0 if it is not counted but relaxed

        /// What each step costs in the table.
        [[nodiscard]] float rate() const {
            return stride == 0 ? multiplier->rate / static_cast<float>(std::max(largest, 1)) : 0;
        }
        [[nodiscard]] int values() const { return band > 0 ? 2 * band + 1 : most + 1; }
        [[nodiscard]] int steps_of(Duty duty, bool opens_weekend) const {
            return steps.empty() ? (opens_weekend && duty != off ? 1 : 0) : steps[duty];
        }
        [[nodiscard]] Penalty penalty(int count) const {
            return Contract::quota_penalty(*quota, outside + count * unit);
        }
    };

    [[nodiscard]] static Counter make_counter(const Job& job, const Contract::Census& outside,
                                              std::size_t quota);
    void lay_out(const Job& job, const Line& line);
    void add_digit(const Job& job, Counter& counter, int values);
    void price_duties(const Job& job);
    void add_prices(const Counter& counter);
    void turn_to(const Job& job, int day);
    void measure_drift(const Job& job, int start, const Line& line);
    void clear_table(const Job& job);
    void fill_last_day(const Job& job, const Line& line);
    void fill_day(const Job& job, int day);
    void pick_duties(const Job& job, const Contract::Sequel& sequel);
    bool follow(const Job& job, int start, bool within_caps, Line& line);
    // In beam.cpp.
    bool follow_in_beam(const Job& job, int start, Line& line);
    void list_totals(const Job& job);
    [[nodiscard]] static int room_on(const Job& job, const Counter& counter, int day);
    void extend(const Job& job, int day, int from, std::span<const int> counts,
                std::span<const int> open);

    void adjust_multipliers();

    [[nodiscard]] float* row(int day, int state) {
        return &table_[(static_cast<std::size_t>(day) * states_ + state) * width_];
    }

    std::vector<Counter> counters_;
    std::vector<const Counter*> banded_, partial_;
    Beam beam_;
    int states_ = 0, size_ = 0, width_ = 0;  // a row has `size_` entries, and padding
    int widest_shift_ = 0, widest_weekend_shift_ = 0;
    std::vector<int> shift_by_;  // by duty, in a row
    std::vector<int> drift_;     // by day of the stretch: how far the line itself moves the bands
    int origin_ = 0;             // where in a row a line begins
    std::vector<float> multiplier_by_;
    int weekend_shift_ = 0;
    float weekend_multiplier_ = 0;
    // The same four without the quotas that count only some days.
    std::tuple<std::vector<int>, std::vector<float>, int, float> every_day_;
    std::vector<float> table_;  // by day, state and totals: the least cost from there on
    std::vector<float> ending_, mask_;
    std::vector<Penalty> day_costs_;  // by duty
    std::vector<Duty> picked_;
    std::vector<RowOffer> offers_;
    std::vector<int> counts_;
    double bound_ = 0;
    std::int64_t effort_ = 0;
};

}  // namespace bezzel::roster
