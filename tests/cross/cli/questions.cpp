#include "cross/cli/questions.hpp"

#include <numeric>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace bezzel::testing {
namespace {

using nlohmann::json;
using test::Scratch;

constexpr int status_unknown = 3;

bool is_among(const std::string& word, const Words& words) {
    return std::ranges::count(words, word) > 0;
}

json answer_to(const std::string& line, const Scratch& folder) {
    const test::Ran ran = test::shell(line + " --json", folder);
    const json answer = json::parse(ran.out, nullptr, false);
    if (!answer.is_object()) throw std::runtime_error(line + " said: " + ran.out + ran.err);
    EXPECT_EQ(ran.status, answer["status"] == "unknown" ? status_unknown : 0) << line;
    return answer;
}

/// A list of numbers, or a string of digits.
Numbers numbers_in(const json& solution, const Case& known) {
    const json& found = solution.at(json::json_pointer(known.pointer));
    if (!found.is_string()) return found.get<Numbers>();
    Numbers digits;
    for (const char digit : found.get<std::string>()) digits.push_back(digit - '0');
    return digits;
}

void expect_one(const Case& known, const std::string& line, bool may_give_up,
                const Scratch& folder) {
    const json answer = answer_to(line, folder);
    if (may_give_up && answer["status"] == "unknown") return;
    ASSERT_EQ(answer["status"], known.solutions.empty() ? "unsatisfiable" : "solved") << line;
    if (known.solutions.empty()) return;
    EXPECT_TRUE(known.solutions.contains(numbers_in(answer["solution"], known))) << line;
}

void expect_list(const Case& known, const std::string& line, std::size_t limit,
                 const Scratch& folder) {
    const json answer = answer_to(line, folder);
    std::set<Numbers> listed;
    for (const json& solution : answer.at("solutions")) {
        const Numbers numbers = numbers_in(solution, known);
        ASSERT_TRUE(known.solutions.contains(numbers)) << line << " lists " << solution;
        ASSERT_TRUE(listed.insert(numbers).second) << line << " repeats " << solution;
    }
    EXPECT_EQ(listed.size(), std::min(limit, known.solutions.size())) << line;
    // A search that ends on its last solution may or may not know that it was the last.
    if (limit == known.solutions.size()) return;
    EXPECT_EQ(answer["status"], limit > known.solutions.size() ? "complete" : "solved") << line;
}

void expect_count(const Case& known, const std::string& line, const Scratch& folder) {
    const json answer = answer_to(line, folder);
    ASSERT_EQ(answer["status"], "complete") << line;
    EXPECT_EQ(answer["count"], known.solutions.size()) << line;
}

/// Starts a count with a checkpoint, and kills it or lets its time run out. Returns the lines that
/// do so, and then the unfinished line that resumes it.
std::string interrupted(const std::string& count, const std::string& file, Random& random) {
    const std::string saving = fmt::format("{} --checkpoint {}", count, file);
    const double seconds = 0.0005 * (1 + random.below(20));
    const std::string first =
        random.below(2) == 0 ? fmt::format("timeout --foreground -s KILL {} {}", seconds, saving)
                             : fmt::format("{} --time-limit {}", saving, seconds);
    return fmt::format("rm -f {}; {} &>/dev/null; {}", file, first, saving);
}

void expect_count_in_pieces(const Case& known, const std::string& count, Random& random,
                            const Scratch& folder) {
    const auto threads = [&] { return fmt::format(" --threads {}", 1 + random.below(4)); };
    expect_count(known, interrupted(count, "whole.checkpoint", random) + threads(), folder);

    const int shards = 1 + random.below(3);
    std::string lines = "rm -f parts.json\n";
    for (const int index : shuffled(shards, random)) {
        std::string shard = fmt::format("{} --shard {}/{}", count, index + 1, shards);
        if (random.below(3) == 0) shard = interrupted(shard, "part.checkpoint", random);
        lines += shard + threads() + " --json >> parts.json\n";
    }
    expect_count(known, lines + "bezzel merge parts.json", folder);
}

/// The options on which the units of a count depend.
std::string search_flags(const std::string& solver, Random& random,
                         bool keeps_input_order = false) {
    std::string flags = fmt::format(" --solver {} --seed {}", solver, random.below(1000));
    if (is_among(solver, {"fast", "bitboard", "scan", "sets"})) return flags;
    Words orders{"input", "mrv", "mrv-degree", "degree"};
    Words values{"min", "max"};
    if (solver != "bit-matrix") {
        orders.insert(orders.end(), {"dom-wdeg", "random"});
        values.insert(values.end(), {"middle", "lcv", "random"});
    }
    if (random.below(3) == 0 && !keeps_input_order) flags += " --var-order " + pick(orders, random);
    if (random.below(3) == 0) flags += " --value-order " + pick(values, random);
    if (random.below(4) == 0 && is_among(solver, {"auto", "csp", "store", "learn"}))
        flags +=
            " --inference " + pick<std::string>({"forward-checking", "arc-consistency"}, random);
    return flags;
}

}  // namespace

Numbers shuffled(int size, Random& random) {
    Numbers numbers(size);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (int i = 1; i < size; ++i) std::swap(numbers[i], numbers[random.below(i + 1)]);
    return numbers;
}

std::optional<std::set<Numbers>> backtrack(int size, int most,
                                           const std::function<bool(const Numbers&)>& fits,
                                           std::size_t enough) {
    std::set<Numbers> solutions;
    Numbers values;
    const std::function<void()> extend = [&] {
        if (std::ssize(values) == size) {
            solutions.insert(values);
            return;
        }
        for (int value = 1; value <= most && solutions.size() <= enough; ++value) {
            values.push_back(value);
            if (fits(values)) extend();
            values.pop_back();
        }
    };
    extend();
    if (solutions.size() > enough) return std::nullopt;
    return solutions;
}

std::string output_of(const std::string& line, const Scratch& folder) {
    const test::Ran ran = test::shell(line, folder);
    EXPECT_EQ(ran.status, 0) << line << '\n' << ran.err;
    return ran.out;
}

std::string drawn_flags(const std::string& solver, Random& random, bool keeps_input_order) {
    const std::string flags = search_flags(solver, random, keeps_input_order);
    return fmt::format("{} --threads {}", flags, 1 + random.below(4));
}

void expect_true_answers(const Case& known, const std::string& solver, Random& random,
                         const Scratch& folder) {
    const auto line = [&] {
        return known.command + drawn_flags(solver, random, known.keeps_input_order);
    };
    const bool is_partial = solver == "ac3" || solver == "min-conflicts";
    expect_one(known, line(), is_partial, folder);
    if (is_partial) return;

    expect_list(known, line() + " --all", SIZE_MAX, folder);
    const std::size_t limit = 1 + random.below(known.solutions.size() + 1);
    expect_list(known, fmt::format("{} --limit {}", line(), limit), limit, folder);
    expect_count(known, line() + " --count", folder);
    if (is_among(solver, {"auto", "csp", "store", "bit-matrix", "fast"})) {
        expect_count_in_pieces(known, known.command + search_flags(solver, random) + " --count",
                               random, folder);
    }
}

void expect_optimum(const std::string& command, std::optional<int> best, const Scratch& folder) {
    const json answer = answer_to(command, folder);
    ASSERT_EQ(answer["status"], best ? "optimal" : "unsatisfiable") << command;
    if (!best) return;
    EXPECT_EQ(answer["objective"], *best) << command;
}

}  // namespace bezzel::testing
