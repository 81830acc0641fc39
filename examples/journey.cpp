// A journey of 20 legs, each 3 hours by train or 4 by bus, cannot be made in 59 hours. Plain search
// finds that out again for every mix of trains and buses, and learning only a few times a leg.
// Try: journey --compare --solver csp,learn

#include <bezzel/bezzel.hpp>

using namespace bezzel;

int main(int argc, char** argv) {
    const int legs = 20;
    Model model;
    const BoolVars by_train = model.bool_vars(legs, "by_train");
    const Vars hour = model.int_vars(legs + 1, 0, 59, "hour");
    for (int leg = 0; leg < legs; ++leg) {
        model.add(implies(by_train[leg], hour[leg] + 3 <= hour[leg + 1]));
        model.add(implies(!by_train[leg], hour[leg] + 4 <= hour[leg + 1]));
    }
    return cli::run(argc, argv, model);
}
