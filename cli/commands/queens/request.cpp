#include <array>
#include <utility>

#include <fmt/core.h>

#include <bezzel/cli/commands/queens/request.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/queens/param.hpp>
#include <bezzel/solvers/queens/list.hpp>

namespace bezzel::cli::queens {
namespace {

int read_size(std::string_view text) {
    return static_cast<int>(whole_number(text, "N", 0, max_puzzle_size));
}

/// "8", or a range such as "4..10" or "4-10".
std::pair<int, int> read_sizes(std::string_view text, bool comparing) {
    constexpr int most_sizes = 1000;
    for (const std::string_view link : {"..", "-"}) {
        const std::size_t at = text.find(link, 1);
        if (at == std::string_view::npos) continue;
        const int first = read_size(text.substr(0, at));
        const int last = read_size(text.substr(at + link.size()));
        if (!comparing) throw Error("a range of N needs --compare");
        if (first > last || last - first >= most_sizes) {
            throw Error(
                fmt::format("a range of N must run upwards, over at most {} sizes", most_sizes));
        }
        return {first, last};
    }
    return {read_size(text), read_size(text)};
}

void add_squares(const Arguments& arguments, const std::string& option, int n,
                 std::vector<Square>& squares) {
    for (const std::string& text : arguments.texts(option)) {
        const auto parts = io::split(text, ",()");
        if (parts.size() != 2) {
            throw Error(
                fmt::format("--{} takes ROW,COL such as 1,3, not {}", option, io::in_quotes(text)));
        }
        const auto read = [&](std::string_view part, const char* what) {
            return static_cast<int>(
                       whole_number(part, fmt::format("the {} of --{}", what, option), 1, n)) -
                   1;
        };
        squares.push_back({read(parts[0], "row"), read(parts[1], "column")});
    }
}

Puzzle read_instance(const Arguments& arguments, const std::string& path) {
    Puzzle puzzle = parse_param(io::read_file(path), path);
    if (!arguments.operands().empty() && read_size(arguments.operands()[0]) != puzzle.n) {
        throw Error(
            fmt::format("N is {}, but {} has n = {}", arguments.operands()[0], path, puzzle.n));
    }
    if (const auto kept = arguments.integer("diagonals", 0, std::ssize(puzzle.excluded))) {
        puzzle.excluded.resize(*kept);
    }
    return puzzle;
}

std::vector<Puzzle> read_puzzles(const Arguments& arguments) {
    if (const auto path = arguments.text("instance")) return {read_instance(arguments, *path)};
    if (arguments.has("diagonals")) throw Error("--diagonals needs --instance");
    if (arguments.operands().empty()) {
        if (arguments.has("check") && !arguments.has("place") && !arguments.has("block")) return {};
        throw Error("N is missing; try 'bezzel queens 8'");
    }
    const auto [first, last] = read_sizes(arguments.operands()[0], arguments.has("compare"));
    std::vector<Puzzle> puzzles;
    for (int n = first; n <= last; ++n) puzzles.push_back({n});
    return puzzles;
}

void refuse_contradictions(const Context& context) {
    const Arguments& arguments = context.arguments();
    if (arguments.choice("device", {"cpu", "gpu"}) == 1) {
        throw Error("this build cannot run on a GPU; use --device cpu");
    }
    arguments.refuse_together("check",
                              {"all", "count", "limit", "unique", "random", "compare", "solver"});
    arguments.refuse_together("random", {"all", "count", "limit", "unique", "compare"});
    // Placed queens and blocked squares break the symmetry that makes solutions alike.
    arguments.refuse_together("unique", {"place", "block", "instance"});
    if (arguments.has("unique") && context.goal() == Goal::one) {
        throw Error("--unique needs --all or --count");
    }
}

}  // namespace

std::vector<Option> own_options() {
    return {
        {"format", "FORMAT", "board (default), columns or strings"},
        {"unique", "",
         "with --all or --count: one solution of those that turning and mirroring make equal"},
        {"place", "ROW,COL", "a queen that stands already, counted from 1; may be repeated", true},
        {"block", "ROW,COL", "a square that must stay empty; may be repeated", true},
        {"instance", "FILE", "a .param file of CSPLib's problem 79 or 80"},
        {"diagonals", "K", "exclude only the first K diagonals of the file"},
        {"random", "", "search for a solution that depends on --seed"},
        {"check", "FILE", "verify the boards in a file; - is standard input"},
        {"device", "DEVICE", "cpu (default) or gpu"},
    };
}

std::vector<Request> read_requests(const Context& context) {
    refuse_contradictions(context);
    const Arguments& arguments = context.arguments();
    std::vector<Request> requests;
    for (Puzzle& puzzle : read_puzzles(arguments)) {
        add_squares(arguments, "place", puzzle.n, puzzle.placed);
        add_squares(arguments, "block", puzzle.n, puzzle.blocked);
        if (arguments.has("unique")) require_size(puzzle.n, max_fundamental_size, "--unique");
        requests.push_back({std::move(puzzle), arguments.has("unique"), arguments.has("random")});
    }
    return requests;
}

BoardFormat read_format(const Arguments& arguments) {
    constexpr std::array formats{BoardFormat::board, BoardFormat::columns, BoardFormat::strings};
    return formats.at(arguments.choice("format", {"board", "columns", "strings"}).value_or(0));
}

}  // namespace bezzel::cli::queens
