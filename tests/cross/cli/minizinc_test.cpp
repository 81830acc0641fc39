// Random models through MiniZinc itself, and their FlatZinc through every solver of `bezzel fzn`.

#include <fmt/format.h>

#include "cross/cli/random_minizinc.hpp"
#include "cross/rounds.hpp"

namespace bezzel::testing {
namespace {

struct MznModel {
    std::string text;  ///< All but the solve item.
    std::set<Numbers> solutions;
};

MznModel draw_model(MznDraw& draw, int size, Random& random) {
    const int least = 1 - random.below(3);
    MznModel model{fmt::format("include \"globals.mzn\";\narray[1..{}] of var {}..{}: x;\n", size,
                               least, least + 4)};
    const auto assignments = backtrack(size, 5, [](const Numbers&) { return true; });
    for (Numbers x : *assignments) {
        for (int& value : x) value += least - 1;
        model.solutions.insert(x);
    }
    const bool may_fail = random.below(6) == 0;
    for (int left = 2 + random.below(4); left > 0;) {
        const MznCondition constraint = draw.constraint();
        std::set<Numbers> kept = model.solutions;
        std::erase_if(kept, [&](const Numbers& x) { return !constraint.holds(x); });
        if (kept.empty() && !may_fail) continue;
        model.text += "constraint " + constraint.text + ";\n";
        model.solutions = std::move(kept);
        --left;
    }
    return model;
}

std::string draw_annotation(Random& random) {
    const Words orders{"input_order", "first_fail", "smallest", "dom_w_deg", "max_regret"};
    const Words values{"min", "max", "median", "split", "random"};
    if (random.below(2) == 0) return "";
    const std::string order = pick(orders, random);
    return fmt::format(":: int_search(x, {}, indomain_{})", order, pick(values, random));
}

/// Leaves the FlatZinc in model.fzn.
std::string run_minizinc(const std::string& flags, Random& random, const test::Scratch& folder) {
    const char* free = random.below(2) == 0 ? "-f" : "";
    return output_of(fmt::format("MZN_SOLVER_PATH=$B minizinc --solver bezzel --fzn model.fzn "
                                 "--soln-sep '' --non-unique {} {} -p {} model.mzn",
                                 flags, free, 1 + random.below(3)),
                     folder);
}

void expect_listed(const MznModel& model, Random& random, const test::Scratch& folder) {
    const std::string text = fmt::format("{}solve {} satisfy;\noutput [\"\\(x)\\n\"];\n",
                                         model.text, draw_annotation(random));
    SCOPED_TRACE(text);
    folder.write("model.mzn", text);
    std::multiset<std::string> expected{model.solutions.empty() ? "=====UNSATISFIABLE====="
                                                                : "=========="};
    for (const Numbers& x : model.solutions)
        expected.insert(fmt::format("[{}]", fmt::join(x, ", ")));
    std::multiset<std::string> lines;
    std::istringstream printed(run_minizinc("-a", random, folder));
    for (std::string line; std::getline(printed, line);) lines.insert(line);
    ASSERT_EQ(lines, expected);

    const Case known{"bezzel fzn model.fzn", "/x", model.solutions};
    expect_true_answers(known, pick<std::string>({"auto", "csp", "store", "learn"}, random), random,
                        folder);
    // A textbook search that took the compiler's own variables first would take an age.
    const Words textbook{"bt", "bj", "cbj", "fc", "mac", "ac3", "min-conflicts"};
    expect_true_answers({known.command, known.pointer, known.solutions, true},
                        pick(textbook, random), random, folder);
}

void expect_minimised(const MznModel& model, const MznNumber& cost, Random& random,
                      const test::Scratch& folder) {
    const std::string text =
        fmt::format("{}var int: cost = {};\nsolve {} minimize cost;\noutput [\"\\(cost)\\n\"];\n",
                    model.text, cost.text, draw_annotation(random));
    SCOPED_TRACE(text);
    folder.write("model.mzn", text);
    std::set<int> costs;
    for (const Numbers& x : model.solutions) costs.insert(*cost.value(x));
    EXPECT_EQ(run_minizinc("", random, folder),
              costs.empty() ? "=====UNSATISFIABLE=====\n"
                            : fmt::format("{}\n==========\n", *costs.begin()));
}

TEST(RandomMiniZinc, ModelsHaveTheSolutionsThatBruteForceFinds) {
    for_seeds(3, [](std::uint64_t seed) {
        Random random(seed);
        const int size = 3 + random.below(2);
        MznDraw draw(random, size);
        const MznModel model = draw_model(draw, size, random);
        const test::Scratch folder;
        expect_listed(model, random, folder);
        expect_minimised(model, draw.number(2, false), random, folder);
    });
}

}  // namespace
}  // namespace bezzel::testing
