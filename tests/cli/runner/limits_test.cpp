// The limits of docs/limits.md, as a user meets them.

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// Whether the program starts with so little address space. Under a sanitizer it does not.
bool can_be_capped() {
    static const bool starts = shell("ulimit -v 4000000; bezzel --version").status == 0;
    return starts;
}

/// With 4 GB of address space, and 2 s of processor time for each process.
Ran capped(const std::string& line) {
    return shell("set +o pipefail; cp -r \"$SOURCE\"/examples/data/ward .\n" +
                 std::string(can_be_capped() ? "ulimit -v 4000000 -t 2\n" : "") + line);
}

void expect_refusal(const std::string& line, const std::string& message) {
    const Ran ran = capped(line);
    EXPECT_EQ(ran.status, 2) << line;
    EXPECT_NE(ran.err.find(message), std::string::npos) << line << "\n" << ran.err;
}

TEST(Limits, EndlessInputIsRefused) {
    for (const std::string command :
         {"sudoku", "jobshop", "project", "roster", "assign", "pack", "color", "fzn", "merge",
          "queens --instance", "queens --check"}) {
        expect_refusal("bezzel " + command + " /dev/zero", "/dev/zero");
    }
    expect_refusal("yes | bezzel sudoku -", "standard input: larger than 256 MB");
    expect_refusal("yes | bezzel queens --check -", "16 MB of text hold no board");
    expect_refusal("yes . | tr -d '\\n' | bezzel queens --check -", "at most 100000 rows");
}

TEST(Limits, AHugeFileIsRefusedUnread) {
    expect_refusal("truncate -s 257M a.csv; bezzel pack a.csv", "larger than 256 MB");
    expect_refusal("truncate -s 1025M a; bezzel fzn - <a", "larger than 1024 MB");
    expect_refusal(
        "(echo bezzel checkpoint 1; head -c 17M /dev/zero) >c; bezzel queens 8 --count "
        "--checkpoint c",
        "larger than 16 MB");
}

TEST(Limits, TablesAreBounded) {
    if (!can_be_capped()) GTEST_SKIP() << "too slow under a sanitizer";
    expect_refusal("yes a | head -2000001 | bezzel color -", "at most 2000000 rows");
    expect_refusal("seq -s, 20001 | bezzel assign -", "at most 20000 columns");
    expect_refusal("(seq -s, 20000; seq 1000) | bezzel assign -", "at most 20000000 cells");
    expect_refusal("printf 'item,size\\n%01001d,1' 7 | bezzel pack -", "1000 bytes in a name");
    expect_refusal("(echo task,days; seq -f %.0f,1 1000001) | bezzel project -", "1000000 tasks");
    expect_refusal("(echo name,A; seq -f %.0f,1 100001) | bezzel assign -", "100000 items");
    expect_refusal("(echo student,exam; seq -f Ana,%.0f 6400) | bezzel color -", "clashes");
}

TEST(Limits, AHugeHeaderCostsNothing) {
    expect_refusal("echo p edge 1000001 0 >a; bezzel color a", "at most 1000000");
    expect_refusal("echo p edge 9 20000001 >a; bezzel color a", "at most 20000000");
    expect_refusal("echo 1001 1000 >a; bezzel jobshop a", "at most 1000000 operations");
    expect_refusal("echo 100000 100000 >a; bezzel assign a", "too short");
    expect_refusal("echo 1 a 9 100001 1 >a; bezzel pack a", "at most 100000");
    expect_refusal("printf 'size,qty\\n1,99999\\n1,2' | bezzel pack -", "at most 100000 items");
    expect_refusal(
        "printf 'jobs (incl): 1000000\\n- renewable: 0\\n- nonrenewable: 0\\n- doubly: 0' >a.sm; "
        "bezzel project a.sm",
        "too short");
    expect_refusal("printf 'SECTION_HORIZON\\n801' | bezzel roster -", "0 to 800");
    expect_refusal("echo n = 1000000001 | bezzel queens --instance -", "1000000000");
}

TEST(Limits, RostersAreBounded) {
    expect_refusal("seq 1000 >>ward/staff.csv; bezzel roster ward", "at most 1000 people");
    expect_refusal("seq 64 >>ward/shifts.csv; bezzel roster ward", "at most 64 shifts");
    expect_refusal("sed -i s/2027-03-14/2030-01-01/ ward/rules.csv; bezzel roster ward",
                   "800 days");
    expect_refusal("echo \"Hal,$(seq -s'|' 1000),,,\" >>ward/staff.csv; bezzel roster ward",
                   "1000 skills");
    expect_refusal(
        "yes Bo,2027-03-01,2029-03-01,off | head -1400 >>ward/requests.csv; bezzel roster ward",
        "1000000 entries");
}

TEST(Limits, HugeNumbersAreRefused) {
    expect_refusal("printf 'task,days\\nA,100000000001' | bezzel project -", "too large");
    expect_refusal("printf 'task,days,due\\nA,1,-9223372036854775808' | bezzel project -",
                   "18 digits");
    expect_refusal("printf 'size\\n1e-9\\n1001' | bezzel pack - --capacity 9", "9 decimal places");
    expect_refusal("printf 'name,A\\nAna,10000000001' | bezzel assign -", "too large");
    expect_refusal("echo 1 1 >a; echo 0 1000000001 >>a; bezzel jobshop a", "at most 1000000000");
    expect_refusal("bezzel queens 1000000001", "1000000000");
    expect_refusal("bezzel queens 33 --count", "32");
    expect_refusal("bezzel queens 8 --threads 1025", "1 to 1024");
    expect_refusal("bezzel queens 8 --count --shard 1/1000001", "1 to 1000000");
    expect_refusal(
        "bezzel queens 8 --count --shard 1/1 --json | sed 's/\"of\": 1/&e300/' | bezzel merge -",
        "damaged");
}

TEST(Limits, DeepNestingIsRefused) {
    const std::string brackets = "head -c 3M /dev/zero | tr '\\0' '[') | bezzel ";
    expect_refusal("(echo '{\"a\":'; " + brackets + "merge -", "damaged");
    expect_refusal("(echo 'solve ::'; echo 'a('; " + brackets + "fzn -", "200");
    expect_refusal("(echo 'init ='; " + brackets + "queens --instance -", "expected");
    expect_refusal("(" + brackets + "queens --check -", "inside brackets");
}

TEST(Limits, ManyWorkersFitUnderACap) {
    EXPECT_EQ(capped("bezzel queens 11 --count --solver csp --threads 1024").out, "2680\n");
    const Ran ran = capped(
        "yes $(head -1 \"$SOURCE\"/examples/sudoku.txt) | head -1100 | bezzel sudoku - --threads "
        "1024 | uniq | wc -l");
    EXPECT_EQ(ran.out + ran.err, "1\n");
}

TEST(Limits, RunningOutOfMemoryIsSaidAndHarmless) {
    if (!can_be_capped()) GTEST_SKIP() << "a sanitizer needs the address space";
    const Ran ran = shell(
        "echo old >o.csv; echo p edge 1000000 0 >a; ulimit -v 60000; bezzel color a --output "
        "o.csv; echo $?; cat o.csv");
    EXPECT_TRUE(ran.err.starts_with("bezzel: out of memory")) << ran.err;
    EXPECT_EQ(ran.out, "1\nold\n");
}

}  // namespace
}  // namespace bezzel::test
