// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), in coolings that each take twice as
// long as the one before, and learn from it at which temperatures something happens.

#include <cmath>

#include <bezzel/solvers/local/moves.hpp>
#include <bezzel/solvers/local/penalties.hpp>
#include <bezzel/solvers/local/search.hpp>

namespace bezzel::local {

namespace {

/// The temperature, round by round. It goes by the share of the moves that are accepted uphill.
class Cooling {
public:
    /// Prices take time to settle, so a cooling that has them is `steady` until all is still. Any
    /// other hurries through the temperatures at which much is accepted, and can afford to begin
    /// hotter.
    Cooling(double hottest, bool steady)
        : hottest_(hottest),
          coldest_(std::max(hottest / 1000, frozen)),
          heat_(hottest),
          steady_(steady) {}

    [[nodiscard]] double heat() const { return heat_; }
    /// From 0 to 1, and on while it waits for a solution.
    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] bool has_waited_long() const { return (progress_ - 1) * rounds_ > 150; }

    /// Ends a round, and returns the progress made.
    double advance(double uphill) {
        if (progress_ >= 1) return progress_ += 1 / rounds_, 0;
        const bool is_still = usual_uphill_ < 5e-4 && progress_ > 0.1;
        const double pace =
            (steady_ ? (is_still ? 4 : 1) : std::clamp(uphill / 0.008, 1.0, 8.0)) / rounds_;
        usual_uphill_ += (uphill - usual_uphill_) / 4;
        most_uphill_ = std::max(most_uphill_, usual_uphill_);
        if (uphill > std::min(0.03, 0.7 * most_uphill_)) molten_ += pace;
        if (usual_uphill_ > 3e-4 || progress_ < 0.3) last_alive_ = heat_;
        heat_ *= std::pow(coldest_ / hottest_, pace);
        progress_ += pace;
        return pace;
    }

    void begin_next() {
        hottest_ *= molten_ < 0.02 ? 1.5 : std::pow(coldest_ / hottest_, molten_ - 0.05);
        coldest_ = std::max(std::sqrt(coldest_ * 0.6 * last_alive_), frozen);
        heat_ = hottest_ = std::clamp(hottest_, (steady_ ? 8 : 24) * coldest_, 1000 * coldest_);
        rounds_ *= 2;
        progress_ = molten_ = 0;
    }

private:
    static constexpr double frozen = 0.1;  // for a cost that moves in steps of 1

    double hottest_, coldest_, heat_;
    bool steady_;
    double rounds_ = 32, progress_ = 0;
    double usual_uphill_ = 0, most_uphill_ = 0;
    double molten_ = 0;      // the share of this cooling that was hotter than need be
    double last_alive_ = 0;  // the lowest temperature at which it still moved
};

class Annealing final : public Search {
public:
    Annealing(Collector& collector, std::uint64_t seed, std::shared_ptr<const Wiring> wiring)
        : walk_(collector, seed, std::move(wiring)),
          evaluator_(walk_.evaluator),
          first_heat_(2 * walk_.usual_step(walk_.graph.cost)),
          moves_(walk_),
          penalties_(walk_, first_heat_),
          cooling_(first_heat_, penalties_.has_capacities()),
          moves_a_round_(std::max<std::size_t>(4 * walk_.graph.inputs.size(), 100) +
                         walk_.demands.size() / 4) {
        for (std::size_t i = 0; i < luck_.size(); ++i)
            luck_[i] =
                -std::log((static_cast<double>(i) + 0.5) / static_cast<double>(luck_.size()));
        penalties_.soften(cooling_.heat(), 0.5);
    }

    Outcome run(std::uint64_t work) override {
        if (const auto better = walk_.news(); better && stats_.nodes == 0) walk_.go_to(*better);
        walk_.keep_if_better();
        for (const std::uint64_t end = walk_.work() + work; walk_.work() < end;) {
            if (++stats_.nodes % 64 == 0 && walk_.collector.deadline().passed()) break;
            try_a_move();
            if (++moves_in_round_ == moves_a_round_) end_round();
        }
        return walk_.hand_in();
    }

    [[nodiscard]] Stats stats() const override { return stats_; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return walk_.work(); }
    /// Within two usual steps of the best solution, after two more doublings like the last. It
    /// takes two coolings to tell.
    [[nodiscard]] bool is_close() const override {
        if (stats_.restarts < 2) return walk_.collector.has_solution();
        const double lately = std::min(bests_[1], bests_[2]);
        if (lately == HUGE_VAL) return false;
        const double hoped = lately - 2 * (bests_[2] - lately);
        return hoped - first_heat_ <= static_cast<double>(walk_.collector.cutoff());
    }

private:
    /// The harm that the move may do is drawn first, so that a hopeless one is not costed. A few
    /// are costed all the same, to see how much the cost can make up for.
    void try_a_move() {
        const double heat = cooling_.heat();
        double luck = luck_[walk_.below(luck_.size())];
        if (luck == luck_[0]) luck += luck_[walk_.below(luck_.size())];
        const Value cost = walk_.cost();
        if (!moves_.make(heat * luck)) return;
        const double early = evaluator_.added_penalty();
        if (early > heat * luck + late_gain_ && !evaluator_.all_hold() && stats_.nodes % 64 != 0)
            return evaluator_.undo();
        evaluator_.settle(Wiring::late);
        const auto total_harm = [&] {
            return evaluator_.added_penalty() + static_cast<double>(walk_.cost() - cost);
        };
        late_gain_ = std::max(late_gain_ * 0.999, early - total_harm());
        // Prices may make a new best solution look like a harm.
        const auto is_accepted = [&] {
            return total_harm() <= heat * luck ||
                   (evaluator_.all_hold() && walk_.cost() <= walk_.limit());
        };
        if (!is_accepted() && !walk_.last_stage_is_broken()) return evaluator_.undo();
        walk_.settle_last();
        if (!is_accepted()) return evaluator_.undo();
        const double harm = total_harm();
        evaluator_.commit();
        moves_.accepted(std::abs(harm) > heat / 100);
        uphill_ += harm > heat / 2 ? 1 : 0;
        if (!evaluator_.broken().empty()) return;
        // At the very start, the last cooling's solution is still there.
        if (cooling_.progress() > 0.1) {
            first_solution_ = std::min(first_solution_, cooling_.progress());
            bests_[0] = std::min(bests_[0], static_cast<double>(walk_.cost()));
        }
        walk_.keep_if_better();
    }

    void end_round() {
        const auto tried = static_cast<double>(moves_a_round_ + moves_.take_dropped());
        const double pace = cooling_.advance(std::exchange(uphill_, 0) / tried);
        moves_in_round_ = 0;
        penalties_.adjust(cooling_.heat(), pace, cooling_.progress());
        moves_.review();
        walk_.effort += 100;
        if (cooling_.progress() < 1) return;
        if (!evaluator_.broken().empty() && !cooling_.has_waited_long()) return;
        if (evaluator_.broken().empty())
            bests_[0] = std::min(bests_[0], static_cast<double>(walk_.cost()));
        bests_ = {HUGE_VAL, bests_[0], bests_[1]};
        cooling_.begin_next();
        penalties_.soften(cooling_.heat(), std::exchange(first_solution_, 1));
        ++stats_.restarts;
    }

    Walk walk_;
    Evaluator& evaluator_;
    double first_heat_;
    Moves moves_;
    Penalties penalties_;
    Cooling cooling_;
    std::array<double, 1024> luck_{};  // quantiles of the exponential distribution
    std::size_t moves_a_round_, moves_in_round_ = 0;
    double late_gain_ = 0;       // the most that the late stage has lately made up for
    double uphill_ = 0;          // moves in this round
    double first_solution_ = 1;  // how far this cooling had come at its first
    std::array<double, 3> bests_{HUGE_VAL, HUGE_VAL,
                                 HUGE_VAL};  // of this cooling and the two before
    Stats stats_{.solver = "annealing"};
};

}  // namespace

std::unique_ptr<Search> make_annealing(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Wiring> wiring) {
    if (!wiring || wiring->graph->limit() == 0 || wiring->graph->has_limit ||
        !collector.optimising())
        return nullptr;
    return std::make_unique<Annealing>(collector, seed, std::move(wiring));
}

}  // namespace bezzel::local
