// Each command on small random inputs under a random mix of its options. The default solver, with
// the problem's own heuristics and bounds, must agree with a plain complete search.

#include <functional>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <bezzel/csp/runtime/random.hpp>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// Draws the files and the options of one run.
class RandomRun {
public:
    explicit RandomRun(int seed) : random_(seed) {}

    std::int64_t number(int least, int most) { return random_.between(least, most); }
    bool chance(int one_in) { return random_.below(one_in) == 0; }
    /// A cell that is mostly blank.
    std::string rare_number(int least, int most) {
        return chance(4) ? std::to_string(number(least, most)) : "";
    }
    /// The option, half of the time.
    std::string maybe(const std::string& option) { return chance(2) ? " " + option : ""; }
    std::string maybe(const std::string& option, int least, int most) {
        return maybe(fmt::format("{} {}", option, number(least, most)));
    }

    /// Writes a file of a heading and `count` rows, and returns its name.
    std::string file(const std::string& name, std::string text, int count,
                     const std::function<std::string(int)>& row) {
        for (int i = 0; i < count; ++i) text += "\n" + row(i);
        folder.write(name, text + "\n");
        return name;
    }

    Scratch folder;

private:
    Random random_;
};

void expect_agreement(int rounds, const std::function<std::string(RandomRun&)>& draw) {
    int solved = 0;
    for (int seed = 0; seed < rounds; ++seed) {
        RandomRun run(seed);
        const std::string command = "bezzel " + draw(run) + " --json --threads 1";
        SCOPED_TRACE(fmt::format("seed {}: {}", seed, command));
        const Ran usual = shell(command, run.folder);
        const Ran plain = shell(command + " --solver store --no-explain", run.folder);
        ASSERT_EQ(usual.status, 0) << usual.err;
        ASSERT_EQ(plain.status, 0) << plain.err;
        auto first = nlohmann::json::parse(usual.out);
        auto second = nlohmann::json::parse(plain.out);
        for (const char* key : {"status", "objective", "count"}) EXPECT_EQ(first[key], second[key]);
        solved += first.contains("solution") ? 1 : 0;
    }
    EXPECT_GT(solved, rounds / 5);
}

std::string pairs_of(RandomRun& run, int items, const std::string& heading, bool with_rule) {
    // Each pair once, close enough in number to form chains and triangles.
    std::string text = heading;
    for (int a = 1; a < items; ++a) {
        for (int b = std::max(0, a - 2); b < a; ++b) {
            if (a > 1 && run.chance(3)) continue;
            const char* rule = !with_rule ? "" : run.chance(3) ? ",apart" : ",together";
            text += fmt::format("\nI{},I{}{}", a, b, rule);
        }
    }
    return run.file("pairs.csv", text, 0, {});
}

TEST(MixedOptions, Assign) {
    expect_agreement(80, [](RandomRun& run) {
        constexpr int items = 5;
        const auto grid = [&](const std::string& name, int least, int most) {
            return run.file(name, "name,X,Y,Z", items, [&](int i) {
                std::string row = fmt::format("I{}", i);
                for (int place = 0; place < 3; ++place)
                    row += fmt::format(",{}", run.number(least, most));
                return row;
            });
        };
        std::string words = "assign " + grid("in.csv", -3, 20);
        const std::string sizes = run.maybe("--sizes " + grid("sizes.csv", 1, 3));
        words += run.maybe("--pairs " + pairs_of(run, items, "a,b,rule", true));
        words += run.maybe("--least", 0, 2);
        if (!sizes.empty() || run.chance(2))
            words += fmt::format("{} --most {}", sizes, run.number(2, 7));
        words += run.maybe("--unplaced", 0, 25);
        words += run.maybe("--maximize");
        return words + (run.chance(8) ? " --count" : "");
    });
}

TEST(MixedOptions, Pack) {
    expect_agreement(20, [](RandomRun& run) {
        const std::string items = run.file("in.csv", "item,size,quantity", 4, [&](int i) {
            const auto size = run.number(1, 8);
            return fmt::format("I{},{},{}", i, size, run.number(1, 2));
        });
        const std::string bins = run.maybe("--bins", 2, 4);
        const std::string question = bins.empty() ? "" : run.maybe("--count");
        return fmt::format("pack {} --capacity {}{}{}", items, run.number(7, 12), bins, question);
    });
}

TEST(MixedOptions, Color) {
    expect_agreement(20, [](RandomRun& run) {
        const std::string clashes = pairs_of(run, 7, "first,second", false);
        const std::string colors = run.maybe("--colors", 1, 4);
        return "color " + clashes + colors + (colors.empty() ? "" : run.maybe("--count"));
    });
}

TEST(MixedOptions, Project) {
    expect_agreement(40, [](RandomRun& run) {
        const auto task = [&](int i) {
            std::string row = fmt::format("T{},{}", i, run.number(0, 3));
            row += i > 0 && run.chance(2) ? fmt::format(",T{}", run.number(0, i - 1)) : ",";
            row += fmt::format(",{}", run.number(0, 2));
            row += fmt::format(",{}", run.number(1, 6));
            row += "," + run.rare_number(0, 4);
            return row + "," + run.rare_number(4, 9);
        };
        std::string words =
            "project " + run.file("in.csv", "task,days,after,crew,due,release,deadline", 4, task);
        words += fmt::format(" --capacity crew={}", run.number(2, 3));
        words += run.maybe("--objective lateness");
        if (run.chance(2)) words += " --start 2027-03-01" + run.maybe("--skip-weekends");
        const std::string horizon = run.maybe("--horizon", 4, 12);
        return words + horizon + (horizon.empty() ? "" : run.maybe("--count"));
    });
}

TEST(MixedOptions, JobShop) {
    expect_agreement(20, [](RandomRun& run) {
        const std::string shop = run.file("in.txt", "3 2", 3, [&](int) {
            const auto machine = run.number(0, 1);
            const auto first = run.number(1, 3);
            return fmt::format("{} {} {} {}", machine, first, 1 - machine, run.number(1, 3));
        });
        const std::string horizon = run.maybe("--horizon", 4, 9);
        return "jobshop " + shop + horizon + (horizon.empty() ? "" : run.maybe("--count"));
    });
}

}  // namespace
}  // namespace bezzel::test
