#include "random_program.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::test {
namespace {

using Values = std::vector<Value>;
/// The values of a predicate's arguments, each as a list.
using Arguments = std::vector<Values>;

struct Definition {
    std::string name;
    /// A letter an argument: i an integer variable, b a Boolean one, k a constant, s a set.
    /// Capitals are arrays, all of one length, and T is one of constant Booleans.
    std::string signature;
    std::function<bool(const Arguments&)> holds;
};

Definition scalar(std::string name, std::string signature, bool (*holds)(Value, Value, Value)) {
    return {std::move(name), std::move(signature),
            [holds](const Arguments& a) { return holds(a[0][0], a[1][0], a.back()[0]); }};
}

Value dot(const Arguments& a) {
    return std::inner_product(a[0].begin(), a[0].end(), a[1].begin(), Value{0});
}
Value occurrences(const Values& values, Value value) { return std::ranges::count(values, value); }
bool is_power(Value base, Value exponent, Value result) {
    const auto power = static_cast<Value>(std::pow(base, std::abs(exponent)));
    return exponent >= 0 ? result == power : base != 0 && result == 1 / power;
}
bool is_lookup(const Arguments& a) {
    return a[0][0] >= 1 && a[0][0] <= std::ssize(a[1]) && a[1][a[0][0] - 1] == a[2][0];
}

const std::vector<Definition>& definitions() {
    using A = const Arguments&;
    using V = Value;
    static const std::vector<Definition> all{
        scalar("int_eq", "ii", [](V a, V b, V) { return a == b; }),
        scalar("int_ne", "ii", [](V a, V b, V) { return a != b; }),
        scalar("int_le", "ii", [](V a, V b, V) { return a <= b; }),
        scalar("int_lt", "ii", [](V a, V b, V) { return a < b; }),
        scalar("int_ge", "ii", [](V a, V b, V) { return a >= b; }),
        scalar("int_gt", "ii", [](V a, V b, V) { return a > b; }),
        scalar("int_plus", "iii", [](V a, V b, V c) { return a + b == c; }),
        scalar("int_times", "iii", [](V a, V b, V c) { return a * b == c; }),
        scalar("int_div", "iii", [](V a, V b, V c) { return b != 0 && a / b == c; }),
        scalar("int_mod", "iii", [](V a, V b, V c) { return b != 0 && a % b == c; }),
        scalar("int_pow", "iii", is_power),
        scalar("int_pow_fixed", "iki", is_power),
        scalar("int_abs", "ii", [](V a, V b, V) { return std::abs(a) == b; }),
        scalar("int_max", "iii", [](V a, V b, V c) { return std::max(a, b) == c; }),
        scalar("int_min", "iii", [](V a, V b, V c) { return std::min(a, b) == c; }),
        scalar("bool2int", "bi", [](V a, V b, V) { return a == b; }),
        scalar("bool_eq", "bb", [](V a, V b, V) { return a == b; }),
        scalar("bool_not", "bb", [](V a, V b, V) { return a != b; }),
        scalar("bool_xor", "bb", [](V a, V b, V) { return a != b; }),
        scalar("bool_le", "bb", [](V a, V b, V) { return a <= b; }),
        scalar("bool_lt", "bb", [](V a, V b, V) { return a < b; }),
        scalar("bool_or", "bb", [](V a, V b, V) { return (a | b) == 1; }),
        scalar("bool_and", "bb", [](V a, V b, V) { return (a & b) == 1; }),
        scalar("bool_or", "bbb", [](V a, V b, V c) { return (a | b) == c; }),
        scalar("bool_and", "bbb", [](V a, V b, V c) { return (a & b) == c; }),
        scalar("bool_xor", "bbb", [](V a, V b, V c) { return (a ^ b) == c; }),
        {"int_lin_eq", "KIk", [](A a) { return dot(a) == a[2][0]; }},
        {"int_lin_ne", "KIk", [](A a) { return dot(a) != a[2][0]; }},
        {"int_lin_le", "KIk", [](A a) { return dot(a) <= a[2][0]; }},
        {"bool_lin_eq", "KBi", [](A a) { return dot(a) == a[2][0]; }},
        {"bool_lin_le", "KBk", [](A a) { return dot(a) <= a[2][0]; }},
        {"set_in", "is", [](A a) { return occurrences(a[1], a[0][0]) > 0; }},
        {"bool_clause", "BB", [](A a) { return occurrences(a[0], 1) + occurrences(a[1], 0) > 0; }},
        {"array_bool_or", "B", [](A a) { return occurrences(a[0], 1) > 0; }},
        {"array_bool_and", "B", [](A a) { return occurrences(a[0], 0) == 0; }},
        {"array_bool_or", "Bb", [](A a) { return (occurrences(a[0], 1) > 0) == (a[1][0] == 1); }},
        {"array_bool_and", "Bb", [](A a) { return (occurrences(a[0], 0) == 0) == (a[1][0] == 1); }},
        {"array_bool_xor", "B", [](A a) { return occurrences(a[0], 1) % 2 == 1; }},
        {"array_int_element", "iKi", is_lookup},
        {"array_var_int_element", "iIi", is_lookup},
        {"array_bool_element", "iTb", is_lookup},
        {"array_var_bool_element", "iBb", is_lookup},
        {"array_int_maximum", "iI",
         [](A a) { return !a[1].empty() && std::ranges::max(a[1]) == a[0][0]; }},
        {"array_int_minimum", "iI",
         [](A a) { return !a[1].empty() && std::ranges::min(a[1]) == a[0][0]; }},
        {"bezzel_all_different", "I",
         [](A a) {
             return std::ranges::all_of(a[0], [&](V v) { return occurrences(a[0], v) == 1; });
         }},
        {"bezzel_count", "Iii", [](A a) { return occurrences(a[0], a[1][0]) == a[2][0]; }},
    };
    return all;
}

/// Every other one looks as if the compiler had introduced it.
std::string name_of(int variable) {
    return variable % 2 == 0 ? fmt::format("v{}", variable)
                             : fmt::format("X_INTRODUCED_{}_", variable);
}

/// A constant or a variable.
struct Operand {
    Value constant = 0;
    int variable = -1;
};
using Operands = std::vector<Operand>;

class Writer {
public:
    explicit Writer(std::uint64_t seed) : random_(seed) {}

    Value between(Value min, Value max) { return random_.between(min, max); }
    bool one_in(Value n) { return between(1, n) == 1; }
    template <class T>
    const T& pick(const std::vector<T>& items) {
        return items[between(0, std::ssize(items) - 1)];
    }

    Operand new_integer(Value min, Value max, bool shown) {
        Values domain;
        for (Value v = min; v <= max; ++v) {
            if (v == min || !one_in(6)) domain.push_back(v);
        }
        integers_.push_back(declare(fmt::format("{{{}}}", fmt::join(domain, ",")), domain, shown));
        return integers_.back();
    }
    Operand new_boolean(bool shown) {
        booleans_.push_back(declare("bool", {0, 1}, shown));
        return booleans_.back();
    }

    /// `ending` is "", "_reif" or "_imp"; with one, the last argument is the Boolean.
    void post(const Definition& definition, const std::string& ending,
              const std::vector<Operands>& arguments, const std::string& annotation = "") {
        std::vector<std::string> words;
        int last = 0;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            words.push_back(spell((definition.signature + "b")[i], arguments[i]));
            for (const Operand& operand : arguments[i]) last = std::max(last, operand.variable);
        }
        constraints_ += fmt::format("constraint {}{}({}){};\n", definition.name, ending,
                                    fmt::join(words, ", "), annotation);
        const auto holds = [=](std::span<const Value> values) {
            Arguments given;
            for (const Operands& operands : arguments) {
                given.emplace_back();
                for (const auto [constant, variable] : operands) {
                    given.back().push_back(variable < 0 ? constant : values[variable]);
                }
            }
            if (ending.empty()) return definition.holds(given);
            const bool on = given.back()[0] == 1;
            given.pop_back();
            return definition.holds(given) == on || (!on && ending == "_imp");
        };
        program_.tests.push_back({holds, last});
    }
    void post(const std::string& name, const std::string& ending,
              const std::vector<Operands>& arguments, const std::string& annotation = "") {
        post(*std::ranges::find(definitions(), name, &Definition::name), ending, arguments,
             annotation);
    }

    void post_anything() {
        const Definition& definition = pick(definitions());
        const Value length = between(0, 7) == 0 ? 0 : between(1, 3);
        std::vector<Operands> arguments;
        for (const char letter : definition.signature) {
            const bool list = std::isupper(letter) != 0 || letter == 's';
            arguments.emplace_back();
            for (Value i = 0; i < (list ? length : 1); ++i) arguments.back().push_back(any(letter));
        }
        const std::string ending = pick<std::string>({"", "_reif", "_reif", "_imp"});
        if (!ending.empty()) arguments.push_back({one_in(2) ? new_boolean(one_in(4)) : any('b')});
        post(definition, ending, arguments, one_in(4) ? " :: domain" : "");
    }

    RandomProgram finish() {
        program_.text += constraints_;
        return std::move(program_);
    }

private:
    Operand declare(const std::string& type, Values domain, bool shown) {
        const int number = static_cast<int>(program_.domains.size());
        program_.text +=
            fmt::format("var {}: {}{};\n", type, name_of(number), shown ? " :: output_var" : "");
        program_.domains.push_back(std::move(domain));
        if (shown) program_.outputs.push_back(number);
        return {0, number};
    }

    Operand any(char letter) {
        switch (std::tolower(letter)) {
            case 'i':
                return one_in(4) ? Operand{between(-2, 3)}
                                 : pick(one_in(5) ? booleans_ : integers_);
            case 'b': return one_in(10) ? Operand{between(0, 1)} : pick(booleans_);
            case 't': return {between(0, 1)};
            default: return {one_in(2) ? 2 * between(0, 1) - 1 : between(-3, 3)};
        }
    }

    static std::string spell(char letter, const Operands& operands) {
        std::vector<std::string> words;
        for (const auto [constant, variable] : operands) {
            const bool boolean = std::tolower(letter) == 'b' || letter == 'T';
            words.push_back(variable >= 0 ? name_of(variable)
                            : boolean     ? fmt::format("{}", constant == 1)
                                          : std::to_string(constant));
        }
        const std::string joined = fmt::format("{}", fmt::join(words, ","));
        if (letter == 's') return "{" + joined + "}";
        return std::isupper(letter) != 0 ? "[" + joined + "]" : joined;
    }

    Random random_;
    RandomProgram program_;
    std::string constraints_;
    Operands integers_, booleans_;
};

const Operands difference{{1}, {-1}};

void post_disjunction(Writer& w, Operand a, Value a_length, Operand b, Value b_length) {
    const auto precedence = [&](Operand first, Value length, Operand second) {
        const Operand holds = w.new_boolean(w.one_in(12));
        w.post(
            "int_lin_le", w.one_in(4) ? "_imp" : "_reif",
            {difference, {first, second}, {{w.one_in(12) ? w.between(-2, 1) : -length}}, {holds}});
        return holds;
    };
    const Operand before = precedence(a, a_length, b);
    const Operand after = precedence(b, b_length, a);
    if (w.one_in(8)) return w.post("bool_clause", "", {{before}, {after}});
    if (!w.one_in(3)) return w.post("bool_clause", "", {{before, after}, {}});
    const Operand order = w.new_boolean(w.one_in(12));
    w.post("bool_clause", "", {{before}, {order}});
    w.post("bool_clause", "", {{order, after}, {}});
}

void post_machine(Writer& w, const Operands& xs) {
    Values lengths;
    for (std::size_t i = 0; i < 3; ++i) {
        lengths.push_back(w.between(1, 2));
        for (std::size_t j = 0; j < i; ++j)
            post_disjunction(w, xs[i], lengths[i], xs[j], lengths[j]);
    }
}

void post_differences(Writer& w, const Operands& xs) {
    for (std::size_t i = 0; i < xs.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const auto distance = static_cast<Value>(i - j);
            for (const Value offset : {Value{0}, distance, -distance}) {
                if (!w.one_in(4))
                    w.post("int_lin_ne", "", {difference, {xs[i], xs[j]}, {{offset}}});
            }
        }
    }
}

void post_lookup(Writer& w, const Operands& xs) {
    const Operand index = w.new_integer(0, 9, w.one_in(2));
    const Operand stride{w.between(-1, 4)};
    w.post("int_lin_eq", "", {{stride, {1}, {-1}}, {xs[0], xs[1], index}, {{w.between(-1, 2)}}},
           w.one_in(2) ? " :: domain" : "");
    Operands cells;
    for (int i = 0; i < 8; ++i) cells.push_back({w.between(0, 3)});
    w.post("array_int_element", "", {{index}, cells, {xs[2]}});
}

void post_counts(Writer& w, const Operands& xs) {
    for (int i = 0; i < 3; ++i) {
        const Operand total = w.one_in(2) ? w.pick(xs) : w.new_integer(0, 2, w.one_in(2));
        w.post("bezzel_count", "", {xs, {{w.between(0, 3)}}, {total}});
    }
}

/// Tight sums over choices, their look-ups and their comparisons, which a surrogate row combines.
void post_knapsacks(Writer& w, const Operands& xs) {
    Operands items{xs[0], xs[1]};
    for (const Operand x : {xs[1], xs[2]}) {
        Operands cells;
        for (int i = 0; i < 4; ++i) cells.push_back({w.between(0, 3)});
        items.push_back(w.new_integer(0, 3, false));
        w.post("array_int_element", "", {{x}, cells, {items.back()}});
        items.push_back(w.new_boolean(false));
        w.post(w.one_in(2) ? "int_ne" : "int_le", "_reif",
               {{x}, {{w.between(1, 3)}}, {items.back()}});
    }
    if (w.one_in(2)) w.post("bezzel_all_different", "", {{xs[1], xs[2]}});
    for (int row = 0; row < 3; ++row) {
        Operands weights;
        Value middle = 0;
        for (std::size_t i = 0; i < items.size(); ++i) {
            weights.push_back({w.between(-4, 4)});
            middle += weights.back().constant;
        }
        const bool equation = row == 0 && w.one_in(2);
        w.post(equation ? "int_lin_eq" : "int_lin_le", "",
               {weights, items, {{middle + w.between(-1, 4)}}});
    }
}

void post_wide_membership(Writer& w, const Operands& /*xs*/) {
    const Operand x = w.new_integer(0, 50, true);
    Operands values;
    for (int part = 0; part < 3; ++part) {
        for (Value v = w.between(0, 50), end = v + w.between(1, 9); v < end; ++v)
            values.push_back({v});
    }
    w.post("set_in", w.one_in(2) ? "_imp" : "_reif", {{x}, values, {w.new_boolean(true)}});
}

}  // namespace

RandomProgram random_builtins(std::uint64_t seed) {
    Writer w(seed);
    for (int i = 0; i < 3; ++i) {
        const Value min = w.between(-3, 1);
        w.new_integer(min, min + w.between(1, 4), i == 0 || !w.one_in(3));
        w.new_boolean(w.one_in(2));
    }
    for (Value count = w.between(1, 5); count > 0; --count) w.post_anything();
    return w.finish();
}

RandomProgram random_patterns(std::uint64_t seed) {
    Writer w(seed);
    const auto post = w.pick<void (*)(Writer&, const Operands&)>(
        {post_machine, post_machine, post_knapsacks, post_knapsacks, post_differences, post_lookup,
         post_counts, post_wide_membership});
    Operands xs;
    for (int i = 0; i < (post == post_differences       ? 4
                         : post == post_wide_membership ? 1
                                                        : 3);
         ++i) {
        xs.push_back(w.new_integer(0, 4, i == 0 || !w.one_in(5)));
    }
    if (post != post_machine) w.new_boolean(false);
    post(w, xs);
    if (w.one_in(2)) w.post_anything();
    return w.finish();
}

}  // namespace bezzel::test
