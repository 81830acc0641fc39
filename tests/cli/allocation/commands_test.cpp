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

std::string with_sheet(const std::string& text, const std::string& command) {
    return "cat >s.csv <<'END'\n" + text + "\nEND\nbezzel " + command + " s.csv";
}

TEST(ColorCommand, OneTriangleInManyLayouts) {
    for (const std::string sheet : {
             "Exam,Clashes with\nArt,\"Law, Gym\"\nLaw,Gym\nGym,none",
             "Exam,Clash 1,Clash 2\nArt,Law,Gym\nLaw,Gym,",
             ",Art,Law,Gym\nArt,,x,x\nLaw,x,,x\nGym,x,x,",
             "Exam,Art,Law,Gym\nArt,9,2,1\nLaw,0,9,3\nGym,0,0,9",
             "Student,Exam 1,Exam 2,Exam 3\nAna,Art,Law,Gym\nBo,Law,,",
             "Name,Courses\nAna,Art; Law; Gym\nBo,Law",
             "Student ID,Module,Notes\n1,Art,A\n1,Law,B\n1,Gym,A",
             "Exam,Students\nArt,\"Ana, Bo\"\nLaw,\"Bo, Cy\"\nGym,\"Cy, Ana\"",
         }) {
        expect_output(with_sheet(sheet, "color --colors 3 --count") + " | sed 's/.*/<&>/'", "<6>");
    }
}

TEST(ColorCommand, AWatchedSearchIsOfTheUsersOwnGraph) {
    expect_output("bezzel color exams.csv --graphviz - | grep -c -e -- | sed 's/.*/<&>/'", "<19>");
    const std::string traced = "bezzel color exams.csv --solver fc --trace";
    expect_output(traced, "forward checking on 12 variables\nAlgebra = 1\n");
    expect_output(traced, "colours: 4 (optimal)");
    expect_output(traced + " --colors 3", "No solution.");
}

TEST(AllocationTraces, NamePlacesAndBinsAsTheAnswerDoes) {
    expect_output(with_sheet("name,choice 1,choice 2\nAna,Art,Law", "assign --solver bt --trace"),
                  "Ana = Art\n");
    expect_output(with_sheet("item,size\nA,3\nB,2", "pack --capacity 4 --solver bt --trace"),
                  "B = bin 2\n");
}

TEST(AllocationPages, SayWhatTheirFiguresMean) {
    expect_output("bezzel color exams.csv --html -", "a group in which no two clash");
    expect_output(with_sheet("item,weight (kg)\nA,2\nB,3", "pack --capacity 6 --html -"),
                  "5 of 6 kg");
    expect_output(
        with_sheet("name,choice 1\nAna,Art\nBo,Art", "assign --most 1 --unplaced 9 --html -"),
        "1 got choice 1, 1 left out");
}

TEST(PackCommand, ReadsUnitsAndNamesWhatItCannotRead) {
    const std::string pack = "pack --capacity 5";
    expect_output(with_sheet("Part;Length (m);Pieces\nRail;2,5 m;4\nLeg;1;1", pack), "bins: 3");
    expect_output(with_sheet("Item,Weight\nTent,2 kg\nCup,80 g", pack), "the same unit", 2);
    expect_output(with_sheet("Item,Weight (kg)\nTent,2\nCup,80 g", pack), "the same unit", 2);
    expect_output(with_sheet("Item,Size,Quantty\nA,2,3", pack), "did you mean 'quantity'?", 2);
    expect_output("echo 1 t 10 2 1 6 5 4 >b.txt; bezzel pack b.txt", "expected the file to end", 2);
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

TEST(AssignCommand, ReadsChoicesAsFormsSaveThem) {
    for (const std::string sheet : {
             "Timestamp,Email,Your name,What is your first choice?,Why this first choice?,2nd "
             "choice\n1/2/27,a@x,Ana Li,Art,fun,Law\n1/2/27,b@x,Bo Wu,Art,,none",
             "First name,Last name,1st,2nd\nAna,Li,Art,Law\nBo,Wu,Art,-",
             "ID,Pupil,Option 1,Option 2\n1,Ana Li,Art,Law\n2,Bo Wu,Art,n/a",
         }) {
        expect_output(with_sheet(sheet, "assign --json"), R"({"Ana Li": "Law", "Bo Wu": "Art"})");
    }
    expect_output(with_sheet("name,choice 1\nAna,Robot arm\nBo,Robot-arm", "assign"),
                  "s.csv:3: 'Robot-arm' looks like a slip for 'Robot arm'", 2);
}

TEST(AssignCommand, IdsAndTotalsAreNoPlaces) {
    const std::string run =
        with_sheet("ID,Name,Cut,Weld,Total\n1,Ana,4,n/a,4\n2,Bo,5,9,14", "assign");
    expect_output(run, "cost: 13 (optimal)");
    expect_output(run, "not read: 'ID', 'Total'");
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

/// Ana and Bo share one shift on a Monday and a Tuesday.
const std::string two_days =
    R"(mkdir r; cd r; printf 'ID,Employee\n1,Ana\n2,Bo\n' >staff.csv; )"
    R"(printf 'Shift name,Start time,End time\nDay,9.30,1700\n' >shifts.csv; )"
    R"(printf 'Date,Day\n2027-03-01,1\n2027-03-02,1\n' >cover.csv; )";

TEST(RosterCommand, ReadsAGridOfCoverAndRequestsByWeekday) {
    const std::string run =
        two_days +
        R"(printf 'Name,Start date,End date,Type\nAna,Mon,,Vacation\nBo,2027-03-02,2027-03-09,Annual leave\n' >requests.csv; )";
    expect_output(run + "bezzel roster . --json", R"({"Ana": [null, "Day"], "Bo": ["Day", null]})");
    expect_output(run + "bezzel roster . --html o.html; cat o.html", ">7.5</td>");
}

TEST(RosterCommand, SaysWhatWouldOtherwiseGoUnseen) {
    const auto after = [](const std::string& change) {
        return two_days + change + "; bezzel roster .";
    };
    expect_output(after("sed -i s/9.30/9.50/ shifts.csv"), "as a time such as 9:30", 2);
    expect_output(after("sed -i '1s/$/,Max hours (per week)/' staff.csv"), "the whole period", 2);
    expect_output(after(R"(printf 'rule,value\nrest,\n' >rules.csv)"), "'rest' has no value", 2);
    expect_output(after("echo Night,22,6 >>shifts.csv"), "any number may work 'Night'");
    expect_output(after("touch requests.xlsx"), "requests.xlsx: not an Excel workbook", 2);
    expect_output(after(R"(printf 'name,skills\nAna,nurse\nBo,nurse.\n' >staff.csv)"),
                  "a slip for 'nurse'", 2);
}

TEST(RosterCommand, ReadsNottinghamFiles) {
    expect_output(
        R"(printf 'SECTION_HORIZON\n2\nSECTION_SHIFTS\nD,480,\nSECTION_STAFF\nA,D=2,480,0,5,1,1,1\n)"
        R"(SECTION_COVER\n0,D,1,100,1\n1,D,1,70,1\n' >n.txt; bezzel roster n.txt)",
        "cost: 70 (optimal)");
}

}  // namespace
}  // namespace bezzel::test
