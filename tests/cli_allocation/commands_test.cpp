#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// Runs the line beside a copy of the samples; both outputs together must hold `expected`.
void expect_output(const std::string& line, const std::string& expected, int status = 0) {
    const Ran ran = shell("cp -r \"$SOURCE\"/examples/data/* . && " + line);
    EXPECT_EQ(ran.status, status) << line << "\n" << ran.err;
    EXPECT_NE((ran.out + ran.err).find(expected), std::string::npos) << line << "\n"
                                                                     << ran.out << ran.err;
}

TEST(ColorCommand, ReadsEachKindOfFile) {
    expect_output(
        R"(printf 'c odd\np edge 3 3\ne 1 2\ne 2 3\ne 3 1\n' >g.col; bezzel color g.col --colors 3 --count)",
        "6");
    expect_output(R"(printf 'Student;Exam\nAna;Art\nana;Law\nBo;Law\n' >e.csv; bezzel color e.csv)",
                  "colours: 2 (optimal)");
    expect_output(R"(printf 'p edge 2 1\ne 1 3\n' >g.col; bezzel color g.col)", "g.col:2", 2);
}

TEST(PackCommand, AddsDecimalsExactly) {
    expect_output(R"(printf 'item;size\na;0,1\nb;0,2\n' >i.csv; bezzel pack i.csv --capacity 0.3)",
                  "bins: 1 (optimal)");
    expect_output("bezzel pack parcels.csv --capacity 18",
                  "Server has size 18.7, but a bin holds 18");
    expect_output(R"(printf '1\nt\n10 3 2\n6\n5\n4\n' >b.txt; bezzel pack b.txt --json)",
                  "[[1, 3], [2]]");
}

TEST(AssignCommand, ReportsNamesWithTheirLines) {
    expect_output("echo 'ana,Robot arm' >>choices.csv; bezzel assign choices.csv",
                  "choices.csv:12: duplicate", 2);
    expect_output(
        "echo 'Kai,Robot arn' >>choices.csv; bezzel assign choices.csv --places projects.csv",
        "did you mean 'Robot arm'", 2);
}

TEST(AssignCommand, KeepsNamesAsText) {
    const std::string run =
        R"(printf 'name,A\n=1+<b>,2\n' >c.csv; bezzel assign c.csv --output o.csv --html o.html >/dev/null; )";
    expect_output(run + "cat o.csv", "'=1+<b>");
    expect_output(run + "cat o.html", "=1+&lt;b&gt;");
}

TEST(AssignCommand, NamesAnItemThatIsAllowedNowhere) {
    expect_output("echo 'Gear,0.5,,,' >>jobs.csv; bezzel assign jobs.csv",
                  "Gear needs a place, but is allowed in none");
}

TEST(AssignCommand, ReadsGapFiles) {
    expect_output(
        R"(printf '1\n2 2\n5 9\n4 6\n2 2\n2 2\n2 2\n' >g.txt; bezzel assign g.txt --maximize)",
        "profit: 13 (optimal)");
}

TEST(RosterCommand, ExplainsInTheUsersWords) {
    const std::string run =
        "printf 'Bo,2027-03-02,,leave,\\nDev,2027-03-02,,leave,\\n' >>ward/requests.csv; bezzel "
        "roster ward";
    expect_output(run, "Dev is off on Tue 2027-03-02");
    expect_output(run, "with the skill nurse");
}

TEST(RosterCommand, SeesThatATotalIsTooSmall) {
    expect_output("echo 2027-03-02,Late,,4 >>ward/cover.csv; bezzel roster ward",
                  "need 7 people, but the staff has 7, with Ana off");
    expect_output("sed -i s/64,80/0,40/ ward/staff.csv; bezzel roster ward",
                  "the cover needs 424 hours in all");
}

TEST(RosterCommand, AsksWhereDatesAreAmbiguous) {
    const std::string files =
        R"(mkdir r; cd r; printf 'name\nAna\n' >Staff.CSV; printf 'shift;hours\nD;7,5\n' >shifts.csv; )"
        R"(printf 'date,shift,needed\n01/02/2027,D,1\n02/02/2027,d,0\n' >cover.csv; )";
    expect_output(files + "bezzel roster .", "--date-order", 2);
    expect_output(files + "bezzel roster . --date-order dmy --json", R"("Ana": ["D", null])");
    expect_output(files + "bezzel roster . --date-order dmy --output cover.csv", "cover.csv", 2);
}

TEST(RosterCommand, ReadsNottinghamFiles) {
    expect_output(
        R"(printf 'SECTION_HORIZON\n2\nSECTION_SHIFTS\nD,480,\nSECTION_STAFF\nA,D=2,480,0,5,1,1,1\n)"
        R"(SECTION_COVER\n0,D,1,100,1\n1,D,1,70,1\n' >n.txt; bezzel roster n.txt)",
        "cost: 70 (optimal)");
}

}  // namespace
}  // namespace bezzel::test
