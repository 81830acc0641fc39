// `bezzel queens`: decides who answers. The options, the solvers and the printing are in queens/.

#include <fmt/core.h>

#include <bezzel/cli/classroom/classroom.hpp>
#include <bezzel/cli/classroom/search_page.hpp>
#include <bezzel/cli/commands/queens/check_file.hpp>
#include <bezzel/cli/commands/queens/printer.hpp>
#include <bezzel/cli/commands/queens/solvers.hpp>
#include <bezzel/cli/jobs/jobs.hpp>
#include <bezzel/cli/runner/compare.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/queens/check.hpp>
#include <bezzel/solvers/queens/construct.hpp>

namespace bezzel::cli {
namespace queens {
namespace {

/// Unless --solver names them, the slow solvers sit out a board on which they would take minutes.
std::vector<std::string> contenders_for(const Context& context, const Puzzle& puzzle) {
    constexpr int widest_for_textbook = 12;
    if (!context.solvers().empty()) return context.solvers();
    std::vector<std::string> names;
    if (puzzle.n <= widest_for_textbook) {
        if (puzzle.is_open()) names = {"scan", "sets"};
        names.insert(names.end(), {"bt", "bj", "cbj", "fc", "mac"});
    }
    names.insert(names.end(), {"store", "bit-matrix", "bitboard", "fast"});
    return names;
}

Answer compare_solvers(Context& context, const std::vector<Request>& requests, bool name_sizes) {
    std::vector<Contender> contenders;
    for (const Request& request : requests) {
        for (const std::string& name : contenders_for(context, request.puzzle)) {
            const auto run = [&context, &request, name](const Options& options) {
                const std::string own = name == "auto" ? "fast" : name;
                if (is_own_solver(own))
                    return run_own_solver(own, request, context.goal(), options, {});
                return contender(context.goal(), model_for(request).model, name).run(options);
            };
            contenders.push_back(
                {name, run, name_sizes ? fmt::format("n={}", request.puzzle.n) : ""});
        }
    }
    return compare(context, contenders);
}

constexpr int widest_to_replay = 12;

/// The page replays the board nearest in size to the usual one, and charts the work against n. For
/// one open board, the smaller ones are run too, so that there is a curve to draw.
Answer compare_with_page(Context& context, const std::vector<Request>& requests) {
    require_comparable(context.arguments());
    Answer answer = compare_solvers(context, requests, requests.size() > 1);
    const Request& shown = *std::ranges::min_element(
        requests, {}, [](const Request& request) { return std::abs(request.puzzle.n - 8); });
    const int n = shown.puzzle.n;
    if (!context.arguments().has("html") || Value{n} * n > SearchPage::most_values) return answer;

    std::vector<Request> smaller;
    if (requests.size() == 1 && shown.puzzle.is_open() && n <= widest_to_replay) {
        for (int size = std::min(n - 1, 4); size >= 1 && size < n; ++size)
            smaller.push_back({.puzzle = {.n = size}, .unique = shown.unique});
    }
    std::optional<std::string> caption;
    if (requests.size() > 1)
        caption = fmt::format("The replay is of n = {}; all are charted below.", n);
    const QueensModel model = model_for(shown);
    add_comparison_page(context, {.model = model.model, .picture = Picture::queens(model.queens)},
                        contenders_for(context, shown.puzzle), answer, caption,
                        smaller.empty() ? Answer() : compare_solvers(context, smaller, true));
    return answer;
}

/// `auto` takes the fast path, unless an option speaks of what only the general solvers do.
std::string choose_solver(const Context& context, const Request& request) {
    const Arguments& arguments = context.arguments();
    const bool needs_general = (context.needs_extension() && !is_long_count(context)) ||
                               arguments.has("var-order") || arguments.has("value-order") ||
                               arguments.has("inference");
    const bool replayed = arguments.has("html") && request.puzzle.n <= widest_to_replay &&
                          !request.random && !request.unique && !is_long_count(context);
    std::string solver =
        context.solver() == "auto" && !needs_general && !replayed ? "fast" : context.solver();
    if (needs_general && is_own_solver(solver)) {
        throw Error(
            fmt::format("the {} solver has no choice of orders, and cannot trace or explain; try "
                        "--solver csp or fc",
                        solver));
    }
    if (arguments.has("random") && solver != "fast") {
        throw Error("--random needs the fast solver; the general ones take --value-order random");
    }
    return solver;
}

void solve_in_general(Context& context, const Request& request, Printer& printer) {
    const QueensModel model = model_for(request);
    const auto shown = [&](const Solution& solution) {
        return printer.show(model.columns(solution));
    };
    context.solve({.model = model.model,
                   .text = [&](const Solution& solution) { return shown(solution).text(); },
                   .json = [&](const Solution& solution) { return shown(solution).json(); },
                   .rows = [&](const Solution& solution) { return shown(solution).rows(); },
                   .html = [&](const Solution& solution) { return shown(solution).html(); },
                   .check = [&](const Solution& solution) { return shown(solution).check(); },
                   .picture = Picture::queens(model.queens)});
}

Answer solve_by_own(Context& context, const std::string& solver, const Request& request,
                    Printer& printer) {
    Answer answer;
    bool cut_off = false;
    Audience audience{.progress = [&](double done) { context.progress(done); }};
    audience.on_board = [&](std::span<const int> columns) {
        if (printer.streams()) {
            cut_off = !printer.stream([&](int row) { return columns[row]; });
        } else {
            answer.solution = printer.show({columns.begin(), columns.end()});
        }
    };
    if (context.goal() == Goal::all)
        audience.on_board = [&](std::span<const int> columns) { printer.list(columns); };

    const auto constructed = [n = request.puzzle.n](int row) { return constructed_column(n, row); };
    const bool by_formula = solver == "fast" && is_constructed(request, context.goal());
    if (by_formula && printer.streams_json()) {
        answer.solution = printer.show_in_pieces(constructed);
        answer.result = {.status = Status::solved, .stats = {.solver = solver}};
    } else if (by_formula && printer.streams()) {
        cut_off = !printer.stream(constructed);
        answer.result = {.status = Status::solved, .stats = {.solver = solver}};
    } else {
        answer.result =
            run_own_solver(solver, request, context.goal(), context.options(), audience);
        printer.flush();
    }
    if (cut_off) answer.result.status = Status::unknown;
    return answer;
}

Answer name_the_clash(Context& context, const std::string& clash) {
    context.remark(fmt::format("No board can be completed: {}.\n", clash));
    return {.result = {.status =
                           context.goal() == Goal::one ? Status::unsatisfiable : Status::complete},
            .details = Json::object({{"conflict", std::vector{clash}}})};
}

void run_queens(Context& context) {
    const std::vector<Request> requests = read_requests(context);
    check_job_options(context);
    if (const auto path = context.arguments().text("check")) {
        return context.finish(check_file(*path, requests.empty() ? nullptr : &requests[0].puzzle));
    }
    if (context.arguments().has("compare"))
        return context.finish(compare_with_page(context, requests));

    const Request& request = requests[0];
    const std::string solver = choose_solver(context, request);
    Printer printer(context, request.puzzle);
    const bool is_job = is_long_count(context) || context.arguments().has("mpi");
    if (is_long_count(context) && is_own_solver(solver)) {
        if (solver != "fast")
            throw Error(
                fmt::format("the {} solver cannot work in units; try --solver fast", solver));
        context.finish(run_long_count(context, *count_job_for(request), solver));
    } else if (const auto clash = is_job ? std::nullopt : find_clash(request.puzzle)) {
        context.finish(name_the_clash(context, *clash));
    } else if (is_own_solver(solver)) {
        context.finish(solve_by_own(context, solver, request, printer));
    } else {
        solve_in_general(context, request, printer);
    }
}

}  // namespace
}  // namespace queens

Command queens_command() {
    return {.name = "queens",
            .summary = "Put N queens on an N x N board so that no two attack each other",
            .operands = "[N]",
            .examples = {"8 --all", "16 --count", "8 --place 4,2 --place 5,4 --all",
                         "1000000 --random --format columns", "4..10 --count --compare",
                         "--check boards.txt"},
            .options = queens::own_options(),
            .solvers = queens::own_solvers(),
            .run = queens::run_queens,
            .title = "N-Queens"};
}

}  // namespace bezzel::cli
