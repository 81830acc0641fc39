// Runs the cases in the .txt files beside this one. A case is a paragraph with these kinds of line:
//
//     s.csv: item,size // A,3     makes a file; " // " ends a line
//     $ pack s.csv                runs the program
//     > bins: 1                   it succeeds, and prints this
//     ! no column                 it is refused, with one line that says this

#include <algorithm>
#include <filesystem>
#include <optional>

#include <boost/algorithm/string/replace.hpp>
#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// A week for three people, of which a case replaces what it is about.
void write_roster(const Scratch& folder) {
    std::filesystem::create_directory(folder.path("r"));
    folder.write("r/staff.csv", "name\nAna\nBo\nCy\n");
    folder.write("r/shifts.csv", "shift,start,end\nDay,08:00,16:00\nNight,22:00,06:00\n");
    folder.write("r/cover.csv", "day,shift,needed\nall,Day,1\nall,Night,1\n");
    folder.write("r/rules.csv", "rule,value\nfirst day,2027-03-01\nlast day,2027-03-07\n");
}

class SheetCases : public ::testing::TestWithParam<std::string> {};

TEST_P(SheetCases, AreReadRightlyOrRefusedByName) {
    std::ifstream cases(BEZZEL_SOURCE_DIR "/tests/cli/sheets/" + GetParam() + ".txt");
    std::optional<Scratch> folder;
    Ran ran;
    int number = 0, checks = 0;
    for (std::string line; std::getline(cases, line);) {
        SCOPED_TRACE(GetParam() + ".txt:" + std::to_string(++number));
        if (line.empty()) folder.reset();
        if (line.empty() || line[0] == '#') continue;
        if (!folder) write_roster(folder.emplace());
        const std::string rest = line.substr(line.find(' ') + 1);
        if (line[0] == '$') {
            ran = shell("bezzel " + rest, *folder);
        } else if (line[0] == '>' || line[0] == '!') {
            ++checks;
            EXPECT_EQ(ran.status, line[0] == '>' ? 0 : 2) << ran.err;
            EXPECT_NE((ran.out + ran.err).find(rest), std::string::npos) << ran.out << ran.err;
            EXPECT_TRUE(line[0] == '>' ||
                        (ran.out.empty() && std::ranges::count(ran.err, '\n') == 1));
        } else {
            folder->write(line.substr(0, line.find(':')),
                          boost::replace_all_copy(rest, " // ", "\n") + "\n");
        }
    }
    EXPECT_GT(checks, 5);
}

INSTANTIATE_TEST_SUITE_P(, SheetCases,
                         ::testing::Values("assign", "color", "jobshop", "pack", "project",
                                           "roster"),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace bezzel::test
