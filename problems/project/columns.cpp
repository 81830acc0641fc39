#include <set>

#include <fmt/core.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/project/columns.hpp>

namespace bezzel::project {

namespace {

const io::Words words_for_who{"who",         "owner",    "assigned to", "assignee",      "person",
                              "responsible", "resource", "resources",   "resource names"};

/// "Crew (people)" also answers to "crew".
bool is_heading(std::string_view heading, std::string_view name) {
    return io::fold(heading) == io::fold(name) ||
           io::fold(io::trim(heading.substr(0, heading.find_first_of("([")))) == io::fold(name);
}

[[noreturn]] void refuse_name(std::string_view name, std::string_view kind,
                              const std::vector<std::string>& known, const io::Location& where) {
    where.fail(
        fmt::format("there is no {} {}{}", kind, io::in_quotes(name), io::suggestion(name, known)));
}

bool is_tick(const io::Cell& cell) {
    return io::is_one_of(cell.text(), {"x", "yes", "no", "true", "false"});
}

io::Decimal amount_in(const io::Cell& cell) {
    if (cell.says_nothing()) return {};
    return !cell.is_number() && is_tick(cell) ? io::Decimal{cell.boolean() ? 1 : 0}
                                              : cell.decimal();
}

/// Whether a column says who does each task, and not how much of one resource the task needs.
bool holds_names(std::span<const io::Row> rows, io::Column column) {
    const auto is_amount = [&](const io::Row& row) {
        return row[column].without_unit().is_number() || is_tick(row[column]);
    };
    const auto is_blank = [&](const io::Row& row) { return row[column].says_nothing(); };
    return std::ranges::none_of(rows, is_amount) && !std::ranges::all_of(rows, is_blank);
}

/// Each name in the column is a resource of its own, of which a task needs 1.
void read_named_resources(std::span<const io::Row> rows, io::Column column,
                          const Capacity& capacity, Plan& plan, io::Remarks& remarks) {
    const int places = capacity.amount.places;
    const int first = static_cast<int>(plan.resources.size());
    io::Names names("resource");
    for (int i = 0; i < plan.size(); ++i) {
        const io::Cell cell = rows[i][column];
        if (cell.says_nothing()) continue;
        std::set<int> named;
        for (const std::string_view name : cell.list())
            named.insert(names.intern(name, cell.location()));
        for (const int number : named)
            plan.tasks[i].uses.push_back({first + number, in_units({1}, places, capacity.where)});
    }
    for (const std::string& name : names.all())
        plan.resources.push_back({name, in_units(capacity.amount, places, capacity.where), places});
    names.note_lookalikes(remarks);
}

void read_resource(const io::Cell& heading, std::span<const io::Row> rows, io::Column column,
                   const Capacity& capacity, Plan& plan) {
    std::vector<io::Decimal> amounts;
    for (const io::Row row : rows) amounts.push_back(amount_in(row[column]));
    const int places = std::max(io::common_places(amounts), capacity.amount.places);
    const int resource = static_cast<int>(plan.resources.size());
    plan.resources.push_back(
        {std::string(heading.text()), in_units(capacity.amount, places, capacity.where), places});
    for (int i = 0; i < plan.size(); ++i) {
        if (amounts[i].units != 0)
            plan.tasks[i].uses.push_back(
                {resource, in_units(amounts[i], places, plan.tasks[i].where)});
    }
}

/// Passing over a column that was meant as a rule would give a wrong plan, so this is strict.
void require_comment(const io::Cell& heading, std::span<const io::Row> rows, io::Column column,
                     const io::Names& tasks) {
    std::size_t filled = 0, amounts = 0, dates = 0, task_lists = 0;
    for (const io::Row row : rows) {
        const io::Cell cell = row[column];
        if (cell.says_nothing()) continue;
        if (heading.empty()) cell.fail(io::in_quotes(cell.text()) + " stands under no heading");
        ++filled;
        amounts += cell.is_number() || io::fold(cell.text()) == "x" ? 1 : 0;
        dates += io::DateReader::looks_like_date(cell.text()) ? 1 : 0;
        const auto items = cell.list();
        task_lists += !items.empty() && tasks.find(items[0]) ? 1 : 0;
    }
    if (2 * std::max({amounts, dates, task_lists}) < filled || filled == 0) return;
    const std::vector<std::string_view> known = task_headings().known_columns;
    heading.location().fail(fmt::format(
        "the column {0} is neither a known one nor a resource with a capacity{1} (for a resource "
        "add --capacity {2}; to pass it over, --ignore {0})",
        io::in_quotes(heading.text()),
        io::suggestion(heading.text(), std::vector<std::string>(known.begin(), known.end())),
        io::in_quotes(std::string(heading.text()) + "=N")));
}

}  // namespace

Value in_units(io::Decimal number, int places, const io::Location& where) {
    if (number.units < 0) where.fail(number.text() + " is negative");
    return io::in_units(number, places, max_number, where);
}

void read_resources(const io::Table& table, std::span<const io::Row> rows,
                    const std::vector<io::Column>& columns, const SheetOptions& options,
                    const io::Names& tasks, Plan& plan, io::Remarks& remarks) {
    std::vector<std::string> headings;
    io::Names distinct("column");
    std::vector<std::ptrdiff_t> positions;  // in `columns`, by number in `distinct`
    for (const io::Column column : columns) {
        const io::Cell heading = table.header()[column];
        if (!heading.empty()) {
            distinct.add(heading.text(), heading.location());
            positions.push_back(std::ssize(headings));
        }
        headings.emplace_back(heading.text());
    }
    const auto position_of = [&](const std::string& name, const io::Location& where) {
        if (const auto number = distinct.find(name)) return positions[*number];
        const auto found = std::ranges::find_if(
            headings, [&](const auto& heading) { return is_heading(heading, name); });
        if (found == headings.end())
            refuse_name(name, "column of a resource called", headings, where);
        return found - headings.begin();
    };
    std::vector<const Capacity*> capacities(columns.size());
    std::vector<bool> ignored(columns.size());
    for (const Capacity& capacity : options.capacities)
        capacities[position_of(capacity.resource, capacity.where)] = &capacity;
    for (const std::string& name : options.ignored) ignored[position_of(name, {"--ignore"})] = true;

    for (std::size_t k = 0; k < columns.size(); ++k) {
        const io::Cell heading = table.header()[columns[k]];
        if (ignored[k]) continue;
        if (capacities[k] == nullptr) {
            require_comment(heading, rows, columns[k], tasks);
            table.pass_over({columns[k]}, remarks);
            if (io::is_one_of(heading.text(), words_for_who)) {
                remarks.back() += "; for one task at a time each, add --capacity " +
                                  io::in_quotes(headings[k] + "=1");
            }
        } else if (holds_names(rows, columns[k])) {
            read_named_resources(rows, columns[k], *capacities[k], plan, remarks);
        } else {
            read_resource(heading, rows, columns[k], *capacities[k], plan);
        }
    }
}

io::TableOptions capacity_headings() {
    return {.known_columns = {"resource", "resources", "name", "capacity", "available", "limit",
                              "amount"},
            .header_is_optional = true};
}

std::vector<Capacity> read_capacities(const io::Table& table) {
    std::vector<Capacity> capacities;
    io::Names names("resource");
    const auto add = [&](const io::Cell& name, const io::Cell& amount) {
        names.add(name.text(), name.location());
        capacities.push_back({std::string(name.text()), amount.decimal(), name.location()});
    };
    const std::span<const io::Row> rows = table.rows();
    if (!table.has_header() && rows.size() == 2 && rows[1][0].is_number() &&
        !rows[0][0].is_number()) {
        for (io::Column column = 0; column < table.width(); ++column)
            add(rows[0][column], rows[1][column]);
        return capacities;
    }
    const io::Column name = table.find_column({"resource", "resources", "name"}).value_or(0);
    const io::Column amount =
        table.width() <= 2 ? 1 - name : table.column({"capacity", "available", "limit", "amount"});
    for (const io::Row row : rows) add(row[name], row[amount]);
    return capacities;
}

void set_capacity(Plan& plan, const Capacity& capacity) {
    std::vector<std::string> names;
    for (Supply& supply : plan.resources) {
        names.push_back(supply.name);
        if (!is_heading(supply.name, capacity.resource)) continue;
        if (capacity.amount.places > supply.places) capacity.where.fail("expected a whole number");
        supply.capacity = in_units(capacity.amount, supply.places, capacity.where);
        return;
    }
    refuse_name(capacity.resource, "resource", names, capacity.where);
}

}  // namespace bezzel::project
