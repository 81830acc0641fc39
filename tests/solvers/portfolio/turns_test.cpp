#include <cmath>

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

/// The work of a second search, with that of the main one as 1.
double share_of(Turns::Role role, std::uint64_t appetite, bool boasts = false) {
    const Model model;
    const Options options;
    Collector collector(model, options, Goal::one);
    std::uint64_t main = 0;
    std::uint64_t other = 0;
    Turns turns(collector);
    turns.add(Turns::Role::main, [&] { return std::make_unique<Worker>(main, 1); });
    turns.add(role, [&] { return std::make_unique<Worker>(other, appetite, boasts); });
    EXPECT_EQ(turns.run(200'000'000), Outcome::paused);
    EXPECT_GE(main + other, 200'000'000U);
    return static_cast<double>(other) / static_cast<double>(main);
}

TEST(Turns, ASearchThatOverrunsGainsNothing) {
    EXPECT_NEAR(share_of(Turns::Role::main, 3), 1, 0.2);
}

TEST(Turns, AnIdleSearchUsesUpNoWork) { EXPECT_EQ(share_of(Turns::Role::improver, 0), 0); }

TEST(Turns, AnEnumeratorThatNeverFinishesIsNotBelievedForEver) {
    EXPECT_LT(share_of(Turns::Role::enumerator, 1, true), 2);
}

}  // namespace
}  // namespace bezzel::test
