// Plugs a variable order and a value order of one's own into forward checking, and compares the
// work with that of input order on 20 queens.

#include <algorithm>

#include <fmt/core.h>

#include <bezzel/bezzel.hpp>

using namespace bezzel;

int main() {
    const int n = 20;
    Model model;
    const Vars q = model.int_vars(n, 0, n - 1, "q");
    model.add(all_different(q));
    model.add(all_different(n, [&](int row) { return q[row] + row; }));
    model.add(all_different(n, [&](int row) { return q[row] - row; }));

    Options options{.solver = Solver::fc};
    fmt::print("input order: {} values tried\n", solve(model, options).stats.values_tried);

    options.choose_variable = [](const SearchView& search, const Vars& candidates) {
        return std::ranges::min(candidates, {}, [&](Var x) { return search.remaining_count(x); });
    };
    options.order_values = [](const SearchView&, Var, std::vector<Value>& values) {
        std::ranges::stable_sort(values, {}, [](Value column) { return std::abs(column - n / 2); });
    };
    fmt::print("my own order: {} values tried\n", solve(model, options).stats.values_tried);
}
