#include <bezzel/solvers/local/search.hpp>

namespace bezzel::local {

namespace {

/// Annealing shows its worth only at the end of a long cooling, so it cannot be paid by results. It
/// gets the time in which weighting has nothing to show.
class Both final : public Search {
public:
    Both(Collector& collector, std::unique_ptr<Search> weighting, std::unique_ptr<Search> annealing)
        : collector_(collector),
          weighting_(std::move(weighting)),
          annealing_(std::move(annealing)) {}

    Outcome run(std::uint64_t work) override {
        // The first turn is as long as the setting up, or nothing would show for that.
        if (!std::exchange(has_begun_, true)) work = std::max(work, *this->work());
        const bool is_gaining = 5 * last_gain_ > 4 * *this->work() || !collector_.has_solution();
        // Weighting gains with ease on a solution that annealing has only just handed in.
        const bool is_led = 3 * last_annealed_ > *this->work() && annealing_->is_close();
        const std::uint64_t for_weighting = is_led       ? work / 10
                                            : is_gaining ? work / 3 * 2
                                                         : work / 6;
        Value cutoff = collector_.cutoff();
        if (annealing_->run(work - for_weighting) == Outcome::stopped) return Outcome::stopped;
        if (collector_.cutoff() < cutoff) last_annealed_ = *this->work();
        cutoff = collector_.cutoff();
        const Outcome outcome = weighting_->run(for_weighting);
        if (collector_.cutoff() < cutoff) last_gain_ = *this->work();
        return outcome;
    }

    [[nodiscard]] Stats stats() const override {
        return weighting_->stats() += annealing_->stats();
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return *weighting_->work() + *annealing_->work();
    }
    [[nodiscard]] bool is_close() const override { return annealing_->is_close(); }

private:
    Collector& collector_;
    std::unique_ptr<Search> weighting_, annealing_;
    bool has_begun_ = false;
    std::uint64_t last_gain_ = 0;      // of weighting, in the work of both
    std::uint64_t last_annealed_ = 0;  // the same for annealing
};

}  // namespace

std::unique_ptr<Search> make_search(Collector& collector, std::uint64_t seed,
                                    std::shared_ptr<const Wiring> wiring) {
    std::unique_ptr<Search> weighting = make_weighting(collector, seed, wiring);
    std::unique_ptr<Search> annealing = make_annealing(collector, seed + 1, std::move(wiring));
    if (!annealing) return weighting;
    return std::make_unique<Both>(collector, std::move(weighting), std::move(annealing));
}

}  // namespace bezzel::local
