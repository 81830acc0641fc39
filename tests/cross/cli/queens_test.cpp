// Random boards to complete, through every solver of `bezzel queens`.

#include <fmt/format.h>

#include "cross/cli/questions.hpp"
#include "cross/rounds.hpp"

namespace bezzel::testing {
namespace {

/// Rows and columns count from 1.
struct Chessboard {
    int n = 0;
    std::set<std::pair<int, int>> placed, blocked;
    std::set<std::pair<int, int>> diagonals;  ///< As a .param file has them.

    [[nodiscard]] bool allows(int row, int column) const {
        for (const auto& [other_row, other_column] : placed) {
            if (other_row == row && other_column == column) continue;
            if (other_row == row || other_column == column ||
                std::abs(other_row - row) == std::abs(other_column - column))
                return false;
        }
        return !blocked.contains({row, column}) && !diagonals.contains({row + column - 2, 1}) &&
               !diagonals.contains({row - column + n - 1, 0});
    }

    [[nodiscard]] std::set<Numbers> solutions() const {
        std::vector<std::vector<bool>> allowed(n, std::vector<bool>(n));
        for (int i = 0; i < n * n; ++i) allowed[i / n][i % n] = allows(i / n + 1, i % n + 1);
        return *backtrack(n, n, [&](const Numbers& columns) {
            const int row = static_cast<int>(columns.size()) - 1;
            if (!allowed[row][columns[row] - 1]) return false;
            for (int above = 0; above < row; ++above) {
                const int apart = std::abs(columns[above] - columns[row]);
                if (apart == 0 || apart == row - above) return false;
            }
            return true;
        });
    }
};

std::string as_matrix(const std::set<std::pair<int, int>>& pairs, int shift) {
    Words rows;
    for (const auto& [a, b] : pairs) rows.push_back(fmt::format("[{}, {}]", a + shift, b + shift));
    return fmt::format("[{}]", fmt::join(rows, ", "));
}

/// States the board by options or in a file.
std::string command_for(const Chessboard& board, Random& random, const test::Scratch& folder) {
    if (board.diagonals.empty() && random.below(2) == 0) {
        std::string command = fmt::format("bezzel queens {}", board.n);
        for (const auto& [r, c] : board.placed) command += fmt::format(" --place {},{}", r, c);
        for (const auto& [r, c] : board.blocked) command += fmt::format(" --block {},{}", r, c);
        return command;
    }
    folder.write("board.param",
                 fmt::format("letting n = {}\nletting init = {}\nletting blocks = {}\n"
                             "letting diags = {}\n",
                             board.n, as_matrix(board.placed, -1), as_matrix(board.blocked, 0),
                             as_matrix(board.diagonals, 0)));
    return "bezzel queens --instance board.param";
}

void add_obstacles(Chessboard& board, int most_blocked, Random& random) {
    const auto line = [&] { return 1 + random.below(board.n); };
    for (int left = random.below(most_blocked + 1); left > 0; --left)
        board.blocked.insert({line(), line()});
    for (int left = random.below(6) - 3; left > 0; --left)
        board.diagonals.insert({random.below(2 * board.n - 1), random.below(2)});
    if (random.below(3) == 0) board.placed.insert({line(), line()});
}

/// Places most queens of a random solution, and returns that solution.
Numbers fill_all_but(int open_rows, Chessboard& board, Random& random) {
    const std::string line = fmt::format("bezzel queens {} --random --seed {} --format columns",
                                         board.n, random.below(1'000'000));
    std::istringstream full(output_of(line, test::Scratch()));
    Numbers columns(std::istream_iterator<int>(full), {});
    const Numbers rows = shuffled(board.n, random);
    for (int i = open_rows; i < board.n; ++i)
        board.placed.insert({rows[i] + 1, columns.at(rows[i])});
    return columns;
}

/// The fast path lists in lexicographic order, and --check accepts every format.
void expect_sorted_text(const Case& known, Random& random, const test::Scratch& folder) {
    std::string expected;
    for (const Numbers& columns : known.solutions)
        expected += fmt::format("{}\n", fmt::join(columns, " "));
    const std::string list = known.command + drawn_flags("fast", random) + " --all --format ";
    EXPECT_EQ(output_of(list + "columns", folder), expected) << list;
    if (known.solutions.empty()) return;
    const std::string check =
        fmt::format("{}{} | {} --check - --json", list,
                    pick<std::string>({"board", "strings"}, random), known.command);
    const std::string boards = fmt::format("\"boards\": {}", known.solutions.size());
    EXPECT_NE(output_of(check, folder).find(boards), std::string::npos) << check;
}

TEST(RandomQueens, SmallBoardsThroughEverySolver) {
    for_seeds(6, [](std::uint64_t seed) {
        Random random(seed);
        Chessboard board{.n = 1 + random.below(9)};
        Words solvers{"auto", "bitboard", "csp", "store", "bit-matrix", "learn",         "bt",
                      "bj",   "cbj",      "fc",  "mac",   "tree",       "min-conflicts", "ac3"};
        if (random.below(5) == 0) {
            solvers.insert(solvers.end(), {"scan", "sets"});
        } else {
            add_obstacles(board, board.n * board.n / 4, random);
        }
        const test::Scratch folder;
        const Case known{command_for(board, random, folder), "", board.solutions()};
        expect_true_answers(known, "fast", random, folder);
        expect_sorted_text(known, random, folder);
        for (int i = 0; i < 2; ++i)
            expect_true_answers(known, pick(solvers, random), random, folder);
    });
}

/// Widths on both sides of 32 and 64, where the fast path changes its methods.
TEST(RandomQueens, WideBoardsWithFewRowsOpen) {
    for_seeds(3, [](std::uint64_t seed) {
        Random random(seed);
        const test::Scratch folder;
        Chessboard board{.n = 10 + random.below(70)};
        const int open_rows = std::min(board.n - 1, 7 + random.below(4 + board.n / 8));
        const Numbers columns = fill_all_but(open_rows, board, random);
        const bool untouched = random.below(2) == 0;
        if (!untouched) add_obstacles(board, board.n, random);

        const Case known{command_for(board, random, folder), "", board.solutions()};
        EXPECT_TRUE(!untouched || known.solutions.contains(columns));
        expect_true_answers(known, "fast", random, folder);
        expect_sorted_text(known, random, folder);
        const Words solvers{"csp", "store", "learn", "fc", "mac"};
        expect_true_answers(known, pick(solvers, random), random, folder);
    });
}

/// Too many solutions for brute force, and enough for the fast path to cut its lists into batches.
TEST(RandomQueens, RoomyBoardsAgreeWithTheKernel) {
    for_seeds(2, [](std::uint64_t seed) {
        Random random(seed);
        Chessboard board{.n = 12 + random.below(22)};
        fill_all_but(std::min(board.n, 11 + board.n / 6 + random.below(2)), board, random);
        if (random.below(2) == 0) add_obstacles(board, board.n, random);
        const test::Scratch folder;
        const std::string command = command_for(board, random, folder);
        const std::string fast = command + drawn_flags("fast", random);
        const std::string list = " --all --format columns";
        output_of(command + " --solver csp" + list + " | sort -V > expected", folder);
        output_of(fast + list + " | cmp - expected", folder);
        EXPECT_EQ(output_of(fast + " --count", folder), output_of("wc -l < expected", folder))
            << fast;
    });
}

}  // namespace
}  // namespace bezzel::testing
