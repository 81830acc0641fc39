// A program with its own input, option and output: it seats the guests of a CSV file along a
// bench, keeping relatives apart.

#include <bezzel/bezzel.hpp>
#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/io/names.hpp>

using namespace bezzel;

void seat_guests(cli::Context& context) {
    const auto gap = context.arguments().integer("gap", 1, 1000).value_or(2);
    const auto table = io::Table::open(context.input(), {.known_columns = {"guest", "family"}});
    const io::Column guest = table.column({"guest"});
    const io::Column family = table.column({"family"});

    io::Names guests("guest");
    io::Names families("family");
    std::vector<int> family_of;
    for (const io::Row row : table.rows()) {
        guests.add(row[guest].text(), row.location());
        family_of.push_back(families.intern(row[family].text(), row.location()));
    }

    Model model;
    Vars seat;
    for (const std::string& name : guests.all()) {
        seat.push_back(model.int_var(1, guests.size(), name));
    }
    model.add(all_different(seat));
    for (int a = 0; a < guests.size(); ++a) {
        for (int b = 0; b < a; ++b) {
            if (family_of[a] != family_of[b]) continue;
            model.add(seat[a] + gap <= seat[b] || seat[b] + gap <= seat[a],
                      guests[b] + " sits away from " + guests[a]);
        }
    }

    const auto rows = [&](const Solution& solution) {
        cli::Rows plan(guests.size() + 1, {"seat", "guest"});
        for (int a = 0; a < guests.size(); ++a) {
            plan[solution[seat[a]]] = {std::to_string(solution[seat[a]]), guests[a]};
        }
        return plan;
    };
    context.solve({.model = model, .rows = rows});
}

int main(int argc, char** argv) {
    const cli::Command command{
        .summary = "Seats guests along a bench so that families mix.",
        .operands = "FILE",
        .examples = {"guests.csv --gap 3"},
        .options = {{"gap", "K", "relatives sit at least K seats apart; default: 2"}},
        .run = seat_guests,
    };
    return cli::run(argc, argv, command);
}
