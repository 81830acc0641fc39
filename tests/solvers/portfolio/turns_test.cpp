#include <array>
#include <cmath>
#include <thread>

#include <gtest/gtest.h>

#include <bezzel/solvers/portfolio/turns.hpp>

namespace bezzel::test {
namespace {

/// Does `appetite` times the work that it is offered, and nothing else.
class Worker final : public Search {
public:
    Worker(std::uint64_t& work, std::uint64_t appetite, bool boasts = false)
        : work_(work), appetite_(appetite), boasts_(boasts) {}

    Outcome run(std::uint64_t work) override {
        work_ += appetite_ * work;
        return Outcome::paused;
    }
    [[nodiscard]] Stats stats() const override { return {}; }
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return work_; }
    /// A boaster is always nearly done.
    [[nodiscard]] double explored() const override {
        return boasts_ ? 1 - 1e3 / std::pow(static_cast<double>(work_), 1.5) : 0;
    }

private:
    std::uint64_t& work_;
    std::uint64_t appetite_;
    bool boasts_;
};

/// The work of a second search, with that of a learner as 1.
double share_of(bool is_learner, std::uint64_t appetite, bool boasts = false) {
    const Model model;
    const Options options;
    Collector collector(model, options, Goal::one);
    std::uint64_t main = 0;
    std::uint64_t other = 0;
    Turns turns(collector);
    turns.add_learner([&] { return std::make_unique<Worker>(main, 1); });
    const auto make = [&] { return std::make_unique<Worker>(other, appetite, boasts); };
    is_learner ? turns.add_learner(make) : turns.add(make);
    EXPECT_EQ(turns.run(200'000'000), Outcome::paused);
    EXPECT_GE(main + other, 190'000'000U);
    return static_cast<double>(other) / static_cast<double>(main);
}

TEST(Turns, ASearchThatOverrunsGainsNothing) { EXPECT_NEAR(share_of(true, 3), 1, 0.2); }

TEST(Turns, AnIdleSearchUsesUpNoWork) { EXPECT_EQ(share_of(false, 0), 0); }

TEST(Turns, AnEnumeratorThatNeverFinishesIsNotBelievedForEver) {
    EXPECT_LT(share_of(false, 1, true), 2);
}

/// Lowers the cost by `step` in each turn.
class Improver final : public Search {
public:
    Improver(Collector& collector, Value step, std::uint64_t& work)
        : collector_(collector), step_(step), work_(work) {}

    Outcome run(std::uint64_t work) override {
        work_ += work;
        const Value best = std::min<Value>(collector_.cutoff() + 1, 1'000'000'000);
        collector_.offer(std::vector<Value>{0, best - step_});
        return Outcome::paused;
    }
    [[nodiscard]] Stats stats() const override { return {}; }

private:
    Collector& collector_;
    Value step_;
    std::uint64_t& work_;
};

TEST(Turns, SharesFollowTheGain) {
    Model model;
    model.minimize(model.int_var(0, 1'000'000'000));
    const Options options;
    Collector collector(model, options, Goal::one);
    std::array<std::uint64_t, 4> work{};
    Turns turns(collector);
    turns.add_learner([&] { return std::make_unique<Worker>(work[3], 1); });
    for (const int i : {0, 1, 2}) {
        turns.add([&, i] {
            return std::make_unique<Improver>(collector, std::array{0, 10, 100}[i], work[i]);
        });
    }
    EXPECT_EQ(turns.run(50'000'000), Outcome::paused);
    EXPECT_GT(work[2], 3 * work[1] / 2);
    EXPECT_GT(work[1], 2 * work[0]);
    EXPECT_GT(work[0], 0U);
    EXPECT_GT(work[3], work[0]);
}

/// Explores its tree at a steady pace, and is done after `size` work.
class Enumerator final : public Search {
public:
    explicit Enumerator(std::uint64_t size) : size_(size) {}

    Outcome run(std::uint64_t work) override {
        work_ += work;
        return work_ < size_ ? Outcome::paused : Outcome::exhausted;
    }
    [[nodiscard]] Stats stats() const override { return {}; }
    [[nodiscard]] double explored() const override {
        return static_cast<double>(work_) / static_cast<double>(size_);
    }

private:
    std::uint64_t size_, work_ = 0;
};

TEST(Turns, AProofInSightGetsMostOfTheWork) {
    const Model model;
    const Options options;
    Collector collector(model, options, Goal::one);
    std::uint64_t learning = 0;
    Turns turns(collector);
    turns.add_learner([&] { return std::make_unique<Worker>(learning, 1); });
    turns.add([] { return std::make_unique<Enumerator>(100'000'000); });
    EXPECT_EQ(turns.run(unlimited_work), Outcome::exhausted);
    EXPECT_LT(learning, 50'000'000U);
}

TEST(Turns, StopWhenNoSearchIsLeft) {
    const Model model;
    const Options options;
    Collector collector(model, options, Goal::one);
    Turns turns(collector);
    turns.add([] { return nullptr; });
    EXPECT_EQ(turns.run(unlimited_work), Outcome::stopped);
}

TEST(Collector, CreditsAGainToTheThreadThatMadeIt) {
    Model model;
    model.minimize(model.int_var(0, 100));
    const Options options;
    Collector collector(model, options, Goal::one);
    collector.offer(std::vector<Value>{0, 90});
    std::jthread([&] { collector.offer(std::vector<Value>{0, 50}); }).join();
    collector.offer(std::vector<Value>{0, 45});
    collector.raise_bound(7);
    const Collector::Gain gain = collector.take_gain();
    EXPECT_EQ(gain.cost, 1 + 5);
    EXPECT_EQ(gain.bound, 7);
    EXPECT_EQ(collector.take_gain().cost, 0);
}

}  // namespace
}  // namespace bezzel::test
