// What the runner promises must hold for each of the program's commands.

#include <array>

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// Each needs one file, which the next word names.
constexpr std::array commands_with_a_file{
    "sudoku", "jobshop", "project",           "roster",        "assign", "pack",
    "color",  "merge",   "queens --instance", "queens --check"};

TEST(EveryCommand, StopsWhileItReadsAndKeepsOldFiles) {
    for (const std::string command : commands_with_a_file) {
        const Ran ran =
            shell("mkfifo pipe; echo old | tee o.csv >o.html; bezzel " + command +
                  " pipe --time-limit 0.01 --output o.csv --html o.html; echo $?; cat o.*; ls -A");
        EXPECT_TRUE(ran.out.ends_with("3\nold\nold\no.csv\no.html\npipe\n"))
            << command << ran.out << ran.err;
        EXPECT_NE((ran.out + ran.err).find("Stopped by the time limit"), std::string::npos)
            << command;
    }
}

TEST(EveryCommand, StopsWhileItPrintsGigabytes) {
    const Ran ran = shell("bezzel queens 1000000000 --json --time-limit 0.05 >/dev/null");
    EXPECT_EQ(ran.status, 3);
    EXPECT_EQ(shell("bezzel queens 1000000000 --json | head -c 9").status, 0);
}

TEST(EveryCommand, RefusesToWriteOverItsInput) {
    const auto expect_kept = [](const std::string& words) {
        const Ran ran = shell("cp \"$SOURCE\"/examples/data/exams.csv in.csv; bezzel " + words +
                              "; echo $?; cmp in.csv \"$SOURCE\"/examples/data/exams.csv");
        EXPECT_TRUE(ran.out == "2\n" || ran.out.ends_with("clashes\n2\n")) << words << ran.out;
        EXPECT_NE(ran.err.find("in.csv"), std::string::npos) << words << ran.err;
    };
    for (const std::string command : commands_with_a_file)
        expect_kept(command + " in.csv --html ./in.csv");
    for (const std::string option : {"--output", "--graphviz", "--count --checkpoint"})
        expect_kept("color in.csv --colors 4 " + option + " in.csv");
    expect_kept("assign other.csv --places in.csv --output in.csv");
    expect_kept("project other.csv --capacities in.csv --output in.csv");
}

/// Makes an input in which every name starts with `$1`, and solves it.
constexpr std::array runs_with_names{
    R"(printf '%s\n' "task,days,${1}r,who" "${1}a,1,1,${1}p q" >in.csv; bezzel project in.csv --capacity "${1}r=1" --capacity who=1)",
    R"(printf '%s\n' "name,${1}p" "${1}a,1" >in.csv; bezzel assign in.csv)",
    R"(printf '%s\n' "item,size" "${1}a,1" >in.csv; bezzel pack in.csv --capacity 1)",
    R"(printf '%s\n' "first,second" "${1}a,${1}b" >in.csv; bezzel color in.csv)",
    R"(mkdir -p r; printf '%s\n' name "${1}a" >r/staff.csv; printf '%s\n' shift,hours "${1}s,8" >r/shifts.csv
       printf '%s\n' date,shift,needed,under "2027-03-01,${1}s,2,1" >r/cover.csv; bezzel roster r)"};

TEST(EveryCommand, KeepsNamesAsTextInPages) {
    for (const std::string run : runs_with_names) {
        // The second draws the search, with its data in a script.
        for (const char* options : {"", "--solver fc"}) {
            const Scratch folder;
            const Ran ran =
                shell("set -- '</script><script>evil<b a=\"'; " + run + " --html o.html " + options,
                      folder);
            const std::string page = folder.read("o.html");
            EXPECT_NE(page.find("evil"), std::string::npos) << run << ran.err;
            for (const char* live : {"<script>evil", "evil<b", "b a=\""})
                EXPECT_EQ(page.find(live), std::string::npos) << run << options << live;
        }
    }
}

TEST(EveryCommand, KeepsNamesAsTextInSpreadsheets) {
    for (const std::string run : runs_with_names) {
        const Ran ran = shell("for start in =1+1 +1 @x -2+; do set -- $start; " + run +
                              " --output - | tr , '\\n' >cells\n grep -qF \"'$1\" cells || echo "
                              "lost; grep '^[-=+@]' cells; done");
        EXPECT_EQ(ran.out, "") << run << ran.err;
    }
}

TEST(EveryCommand, AFileNameStaysTextInATitle) {
    const Scratch folder;
    shell("cp \"$SOURCE\"/examples/workshop.txt '<i>evil'; bezzel jobshop *evil --html o.html",
          folder);
    EXPECT_NE(folder.read("o.html").find("&lt;i&gt;evil"), std::string::npos);
    EXPECT_EQ(folder.read("o.html").find("<i>evil"), std::string::npos);
}

TEST(EveryCommand, ANameCannotSteerTheTerminal) {
    for (const std::string run : runs_with_names) {
        const Ran ran = shell("set -- $'x\\e]y'; " + run);
        EXPECT_NE(ran.out.find("x ]y"), std::string::npos) << run << ran.err;
        EXPECT_EQ((ran.out + ran.err).find('\x1b'), std::string::npos) << run;
    }
}

}  // namespace
}  // namespace bezzel::test
