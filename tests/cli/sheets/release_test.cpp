// The checkpoints in release-0.1/ were written by that release, which chose a horizon by itself and
// passed over columns that it did not know.

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

Ran resume(const std::string& words) {
    return shell("cp \"$SOURCE\"/tests/cli/sheets/release-0.1/* . && bezzel " + words + " --count");
}

TEST(FirstReleaseSheets, ACountWithoutAHorizonResumes) {
    const Ran shop = resume("jobshop shop.txt --checkpoint shop.checkpoint");
    EXPECT_EQ(shop.out, "6\n") << shop.err;
    EXPECT_NE(shop.err.find("that end by"), std::string::npos) << shop.err;
    EXPECT_EQ(resume("jobshop shop.txt --checkpoint new.checkpoint").status, 2);
}

TEST(FirstReleaseSheets, ACountResumesWithTheOptionThatItsSheetNowNeeds) {
    const Ran ran =
        resume("color exams.csv --colors 3 --ignore Room --checkpoint exams.checkpoint");
    EXPECT_EQ(ran.out, "12\n") << ran.err;
}

}  // namespace
}  // namespace bezzel::test
