// A count is of all the solutions, and a list shows each of them once.

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

TEST(Listing, NoTwoSolutionsLookAlike) {
    for (
        const auto& [run, total] : {
            std::pair(
                R"(printf 'item,size\na,2\nb,2\n' >in.csv; bezzel pack in.csv --capacity 4 --bins 3)",
                "9\n"),
            {R"(printf 'first,second\na,b\n' >in.csv; bezzel color in.csv --colors 3)", "6\n"},
        }) {
        const std::string distinct_texts =
            R"( --all | awk -v RS= '!/^Total/ && !seen[$0]++ { ++n } END { print n }')";
        const std::string distinct_json =
            R"( --all --json | python3 -c 'import json, sys
print(len(set(map(str, json.load(sys.stdin)["solutions"]))))')";
        for (const std::string& form : {std::string(" --count"), distinct_texts, distinct_json})
            EXPECT_EQ(shell(run + form).out, total) << run << form;
    }
}

TEST(AssignCommand, LeavesOutAPartyThatMustBeApartFromItself) {
    const auto outcome = [](const std::string& least) {
        return shell(R"(printf 'a,b,rule\nA,B,together\nB,C,together\nA,C,apart\n' >pairs.csv
                        printf 'name,size,X,Y\nA,1,1,2\nB,1,1,2\nC,1,1,2\nD,2,1,2\n' >in.csv
                        bezzel assign in.csv --pairs pairs.csv --unplaced 9 --most 9 --least )" +
                     least)
            .out;
    };
    EXPECT_TRUE(outcome("2").find("\nNo solution.\n") != std::string::npos);
    EXPECT_TRUE(outcome("0").ends_with("cost: 28 (optimal)\n"));
}

}  // namespace
}  // namespace bezzel::test
