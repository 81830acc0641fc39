// Random Sudokus with no solution, one or many, singly and in a batch.

#include <fmt/format.h>

#include "cross/cli/questions.hpp"
#include "cross/rounds.hpp"

namespace bezzel::testing {
namespace {

bool see_each_other(int a, int b) {
    return a != b &&
           (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3));
}

/// An empty cell is 0.
std::optional<std::set<Numbers>> fillings_of(const Numbers& clues, std::size_t enough) {
    std::vector<Numbers> peers(81);
    for (int pair = 0; pair < 81 * 81; ++pair) {
        if (see_each_other(pair / 81, pair % 81)) peers[pair / 81].push_back(pair % 81);
    }
    const auto fits = [&](const Numbers& digits) {
        const int cell = static_cast<int>(digits.size()) - 1;
        if (clues[cell] != 0 && clues[cell] != digits[cell]) return false;
        for (const int peer : peers[cell]) {
            if ((peer < cell ? digits : clues)[peer] == digits[cell]) return false;
        }
        return true;
    };
    return backtrack(81, 9, fits, enough);
}

/// A regular grid, with its digits renamed and the rows and columns shuffled within their bands.
Numbers full_grid(Random& random) {
    const auto lines = [&] {
        Numbers order;
        for (const int band : shuffled(3, random)) {
            for (const int line : shuffled(3, random)) order.push_back(3 * band + line);
        }
        return order;
    };
    const Numbers digits = shuffled(9, random);
    const Numbers columns = lines();
    Numbers grid;
    for (const int row : lines()) {
        for (const int column : columns)
            grid.push_back(1 + digits[(row * 3 + row / 3 + column) % 9]);
    }
    return grid;
}

struct DrawnSudoku {
    std::string line;
    std::set<Numbers> solutions;
};

DrawnSudoku draw_sudoku(Random& random) {
    while (true) {
        Numbers clues = full_grid(random);
        const Numbers cells = shuffled(81, random);
        for (int i = random.below(8); i < 49; ++i) clues[cells[i]] = 0;
        if (random.below(4) == 0) clues[cells[10]] = 1 + random.below(9);
        if (const auto solutions = fillings_of(clues, 200))
            return {fmt::format("{}\n", fmt::join(clues, "")), *solutions};
    }
}

TEST(RandomSudokus, SinglyAndInABatch) {
    for_seeds(2, [](std::uint64_t seed) {
        Random random(seed);
        std::vector<DrawnSudoku> puzzles;
        std::string file, counts;
        for (int i = 0; i < 4; ++i) {
            puzzles.push_back(draw_sudoku(random));
            file += puzzles.back().line;
            counts += fmt::format("{}\n", puzzles.back().solutions.size());
        }
        SCOPED_TRACE(file);
        const test::Scratch folder;
        folder.write("puzzles.txt", file);
        // Without looking ahead, a search in some of the orders would take an age.
        const Words solvers{"auto", "csp", "store", "bit-matrix", "learn", "mac"};
        for (int i = 0; i < 3; ++i) {
            const std::string batch =
                "bezzel sudoku puzzles.txt --count" + drawn_flags(pick(solvers, random), random);
            EXPECT_EQ(output_of(batch, folder), counts) << batch;
            const Case known{fmt::format("bezzel sudoku puzzles.txt --index {}", i + 1), "/grids/0",
                             puzzles[i].solutions};
            expect_true_answers(known, i == 0 ? "ac3" : pick(solvers, random), random, folder);
        }
    });
}

}  // namespace
}  // namespace bezzel::testing
