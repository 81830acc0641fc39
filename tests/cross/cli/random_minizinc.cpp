#include "cross/cli/random_minizinc.hpp"

#include <numeric>

#include <fmt/format.h>

namespace bezzel::testing {
namespace {

using Operands = std::vector<MznNumber>;
using Maybe = std::optional<int>;
using In = const Numbers&;

std::string as_array(const Operands& operands) {
    Words words;
    for (const MznNumber& operand : operands) words.push_back(operand.text);
    return fmt::format("[{}]", fmt::join(words, ", "));
}

MznNumber apply_to(std::string text, Operands operands, std::function<Maybe(In)> function) {
    return {std::move(text), [=](In x) -> Maybe {
                Numbers values;
                for (const MznNumber& operand : operands) {
                    const Maybe value = operand.value(x);
                    if (!value) return std::nullopt;
                    values.push_back(*value);
                }
                return function(values);
            }};
}

MznCondition test_of(std::string text, Operands operands, const std::function<bool(In)>& test) {
    const MznNumber truth = apply_to("", std::move(operands), [=](In v) { return Maybe(test(v)); });
    return {std::move(text), [=](In x) { return truth.value(x) == 1; }};
}

int times_in(In values, int value) { return static_cast<int>(std::ranges::count(values, value)); }

/// Whether tasks of lengths 1, 2, 3, ... at these starts never run more than `most` at a time.
bool overlap_at_most(In starts, int most) {
    return std::ranges::all_of(starts, [&](int time) {
        int running = 0;
        for (int i = 0; i < std::ssize(starts); ++i)
            running += starts[i] <= time && time <= starts[i] + i ? 1 : 0;
        return running <= most;
    });
}

}  // namespace

MznNumber MznDraw::simple_number() {
    const int i = between(0, size_ - 1);
    const int c = between(-2, 3);
    switch (between(0, 9)) {
        case 0: return {fmt::format("({})", c), [=](In) { return c; }};
        case 1: return {fmt::format("({} - x[{}])", c, i + 1), [=](In x) { return c - x[i]; }};
        case 2: return {fmt::format("({} + x[{}])", c, i + 1), [=](In x) { return c + x[i]; }};
        default: return {fmt::format("x[{}]", i + 1), [=](In x) { return x[i]; }};
    }
}

Operands MznDraw::simple_numbers(int count) {
    Operands operands;
    while (std::ssize(operands) < count) operands.push_back(simple_number());
    return operands;
}

MznNumber MznDraw::arithmetic(int depth, bool partial) {
    const Operands ab{number(depth - 1, partial), number(between(0, depth - 1), partial)};
    const auto binary = [&](const char* pattern, Maybe (*function)(int, int)) {
        return apply_to(fmt::format(fmt::runtime(pattern), ab[0].text, ab[1].text), ab,
                        [=](In v) { return function(v[0], v[1]); });
    };
    switch (between(0, partial ? 7 : 5)) {
        case 0: return binary("({} + {})", [](int a, int b) { return Maybe(a + b); });
        case 1:
            return binary("(3 * {} - 2 * {})", [](int a, int b) { return Maybe(3 * a - 2 * b); });
        case 2: return binary("({} * {})", [](int a, int b) { return Maybe(a * b); });
        case 3: return binary("abs({} - {})", [](int a, int b) { return Maybe(std::abs(a - b)); });
        case 4: return binary("max({}, {})", [](int a, int b) { return Maybe(std::max(a, b)); });
        case 5: return binary("min({}, {})", [](int a, int b) { return Maybe(std::min(a, b)); });
        case 6: return binary("({} div {})", [](int a, int b) { return b == 0 ? Maybe() : a / b; });
        default:
            return binary("({} mod {})", [](int a, int b) { return b == 0 ? Maybe() : a % b; });
    }
}

MznNumber MznDraw::number(int depth, bool partial) {
    if (depth == 0) return simple_number();
    Operands list = simple_numbers(between(2, 4));
    const std::string array = as_array(list);
    switch (between(0, partial ? 9 : 8)) {
        case 0:
            return apply_to("sum(" + array + ")", list,
                            [](In v) { return std::accumulate(v.begin(), v.end(), 0); });
        case 1:
            return apply_to("max(" + array + ")", list, [](In v) { return std::ranges::max(v); });
        case 2: {
            const MznCondition flag = condition(depth - 1);
            return {"bool2int(" + flag.text + ")", [=](In x) { return flag.holds(x) ? 1 : 0; }};
        }
        case 3:
            list.push_back(simple_number());
            return apply_to(fmt::format("count({}, {})", array, list.back().text), list,
                            [](In v) { return times_in(v, v.back()) - 1; });
        case 9:
            list.push_back(number(depth - 1));
            return apply_to(fmt::format("({})[{}]", array, list.back().text), list, [](In v) {
                return v.back() >= 1 && v.back() < std::ssize(v) ? v[v.back() - 1] : Maybe();
            });
        default: return arithmetic(depth, partial);
    }
}

MznCondition MznDraw::comparison(int depth) {
    const Operands ab{number(depth), number(between(0, depth))};
    const auto with = [&](const char* sign, bool (*test)(In)) {
        return test_of(fmt::format("({} {} {})", ab[0].text, sign, ab[1].text), ab, test);
    };
    switch (between(0, 4)) {
        case 0: return with("=", [](In v) { return v[0] == v[1]; });
        case 1: return with("!=", [](In v) { return v[0] != v[1]; });
        case 2: return with("<", [](In v) { return v[0] < v[1]; });
        case 3: return with(">=", [](In v) { return v[0] >= v[1]; });
        default:
            return test_of("(" + ab[0].text + " in {-1, 0, 2, 3, 5})", {ab[0]}, [](In v) {
                return times_in({-1, 0, 2, 3, 5}, v[0]) > 0;
            });
    }
}

MznCondition MznDraw::reifiable_global() {
    const Operands list = simple_numbers(between(2, 4));
    const std::string array = as_array(list);
    const auto differ_but_for = [](std::optional<int> spared) {
        return [=](In v) {
            return std::ranges::all_of(v,
                                       [&](int a) { return a == spared || times_in(v, a) == 1; });
        };
    };
    switch (between(0, 3)) {
        case 0: return test_of("all_different(" + array + ")", list, differ_but_for(std::nullopt));
        case 1: return test_of("alldifferent_except_0(" + array + ")", list, differ_but_for(0));
        case 2:
            return test_of("increasing(" + array + ")", list,
                           [](In v) { return std::ranges::is_sorted(v); });
        default: {
            const Operands v = simple_numbers(4);
            return test_of(
                fmt::format("lex_less({}, {})", as_array({v[0], v[1]}), as_array({v[2], v[3]})), v,
                [](In n) { return std::pair(n[0], n[1]) < std::pair(n[2], n[3]); });
        }
    }
}

MznCondition MznDraw::top_global() {
    Operands list = simple_numbers(3);
    const std::string array = as_array(list);
    switch (between(0, 4)) {
        case 0:
            return test_of("disjunctive(" + array + ", [1, 2, 3])", list,
                           [](In v) { return overlap_at_most(v, 1); });
        case 1:
            return test_of("cumulative(" + array + ", [1, 2, 3], [2, 2, 2], 5)", list,
                           [](In v) { return overlap_at_most(v, 2); });
        case 2:
            return test_of(
                "global_cardinality(" + array + ", [1, 2], [0, 1], [1, 2])", list,
                [](In v) { return times_in(v, 1) <= 1 && (times_in(v, 2) + 1) / 2 == 1; });
        case 3:
            return test_of("circuit(" + array + ")", list, [](In v) {
                return v == Numbers{2, 3, 1} || v == Numbers{3, 1, 2};
            });
        default: {
            std::set<Numbers> rows;
            while (rows.size() < 60) rows.insert({between(-1, 4), between(-1, 4), between(-1, 4)});
            std::string table;
            for (In row : rows) table += fmt::format("| {} ", fmt::join(row, ", "));
            return test_of(fmt::format("table({}, [{}|])", array, table), list,
                           [=](In v) { return rows.contains(v); });
        }
    }
}

MznCondition MznDraw::condition(int depth) {
    if (depth == 0 || between(0, 2) == 0)
        return between(0, 3) == 0 ? reifiable_global() : comparison(depth);
    const MznCondition a = condition(depth - 1);
    const MznCondition b = condition(depth - 1);
    const auto joined = [&](const char* word, bool (*function)(bool, bool)) {
        return MznCondition{fmt::format("({} {} {})", a.text, word, b.text),
                            [=](In x) { return function(a.holds(x), b.holds(x)); }};
    };
    switch (between(0, 4)) {
        case 0: return joined("/\\", [](bool p, bool q) { return p && q; });
        case 1: return joined("->", [](bool p, bool q) { return !p || q; });
        case 2: return joined("<->", [](bool p, bool q) { return p == q; });
        case 3: return joined("xor", [](bool p, bool q) { return p != q; });
        default: return joined("\\/", [](bool p, bool q) { return p || q; });
    }
}

MznCondition MznDraw::constraint() { return between(0, 3) == 0 ? top_global() : condition(2); }

}  // namespace bezzel::testing
