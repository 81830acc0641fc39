#include <fmt/core.h>

#include <bezzel/cli/allocation/groups.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/pack/model.hpp>
#include <bezzel/problems/pack/reader.hpp>
#include <bezzel/problems/pack/stock.hpp>

namespace bezzel::cli {

namespace {

using Bars = std::vector<pack::Bar>;

pack::Cargo read_sheet(const Context& context, const std::optional<io::Amount>& capacity,
                       io::Reading& reading) {
    io::Tables tables = open_tables(context, {"stock, bars, stock lengths"}, reading);
    pack::Cutting cutting{amount_option(context.arguments(), "kerf")};
    if (tables.contains("stock")) cutting.stock = std::move(tables.at("stock"));
    return pack::read_items(std::move(tables.at("")), capacity, reading, std::move(cutting));
}

pack::Cargo read_cargo(Context& context) {
    const auto capacity = amount_option(context.arguments(), "capacity");
    const auto index = context.arguments().integer("index", 1);
    const bool is_sheet = is_spreadsheet(context.input());
    if (index && is_sheet) throw Error("--index is for OR-Library files");
    if (!is_sheet && (context.arguments().has("kerf") || context.arguments().has("stock")))
        throw Error("--kerf and --stock are for spreadsheets");
    io::Reading reading(reading_options(context.arguments()));
    pack::Cargo cargo = is_sheet ? read_sheet(context, capacity, reading)
                                 : pack::read_benchmark(io::TextReader::open(context.input()),
                                                        index, capacity, reading);
    if (!cargo.stock.empty() && (context.arguments().has("bins") || context.goal() != Goal::one))
        throw Error("--bins, --all and --count are for bins of one capacity, not for stock");
    show_summary(context, reading);
    return cargo;
}

std::vector<Group> bin_groups(const pack::Cargo& cargo, const Bars& bars) {
    const std::string unit = cargo.unit.empty() ? "" : " " + cargo.unit;
    std::vector<Group> groups;
    for (const auto& [stock, items] : bars) {
        const Value length =
            (cargo.stock.empty() ? cargo.capacity : cargo.stock[stock].length) - cargo.kerf;
        Group group{cargo.stock.empty()
                        ? fmt::format("Bin {}", groups.size() + 1)
                        : fmt::format("Bar {}, {}", groups.size() + 1, cargo.stock[stock].name)};
        Value load = 0;
        for (const int item : items) {
            const Value size = cargo.sizes[item] - cargo.kerf;
            load += size;
            group.members.push_back({cargo.names[item], cargo.text(size) + unit,
                                     static_cast<double>(size) / static_cast<double>(length)});
        }
        group.note = cargo.text(load) + " of " + cargo.text(length) + unit;
        if (cargo.kerf > 0)
            group.note += ", offcut " + cargo.text(std::max<Value>(
                                            length - load - std::ssize(items) * cargo.kerf, 0));
        groups.push_back(std::move(group));
    }
    return groups;
}

Json bins_json(const pack::Cargo& cargo, const Bars& bars) {
    Json all = Json::array(), stock = Json::array();
    for (const pack::Bar& bar : bars) {
        Json items = Json::array();
        for (const int item : bar.items)
            items.push_back(cargo.numbered ? Json(item + 1) : Json(cargo.names[item]));
        all.push_back(items);
        if (!cargo.stock.empty()) stock.push_back(cargo.stock[bar.stock].name);
    }
    Json solution = Json::object({{"bins", all}});
    if (!cargo.stock.empty()) solution["stock"] = std::move(stock);
    return solution;
}

Rows bins_rows(const pack::Cargo& cargo, const Bars& bars) {
    Rows rows{{"item", "size", "bin"}};
    if (!cargo.stock.empty()) rows[0].emplace_back("stock");
    if (!cargo.numbered) rows.types = {CellType::text};
    for (std::size_t bin = 0; bin < bars.size(); ++bin) {
        for (const int item : bars[bin].items) {
            rows.push_back({cargo.names[item], cargo.without_kerf(cargo.sizes[item]),
                            std::to_string(bin + 1)});
            if (!cargo.stock.empty()) rows.back().push_back(cargo.stock[bars[bin].stock].name);
        }
    }
    return rows;
}

/// With every form of the result, but no checker yet.
Problem problem_of(const Model& model, const pack::Cargo& cargo,
                   const std::function<Bars(const Solution&)>& bars) {
    return {
        .model = model,
        .text = [&cargo,
                 bars](const Solution& s) { return groups_text(bin_groups(cargo, bars(s))); },
        .json = [&cargo, bars](const Solution& s) { return bins_json(cargo, bars(s)); },
        .rows = [&cargo, bars](const Solution& s) { return bins_rows(cargo, bars(s)); },
        .html = [&cargo,
                 bars](const Solution& s) { return groups_html(bin_groups(cargo, bars(s))); },
        .explain = true,
    };
}

void cut_stock(Context& context, const pack::Cargo& cargo) {
    const pack::StockModel made = pack::make_stock_model(cargo);
    Problem problem = problem_of(made.model, cargo, made.bars);
    problem.check = [&](const Solution& s) {
        return pack::find_fault(cargo, made.bars(s), s[made.model.objective()->cost]);
    };
    problem.objective = {cargo.price_places ? "price" : "length of stock",
                         cargo.price_places.value_or(cargo.places)};
    context.solve(problem);
}

void run_pack(Context& context) {
    pack::PackOptions options{.keep_symmetry = context.goal() != Goal::one};
    options.bins = context.arguments().integer("bins", 1, pack::max_items);
    if (options.keep_symmetry && !options.bins) throw Error("--all and --count need --bins K");
    const pack::Cargo cargo = read_cargo(context);
    if (!cargo.stock.empty()) return cut_stock(context, cargo);
    const pack::PackModel made = pack::make_model(cargo, options);
    Problem problem = problem_of(made.model, cargo, [&](const Solution& s) {
        Bars bars;
        for (std::vector<int>& bin : made.bins(s)) bars.push_back({0, std::move(bin)});
        return bars;
    });
    problem.check = [&](const Solution& s) {
        return pack::find_fault(cargo, made.bins(s), s[made.count]);
    };
    problem.objective = {"bins"};
    problem.picture = {.cells = made.bin_of,
                       .label = [](Value bin) { return fmt::format("bin {}", bin + 1); }};
    context.solve(problem);
}

}  // namespace

Command pack_command() {
    return {
        .name = "pack",
        .summary = "Pack items into the fewest bins, or cut them from stock",
        .operands = "FILE",
        .examples = {"examples/data/parcels.csv --capacity 31.5 --html parcels.html",
                     "binpack1.txt --index 3"},
        .options = with_sheet_options(
            {{"capacity", "SIZE", "how much a bin holds"},
             {"kerf", "SIZE", "how much each cut between two items takes away"},
             {"stock", "FILE", "a table of lengths to cut from, with quantities and prices"},
             {"bins", "K", "use at most K bins, instead of the fewest"},
             {"index", "K", "which problem of an OR-Library file, from 1"}}),
        .run = run_pack,
        .title = "Packing",
    };
}

}  // namespace bezzel::cli
