// `bezzel sudoku`: a file of puzzles is solved as a batch, and a single one can use every option.

#include <fmt/core.h>

#include <bezzel/cli/classroom/classroom.hpp>
#include <bezzel/cli/commands/sudoku/batch.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/cli/runner/wording.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/sudoku/model.hpp>
#include <bezzel/problems/sudoku/reader.hpp>

namespace bezzel::cli {
namespace sudoku {
namespace {

using bezzel::sudoku::Naming;

Picture picture_of(const bezzel::sudoku::SudokuModel& sudoku) {
    return Picture::grid(sudoku.cells, bezzel::sudoku::side, bezzel::sudoku::box_side);
}

void solve_single(Context& context, const Grid& puzzle, bool pictures) {
    const Naming naming = context.arguments().has("explain") ? Naming::clues : Naming::units;
    const auto sudoku = bezzel::sudoku::make_model(puzzle, naming);
    const auto shown = [&](const Solution& solution) {
        return show_grids({&puzzle, 1}, {{Status::solved, 1, sudoku.grid(solution)}}, pictures);
    };
    if (!pictures) context.set_layout({.between = ""});
    context.solve({.model = sudoku.model,
                   .text = [&](const Solution& solution) { return shown(solution).text(); },
                   .json = [&](const Solution& solution) { return shown(solution).json(); },
                   .rows = [&](const Solution& solution) { return shown(solution).rows(); },
                   .check = [&](const Solution& solution) { return shown(solution).check(); },
                   .picture = picture_of(sudoku)});
}

Answer compare_on_all(Context& context, std::span<const Grid> puzzles) {
    std::vector<Contender> contenders;
    for (const std::string& name : solvers_to_compare(context, Model())) {
        contenders.push_back({name, [&, name](const Options& options) {
                                  const Options own = options_for(name, options).value_or(options);
                                  return solve_each(puzzles, context.goal(), own).result;
                              }});
    }
    return compare(context, contenders);
}

void add_counts(const std::vector<Attempt>& attempts, Answer& answer) {
    Json counts = Json::array();
    answer.text = "";
    answer.rows = Rows{{"puzzle", "solutions"}};
    for (const Attempt& attempt : attempts) {
        const bool finished = attempt.status != Status::unknown;
        const char* qualifier = attempt.status == Status::solved ? "at least " : "";
        const std::string words =
            finished ? fmt::format("{}{}", qualifier, attempt.count) : "unfinished";
        counts.push_back(finished ? json_count(attempt.count) : Json());
        *answer.text += words + '\n';
        answer.rows->push_back({std::to_string(answer.rows->size()), words});
    }
    answer.details["counts"] = counts;
}

Answer answer_for_all(Context& context, std::span<const Grid> puzzles, bool pictures) {
    Batch batch = solve_each(puzzles, context.goal(), context.options(),
                             [&](double done) { context.progress(done); });
    Answer answer{.result = batch.result};
    if (puzzles.size() > 1 && context.arguments().has("json")) {
        Json statuses = Json::array();
        for (const Attempt& attempt : batch.attempts)
            statuses.push_back(status_name(attempt.status));
        answer.details["statuses"] = statuses;
    }
    if (context.goal() == Goal::count) {
        add_counts(batch.attempts, answer);
        return answer;
    }
    answer.solution = show_grids(puzzles, std::move(batch.attempts), pictures);
    if (puzzles.size() == 1 && answer.result.status != Status::solved) {
        answer.details["solution"] = std::exchange(answer.solution, std::nullopt)->json();
    }
    return answer;
}

void replay_first(Context& context, std::span<const Grid> puzzles, Answer& answer) {
    const auto sudoku = bezzel::sudoku::make_model(puzzles[0], Naming::units);
    const Problem first{.model = sudoku.model, .picture = picture_of(sudoku)};
    const std::string caption =
        fmt::format("The replay is of puzzle 1 of {}; --index K takes another.", puzzles.size());
    if (context.arguments().has("compare")) {
        add_comparison_page(context, first, solvers_to_compare(context, sudoku.model), answer,
                            caption);
    } else {
        add_replay(context, first, answer, caption);
    }
}

void run_sudoku(Context& context) {
    const Arguments& arguments = context.arguments();
    const auto file = bezzel::sudoku::read_puzzles(io::file_name(context.input()),
                                                   io::read_file(context.input()));
    std::span<const Grid> puzzles = file.puzzles;
    if (const auto index = arguments.integer("index", 1, std::ssize(puzzles))) {
        puzzles = puzzles.subspan(*index - 1, 1);
    }
    const bool as_usual = file.has_grids || puzzles.size() == 1;
    const bool pictures = arguments.choice("format", {"line", "grid"}).value_or(as_usual) == 1;

    if (context.solver() == "auto") {  // a puzzle is over before learning could pay
        Options options = context.options();
        options.solver = Solver::csp;
        context.configure(context.goal(), options);
    }
    const bool needs_single = context.goal() == Goal::all || context.needs_extension("page-steps");
    const bool has_page = arguments.has("html") || arguments.has("page-steps");
    const bool is_plain =
        !needs_single && context.goal() == Goal::one && !arguments.has("compare") && !has_page;
    if (puzzles.size() == 1 && !is_plain) return solve_single(context, puzzles[0], pictures);
    if (needs_single) {
        throw Error(fmt::format("{} has {} puzzles, and these options need one; add --index K",
                                context.input(), puzzles.size()));
    }
    Answer answer = arguments.has("compare") ? compare_on_all(context, puzzles)
                                             : answer_for_all(context, puzzles, pictures);
    if (has_page) replay_first(context, puzzles, answer);
    context.finish(answer);
}

}  // namespace
}  // namespace sudoku

Command sudoku_command() {
    return {.name = "sudoku",
            .summary = "Solve Sudoku puzzles, given as lines of 81 characters or as grids",
            .operands = "FILE",
            .examples = {"puzzles.txt", "puzzles.txt --count --limit 2",
                         "puzzles.txt --index 3 --explain"},
            .options = {{"index", "K", "take only the K-th puzzle of the file"},
                        {"format", "NAME", "grid, or line: the default for a list of lines"}},
            .run = sudoku::run_sudoku,
            .title = "Sudoku"};
}

}  // namespace bezzel::cli
