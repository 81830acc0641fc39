// A table of set-up times: a row for each change of family, or a grid from the left to the top.

#include <map>

#include <fmt/format.h>

#include <bezzel/problems/project/side_tables.hpp>

namespace bezzel::project {
namespace {

namespace setup_field {
constexpr io::Field from{"from, from family, from to, family", io::Type::name, io::Occurs::once};
constexpr io::Field to{"to, to family"};
constexpr io::Field time{"time, setup, setup time, changeover, duration, minutes, hours, days",
                         io::Type::number};
constexpr io::Field machine{"machine, resource, on"};
}  // namespace setup_field

constexpr std::string_view machine_headings =
    "machine, machines, equipment, line, station, work centre, work center";
constexpr std::size_t max_families = 1000, max_entries = 10'000'000;
constexpr int wildcard = -1, from_idle = -2;

class SetupReader {
public:
    explicit SetupReader(Shared shared) : shared_(shared), plan_(shared.plan) {}

    void read(io::Records records, const std::vector<io::Cell>& cells) {
        const io::Sheet sheet(
            std::move(records),
            {{&setup_field::from, &setup_field::to, &setup_field::time, &setup_field::machine},
             "",
             true},
            shared_.reading);
        for (int i = 0; i < plan_.size(); ++i) {
            if (!cells[i].says_nothing())
                plan_.tasks[i].family = families_.intern(cells[i].text(), cells[i].location());
        }
        spellings_ = families_;
        sheet.location().limit(families_.size(), max_families, "families");
        plan_.families = families_.all();
        read_entries(sheet);
        spellings_.refuse_slips(shared_.reading);
        const std::vector<std::vector<bool>> present = families_by_machine(cells);
        std::vector<std::string> names;
        for (const int machine : machines_) {
            sheet.location().limit((names.size() + 1) * families_.size() * families_.size(),
                                   max_entries, "set-up times");
            fill(machine, present[machine], sheet.location());
            names.push_back(plan_.resources[machine].name);
        }
        shared_.reading.note(fmt::format("set-up times hold on {}", fmt::join(names, ", ")));
    }

private:
    struct Entry {
        io::Amount time;
        io::Location where;
    };

    /// Empty for a family that no task has.
    std::optional<int> family_in(const io::Cell& cell) {
        if (const auto family = families_.find(cell.text())) return family;
        if (cell.empty()) cell.fail("a family is missing; for every one write 'any'");
        if (cell.text() == "*" || io::is_one_of(cell.text(), "any, other, all")) return wildcard;
        if (io::is_one_of(cell.text(), "start, initial")) return from_idle;
        spellings_.intern(cell.text(), cell.location());
        shared_.reading.pass_over(cell.text());
        return std::nullopt;
    }

    void add(const io::Row& row, const io::Cell& to_cell, const io::Cell& time) {
        const auto from = family_in(row[setup_field::from]), to = family_in(to_cell);
        const io::Cell on = row[setup_field::machine];
        const std::vector<int> machines = on.says_nothing()
                                              ? std::vector{wildcard}
                                              : resources_called(on.text(), on.location(), plan_);
        for (const int machine : machines) {
            if (machine == wildcard)
                has_common_times_ = true;
            else
                machines_.push_back(machine);
            if (!from || !to || time.says_nothing()) continue;
            if (time.amount().number.units < 0) time.fail("a set-up time cannot be negative");
            const auto [entry, is_new] = entries_.emplace(std::tuple(machine, *from, *to),
                                                          Entry{time.amount(), time.location()});
            if (!is_new)
                time.fail("this set-up time was first given at " + entry->second.where.text());
        }
    }

    void read_entries(const io::Sheet& sheet) {
        if (sheet.has(setup_field::to)) {
            sheet.require(setup_field::time);
            sheet.dismiss_others();
        }
        for (const io::Row row : sheet.rows()) {
            if (sheet.has(setup_field::to)) {
                add(row, row[setup_field::to], row[setup_field::time]);
                continue;
            }
            for (const io::Column column : sheet.others())
                add(row, sheet.header()[column], row[column]);
        }
        const auto is_machine = [](const Supply& supply) {
            return io::is_one_of(supply.column.empty() ? supply.name : supply.column,
                                 machine_headings);
        };
        const bool has_machines = std::ranges::any_of(plan_.resources, is_machine);
        for (int resource = 0; has_common_times_ && resource < std::ssize(plan_.resources);
             ++resource) {
            const Supply& supply = plan_.resources[resource];
            if (has_machines ? is_machine(supply) : supply.text(supply.capacity) == "1")
                machines_.push_back(resource);
        }
        std::ranges::sort(machines_);
        machines_.erase(std::unique(machines_.begin(), machines_.end()), machines_.end());
        if (machines_.empty())
            sheet.location().fail(
                "these set-up times hold on no machine; name a column of machines with --capacity "
                "machine=1");
    }

    [[nodiscard]] std::vector<std::vector<bool>> families_by_machine(
        const std::vector<io::Cell>& cells) const {
        std::vector<std::vector<bool>> present(plan_.resources.size());
        for (const int machine : machines_) present[machine].resize(families_.size());
        for (int i = 0; i < plan_.size(); ++i) {
            const Activity& task = plan_.tasks[i];
            for (int way = 0; way < task.way_count() && !task.is_finished; ++way) {
                for (const auto [resource, amount] : task.uses_in(way)) {
                    if (!std::ranges::binary_search(machines_, resource)) continue;
                    const std::string name = io::in_quotes(plan_.resources[resource].name);
                    if (cells[i].says_nothing())
                        cells[i].fail("a task on " + name +
                                      ", which has set-up times, needs a family");
                    if (amount < plan_.resources[resource].capacity)
                        task.where.fail(name + " has set-up times, so a task must take all of it");
                    present[resource][task.family] = true;
                }
            }
        }
        return present;
    }

    /// The entry that names the most counts, and a machine's own before a common one.
    [[nodiscard]] const Entry* find(int machine, int from, int to) const {
        for (const int on : {machine, wildcard}) {
            for (const auto& [a, b] :
                 {std::pair(from, to), {from, wildcard}, {wildcard, to}, {wildcard, wildcard}}) {
                if ((from == to && a != b) || (a == wildcard && (from == from_idle || from == to)))
                    continue;
                if (const auto entry = entries_.find({on, a, b}); entry != entries_.end())
                    return &entry->second;
            }
        }
        return nullptr;
    }

    void fill(int machine, const std::vector<bool>& present, const io::Location& table) {
        const int count = families_.size();
        Setups& setups = plan_.resources[machine].setups.emplace(
            Setups{std::vector(count, std::vector<Value>(count)), std::vector<Value>(count)});
        for (int to = 0; to < count; ++to) {
            if (!present[to]) continue;
            if (const Entry* entry = find(machine, from_idle, to))
                shared_.times.bind(setups.first[to], entry->time, entry->where);
            for (int from = 0; from < count; ++from) {
                if (!present[from]) continue;
                if (const Entry* entry = find(machine, from, to)) {
                    shared_.times.bind(setups.between[from][to], entry->time, entry->where);
                } else if (from != to) {
                    table.fail(
                        fmt::format("there is no set-up time from {} to {} on {}; give it, or one "
                                    "from 'any' to 'any'",
                                    io::in_quotes(families_[from]), io::in_quotes(families_[to]),
                                    io::in_quotes(plan_.resources[machine].name)));
                }
            }
        }
    }

    Shared shared_;
    Plan& plan_;
    io::Names families_{"family"};
    io::Names spellings_{"family"};                       // also those that only the table has
    std::map<std::tuple<int, int, int>, Entry> entries_;  // by machine, from and to
    std::vector<int> machines_;
    bool has_common_times_ = false;
};

}  // namespace

void read_setups(io::Records records, const std::vector<io::Cell>& families, Shared shared) {
    SetupReader(shared).read(std::move(records), families);
}

}  // namespace bezzel::project
