// A scheduling problem of one's own, with the whole command line. Each order is mixed and then
// baked. There is one mixer and a few ovens, dough may not stand for long, and customers are
// waiting.

#include <bezzel/bezzel.hpp>
#include <bezzel/cli/gantt/gantt.hpp>
#include <bezzel/problems/io/csv.hpp>

using namespace bezzel;

struct Order {
    std::string name;
    Value mixing, baking, due;  // minutes
};

constexpr Value day = 1440;
constexpr Value longest_wait = 10;

std::vector<Order> read_orders(const std::string& path) {
    const auto table = io::Table::open(path, {.known_columns = {"order", "mixing", "baking"}});
    const io::Column name = table.column({"order"});
    const io::Column mixing = table.column({"mixing"});
    const io::Column baking = table.column({"baking"});
    const io::Column due = table.column({"due"});
    std::vector<Order> orders;
    for (const io::Row row : table.rows()) {
        orders.push_back({std::string(row[name].text()), row[mixing].integer(1, day),
                          row[baking].integer(1, day), row[due].integer(0, day)});
    }
    return orders;
}

struct Bakery {
    Model model;
    Tasks mixes, bakes;  // by order
};

Bakery model_bakery(const std::vector<Order>& orders, Value ovens) {
    Bakery bakery;
    auto& [model, mixes, bakes] = bakery;
    Expr lateness;
    for (const Order& order : orders) {
        const Task mix{model.int_var(0, day, "mix " + order.name), order.mixing};
        const Task bake{model.int_var(0, day, "bake " + order.name), order.baking};
        model.add(precedes(mix, bake), order.name + " is mixed before it is baked");
        model.add(bake.start <= mix.end() + longest_wait, order.name + " does not stand for long");
        model.add(bake.end() <= day, order.name + " is ready today");
        lateness += model.define(max(bake.end() - order.due, 0));
        mixes.push_back(mix);
        bakes.push_back(bake);
    }
    model.add(no_overlap(mixes), "there is one mixer");
    model.add(cumulative(bakes, Vars(bakes.size(), 1), ovens), "the ovens are limited");
    model.minimize(lateness);
    return bakery;
}

void plan_day(cli::Context& context) {
    const std::vector<Order> orders = read_orders(context.input());
    const Value ovens = context.arguments().integer("ovens", 0, 100).value_or(2);
    const Bakery bakery = model_bakery(orders, ovens);

    const auto rows = [&](const Solution& solution) {
        cli::Rows table{{"order", "mix at", "bake at"}};
        for (std::size_t i = 0; i < orders.size(); ++i) {
            table.push_back({orders[i].name, std::to_string(solution[bakery.mixes[i].start]),
                             std::to_string(solution[bakery.bakes[i].start])});
        }
        return table;
    };
    const auto html = [&](const Solution& solution) {
        cli::Gantt chart{.loads = {{"Ovens", ovens}}};
        for (std::size_t i = 0; i < orders.size(); ++i) {
            const Value mix = solution[bakery.mixes[i].start];
            const Value bake = solution[bakery.bakes[i].start];
            chart.lanes.push_back({.name = orders[i].name, .marks = {{orders[i].due, "due"}}});
            chart.lanes[i].bars.push_back({mix, mix + orders[i].mixing, "mix", "", 0});
            chart.lanes[i].bars.push_back({bake, bake + orders[i].baking, "bake", "", 1});
            chart.loads[0].uses.push_back({bake, bake + orders[i].baking, 1});
        }
        return cli::gantt_html(chart);
    };
    context.solve({.model = bakery.model,
                   .rows = rows,
                   .html = html,
                   .objective = {"minutes late"},
                   .explain = true});
}

int main(int argc, char** argv) {
    const cli::Command command{
        .summary = "Plans a bakery's day so that orders are as little late as they can be.",
        .operands = "FILE",
        .options = {{"ovens", "K", "how many ovens there are; default: 2"}},
        .run = plan_day,
    };
    return cli::run(argc, argv, command);
}
