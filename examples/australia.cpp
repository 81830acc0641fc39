// Colours the map of Australia so that no two neighbouring regions look alike.
// Try: australia --solver bt --trace

#include <bezzel/bezzel.hpp>

int main(int argc, char** argv) {
    bezzel::Model model;
    const auto region = [&](const char* name) {
        return model.enum_var({"red", "green", "blue"}, name);
    };
    const auto wa = region("WA");
    const auto nt = region("NT");
    const auto q = region("Q");
    const auto nsw = region("NSW");
    const auto v = region("V");
    const auto sa = region("SA");
    region("T");  // Tasmania has no neighbour

    for (const auto neighbour : {wa, nt, q, nsw, v}) model.add(sa != neighbour);
    model.add(wa != nt);
    model.add(nt != q);
    model.add(q != nsw);
    model.add(nsw != v);

    return bezzel::cli::run(argc, argv, model);
}
