// A small, seeded stand-in for the fuzzer, over the same corpus.

#include <array>
#include <filesystem>
#include <set>

#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/io/text.hpp>

#include "cross/rounds.hpp"
#include "fuzz/readers.hpp"

namespace bezzel::fuzz {
namespace {

std::set<std::string> files_in(const std::string& folder) {
    std::set<std::string> paths;
    for (const auto& entry :
         std::filesystem::directory_iterator(BEZZEL_SOURCE_DIR "/tests/" + folder))
        paths.insert(entry.path());
    return paths;
}

/// One change below the first line, which names the reader.
void mutate(std::string& text, Random& random) {
    static constexpr std::array numbers{"0",
                                        "-1",
                                        "1",
                                        "60",
                                        "0.5",
                                        "1e-18",
                                        "1000000",
                                        "1000000000",
                                        "2147483648",
                                        "10000000000",
                                        "100000000000",
                                        "999999999999999999",
                                        "9223372036854775807",
                                        "-9223372036854775808"};
    static constexpr std::array marks{"",  ",", ";", "\"", "\n", " ",
                                      "-", ".", ":", "[",  "é",  "\xFF"};
    const std::size_t first = text.find('\n') + 1;
    const auto somewhere = [&] { return first + random.below(text.size() - first + 1); };
    const std::size_t at = somewhere();
    const std::size_t digit = text.find_first_of("0123456789", at);
    if (digit != std::string::npos && random.below(2) == 0) {
        text.replace(digit, text.find_first_not_of("0123456789", digit) - digit,
                     numbers[random.below(numbers.size())]);
    } else if (random.below(2) == 0) {
        text.replace(at, random.below(6), marks[random.below(marks.size())]);
    } else {
        text.insert(at, text.substr(somewhere(), random.below(30)));
    }
}

TEST(Readers, AcceptTheirSeeds) {
    const std::set<std::string> seeds = files_in("fuzz/corpus");
    EXPECT_GE(seeds.size(), 18U);
    for (const std::string& path : seeds) EXPECT_TRUE(try_input(io::read_file(path))) << path;
}

TEST(Readers, AcceptOrRefuseEveryMutant) {
    std::set<std::string> seeds = files_in("fuzz/corpus");
    seeds.merge(files_in("minizinc/fuzz/corpus"));
    std::array<int, 2> outcomes{};
    testing::for_seeds(60, [&](std::uint64_t seed) {
        Random random(seed);
        for (const std::string& path : seeds) {
            std::string text = io::read_file(path);
            for (int changes = 1 + random.below(3); changes > 0; --changes) mutate(text, random);
            EXPECT_NO_THROW(++outcomes[try_input(text) ? 1 : 0]) << text;
        }
    });
    EXPECT_GT(std::ranges::min(outcomes), 100);
}

}  // namespace
}  // namespace bezzel::fuzz
