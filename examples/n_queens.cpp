// All the ways to put eight queens on a board, through the general kernel.

#include <fmt/ranges.h>

#include <bezzel/bezzel.hpp>

using namespace bezzel;

int main() {
    const int n = 8;
    Model model;
    const Vars q = model.int_vars(n, 0, n - 1, "q");
    model.add(all_different(q));
    model.add(all_different(n, [&](int row) { return q[row] + row; }));
    model.add(all_different(n, [&](int row) { return q[row] - row; }));

    solve_all(model, {.inference = Inference::forward_checking, .order = VarOrder::mrv},
              [&](const Solution& s) { fmt::print("{}\n", s[q]); });
}
