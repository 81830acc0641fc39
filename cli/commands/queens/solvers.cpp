#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <bezzel/cli/commands/queens/solvers.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/queens/classic.hpp>
#include <bezzel/solvers/queens/complete.hpp>
#include <bezzel/solvers/queens/construct.hpp>
#include <bezzel/solvers/queens/count.hpp>
#include <bezzel/solvers/queens/list.hpp>

namespace bezzel::cli::queens {
namespace {

Position position_of(const Puzzle& puzzle) {
    Position position{puzzle.n};
    for (const Square queen : puzzle.placed) position.placed.push_back({queen.row, queen.column});
    for (const Square gap : puzzle.blocked) position.blocked.push_back({gap.row, gap.column});
    for (const Diagonal diagonal : puzzle.excluded) {
        const bool is_sum = diagonal.kind == Diagonal::Kind::sum;
        (is_sum ? position.excluded_sums : position.excluded_differences).push_back(diagonal.value);
    }
    return position;
}

/// How far a lexicographic search has come: the board read as a fraction in base n.
double fraction_at(std::span<const int> columns) {
    double fraction = 0;
    for (std::size_t row = columns.size(); row-- > 0;) {
        fraction = (columns[row] + fraction) / static_cast<double>(columns.size());
    }
    return fraction;
}

/// One question, put to one of the solvers made for N-Queens.
class OwnRun {
public:
    OwnRun(const Request& request, Goal goal, const Options& options, const Audience& audience)
        : request_(request),
          n_(request.puzzle.n),
          goal_(goal),
          options_(options),
          audience_(audience),
          search_{options.threads, Deadline(options.time_limit, options.stop)},
          wanted_(goal == Goal::one ? 1 : options.limit.value_or(search_.limit)) {}

    Result run(const std::string& solver) {
        result_.stats.solver = solver;
        const bool exhausted = solver == "fast" ? run_fast() : run_plain(solver);
        if (result_.count == wanted_ && !exhausted) result_.status = Status::solved;
        if (exhausted)
            result_.status = goal_ == Goal::one ? Status::unsatisfiable : Status::complete;
        result_.stats.seconds = search_.deadline.elapsed();
        return result_;
    }

private:
    // Each of these returns whether the search ran to its end.

    bool run_fast() {
        if (goal_ == Goal::count && (!options_.limit || is_quicker_to_count_all())) return count();
        if (is_constructed(request_, goal_)) return construct();
        search_.limit = wanted_;
        const BoardCallback on_board = [this](std::span<const int> board) { return take(board); };
        if (request_.unique) return note(list_fundamental(n_, search_, on_board));

        const Position position = position_of(request_.puzzle);
        if (goal_ != Goal::one) return note(list_solutions(position, search_, on_board));
        const auto seed = request_.random ? std::optional(options_.seed) : std::nullopt;
        return note(find_solution(position, search_, on_board, seed));
    }

    bool run_plain(const std::string& solver) {
        const BoardCallback on_board = [this](std::span<const int> board) {
            return (request_.unique && !is_least_of_class(board)) || take(board);
        };
        if (solver == "bitboard")
            return note(solve_by_bitboard(position_of(request_.puzzle), search_, on_board));
        if (!request_.puzzle.is_open())
            throw Error(fmt::format("the {} solver takes only an open board", solver));

        const auto solve = solver == "scan" ? solve_by_scan : solve_by_sets;
        const ClassicResult classic = solve(n_, search_, on_board);
        result_.stats.values_tried = classic.values_tried;
        result_.stats.assignments = classic.search.nodes;
        result_.stats.checks = classic.checks;
        return note(classic.search);
    }

    bool count() {
        const auto total = run_units(*count_job_for(request_),
                                     {search_.threads, search_.deadline, audience_.progress});
        result_.count = total.value_or(0);
        if (!options_.limit || result_.count < wanted_) return total.has_value();
        result_.count = wanted_;
        return false;
    }

    /// An open board has roughly (0.17 n)^n solutions, and the colour split counts them in the time
    /// that a search takes to visit one in five hundred.
    [[nodiscard]] bool is_quicker_to_count_all() const {
        return request_.puzzle.is_open() && n_ <= max_count_size &&
               static_cast<double>(wanted_) * 500 > std::pow(0.17 * n_, n_);
    }

    bool construct() {
        std::vector<int> board(n_);
        for (int row = 0; row < n_; ++row) board[row] = constructed_column(n_, row);
        take(board);
        return false;
    }

    bool note(const SearchResult& search) {
        result_.stats.nodes = search.nodes;
        return search.exhausted;
    }

    /// Returns whether more boards are wanted.
    bool take(std::span<const int> board) {
        constexpr int boards_per_report = 1024;
        if (goal_ != Goal::count && audience_.on_board) audience_.on_board(board);
        if (++result_.count % boards_per_report == 0 && audience_.progress && is_evenly_spread()) {
            audience_.progress(fraction_at(board));
        }
        return result_.count < wanted_;
    }

    [[nodiscard]] bool is_evenly_spread() const {
        return request_.puzzle.is_open() && n_ <= max_sorted_rows && !request_.unique &&
               !options_.limit;
    }

    const Request& request_;
    int n_;
    Goal goal_;
    const Options& options_;
    const Audience& audience_;
    SearchOptions search_;
    std::uint64_t wanted_;
    Result result_;
};

}  // namespace

std::vector<std::string> own_solvers() { return {"fast", "bitboard", "scan", "sets"}; }

bool is_own_solver(const std::string& name) {
    const std::vector<std::string> names = own_solvers();
    return std::find(names.begin(), names.end(), name) != names.end();
}

QueensModel model_for(const Request& request) {
    QueensModel result = make_model(request.puzzle);
    if (request.unique && !result.queens.empty()) {
        const auto is_least = [](Tuple columns) {
            return is_least_of_class(std::vector<int>(columns.begin(), columns.end()));
        };
        result.model.add(rule(result.queens, is_least), "least of its class");
    }
    return result;
}

std::unique_ptr<UnitJob> count_job_for(const Request& request) {
    if (!request.puzzle.is_open()) return make_completion_job(position_of(request.puzzle));
    return make_count_job(request.puzzle.n, request.unique ? Counted::fundamental : Counted::all);
}

bool is_constructed(const Request& request, Goal goal) {
    return goal == Goal::one && !request.random && request.puzzle.is_open() &&
           is_solvable(request.puzzle.n);
}

Result run_own_solver(const std::string& solver, const Request& request, Goal goal,
                      const Options& options, const Audience& audience) {
    return OwnRun(request, goal, options, audience).run(solver);
}

}  // namespace bezzel::cli::queens
