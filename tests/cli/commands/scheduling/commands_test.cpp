#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// All that `bezzel project` prints for a file with this text.
std::string planned(const std::string& text, const std::string& options = "",
                    const std::string& name = "plan.csv") {
    const Scratch folder;
    folder.write(name, text);
    const Ran ran = shell("bezzel project " + name + " " + options, folder);
    return ran.out + ran.err + "status " + std::to_string(ran.status);
}

::testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "no '" << part << "' in:\n" << text;
}

const char* const small_psplib =
    "jobs (incl. supersource/sink ):  4\nRESOURCES\n  - renewable : 1 R\n  - nonrenewable : 0 N\n"
    "  - doubly constrained : 0 D\n***\nPROJECT INFORMATION:\npronr. #jobs rel.date duedate "
    "tardcost\n"
    "1 2 0 4 10 3\n***\nPRECEDENCE RELATIONS:\njobnr. #modes #successors successors\n"
    "1 1 2 2 3\n2 1 1 4\n3 1 1 4\n4 1 0\n***\nREQUESTS/DURATIONS:\njobnr. mode duration R 1\n---\n"
    "1 1 0 0\n2 1 3 2\n3 1 2 2\n4 1 0 0\n***\nRESOURCEAVAILABILITIES:\nR 1\n3\n***\n";

TEST(ProjectCommand, ReadsPsplib) {
    EXPECT_TRUE(mentions(planned(small_psplib, "--json", "a.sm"), R"("4": 5})"));
    EXPECT_TRUE(
        mentions(planned(small_psplib, "--capacity R1=4", "a.sm"), "makespan: 3 (optimal)"));
    EXPECT_TRUE(
        mentions(planned(small_psplib, "--objective lateness", "a.sm"), "lateness: 10 (optimal)"));
    EXPECT_TRUE(mentions(planned(std::string(small_psplib, 260), "", "a.sm"), "status 2"));
}

TEST(ProjectCommand, OnePlanInManySpellings) {
    for (const char* text : {
             "task,duration,after,crew\nDig,2,,1\nLay pipe,1.5,Dig,1\nFill,1,\"Dig, Lay pipe\",1\n",
             "Plan 2027;;;\r\n\r\nActivity;Duration (days);Depends on;Crew "
             "(people)\r\nDig;2;-;1\r\n"
             "Lay pipe;1,5;DIG;1\r\nFill;1;lay  pipe;1\r\n",
             "ID,Task Name,Duration,Predecessors,Crew,Notes\n1,Dig,2 days,,x,hard soil\n"
             "2,Lay pipe,1.5 days,1,x,\n3,Fill,1 day,1 2,x,\n",
             "ID;Task;Duration;Predecessors;Crew\n1;Dig;2d;;1\n2;Lay pipe;1,5 d;1FS;1\n3;Fill;1d;1 "
             "& 2;1\n",
             "task\tduration\tbefore\tcrew\nDig\t2\tLay pipe\t1\nLay "
             "pipe\t1.5\tFill\t1\nFill\t1\t\t1\n",
         }) {
        EXPECT_TRUE(mentions(planned(text, "--capacity crew=3 --json"),
                             R"("starts": {"Dig": 0, "Lay pipe": 2, "Fill": 3.5})"));
    }
}

TEST(ProjectCommand, CapacitiesComeFromThreePlaces) {
    const Scratch folder;
    folder.write("a.csv", "task,duration,crew\nA,2,0.5\nB,3,1\n");
    folder.write("b.csv", "task,duration,crew\nA,2,0.5\nB,3,1\nCapacity,,1\n");
    folder.write("down.csv", "Resource;Capacity\nCrew;1,25\n");
    folder.write("across.csv", "crew\n1.5\n");
    const auto makespan = [&](const std::string& words) {
        return shell("bezzel project " + words + " | tail -1", folder).out;
    };
    EXPECT_EQ(makespan("a.csv --capacities down.csv"), "makespan: 5 (optimal)\n");
    EXPECT_EQ(makespan("a.csv --capacities across.csv"), "makespan: 3 (optimal)\n");
    EXPECT_EQ(makespan("a.csv --capacities down.csv --capacity crew=2"), "makespan: 3 (optimal)\n");
    EXPECT_EQ(makespan("b.csv"), "makespan: 5 (optimal)\n");
    EXPECT_EQ(makespan("b.csv --capacity crew=2"), "makespan: 3 (optimal)\n");
}

TEST(ProjectCommand, AColumnOfNamesIsAResourceForEach) {
    const std::string text =
        "Task,Days,Blocked by,Who\nDraw,3,,Ana\nBuild,5,Draw,Bo\nTest,2,Draw,\"Ana, "
        "bo\"\nShip,1,Build and Test,\n";
    EXPECT_TRUE(mentions(planned(text), "--capacity 'Who=1'"));
    EXPECT_TRUE(mentions(planned(text, "--ignore who"), "makespan: 9 (optimal)"));
    EXPECT_TRUE(mentions(planned(text, "--capacity who=1"), "makespan: 11 (optimal)"));
}

TEST(ProjectCommand, MistakesAreNamed) {
    const std::string head = "task,duration,after\n";
    EXPECT_TRUE(mentions(planned(head + "Walls,2,\nRoof,1,Wals\n"), "plan.csv:3:"));
    EXPECT_TRUE(mentions(planned(head + "Walls,2,\nRoof,1,Wals\n"), "did you mean 'Walls'?"));
    EXPECT_TRUE(mentions(planned(head + "X,1,B\nA,2,C\nB,1,A\nC,1,B\n"),
                         "'B' comes after 'A', which comes after 'C', which comes after 'B'"));
    EXPECT_TRUE(
        mentions(planned(head + "A,-2,\n"), "plan.csv:2: column 'duration': -2 is negative"));
    EXPECT_TRUE(mentions(planned(head + "A,2 days,\nB,3 months,\n"), "not in months"));
    EXPECT_TRUE(mentions(planned(head), "there are no tasks"));
    EXPECT_TRUE(mentions(planned("task,duration,predecesors\nA,1,\nB,1,A\n"),
                         "did you mean 'predecessors'?"));
    EXPECT_TRUE(mentions(planned("task,duration,crew\nA,1,2\n"), "--capacity 'crew=N'"));
    EXPECT_TRUE(mentions(planned("task,duration,crew\nA,1,2\n", "--ignore crew"), "status 0"));
    EXPECT_TRUE(mentions(planned("task,duration,crew\nA,1,2\n", "--capacity crow=2"),
                         "did you mean 'crew'?"));
    EXPECT_TRUE(mentions(planned(head + "A,1,\n", "--objective lateness"), "needs due times"));
}

TEST(ProjectCommand, AnImpossiblePlanIsAnAnswer) {
    const std::string said = planned("task,duration,crew\nLift,1,5\n", "--capacity crew=4");
    EXPECT_TRUE(mentions(said, "'Lift' needs 5 of 'crew', which has a capacity of 4"));
    EXPECT_TRUE(mentions(said, "status 0"));
    EXPECT_TRUE(mentions(planned("task,duration\nA,3\n", "--horizon 2"), "everything ends by 2"));
}

TEST(ProjectCommand, ADeadlineIncludesItsDay) {
    const std::string text = "task,duration,release,deadline\nA,3,2027-03-05,2027-03-08\n";
    EXPECT_TRUE(mentions(planned(text), "--start"));
    EXPECT_TRUE(
        mentions(planned(text, "--start 2027-03-01 --output -"), "A,4,7,2027-03-05,2027-03-07"));
    EXPECT_TRUE(
        mentions(planned(text, "--start 2027-03-01 --skip-weekends"), "a deadline of 2027-03-08"));
}

TEST(ProjectCommand, CountsTheSchedulesWithinAHorizon) {
    EXPECT_EQ(
        planned("task,duration,crew\nA,1,1\nB,2,1\n", "--capacity crew=1 --horizon 4 --count"),
        "6\n2 tasks, 1 resource (crew)\nstatus 0");
}

TEST(ProjectCommand, ACountNeedsAnEndToTheTime) {
    EXPECT_TRUE(planned("task,duration,deadline\nA,1,10\n", "--count").starts_with("10\n"));
    EXPECT_TRUE(mentions(planned("task,duration\nA,1\n", "--count"), "need --horizon TIME"));
    EXPECT_EQ(shell("bezzel jobshop \"$SOURCE\"/examples/workshop.txt --count").status, 2);
}

TEST(ProjectCommand, NamesStayTextInTheChart) {
    const Scratch folder;
    folder.write("a.csv", "task,duration,<b>crew\n\"<script>\"\"x\",2,1\n");
    ASSERT_EQ(shell("bezzel project a.csv --capacity '<b>crew=2' --html a.html", folder).status, 0);
    const std::string page = folder.read("a.html");
    EXPECT_TRUE(mentions(page, "&lt;script&gt;&quot;x"));
    EXPECT_TRUE(mentions(page, "peak 1 of 2, 50% used"));
    EXPECT_FALSE(mentions(page, "<script>\"x"));
    EXPECT_FALSE(mentions(page, "<b>crew"));
}

TEST(JobshopCommand, AnExplanationNamesTheHorizon) {
    EXPECT_TRUE(mentions(
        shell("bezzel jobshop \"$SOURCE\"/examples/workshop.txt --horizon 0 --explain").out,
        "everything ends by 0"));
}

TEST(JobshopCommand, MachinesKeepTheirNumbers) {
    const Scratch folder;
    folder.write("a.fjs", "2 2\n1 2 1 3 2 9\n2 1 2 2 1 1 1\n");
    EXPECT_TRUE(mentions(shell("bezzel jobshop a.fjs --json --html a.html", folder).out,
                         R"("solution": {"starts": [[0], [0, 3]], "machines": [[1], [2, 1]]})"));
    EXPECT_TRUE(mentions(folder.read("a.html"), "Machine 2</b><small>50% busy"));
    EXPECT_FALSE(mentions(folder.read("a.html"), "Machine 0"));
}

}  // namespace
}  // namespace bezzel::test
