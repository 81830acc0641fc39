// The count as a job: first the units of the colour split, then, for fundamental solutions, those
// of the search for symmetric ones.
#include <string>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/queens/count.hpp>
#include <bezzel/solvers/queens/split/counter.hpp>
#include <bezzel/solvers/queens/split/plan.hpp>
#include <bezzel/solvers/queens/split/turns.hpp>

namespace bezzel::queens {
namespace {

class CountWorker final : public UnitWorker {
public:
    CountWorker(int n, const split::Plan& plan) : n_(n), plan_(plan) {}

    std::optional<Count> run(UnitIndex unit, const Deadline& deadline) override {
        split::StopCheck stop(deadline);
        try {
            if (unit < plan_.unit_count()) return counter_.count(plan_.unit(unit), stop);
            return split::count_turn_unit(n_, unit - plan_.unit_count(), stop);
        } catch (const split::Stopped&) {
            return std::nullopt;
        }
    }

private:
    int n_;
    const split::Plan& plan_;
    split::UnitCounter counter_;
};

class CountJob final : public UnitJob {
public:
    CountJob(int n, Counted what)
        : n_(n),
          plan_(n),
          turn_units_(what == Counted::fundamental && n > 1 ? split::turn_unit_count(n) : 0) {}

    [[nodiscard]] UnitIndex unit_count() const override { return plan_.unit_count() + turn_units_; }

    // The search for symmetric solutions is too short to matter: a cycle a unit stands for it.
    [[nodiscard]] double work(UnitIndex unit) const override {
        return unit < plan_.unit_count() ? plan_.work(unit) : 1;
    }
    [[nodiscard]] double total_work() const override {
        return plan_.total_work() + static_cast<double>(turn_units_);
    }
    [[nodiscard]] bool is_brief() const override { return plan_.total_work() < brief_cycles; }

    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override {
        return std::make_unique<CountWorker>(n_, plan_);
    }
    [[nodiscard]] unsigned divisor() const override { return turn_units_ > 0 ? 8 : 1; }

    // The last number must change whenever the units do, or an old checkpoint would be misread.
    [[nodiscard]] std::string identity() const override {
        return "queens " + std::to_string(n_) + (turn_units_ > 0 ? " unique" : "") +
               " by colour split 1";
    }

private:
    static constexpr double brief_cycles = 1e5;

    int n_;
    split::Plan plan_;
    UnitIndex turn_units_;
};

}  // namespace

std::unique_ptr<UnitJob> make_count_job(int n, Counted what) {
    if (n < 0 || n > max_count_size) {
        throw Error("cannot count a board of size " + std::to_string(n) +
                    ": the size must be from 0 to " + std::to_string(max_count_size));
    }
    return std::make_unique<CountJob>(n, what);
}

}  // namespace bezzel::queens
