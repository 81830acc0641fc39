#include <fmt/format.h>

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/search.hpp>

int main() {
    bezzel::Model model;
    model.add(all_different(model.int_vars(4, 1, 4)));
    fmt::print("{}\n", search(model, bezzel::Goal::count).count);
}
