// SEND + MORE = MONEY, with a different digit for each letter. One equation over all eight letters
// could be checked only at the bottom of the search, so the sum is stated column by column.
// Try: send_more --solver mac --trace

#include <fmt/core.h>

#include <bezzel/bezzel.hpp>

using namespace bezzel;

int main(int argc, char** argv) {
    Model model;
    const Var s = model.int_var(1, 9, "S");
    const Var e = model.int_var(0, 9, "E");
    const Var n = model.int_var(0, 9, "N");
    const Var d = model.int_var(0, 9, "D");
    const Var m = model.int_var(1, 9, "M");
    const Var o = model.int_var(0, 9, "O");
    const Var r = model.int_var(0, 9, "R");
    const Var y = model.int_var(0, 9, "Y");
    const Var c1 = model.int_var(0, 1, "c1");  // the carries
    const Var c2 = model.int_var(0, 1, "c2");
    const Var c3 = model.int_var(0, 1, "c3");

    model.add(all_different({s, e, n, d, m, o, r, y}), "different digits");
    model.add(d + e == y + 10 * c1, "the units");
    model.add(c1 + n + r == e + 10 * c2, "the tens");
    model.add(c2 + e + o == n + 10 * c3, "the hundreds");
    model.add(c3 + s + m == o + 10 * m, "the thousands");

    const auto text = [&](const Solution& digit) {
        const auto word = [&](const Vars& letters) {
            Value number = 0;
            for (const Var letter : letters) number = 10 * number + digit[letter];
            return number;
        };
        return fmt::format("{} + {} = {}\n", word({s, e, n, d}), word({m, o, r, e}),
                           word({m, o, n, e, y}));
    };
    return cli::run(argc, argv, cli::Problem{.model = model, .text = text});
}
