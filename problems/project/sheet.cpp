#include <array>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/project/sheet.hpp>

namespace bezzel::project {
namespace {

using io::Field, io::Occurs, io::Type;

namespace column {
constexpr Field task{"task, task name, activity, name, job, id", Type::name, Occurs::once};
constexpr Field id{"id, task id, no, #, code"};
constexpr Field duration{
    "duration, length, time, days, hours, weeks, estimate, estimated duration, estimated time, "
    "estimated days, estimated hours",
    Type::number, Occurs::once};
constexpr Field after{
    "after, comes after, predecessors, predecessor, depends on, dependencies, prerequisites, "
    "follows, preceded by, blocked by, immediate predecessors, immediate predecessor",
    Type::text, Occurs::any};
constexpr Field before{"before, comes before, successors, successor", Type::text, Occurs::any};
constexpr Field release{"release, release time, release date, earliest start, not before",
                        Type::number};
constexpr Field fixed{"fixed start, fixed, must start", Type::number};
constexpr Field deadline{"deadline, latest end, latest finish, finish by", Type::number};
constexpr Field due{"due, due time, due date", Type::number};
constexpr Field weight{"weight, penalty", Type::number};
}  // namespace column

class TaskSheet {
public:
    TaskSheet(io::Records records, const Calendar& calendar, io::Reading& reading)
        : reading_(reading),
          sheet_(
              std::move(records),
              {{&column::task, &column::id, &column::duration, &column::after, &column::before,
                &column::release, &column::fixed, &column::deadline, &column::due, &column::weight},
               "wbs, phase, category, colour, color",
               true},
              reading),
          dates_(reading.options().date_order) {
        plan_.calendar = calendar;
    }

    Plan read(const std::vector<Capacity>& given) {
        std::vector<Capacity> capacities = read_names();
        capacities.insert(capacities.end(), given.begin(), given.end());
        read_resources(sheet_, rows_, capacities, plan_, reading_);
        read_times();
        read_weights();
        std::vector<std::string> resources;
        for (const Supply& supply : plan_.resources) resources.push_back(supply.name);
        reading_.count(plan_.size(), "task");
        reading_.count(read_links(), "link");
        reading_.count(resources.size(), "resource", "", resources);
        reading_.count(
            std::ranges::count_if(plan_.tasks,
                                  [](const Activity& task) { return task.deadline.has_value(); }),
            "deadline");
        return std::move(plan_);
    }

private:
    /// Returns what a row of capacities says.
    std::vector<Capacity> read_names() {
        sheet_.location().limit(sheet_.rows().size(), max_tasks, "tasks");
        std::vector<Capacity> capacities;
        for (const io::Row row : sheet_.rows()) {
            const std::string_view name = row[column::task].text();
            if (row[column::duration].says_nothing() &&
                io::is_one_of(name, "capacity, available")) {
                for (const io::Column other : sheet_.others()) {
                    if (row[other].is_number())
                        capacities.push_back(
                            {sheet_.name_of(other), row[other].amount(), row.location()});
                }
                continue;
            }
            rows_.push_back(row);
            names_.add(name, row.location());
            if (sheet_.has(column::id)) ids_.add(row[column::id].text(), row.location());
            plan_.tasks.push_back({.name = std::string(name), .where = row.location()});
        }
        if (rows_.empty()) sheet_.location().fail("there are no tasks");
        return capacities;
    }

    /// A date stands for the morning of its day, but as a deadline or due date for the evening.
    std::optional<io::Decimal> time_in(const io::Row& row, const Field& field, double all_work) {
        const io::Cell cell = row[field];
        if (cell.says_nothing()) return std::nullopt;
        const Calendar& calendar = plan_.calendar;
        if (cell.is_number() || !io::DateReader::looks_like_date(cell.text())) {
            // Spreadsheets number the days of this century from 36,526 to 73,050.
            const double number = cell.amount().number.approximately();
            if (number >= 36'526 && number <= 73'050 &&
                (calendar.first_day || all_work < number / 10) && !reading_.keeps(cell.text())) {
                cell.fail(
                    fmt::format("{} looks like a spreadsheet's number for a date; write it as "
                                "YYYY-MM-DD, or for a time add --keep {}",
                                io::in_quotes(cell.text()), io::as_argument(cell.text())));
            }
            return times_.add(cell.amount(), cell.location());
        }
        if (!calendar.first_day)
            cell.fail("this is a date, so say on which day the project begins: --start YYYY-MM-DD");
        const io::Date date = dates_.read(cell);
        const Value morning = calendar.days_before(date),
                    evening = calendar.days_before(date + std::chrono::days(1));
        if (&field == &column::fixed && morning == evening) {
            cell.fail(fmt::format(
                "{} is a {}, on which --skip-weekends allows no work", io::in_quotes(cell.text()),
                std::chrono::weekday(date) == std::chrono::Saturday ? "Saturday" : "Sunday"));
        }
        constexpr std::chrono::days half_a_year(183);
        if (date < *calendar.first_day - half_a_year && !reading_.keeps(cell.text())) {
            cell.fail(
                fmt::format("{} lies long before the project begins; correct it, or add --keep {}",
                            io::in_quotes(cell.text()), io::as_argument(cell.text())));
        }
        return times_.add(
            {{&field == &column::deadline || &field == &column::due ? evening : morning}},
            cell.location());
    }

    void read_times() {
        if (plan_.calendar.first_day) dates_.observe(sheet_);
        std::vector<io::Decimal> durations;
        double all_work = 0;
        for (const io::Row row : rows_) {
            const io::Decimal duration = durations.emplace_back(times_.read(row[column::duration]));
            if (duration.units < 0) row[column::duration].fail(duration.text() + " is negative");
            all_work += duration.approximately();
        }
        std::vector<std::array<std::optional<io::Decimal>, 4>> times;
        for (const io::Row row : rows_) {
            times.push_back(
                {time_in(row, column::release, all_work), time_in(row, column::fixed, all_work),
                 time_in(row, column::deadline, all_work), time_in(row, column::due, all_work)});
        }
        if (plan_.calendar.first_day && !times_.unit().empty() && times_.unit() != "days")
            sheet_.header().location().fail("a plan with dates needs its times in days, not in " +
                                            times_.unit());
        times_.settle(reading_);
        plan_.calendar.places = times_.places();
        const auto whole = [&](std::optional<io::Decimal> time) {
            return time ? std::optional(times_.whole(*time)) : std::nullopt;
        };
        for (int i = 0; i < plan_.size(); ++i) {
            Activity& task = plan_.tasks[i];
            const auto& [release, fixed, deadline, due] = times[i];
            task.duration = times_.whole(durations[i]);
            task.release = whole(release).value_or(0);
            task.fixed_start = whole(fixed);
            task.deadline = whole(deadline);
            task.due = whole(due);
            if (task.fixed_start.value_or(0) < 0)
                rows_[i][column::fixed].fail("this lies before the project begins");
        }
    }

    void read_weights() {
        io::Scale scale(max_number, io::Rounding::nearest);
        std::vector<io::Decimal> weights;
        for (const io::Row row : rows_)
            weights.push_back(row[column::weight].says_nothing() ? io::Decimal{1}
                                                                 : scale.read(row[column::weight]));
        scale.add({{1}}, sheet_.location());
        scale.settle(reading_);
        plan_.weight_places = scale.places();
        for (int i = 0; i < plan_.size(); ++i) plan_.tasks[i].weight = scale.whole(weights[i]);
    }

    [[nodiscard]] std::optional<int> find_task(std::string_view name) const {
        if (const auto by_id = ids_.find(name)) return by_id;
        if (const auto by_name = names_.find(name)) return by_name;
        // Microsoft Project may write "3FS" for a plain finish-to-start link to task 3.
        return name.ends_with("FS") ? ids_.find(name.substr(0, name.size() - 2)) : std::nullopt;
    }

    /// Names may hold spaces and commas, so a list is cut in the first way that gives known tasks.
    [[nodiscard]] std::vector<int> tasks_in(const io::Cell& cell) const {
        if (cell.empty()) return {};
        const std::string without_and =
            boost::replace_all_copy(std::string(cell.text()), " and ", ",");
        for (const std::string_view text : {cell.text(), std::string_view(without_and)}) {
            for (const std::string_view separators :
                 {"", ";", "|", ",", ",;|\n", ",;|\n&", ",;|\n "}) {
                std::vector<int> tasks;
                const std::vector<std::string_view> items = io::split(text, separators);
                for (const std::string_view item : items) {
                    if (const auto task = find_task(item)) tasks.push_back(*task);
                }
                if (tasks.size() == items.size()) return tasks;
            }
        }
        if (cell.says_nothing()) return {};
        for (const std::string_view item : cell.list()) {
            if (!find_task(item)) static_cast<void>(names_.at(item, cell.location()));
        }
        cell.fail("expected a list of tasks");
    }

    /// Returns their number.
    std::size_t read_links() {
        for (const io::Column after : sheet_.columns(column::after)) {
            for (int i = 0; i < plan_.size(); ++i)
                std::ranges::copy(tasks_in(rows_[i][after]),
                                  std::back_inserter(plan_.tasks[i].after));
        }
        for (const io::Column before : sheet_.columns(column::before)) {
            for (int i = 0; i < plan_.size(); ++i) {
                for (const int later : tasks_in(rows_[i][before]))
                    plan_.tasks[later].after.push_back(i);
            }
        }
        std::size_t links = 0;
        for (Activity& task : plan_.tasks) {
            std::ranges::sort(task.after);
            task.after.erase(std::unique(task.after.begin(), task.after.end()), task.after.end());
            links += task.after.size();
        }
        return links;
    }

    io::Reading& reading_;
    io::Sheet sheet_;
    io::DateReader dates_;
    io::Scale times_{max_number, io::Rounding::down, true};
    std::vector<io::Row> rows_;  // by task
    io::Names names_{"task"}, ids_{"id"};
    Plan plan_;
};

}  // namespace

Plan read_tasks(io::Tables tables, const SheetOptions& options, io::Reading& reading) {
    std::vector<Capacity> capacities;
    if (tables.contains("capacities"))
        capacities = read_capacities(std::move(tables.at("capacities")), reading);
    capacities.insert(capacities.end(), options.capacities.begin(), options.capacities.end());
    return TaskSheet(std::move(tables.at("")), options.calendar, reading).read(capacities);
}

}  // namespace bezzel::project
