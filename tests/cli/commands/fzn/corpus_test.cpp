// The fuzzer's seeds and findings: each must become a model or an Error.

#include <filesystem>

#include <gtest/gtest.h>

#include <bezzel/problems/io/text.hpp>

#include "minizinc/reading.hpp"
#include "support/errors.hpp"

namespace bezzel::test {
namespace {

TEST(FlatZincCorpus, EachFileIsReadOrRefusedByName) {
    int files = 0;
    const auto corpus = std::filesystem::path(BEZZEL_SOURCE_DIR) / "tests/minizinc/fuzz/corpus";
    for (const auto& entry : std::filesystem::directory_iterator(corpus)) {
        const std::string outcome = error_of([&] { return read(io::read_file(entry.path())); });
        EXPECT_TRUE(outcome == "no error" || outcome.starts_with("m.fzn")) << entry << outcome;
        ++files;
    }
    EXPECT_GT(files, 10);
}

}  // namespace
}  // namespace bezzel::test
