// The capacities of a project's resources, and the columns that say what each task needs of them.

#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/project/people.hpp>
#include <bezzel/problems/project/sheet.hpp>

namespace bezzel::project {
namespace {

constexpr io::Field resource_name{"resource, resources, name", io::Type::name};
constexpr io::Field available{"capacity, available, limit, amount", io::Type::number};

/// The position of the name that a capacity is for.
std::size_t position_of(const Capacity& capacity, const std::vector<std::string>& names) {
    auto found = std::ranges::find(names, capacity.resource);
    if (found == names.end())
        found = std::ranges::find_if(names, [&](const std::string& name) {
            return io::answers_to(name, capacity.resource);
        });
    if (found == names.end())
        capacity.where.fail(fmt::format("there is no resource {}{}",
                                        io::in_quotes(capacity.resource),
                                        io::suggestion(capacity.resource, names)));
    return found - names.begin();
}

void read_amounts(const std::string& name, const std::vector<io::Cell>& cells,
                  const Capacity& capacity, Plan& plan, io::Reading& reading) {
    io::Scale scale(max_number);
    std::vector<io::Decimal> amounts;
    for (const io::Cell& cell : cells)
        amounts.push_back(cell.is_number() || !cell.tick()
                              ? scale.read(cell)
                              : scale.add({{cell.boolean() ? 1 : 0}}, cell.location()));
    const io::Decimal amount = scale.add(capacity.amount, capacity.where);
    scale.settle(reading);
    const int resource = static_cast<int>(plan.resources.size());
    plan.resources.push_back({name, scale.whole(amount), scale.places()});
    for (int i = 0; i < plan.size(); ++i) {
        if (const Value use = scale.whole(amounts[i]); use != 0)
            plan.tasks[i].uses.push_back({resource, use});
    }
}

}  // namespace

void read_resources(const io::Sheet& sheet, const std::vector<io::Row>& rows,
                    const std::vector<Capacity>& capacities, Plan& plan, io::Reading& reading) {
    std::vector<std::string> names;
    for (const io::Column column : sheet.others()) names.push_back(sheet.name_of(column));
    std::vector<const Capacity*> capacity_of(names.size());
    for (const Capacity& capacity : capacities) {
        if (!reading.ignores(capacity.resource))
            capacity_of[position_of(capacity, names)] = &capacity;
    }
    Choices choices;
    for (std::size_t k = 0; k < names.size(); ++k) {
        const io::Column column = sheet.others()[k];
        const bool has_names = sheet.all_cells(
            column, [](const io::Cell& cell) { return !cell.is_number() && !cell.tick(); });
        if (capacity_of[k] == nullptr && io::is_one_of(names[k], family_headings)) {
            sheet.dismiss(column, "for set-up times add --setups FILE");
            continue;
        }
        if (capacity_of[k] == nullptr) {
            sheet.dismiss(
                column, has_names
                            ? "for one task at a time for each name in it add --capacity " +
                                  io::as_argument(names[k] + "=1")
                            : "for a resource add --capacity " + io::as_argument(names[k] + "=N"));
            continue;
        }
        std::vector<io::Cell> cells;
        for (const io::Row row : rows) cells.push_back(row[column]);
        // A row of capacities has a number under the names too.
        const auto is_amount = [](const io::Cell& cell) {
            return !cell.says_nothing() && (cell.is_number() || cell.tick());
        };
        if (std::ranges::none_of(cells, is_amount) &&
            !std::ranges::all_of(cells, &io::Cell::says_nothing)) {
            read_people(names[k], cells, *capacity_of[k], plan, choices, reading);
        } else {
            read_amounts(names[k], cells, *capacity_of[k], plan, reading);
        }
    }
    for (const auto& [task, groups] : choices) list_ways(plan.tasks[task], groups);
}

std::vector<Capacity> read_capacities(io::Records records, io::Reading& reading) {
    const io::Sheet sheet(std::move(records), {{&resource_name, &available}, "", true}, reading);
    std::vector<Capacity> capacities;
    io::Names names("resource");
    const auto add = [&](const io::Cell& name, const io::Cell& amount) {
        names.add(name.text(), name.location());
        capacities.push_back({std::string(name.text()), amount.amount(), name.location()});
    };
    const io::Row top = sheet.header();
    if (!sheet.is_headed() && sheet.rows().size() == 1 && sheet.rows()[0][0].is_number()) {
        for (io::Column column = 0; column < sheet.width(); ++column)
            add(top[column], sheet.rows()[0][column]);
    } else if (sheet.width() == 2 && !sheet.has(available)) {
        if (top[1].is_number()) add(top[0], top[1]);
        for (const io::Row row : sheet.rows()) add(row[0], row[1]);
    } else {
        sheet.require(resource_name);
        sheet.require(available);
        sheet.dismiss_others();
        for (const io::Row row : sheet.rows()) add(row[resource_name], row[available]);
    }
    return capacities;
}

void set_capacity(Plan& plan, const Capacity& capacity) {
    std::vector<std::string> names;
    for (const Supply& supply : plan.resources) names.push_back(supply.name);
    const auto [units, places] = capacity.amount.number;
    if (places > 0 || units < 0 || units > max_number)
        capacity.where.fail(fmt::format("expected a whole number from 0 to {}", max_number));
    plan.resources[position_of(capacity, names)].capacity = units;
}

}  // namespace bezzel::project
