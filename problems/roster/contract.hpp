// One person's rules in the form that the search works with: a price for each cell, an automaton
// for runs and successions, and totals.

#pragma once

#include <array>

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// A cost in which each violation of a hard rule counts for more than all else.
using Penalty = double;
inline constexpr Penalty forbidden = 1e15;

[[nodiscard]] inline Penalty penalty_of(Weight weight, Value units) {
    return (weight == hard ? forbidden : static_cast<Penalty>(weight)) *
           static_cast<Penalty>(units);
}

class Contract {
public:
    /// The run that a line is in: its length, as far as that matters, and for a run of work the
    /// group of its last shift. Shifts that have the same successors form a group; 0 is rest.
    struct State {
        int group, length;
    };
    struct Step {
        int next;
        Penalty penalty;
    };

    /// What may follow a group: all that may follow its `base`, at the same penalties, and some
    /// more. Successions mostly nest, so the planner can build on the base's work.
    struct Sequel {
        int group;
        std::optional<int> base;
        std::vector<Duty> more;
    };
    /// How often each duty comes in some days, and how many weekends are worked.
    struct Census {
        std::vector<Value> duties;
        Value weekends = 0;
        const Line& line;
        int gap_begin, gap_end;  ///< The days that are left out.
    };

    Contract(const Ward& ward, int person);

    [[nodiscard]] const Ward& ward() const { return *ward_; }
    [[nodiscard]] int states() const { return static_cast<int>(states_.size()); }
    [[nodiscard]] int start() const { return start_; }
    [[nodiscard]] int longest_memory() const { return std::max(longest_[0], longest_[1]); }
    /// The duties that no hard rule bars altogether, `off` first.
    [[nodiscard]] const std::vector<Duty>& duties() const { return duties_; }
    [[nodiscard]] const std::vector<Quota>& quotas() const { return quotas_; }
    [[nodiscard]] int group_of(Duty duty) const { return group_of_[duty]; }
    /// Each comes after its base.
    [[nodiscard]] const std::vector<Sequel>& sequels() const { return sequels_; }
    [[nodiscard]] Penalty succession_penalty(int group, Duty duty) const {
        return successors_[group][duty];
    }
    /// The states of a group have consecutive numbers, by length.
    [[nodiscard]] int first_state(int group) const {
        return group == 0 ? 0 : longest_[0] + 1 + (group - 1) * longest_[1];
    }

    [[nodiscard]] Penalty wish_penalty(int day, Duty duty) const {
        return wishes_[day * ward_->duties() + duty];
    }
    [[nodiscard]] Step step(int state, int day, Duty duty) const {
        const std::vector<Step>& steps =
            states_[state].length == day + past_ ? opening_steps_ : steps_;
        return steps[state * ward_->duties() + duty];
    }
    /// Whether a shift on this day, after this state, is the first of a weekend.
    [[nodiscard]] bool opens_weekend(int state, int day) const {
        return weekday_[day] == 5 ||
               (weekday_[day] == 6 && (day == 0 || states_[state].group == 0));
    }

    /// Of all the days but those from `begin` to `end - 1`.
    [[nodiscard]] Census census_outside(const Line& line, int begin, int end) const;
    [[nodiscard]] Value total(const Census& census, const Quota& quota) const;
    [[nodiscard]] bool counts(const Quota& quota, int day) const {
        return quota.days.has(day, weekday_[day]);
    }
    /// Whether some quota counts only some of the days.
    [[nodiscard]] bool has_partial_quota() const { return has_partial_quota_; }
    [[nodiscard]] static Penalty quota_penalty(const Quota& quota, Value total);
    /// For all of the person's own rules.
    [[nodiscard]] Penalty penalty(const Line& line) const;

private:
    void group_shifts(const std::vector<Penalty>& successions);
    void nest_groups();
    [[nodiscard]] bool begins_weekend(const Line& line, int day) const;
    void sort_out_quotas(const Person& who);
    [[nodiscard]] Step work_out_step(const Person& who, State state, Duty duty, bool opening) const;

    const Ward* ward_;
    int past_, start_ = 0;
    bool has_partial_quota_ = false;
    std::array<int, 2> longest_{1, 1};  // the longest run of rest, and of work, that is told apart
    std::vector<int> weekday_, group_of_;
    std::vector<std::vector<Penalty>> successors_;  // by group and duty
    std::vector<Sequel> sequels_;
    std::vector<Duty> duties_;
    std::vector<Quota> quotas_;
    std::vector<Penalty> wishes_;
    std::vector<State> states_;
    std::vector<Step> steps_,
        opening_steps_;  // the latter within a run that began on the first day known
};

}  // namespace bezzel::roster
