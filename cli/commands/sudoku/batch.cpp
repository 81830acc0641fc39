#include <mutex>

#include <bezzel/cli/commands/sudoku/batch.hpp>
#include <bezzel/problems/sudoku/model.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::cli::sudoku {
namespace {

struct BatchWork {
    std::span<const Grid> puzzles;
    Goal goal;
    const Options& options;
    Batch batch;
    std::mutex mutex;
};

class PuzzleWorker final : public UnitWorker {
public:
    explicit PuzzleWorker(BatchWork& work) : work_(work), options_(work.options) {
        options_.threads = 1;
    }

    std::optional<Count> run(UnitIndex unit, const Deadline& deadline) override {
        const auto sudoku = bezzel::sudoku::make_model(work_.puzzles[unit]);
        options_.time_limit = deadline.remaining();
        const Result result = solve(sudoku.model, work_.goal, options_);
        Attempt& attempt = work_.batch.attempts[unit];
        attempt = {result.status, result.count};
        if (result.solution) attempt.filled = sudoku.grid(*result.solution);

        const std::scoped_lock lock(work_.mutex);
        (work_.batch.result.stats += result.stats).solver = result.stats.solver;
        return result.count;
    }

private:
    BatchWork& work_;
    Options options_;
};

/// A unit is a puzzle.
class PuzzleJob final : public UnitJob {
public:
    explicit PuzzleJob(BatchWork& work) : work_(work) {}

    [[nodiscard]] UnitIndex unit_count() const override { return work_.puzzles.size(); }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override {
        return std::make_unique<PuzzleWorker>(work_);
    }

private:
    BatchWork& work_;
};

Status overall_status(const std::vector<Attempt>& attempts) {
    for (const Status status : {Status::unknown, Status::solved}) {
        if (std::ranges::count(attempts, status, &Attempt::status) > 0) return status;
    }
    return attempts.front().status;
}

}  // namespace

Batch solve_each(std::span<const Grid> puzzles, Goal goal, const Options& options,
                 const ProgressCallback& progress) {
    BatchWork work{puzzles, goal, options};
    Batch& batch = work.batch;
    batch.attempts.resize(puzzles.size());
    const Deadline deadline(options.time_limit, options.stop);
    batch.result.count =
        run_units(PuzzleJob(work), {options.threads, deadline, progress}).value_or(0);
    batch.result.status = overall_status(batch.attempts);
    batch.result.stats.seconds = deadline.elapsed();
    return std::move(batch);
}

}  // namespace bezzel::cli::sudoku
