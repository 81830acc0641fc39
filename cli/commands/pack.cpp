#include <fmt/core.h>

#include <bezzel/cli/allocation/groups.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/pack/model.hpp>
#include <bezzel/problems/pack/reader.hpp>

namespace bezzel::cli {

namespace {

using PackedBins = std::vector<std::vector<int>>;

pack::Cargo read_cargo(Context& context) {
    const auto capacity = amount_option(context.arguments(), "capacity");
    const auto index = context.arguments().integer("index", 1);
    const bool is_sheet = is_spreadsheet(context.input());
    if (index && is_sheet) throw Error("--index is for OR-Library files");
    io::Reading reading(reading_options(context.arguments()));
    pack::Cargo cargo =
        is_sheet
            ? pack::read_items(std::move(open_tables(context, {}, reading).at("")), capacity,
                               reading)
            : pack::read_benchmark(io::TextReader::open(context.input()), index, capacity, reading);
    show_summary(context, reading);
    return cargo;
}

std::vector<Group> bin_groups(const pack::Cargo& cargo, const PackedBins& bins) {
    const std::string unit = cargo.unit.empty() ? "" : " " + cargo.unit;
    std::vector<Group> groups;
    for (const std::vector<int>& bin : bins) {
        Group group{fmt::format("Bin {}", groups.size() + 1)};
        Value load = 0;
        for (const int item : bin) {
            const Value size = cargo.sizes[item];
            load += size;
            group.members.push_back(
                {cargo.names[item], cargo.text(size) + unit,
                 static_cast<double>(size) / static_cast<double>(cargo.capacity)});
        }
        group.note = cargo.text(load) + " of " + cargo.text(cargo.capacity) + unit;
        groups.push_back(std::move(group));
    }
    return groups;
}

Json bins_json(const pack::Cargo& cargo, const PackedBins& bins) {
    Json all = Json::array();
    for (const std::vector<int>& bin : bins) {
        Json items = Json::array();
        for (const int item : bin)
            items.push_back(cargo.numbered ? Json(item + 1) : Json(cargo.names[item]));
        all.push_back(items);
    }
    return Json::object({{"bins", all}});
}

Rows bins_rows(const pack::Cargo& cargo, const PackedBins& bins) {
    Rows rows{{"item", "size", "bin"}};
    if (!cargo.numbered) rows.types = {CellType::text};
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        for (const int item : bins[bin])
            rows.push_back(
                {cargo.names[item], cargo.text(cargo.sizes[item]), std::to_string(bin + 1)});
    }
    return rows;
}

void run_pack(Context& context) {
    pack::PackOptions options{.keep_symmetry = context.goal() != Goal::one};
    options.bins = context.arguments().integer("bins", 1, pack::max_items);
    if (options.keep_symmetry && !options.bins) throw Error("--all and --count need --bins K");
    const pack::Cargo cargo = read_cargo(context);
    const pack::PackModel made = pack::make_model(cargo, options);
    context.solve({
        .model = made.model,
        .text = [&](const Solution& s) { return groups_text(bin_groups(cargo, made.bins(s))); },
        .json = [&](const Solution& s) { return bins_json(cargo, made.bins(s)); },
        .rows = [&](const Solution& s) { return bins_rows(cargo, made.bins(s)); },
        .html = [&](const Solution& s) { return groups_html(bin_groups(cargo, made.bins(s))); },
        .check =
            [&](const Solution& s) { return pack::find_fault(cargo, made.bins(s), s[made.count]); },
        .objective = {"bins"},
        .explain = true,
        .picture = {.cells = made.bin_of,
                    .label = [](Value bin) { return fmt::format("bin {}", bin + 1); }},
    });
}

}  // namespace

Command pack_command() {
    return {
        .name = "pack",
        .summary = "Pack items into the fewest bins",
        .operands = "FILE",
        .examples = {"examples/data/parcels.csv --capacity 31.5 --html parcels.html",
                     "binpack1.txt --index 3"},
        .options =
            with_sheet_options({{"capacity", "SIZE", "how much a bin holds"},
                                {"bins", "K", "use at most K bins, instead of the fewest"},
                                {"index", "K", "which problem of an OR-Library file, from 1"}}),
        .run = run_pack,
        .title = "Packing",
    };
}

}  // namespace bezzel::cli
