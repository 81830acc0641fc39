// How much of the learning search's work goes to stretches with the relaxation. On many models,
// such as schedules, it says nothing new and makes each node a hundred times slower, so it has to
// earn its share. All is counted in work and not in time, so that runs can be repeated.

#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel::lp {

/// What the search has seen of the relaxation so far.
struct Evidence {
    /// The part of the gap between the cost's bounds that it has closed, once there is a solution.
    std::optional<double> gap_closed;
    bool is_opening = true;       ///< It has yet to finish its first cuts and dives.
    double conflicts = 0;         ///< In stretches with it.
    double with_its_reasons = 0;  ///< Those of them in which it had a part.
    double refuted = 0;           ///< Those that it found itself.
    double other_conflicts = 0;   ///< In stretches without it.
};

class Budget {
public:
    /// `work` is the search's so far, here and below.
    Budget(const Model& model, std::uint64_t work);

    /// Books the work since the last call to the one kind of stretch or the other.
    void book(std::uint64_t work, bool relaxed);
    /// Sets the share from the evidence.
    void review(const Evidence& evidence);
    /// Grants the rest of the trial, since it has proved something.
    void extend_trial();
    void end_trial();
    /// Gives back what the current stretch has cost, since it found a better solution.
    void reward();

    [[nodiscard]] bool allows_a_stretch() const { return credit_ > 0; }
    /// Whether a stretch without the relaxation should be cut short for it.
    [[nodiscard]] bool is_urgent() const { return credit_ > 0 && (odds_ >= 1 || grant_ > 0); }
    void begin_stretch();
    [[nodiscard]] bool is_stretch_over() const { return relaxed_work_ >= stretch_end_; }

    [[nodiscard]] bool is_on_trial() const { return relaxed_work_ < trial_end_; }
    /// Work with the relaxation for each unit without.
    [[nodiscard]] double odds() const { return odds_; }

private:
    double size_ = 0;  // of the model
    bool mostly_sums_;
    double credit_ = 0, grant_ = 0;
    double odds_;
    double relaxed_work_ = 0, other_work_ = 0;
    double trial_end_ = 0, rewarded_until_ = 0, stretch_end_ = 0;  // in relaxed work
    std::uint64_t booked_;
};

}  // namespace bezzel::lp
