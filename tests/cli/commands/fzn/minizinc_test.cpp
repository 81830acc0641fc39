// Whole models through MiniZinc. The first line of each gives its answer.

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

namespace fs = std::filesystem;

const fs::path models = fs::path(BEZZEL_SOURCE_DIR) / "tests" / "cli/commands/fzn" / "models";
const std::string minizinc = "MZN_SOLVER_PATH=$B minizinc --solver bezzel ";

std::vector<std::string> model_names() {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(models)) names.push_back(entry.path().stem());
    std::ranges::sort(names);
    return names;
}

class MiniZincModel : public ::testing::TestWithParam<std::string> {};

TEST_P(MiniZincModel, HasItsAnswerWithAndWithoutFreeSearch) {
    const fs::path path = models / (GetParam() + ".mzn");
    std::string heading;
    std::getline(std::ifstream(path), heading);
    const Scratch folder;
    const Ran compiled = shell(
        minizinc + "-c --output-objective --fzn m.fzn --ozn m.ozn '" + path.string() + "'", folder);
    ASSERT_EQ(compiled.status, 0) << compiled.err;

    const std::string summary = heading.starts_with("% solutions:")
                                    ? "echo \"% solutions: $(grep -c -e '^----------$' out)\""
                                    : "minizinc --ozn-file m.ozn < out | sed -n 's/^_objective = "
                                      "\\(.*\\);/% optimum: \\1/p' | tail -1";
    for (const std::string flags : {"-a", "-a -f"}) {
        const Ran ran = shell("bezzel fzn m.fzn " + flags +
                                  " > out && grep -qE '^=====(=====|UNSAT)' out && " + summary,
                              folder);
        EXPECT_EQ(ran.out, heading + "\n") << flags << ran.err;
    }
}

INSTANTIATE_TEST_SUITE_P(Models, MiniZincModel, ::testing::ValuesIn(model_names()),
                         [](const auto& test) { return test.param; });

TEST(MiniZinc, ReadsOurOutputBack) {
    const Ran ran =
        shell(minizinc + "-a -s '" + (models / "empty_output_array.mzn").string() + "'");
    EXPECT_NE(ran.out.find("=========="), std::string::npos) << ran.err;
    EXPECT_NE(ran.out.find("%%%mzn-stat: failures="), std::string::npos);
}

TEST(MiniZinc, PassesOnTheFlagsForTextbookSearches) {
    const Scratch folder;
    const Ran ran = shell(minizinc + "--search fc --var-order mrv --trace --html page.html -a " +
                              "$SOURCE/examples/queens.mzn",
                          folder);
    EXPECT_NE(ran.out.find("% forward checking with MRV on 4 variables"), std::string::npos);
    EXPECT_NE(ran.out.find("q = [3, 1, 4, 2];\n----------\n"), std::string::npos);
    EXPECT_NE(folder.read("page.html").find("q[1]"), std::string::npos);
}

TEST(MiniZinc, TakesANegativeSeed) {
    const Ran ran = shell(minizinc + "-r -1 $SOURCE/examples/queens.mzn");
    EXPECT_TRUE(ran.out.ends_with("----------\n")) << ran.err;
}

TEST(MiniZinc, ShowsOurOwnOutputAsComments) {
    const auto output = [](const std::string& flag) {
        return shell(minizinc + "--fzn-flags " + flag + " $SOURCE/examples/queens.mzn").out;
    };
    EXPECT_EQ(output("--count"), "% 2\n==========\n");
    for (const auto& [flag, start] :
         {std::pair("--json", R"(% {"status": "solved")"), {"--compare", "% solver"}}) {
        const std::string out = output(flag);
        EXPECT_TRUE(out.starts_with(start) && out.ends_with("];\n----------\n")) << out;
    }
}

TEST(MiniZinc, FollowsAHierarchyOfGoals) {
    const Scratch folder;
    folder.write("m.mzn",
                 R"(include "experimental.mzn"; var 0..9: a; var 0..9: b; constraint a + b <= 12;
        solve :: goal_hierarchy([int_max_goal(a + b), float_min_goal(0.25 * a)]) satisfy;)");
    EXPECT_EQ(shell(minizinc + "m.mzn", folder).out, "a = 3;\nb = 9;\n----------\n==========\n");
    const std::string json = shell(minizinc + "--fzn-flags --json m.mzn", folder).out;
    EXPECT_NE(json.find(R"("later": [{"objective": 0.75, "bound": 0.75, "gap": 0}])"),
              std::string::npos)
        << json;
}

TEST(MiniZinc, StopsAtAGap) {
    const Scratch folder;
    folder.write("m.mzn",
                 "var 90..100: a; solve :: int_search([a], input_order, indomain_min) maximize a;");
    const Ran near = shell(minizinc + "--gap 12% -s m.mzn", folder);
    EXPECT_NE(near.out.find("a = 90;\n----------\n%%%"), std::string::npos) << near.out << near.err;
    EXPECT_NE(near.out.find("gap=0.111"), std::string::npos);
    EXPECT_EQ(shell(minizinc + "m.mzn", folder).out, "a = 100;\n----------\n==========\n");
    EXPECT_NE(shell(minizinc + "--gap 12 m.mzn", folder).err.find("must be a percentage"),
              std::string::npos);
}

TEST(MiniZinc, RefusesFloats) {
    const Scratch folder;
    folder.write("m.mzn", "var 0.0..1.0: f; solve maximize f;");
    const Ran ran = shell(minizinc + "m.mzn", folder);
    EXPECT_NE(ran.status, 0);
    EXPECT_NE(ran.err.find("'f' is a float variable"), std::string::npos) << ran.err;
}

}  // namespace
}  // namespace bezzel::test
