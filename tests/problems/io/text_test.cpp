#include <gtest/gtest.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/io/text_reader.hpp>

#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace bezzel::io {
namespace {

using test::error_of;

TEST(TextReader, CountsLinesOfEveryKind) {
    TextReader in("f", "# note\r\n\u00A0\r\n 2\t3\rname  of it\n-7", "#");
    EXPECT_EQ(in.integer("jobs"), 2);
    EXPECT_EQ(in.location().line, 3U);
    EXPECT_EQ(error_of([&] { in.expect_line_end(); }),
              "f:3: expected the line to end, but found '3'");
    EXPECT_EQ(in.integer_on_line("machines"), 3);
    EXPECT_EQ(error_of([&] { return in.integer_on_line("more"); }),
              "f:3: expected more, but the line ends");
    ASSERT_TRUE(in.next_line());
    EXPECT_EQ(in.rest_of_line(), "name  of it");
    ASSERT_TRUE(in.next_line());
    EXPECT_EQ(error_of([&] { return in.integer("a duration", 0); }),
              "f:5: a duration must be at least 0, not -7");
    EXPECT_TRUE(in.at_end());
    EXPECT_EQ(error_of([&] { return in.word("a name"); }),
              "f:5: expected a name, but the file ends");
}

TEST(ReadFile, DropsTheByteOrderMarkAndRefusesWhatIsNoText) {
    const test::Scratch folder;
    EXPECT_EQ(read_file(folder.write("marked", "\xEF\xBB\xBFitem")), "item");
    EXPECT_THROW(static_cast<void>(read_file(folder.write("wide", {"a\0b\0", 4}))), Error);
    EXPECT_THROW(static_cast<void>(read_file(folder.write("long", "12345"), 4)), Error);
    EXPECT_THROW(static_cast<void>(read_file(folder.path("absent"))), Error);
    EXPECT_THROW(static_cast<void>(read_file(folder.path(""))), Error);
}

}  // namespace
}  // namespace bezzel::io
