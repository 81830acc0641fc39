// The zebra puzzle: five houses in a row, each with its own colour, nationality, drink, brand and
// pet. Who owns the zebra? Each variable holds the number of a house.
// Try: zebra --compare --count

#include <array>

#include <bezzel/bezzel.hpp>

using namespace bezzel;

std::array<Var, 5> one_in_each_house(Model& model, const char* kind,
                                     const std::array<const char*, 5>& names) {
    std::array<Var, 5> houses;
    for (std::size_t i = 0; i < 5; ++i) houses.at(i) = model.int_var(1, 5, names.at(i));
    model.add(all_different({houses.begin(), houses.end()}), kind);
    return houses;
}

Constraint next_door(Var a, Var b) { return a == b + 1 || a == b - 1; }

int main(int argc, char** argv) {
    Model model;
    const auto [red, green, ivory, yellow, blue] =
        one_in_each_house(model, "colours", {"red", "green", "ivory", "yellow", "blue"});
    const auto [english, spanish, ukrainian, norwegian, japanese] = one_in_each_house(
        model, "nationalities", {"English", "Spanish", "Ukrainian", "Norwegian", "Japanese"});
    const auto [coffee, tea, milk, juice, water] =
        one_in_each_house(model, "drinks", {"coffee", "tea", "milk", "juice", "water"});
    const auto [old_gold, kools, chesterfield, lucky, parliament] = one_in_each_house(
        model, "brands", {"Old Gold", "Kools", "Chesterfield", "Lucky Strike", "Parliament"});
    const auto [dog, snails, fox, horse, zebra] =
        one_in_each_house(model, "pets", {"dog", "snails", "fox", "horse", "zebra"});

    model.add(english == red, "English in red");
    model.add(spanish == dog, "Spanish with dog");
    model.add(coffee == green, "coffee in green");
    model.add(ukrainian == tea, "Ukrainian with tea");
    model.add(green == ivory + 1, "green right of ivory");
    model.add(old_gold == snails, "Old Gold with snails");
    model.add(kools == yellow, "Kools in yellow");
    model.add(milk == 3, "milk in the middle");
    model.add(norwegian == 1, "Norwegian first");
    model.add(next_door(chesterfield, fox), "Chesterfield next to fox");
    model.add(next_door(kools, horse), "Kools next to horse");
    model.add(lucky == juice, "Lucky Strike with juice");
    model.add(japanese == parliament, "Japanese with Parliament");
    model.add(next_door(norwegian, blue), "Norwegian next to blue");

    return cli::run(argc, argv, model);
}
