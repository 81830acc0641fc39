#include <algorithm>

#include <fmt/core.h>

#include "cli/pages/browser.hpp"

namespace bezzel::test {
namespace {

using PlanInBrowser = PageInBrowser;

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

constexpr const char* long_project = R"(
    (echo task,duration,after; echo Task1,1,; seq 2 60 | awk '{print "Task" $1 ",1,Task" $1 - 1}') >in.csv
    bezzel project in.csv --start 2027-03-01)";

constexpr const char* long_roster = R"(
    (echo name; seq -f Person%g 60) >staff.csv
    printf '%s\n' shift,hours Day,8 >shifts.csv
    (echo date,shift,needed; seq -f 2027-03-%02g,Day,2 28) >cover.csv
    bezzel roster . --time-limit 5)";

TEST_F(PlanInBrowser, AProjectShowsWhatEachTaskWaitsFor) {
    EXPECT_EQ(verdict(R"(printf '%s\n' task,duration,after,release,deadline,due,crew Dig,2,,,2,,1 \
                             Pour,3,,,,9,1 Roof,3,Pour,,100,, Order,1,,1,2,, >in.csv
                         bezzel project in.csv --capacity crew=1)",
                      "checkProject", phone),
              "passed\n");
}

TEST_F(PlanInBrowser, OneJobCanBePickedOut) {
    EXPECT_EQ(verdict(R"(printf '%s\n' '2 2' '0 300 1 200' '1 400 0 100' >in; bezzel jobshop in)",
                      "checkJobShop", phone),
              "passed\n");
}

TEST_F(PlanInBrowser, ARosterShowsCoverLeaveAndTotals) {
    EXPECT_EQ(verdict(R"(mkdir ward; long=Augustina-Wilhelmina_Featherstonehaugh_of_Cholmondeley
        printf '%s\n' name $long Bo >ward/staff.csv
        printf '%s\n' shift,hours Day,8 >ward/shifts.csv
        printf '%s\n' date,shift,needed,under,over 2027-03-0{1,3},Day,2,1,1 2027-03-02,Day,1,1,1 \
            >ward/cover.csv
        printf '%s\n' name,date,request Bo,2027-03-01,leave {Bo,$long},2027-03-02,Day! \
            >ward/requests.csv
        bezzel roster ward/.)",
                      "checkRoster", phone),
              "passed\n");
}

TEST_F(PlanInBrowser, TheAxisAndTheDatesStayInView) {
    EXPECT_EQ(verdict(long_project, "checkScrolling", projector), "passed\n");
    EXPECT_EQ(verdict(long_roster, "checkScrolling", phone), "passed\n");
}

TEST_F(PlanInBrowser, AZoomedChartPrintsWholeWithItsAxisOnEverySheet) {
    int tasks = 0;
    for (const std::string& sheet : sheets(long_project, R"(click("[value=\"16\"]"))")) {
        const std::string chart = sheet.substr(0, sheet.find("Critical chain"));
        for (int task = 1; task <= 60; ++task) {
            if (!mentions(chart, fmt::format("Task{} ", task)) &&
                !mentions(chart, fmt::format("Task{}\n", task)))
                continue;
            ++tasks;
            EXPECT_TRUE(mentions(chart, "2027-03-01") && mentions(chart, "2027-04-10")) << sheet;
        }
        if (chart != sheet) break;
    }
    EXPECT_EQ(tasks, 60);
}

TEST_F(PlanInBrowser, ARosterPrintsEveryPersonUnderEveryDate) {
    const std::vector<std::string> printed = sheets(long_roster, "");
    for (const char* person : {"Person2", "Person60"}) {
        for (int day = 1; day <= 28; ++day) {
            const std::string date = fmt::format("03-{:02}", day);
            EXPECT_TRUE(std::ranges::any_of(printed,
                                            [&](const std::string& sheet) {
                                                return mentions(sheet, person) &&
                                                       mentions(sheet, date);
                                            }))
                << person << " on " << date;
        }
    }
}

}  // namespace
}  // namespace bezzel::test
