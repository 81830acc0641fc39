#include <string>

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

Ran probe(const std::string& arguments, const Scratch& folder = Scratch()) {
    return shell("runner_probe " + arguments, folder);
}

/// The JSON up to the counters, which differ from run to run.
std::string probe_json(const std::string& arguments) {
    const std::string out = probe(arguments + " --json --threads 1").out;
    return out.substr(0, out.find(", \"stats\""));
}

TEST(Runner, AnswersEachQuestionInText) {
    EXPECT_EQ(probe("permute 2 --solver csp --threads 1").out, "1 2\n");
    EXPECT_EQ(probe("permute 2 --all --threads 1").out, "1 2\n\n2 1\n\nTotal solutions: 2\n");
    EXPECT_EQ(probe("permute 5 --count").out, "120\n");
    EXPECT_EQ(probe("permute 2 --maximize").out, "2 1\nprofit: 2.1 (optimal)\n");
}

TEST(Runner, NoSolutionIsAnAnswer) {
    const Ran ran = probe("permute 3 --values 2");
    EXPECT_EQ(ran.out, "No solution.\n");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(probe("permute 3 --values 2 --all").out, "Total solutions: 0\n");
}

TEST(Runner, ALimitedCountIsNotATotal) {
    EXPECT_EQ(probe("permute 5 --count --limit 7").out, "at least 7\n");
    EXPECT_TRUE(probe("permute 5 --limit 2").out.ends_with("2 solutions; there may be more.\n"));
    EXPECT_EQ(probe_json("permute 5 --count --limit 7"), R"({"status": "solved", "found": 7)");
}

TEST(Runner, AnswersEachQuestionInJson) {
    EXPECT_EQ(probe_json("permute 2 --all"),
              R"({"solutions": [[1, 2], [2, 1]], "status": "complete", "count": 2)");
    EXPECT_EQ(probe_json("permute 2 --all --values 1"),
              R"({"solutions": [], "status": "complete", "count": 0)");
    EXPECT_EQ(
        probe_json("permute 2 --maximize"),
        R"({"status": "optimal", "objective": 2.1, "bound": 2.1, "gap": 0, "solution": [2, 1])");
    EXPECT_EQ(probe_json("permute 2 --values 1"), R"({"status": "unsatisfiable")");
    EXPECT_EQ(probe("permute 3 --all --stats --json | python3 -m json.tool").status, 0);
}

TEST(Runner, BadUsageGetsOneLineAndStatusTwo) {
    for (const auto& [arguments, message] : {
             std::pair{"premute 3", "unknown command 'premute'; did you mean 'permute'?"},
             {"permute 3 --cuont", "unknown option '--cuont'; did you mean '--count'?"},
             {"permute 3 -x", "unknown option '-x'; see --help"},
             {"permute", "N is missing; try 'runner_probe permute 3 --all'"},
             {"permute 3 4", "unexpected argument '4'; see --help"},
             {"permute -3", "N must be a whole number from 1 to 100, not '-3'"},
             {"permute 2.5", "N must be a whole number from 1 to 100, not '2.5'"},
             {"permute 3 --limit -1", "--limit must be a whole number of at least 1, not '-1'"},
             {"permute 3 --all --count", "--all cannot be combined with --count"},
             {"permute 3 --seed 1 --seed 2", "--seed is given twice"},
             {"permute 3 --output --json", "--output needs its FILE after it"},
             {"permute 3 --solver csp,learn", "--solver takes several names only with --compare"},
             {"permute 3 --time-limit nan",
              "--time-limit must be a positive number of seconds, not 'nan'"},
             {"names absent", "absent: No such file or directory"},
         }) {
        const Ran ran = probe(arguments);
        EXPECT_EQ(ran.err, std::string("runner_probe: ") + message + "\n");
        EXPECT_EQ(ran.out, "");
        EXPECT_EQ(ran.status, 2);
    }
}

TEST(Runner, ASolutionThatFailsItsCheckIsNeverShown) {
    for (const std::string mode : {"", "--all", "--json"}) {
        const Ran ran = probe("permute 2 -f wrong " + mode);
        EXPECT_EQ(ran.out, "");
        EXPECT_EQ(ran.err, "runner_probe: internal error: the solution fails its check: wrong\n");
        EXPECT_EQ(ran.status, 1);
    }
}

TEST(Runner, EveryCommandsHelpHasAnExample) {
    EXPECT_EQ(shell(R"(for name in $(bezzel --help | sed -n '/^Commands/,/^$/s/^  \(\S*\).*/\1/p')
                       do bezzel $name --help | grep -c "^  bezzel $name " >/dev/null || echo $name
                       done)")
                  .out,
              "");
    EXPECT_NE(probe("help permute").out.find("  runner_probe permute 3 --all\n"),
              std::string::npos);
}

TEST(Runner, ACommandsOwnOptionsArePartOfALongJob) {
    const Scratch folder;
    const std::string count = "permute 3 --count --checkpoint saved";
    EXPECT_EQ(probe(count + " --fault a --threads 1", folder).out, "6\n");
    EXPECT_EQ(probe(count + " --fault a --threads 2", folder).out, "6\n");
    EXPECT_NE(probe(count + " --fault b", folder).err.find("another job"), std::string::npos);
}

TEST(Runner, AFoldersSheetsArePartOfALongJob) {
    const Scratch folder;
    const std::string count = "permute 3 --count --checkpoint saved --data .";
    folder.write("rules.CSV", "a\n");
    EXPECT_EQ(probe(count, folder).out, "6\n");
    EXPECT_EQ(probe(count, folder).out, "6\n");
    folder.write("rules.CSV", "b\n");
    EXPECT_NE(probe(count, folder).err.find("another job"), std::string::npos);
}

TEST(Runner, ComparesSolvers) {
    EXPECT_EQ(
        probe("permute 4 --count --compare --solver store,learn --output - | cut -d, -f1-3").out,
        "solver,status,solutions\nstore,complete,24\nlearn,complete,24\n");
    EXPECT_EQ(probe("permute 3 --all --compare --json | python3 -m json.tool").status, 0);
}

TEST(Stopping, TheTimeLimitLeavesNoCount) {
    const Ran ran = probe("permute 40 --count --time-limit 0.05");
    EXPECT_EQ(ran.out, "");
    EXPECT_EQ(ran.err, "Stopped by the time limit; the count is unfinished.\n");
    EXPECT_EQ(ran.status, 3);
}

TEST(Stopping, AReaderThatWaitsIsLeftBehind) {
    const Ran ran = shell("mkfifo pipe; runner_probe names pipe --time-limit 0.01 --json");
    EXPECT_TRUE(ran.out.starts_with(R"({"status": "unknown")"));
    EXPECT_EQ(ran.status, 3);
}

TEST(Stopping, ASignalPrintsTheBestSoFar) {
    for (const std::string signal : {"INT", "TERM", "HUP"}) {
        const Ran ran = shell(
            "env --default-signal=HUP runner_probe hang >out & until [ -s out ]; do sleep 0.01; "
            "done; kill -" +
            signal + " $!; wait $! && cat out");
        EXPECT_EQ(
            ran.out,
            "ready\nkept\nobjective: 7 (not proved optimal; the bound is 5, a gap of 28.58%)\n");
        EXPECT_EQ(ran.err, "");
    }
}

TEST(Stopping, NohupKeepsARunGoing) {
    const Ran ran = shell(
        "nohup runner_probe hang >out & until [ -s out ]; do sleep 0.01; done; kill -HUP $!; "
        "sleep 0.3; cat out; kill $!; wait $!");
    EXPECT_EQ(ran.out, "ready\n");
}

TEST(Stopping, ProgressShowsOnATerminal) {
    const Ran ran = shell("script -qec 'runner_probe hang --time-limit 0.5 >/dev/null' /dev/null");
    EXPECT_NE(ran.out.find("50.0%"), std::string::npos);
}

TEST(Stopping, AClosedPipeEndsQuietly) {
    for (const std::string form : {"", "--json", "--output -"}) {
        const Ran ran = probe("permute 40 --all " + form + " | head -c 10");
        EXPECT_EQ(ran.err, "");
        EXPECT_EQ(ran.status, 0);
    }
}

TEST(Stopping, AFullDiskIsReported) {
    const Ran ran = probe("permute 3 >/dev/full");
    EXPECT_EQ(ran.err, "runner_probe: standard output: No space left on device\n");
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(probe("--help >/dev/full").status, 1);
}

TEST(ResultFiles, ALimitOnFileSizeIsAFullDisk) {
    const Ran ran = shell(
        "echo old >o.csv; ulimit -f 1; runner_probe permute 6 --all --output o.csv >/dev/null; ls "
        "-A; cat o.csv");
    EXPECT_EQ(ran.err, "runner_probe: cannot write o.csv: File too large\n");
    EXPECT_EQ(ran.out, "o.csv\nold\n");
}

TEST(ResultFiles, ALogBehindADescriptorIsAddedTo) {
    EXPECT_EQ(
        shell("echo old >log; runner_probe permute 1 --count --output /dev/stderr 2>>log; cat log")
            .out,
        "1\nold\ncount\n1\n");
}

TEST(ResultFiles, NamesStayText) {
    const Scratch folder;
    folder.write("in", "=1+1\n<script>\nZoë, \"Z\"\n");
    EXPECT_EQ(probe("names in --output out.csv --html out.html", folder).status, 0);
    EXPECT_EQ(folder.read("out.csv"),
              "\xEF\xBB\xBFvariable,value\n'=1+1,red\n<script>,red\n\"Zoë, \"\"Z\"\"\",red\n");
    EXPECT_NE(folder.read("out.html").find("&lt;script&gt; = red"), std::string::npos);
}

TEST(ResultFiles, AListIsNumbered) {
    EXPECT_EQ(probe("permute 1 --values 2 --all --threads 1 --output - --csv-style semicolon").out,
              "solution;variable;value\n1;x[0];1\n2;x[0];2\n");
}

TEST(ResultFiles, AFailedRunLeavesThemAsTheyWere) {
    for (const std::string run :
         {"names absent", "permute 3 --values 2", "permute 3 -f wrong",
          "permute 40 --all --time-limit 0.05", "permute 3 --html /dev/full"}) {
        const Scratch folder;
        folder.write("old.csv", "precious");
        probe(run + " --output old.csv", folder);
        EXPECT_EQ(folder.read("old.csv"), "precious") << run;
        EXPECT_EQ(shell("ls -A", folder).out, "old.csv\n") << run;
    }
}

TEST(ResultFiles, NeverReplaceTheInput) {
    const Scratch folder;
    folder.write("in", "a\n");
    shell("ln -s in soft; ln in hard", folder);
    for (const std::string run :
         {"in --output ./in", "in --html soft", "in --output hard", "- --output in <in"}) {
        EXPECT_EQ(probe("names " + run, folder).status, 2) << run;
    }
    EXPECT_EQ(folder.read("in"), "a\n");
}

TEST(ResultFiles, ABadPathIsRefusedBeforeSolving) {
    EXPECT_EQ(probe("hang --output absent/out.csv").err,
              "runner_probe: cannot write absent/out.csv: No such file or directory\n");
}

}  // namespace
}  // namespace bezzel::test
