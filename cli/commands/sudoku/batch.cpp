#include <mutex>

#include <bezzel/cli/commands/sudoku/batch.hpp>
#include <bezzel/problems/sudoku/model.hpp>
#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::cli::sudoku {
namespace {

using bezzel::sudoku::SudokuModel;

/// Puzzles differ only in their clues. So where the bit-matrix solver is to run, the empty grid is
/// compiled once, and each puzzle is the part of its search tree in which the clues hold.
class PuzzleSolver {
public:
    PuzzleSolver(Goal goal, const Options& options) : goal_(goal) {
        if (options.solver != Solver::csp && options.solver != Solver::bit_matrix) return;
        matrix_ = bit_matrix_if_it_pays(Collector(empty_.model, options, goal));
    }

    Attempt attempt(const Grid& puzzle, const Options& options, Stats& stats) const {
        if (!matrix_) {
            const SudokuModel sudoku = bezzel::sudoku::make_model(puzzle);
            return read(sudoku, solve(sudoku.model, goal_, options), stats);
        }
        Collector collector(empty_.model, options, goal_);
        BitMatrixSearch search(collector, matrix_);
        search.restart_under(empty_.clues(puzzle));
        const bool exhausted = search.run(unlimited_work) == Outcome::exhausted;
        return read(empty_, collector.finish(exhausted, search.stats()), stats);
    }

private:
    static Attempt read(const SudokuModel& sudoku, const Result& result, Stats& stats) {
        stats = result.stats;
        if (!result.solution) return {result.status, result.count};
        return {result.status, result.count, sudoku.grid(*result.solution)};
    }

    Goal goal_;
    SudokuModel empty_ = bezzel::sudoku::make_model({});
    BitMatrix matrix_;
};

struct BatchWork {
    std::span<const Grid> puzzles;
    const Options& options;
    PuzzleSolver solver;
    Batch batch;
    std::mutex mutex;
};

class PuzzleWorker final : public UnitWorker {
public:
    explicit PuzzleWorker(BatchWork& work) : work_(work), options_(work.options) {
        options_.threads = 1;
    }

    std::optional<Count> run(UnitIndex unit, const Deadline& deadline) override {
        options_.time_limit = deadline.remaining();
        Stats stats;
        Attempt& attempt = work_.batch.attempts[unit];
        attempt = work_.solver.attempt(work_.puzzles[unit], options_, stats);

        const std::scoped_lock lock(work_.mutex);
        (work_.batch.result.stats += stats).solver = stats.solver;
        return attempt.count;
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
    const Deadline deadline(options.time_limit, options.stop);
    BatchWork work{puzzles, options, PuzzleSolver(goal, options)};
    Batch& batch = work.batch;
    batch.attempts.resize(puzzles.size());
    batch.result.count =
        run_units(PuzzleJob(work), {options.threads, deadline, progress}).value_or(0);
    batch.result.status = overall_status(batch.attempts);
    batch.result.stats.seconds = deadline.elapsed();
    return std::move(batch);
}

}  // namespace bezzel::cli::sudoku
