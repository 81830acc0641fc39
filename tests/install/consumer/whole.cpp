#include <bezzel/bezzel.hpp>

int main(int argc, char** argv) {
    bezzel::Model model;
    const auto x = model.int_vars(4, 1, 4, "x");
    model.add(all_different(x));
    return bezzel::cli::run(argc, argv, model);
}
