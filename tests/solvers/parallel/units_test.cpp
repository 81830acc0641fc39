#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include <gtest/gtest.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {
namespace {

/// Unit i is worth i * 2^64. One chosen unit throws or gives up.
class TallyJob final : public UnitJob {
public:
    explicit TallyJob(UnitIndex units) : runs(units) {}

    [[nodiscard]] UnitIndex unit_count() const override { return runs.size(); }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override {
        return std::make_unique<Worker>(*this);
    }

    mutable std::vector<std::atomic<int>> runs;
    std::optional<UnitIndex> throwing;
    std::optional<UnitIndex> giving_up;

private:
    class Worker final : public UnitWorker {
    public:
        explicit Worker(const TallyJob& job) : job_(job) {}
        std::optional<Count> run(UnitIndex unit, const Deadline& /*deadline*/) override {
            ++job_.runs.at(unit);
            if (unit == job_.throwing) throw Error("a unit failed");
            if (unit == job_.giving_up) return std::nullopt;
            return Count{unit} << 64;
        }

    private:
        const TallyJob& job_;
    };
};

TEST(RunUnits, RunsEachUnitOnceAndSumsIn128Bits) {
    for (const UnitIndex units : {0, 1, 2, 3, 5000}) {
        for (const int threads : {0, 1, 2, 9}) {
            const TallyJob job(units);
            EXPECT_EQ(run_units(job, {.threads = threads}), Count{units * (units - 1) / 2} << 64);
            for (const auto& runs : job.runs) ASSERT_EQ(runs, 1);
        }
    }
}

TEST(RunUnits, GivesNoSumIfOneUnitIsMissing) {
    TallyJob job(100);
    job.giving_up = 99;
    EXPECT_FALSE(run_units(job, {.threads = 3}));
    EXPECT_FALSE(run_units(TallyJob(100), {.deadline = Deadline(0)}));
}

TEST(RunUnits, RethrowsFromAnyThread) {
    TallyJob job(100);
    job.throwing = 77;
    EXPECT_THROW(run_units(job, {.threads = 3}), Error);
}

}  // namespace
}  // namespace bezzel
