#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

const std::string one_of_three = "var 1..3: x :: output_var;\n";
const std::string upwards = "solve :: int_search([x], input_order, indomain_min, complete) ";

Ran fzn(const std::string& model, const std::string& flags = "") {
    const Scratch folder;
    folder.write("m.fzn", model);
    return shell("bezzel fzn m.fzn " + flags, folder);
}

std::string solutions(const std::string& digits) {
    std::string text;
    for (const char digit : digits) text += std::string("x = ") + digit + ";\n----------\n";
    return text;
}

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// Some pigeons must share a hole, which takes far too long to prove.
std::string pigeons(const std::string& aim) {
    constexpr int count = 40;
    std::string text = "var 0..1: x :: output_var;\n";
    for (int i = 0; i < count; ++i) text += "var 1..39: p" + std::to_string(i) + ";\n";
    for (int i = 0; i < count * count; ++i) {
        if (i / count >= i % count) continue;
        text += "constraint int_ne_imp(p" + std::to_string(i / count) + ", p" +
                std::to_string(i % count) + ", x);\n";
    }
    return text + aim;
}

TEST(Fzn, Satisfaction) {
    const std::string model = one_of_three + upwards + "satisfy;";
    EXPECT_EQ(fzn(model).out, solutions("1"));
    EXPECT_EQ(fzn(model, "-a").out, solutions("123") + "==========\n");
    EXPECT_EQ(fzn(model, "-n 2").out, solutions("12"));
    EXPECT_EQ(fzn(model, "-n 5 -r -7").out, solutions("123") + "==========\n");
    EXPECT_EQ(fzn(model, "--count").out, "3\n");
}

TEST(Fzn, Optimisation) {
    const std::string model = one_of_three + upwards + "maximize x;";
    EXPECT_EQ(fzn(model).out, solutions("3") + "==========\n");
    EXPECT_EQ(fzn(model, "-f -p 2").out, solutions("3") + "==========\n");
    EXPECT_EQ(fzn(model, "-a").out, solutions("123") + "==========\n");
    EXPECT_EQ(fzn(model, "-i").out, solutions("123") + "==========\n");
    EXPECT_EQ(fzn(model, "-n 2").out, solutions("12"));
    EXPECT_TRUE(mentions(fzn(model, "-v").err, "% objective 3"));
    EXPECT_TRUE(mentions(fzn(model, "--json").out, "\"solution\": {\"x\": 3}"));
}

TEST(Fzn, NoSolution) {
    for (const char* flags : {"", "-a", "-f"}) {
        const Ran ran = fzn(one_of_three + "constraint int_lt(x, 1); solve satisfy;", flags);
        EXPECT_EQ(ran.out, "=====UNSATISFIABLE=====\n");
        EXPECT_EQ(ran.status, 0);
    }
}

TEST(Fzn, Unbounded) {
    EXPECT_EQ(fzn("var int: x :: output_var; solve maximize x;", "-a").out,
              "=====UNBOUNDED=====\n");
}

TEST(Fzn, WhatRestsOnAnAssumedRangeIsNotClaimed) {
    const std::string two = "var int: x :: output_var; var int: y;";
    const Ran endless = fzn(two + "constraint int_min(x, 0, y); solve minimize y;", "-s");
    EXPECT_TRUE(mentions(endless.out, "----------"));
    EXPECT_FALSE(mentions(endless.out, "==========") || mentions(endless.out, "objectiveBound"));
    EXPECT_TRUE(mentions(endless.err, "'x' has no bounds"));

    const std::string square =
        two + "constraint int_le(100000000, x); constraint int_times(x, x, y); solve satisfy;";
    EXPECT_EQ(fzn(square).out, "=====UNKNOWN=====\n");
    EXPECT_EQ(fzn(square, "-a").out, "=====UNKNOWN=====\n");
    EXPECT_TRUE(mentions(fzn(square, "--json").out, "\"status\": \"unknown\""));
}

TEST(Fzn, ProofsStandWhereTheAssumedRangeIsWideEnough) {
    const std::string two = "var int: x :: output_var; var int: y;";
    EXPECT_EQ(fzn(two + "constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;").out,
              "=====UNSATISFIABLE=====\n");
    EXPECT_EQ(fzn(two + "constraint int_abs(x, y); solve minimize y;").out,
              solutions("0") + "==========\n");
    EXPECT_EQ(fzn(two + "constraint int_lin_eq([2, 3], [x, y], 12);"
                        "constraint int_lin_eq([1, -2], [x, y], -1); solve satisfy;",
                  "-a")
                  .out,
              solutions("3") + "==========\n");
}

TEST(Fzn, Statistics) {
    const std::string out = fzn(one_of_three + "solve maximize x;", "-s").out;
    for (const char* name :
         {"objective=3", "objectiveBound=3", "nodes=", "failures=", "solveTime="}) {
        EXPECT_TRUE(mentions(out, std::string("\n%%%mzn-stat: ") + name)) << out;
    }
    EXPECT_TRUE(out.ends_with("%%%mzn-stat-end\n"));
}

TEST(Fzn, TheTimeLimitLeavesItUnknown) {
    const Ran ran = fzn(pigeons(upwards + "maximize x;"), "-t 1 -n 2");
    EXPECT_FALSE(mentions(ran.out, "=========="));
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(shell("sleep 1 | bezzel fzn - -t 10").out, "=====UNKNOWN=====\n");
}

TEST(Fzn, ASolutionComesOutAtOnceAndSigtermEndsCleanly) {
    const Scratch folder;
    folder.write("m.fzn", pigeons(upwards + "maximize x;"));
    const Ran ran = shell(
        "bezzel fzn m.fzn -i > out & until grep -q -e --- out; do sleep 0.01; done\n"
        "kill $!; wait $! && cat out",
        folder);
    EXPECT_EQ(ran.out, solutions("0"));
    EXPECT_EQ(ran.status, 0);
}

TEST(Fzn, AMistakeGoesToStandardError) {
    const Ran ran = fzn(one_of_three + "constraint odd(x);\nsolve satisfy;");
    EXPECT_EQ(ran.out, "");
    EXPECT_TRUE(mentions(ran.err, "m.fzn:2: 'odd': unknown constraint"));
    EXPECT_EQ(ran.status, 2);
}

}  // namespace
}  // namespace bezzel::test
