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
    bool is_solved = false;  ///< At the root, at least once.
    bool has_raised_bound = false;
    bool has_cut = false;         ///< It has had its first rounds of cuts.
    bool has_dived = false;       ///< It has made its first attempts at a solution.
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
    /// Gives back what the current stretch has cost, since it found a better solution.
    void reward();

    [[nodiscard]] bool allows_a_stretch() const { return credit_ > 0; }
    /// Whether a stretch without the relaxation should be cut short for it.
    [[nodiscard]] bool is_urgent() const { return credit_ > 0 && odds_ >= 1; }
    void begin_stretch();
    /// An attempt at a solution is wasted if it is broken off, so it may run over.
    [[nodiscard]] bool is_stretch_over(bool amid_an_attempt) const;

    /// Work with the relaxation for each unit without.
    [[nodiscard]] double odds() const { return odds_; }

private:
    /// The work after which the benefit of the doubt begins to fade.
    [[nodiscard]] double trial() const { return 2e6 + 40 * size_; }
    [[nodiscard]] double earned_odds(const Evidence& evidence) const;
    [[nodiscard]] double odds_on_trial(const Evidence& evidence) const;

    double size_ = 0;   // of the model
    bool has_prices_;   // the cost is a sum
    bool mostly_sums_;  // over variables, or over the Booleans that stand for their values
    bool is_linear_;    // it has prices, and is mostly sums over variables
    double patience_;   // the work of the search at which the trial has half its share
    double credit_ = 0;
    double odds_ = 0;
    double relaxed_work_ = 0, other_work_ = 0;
    double rewarded_until_ = 0, stretch_end_ = 0;  // in relaxed work
    std::uint64_t booked_;
};

}  // namespace bezzel::lp
