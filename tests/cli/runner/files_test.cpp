// How files are replaced, when they are, and what the exit status says about them.

#include <gtest/gtest.h>
#include <unistd.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// Each writes the file whose name follows.
class Replacing : public ::testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static std::string write(const std::string& path) {
        return "bezzel queens 12 --count " + GetParam() + " " + path + " >/dev/null";
    }
    /// Makes `f` a checkpoint with no unit finished, which either option would replace.
    const std::string old_file = R"sh(bezzel queens 12 --count --checkpoint f >/dev/null
        python3 -c "import zlib
start = b''.join(open('f', 'rb').readlines()[:3]) + b'sum 0\n'
open('f', 'wb').write(start + b'crc32 %08x\n' % zlib.crc32(start))"
    )sh";
};

TEST_P(Replacing, FollowsLinksToAnAbsentFile) {
    const Ran ran = shell("mkdir d; ln -s d/next link; ln -s ../real d/next; " + write("link") +
                          " && test -L link -a -L d/next && grep -c 14200 real");
    EXPECT_EQ(ran.out, "1\n") << ran.err;
    EXPECT_EQ(shell("ln -s loop loop; " + write("loop")).status, 2);
}

TEST_P(Replacing, KeepsTheModeAndOwner) {
    const std::string give_away = geteuid() == 0 ? "chown 12:34 f; " : "";
    const Ran ran = shell(old_file + give_away + "chmod 640 f; was=$(stat -c %a:%u:%g f); " +
                          write("f") + "; test $(stat -c %a:%u:%g f) = $was && grep -c 14200 f");
    EXPECT_EQ(ran.out, "1\n") << ran.err;
}

TEST_P(Replacing, RemovesTheDraftOfAKilledRun) {
    EXPECT_EQ(shell(write("f") + "; echo half >.f.draft; " + write("f") + "; ls -A").out, "f\n");
}

TEST_P(Replacing, TakesTheLongestName) {
    EXPECT_EQ(shell(write(std::string(255, 'n')) + "; grep -c 14200 n*").out, "1\n");
}

INSTANTIATE_TEST_SUITE_P(Files, Replacing, ::testing::Values("--output", "--checkpoint"),
                         [](const auto& test) { return test.param.substr(2); });

TEST(ResultFiles, OneThatIsBeingWrittenIsLeftAlone) {
    const Ran ran = shell(
        "runner_probe permute 40 --all --output f >/dev/null & until [ -s .f.draft ]; do sleep "
        "0.01; done; kill -STOP $!; runner_probe permute 2 --output f; ls -A; kill -9 $!; wait; "
        "runner_probe permute 2 --values 1 --output f; ls -A");
    EXPECT_NE(ran.err.find("cannot write f: another run is writing it"), std::string::npos);
    EXPECT_EQ(ran.out, ".f.draft\nNo solution.\n");
}

TEST(ResultFiles, ARunThatWritesNoneDoesNotSucceed) {
    for (const auto& [line, status] : {
             std::pair("bezzel queens 3 --output f", 4),
             {"bezzel queens 3 --output f --json", 4},
             {"bezzel queens 3 --output -", 4},
             {"bezzel queens 3 --all --output f", 4},
             {"bezzel queens 8 --count --limit 3 --output f", 4},
             {"bezzel queens 8 --count --shard 1/2 --output f", 4},
             {"echo 'constraint int_eq(1, 2); solve satisfy;' | bezzel fzn - --output f", 4},
             {"mkfifo pipe; bezzel fzn pipe -t 10 --output f", 3},
             {"runner_probe permute 40 --all --output f | head -c 9", 3},
             {"bezzel queens 3 --count --output g", 0},
             {"bezzel queens 3 --html g", 0},
         }) {
        const Scratch folder;
        folder.write("f", "last week");
        EXPECT_EQ(shell(line, folder).status, status) << line;
        EXPECT_EQ(folder.read("f"), "last week") << line;
    }
}

TEST(Stopping, AKillKeepsTheBestSolutionSoFar) {
    const Ran ran = shell(
        "echo old >f; runner_probe hang --output f >/dev/null & until grep -q kept f || ! kill -0 "
        "$!; do sleep 0.05; done; kill -9 $!; wait; cat f");
    EXPECT_EQ(ran.out, "plan\nkept\n");
}

}  // namespace
}  // namespace bezzel::test
