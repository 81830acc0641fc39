#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/project/links.hpp>
#include <bezzel/problems/project/sheet.hpp>
#include <bezzel/problems/project/side_tables.hpp>

namespace bezzel::project {
namespace {

using io::Field, io::Occurs, io::Type;

namespace column {
constexpr Field task{"task, task name, activity, name, job, id", Type::name, Occurs::once};
constexpr Field id{"id, task id, no, #, code"};
constexpr Field duration{
    "duration, length, time, days, hours, weeks, minutes, estimate, estimated duration, estimated "
    "time, "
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
constexpr Field level{"outline level, indent level", Type::number};
constexpr Field complete{"% complete, percent complete, % done, percent done, progress",
                         Type::number};
constexpr Field family{family_headings, Type::text, Occurs::once};
}  // namespace column

io::Schema schema_for(const io::Tables& tables) {
    io::Schema schema{{&column::task, &column::id, &column::duration, &column::after,
                       &column::before, &column::release, &column::fixed, &column::deadline,
                       &column::due, &column::weight, &column::level, &column::complete},
                      "wbs, outline number, phase, category, colour, color",
                      true};
    if (tables.contains("setups")) schema.fields.push_back(&column::family);
    return schema;
}

class TaskSheet {
public:
    TaskSheet(io::Tables tables, const SheetOptions& options, io::Reading& reading)
        : reading_(reading),
          options_(options),
          tables_(std::move(tables)),
          sheet_(std::move(tables_.at("")), schema_for(tables_), reading),
          dates_(reading.options().date_order) {
        plan_.calendar = options.calendar;
    }

    Plan read(const std::vector<Capacity>& given) {
        std::vector<Capacity> capacities = read_names();
        capacities.insert(capacities.end(), given.begin(), given.end());
        read_resources(sheet_, rows_, capacities, plan_, reading_);
        read_outline();
        read_progress();
        if (plan_.calendar.first_day) dates_.observe(sheet_);
        // Holidays decide which time a date stands for, so they come first.
        const Shared shared{plan_, times_, dates_, reading_};
        TimeOffTable time_off(take("time-off"), shared);
        read_times();
        const std::size_t links = read_links();
        if (auto setups = take("setups")) {
            std::vector<io::Cell> families;
            for (const io::Row row : rows_) families.push_back(row[column::family]);
            read_setups(std::move(*setups), families, shared);
        }
        EarlierPlan earlier(take("published"), options_.from, names_, shared);
        times_.settle(plan_.calendar, reading_);
        earlier.finish(progress_);
        apply_progress();
        time_off.finish(checked(io::Decimal{options_.horizon}.scaled(plan_.calendar.places)));
        read_weights();
        refuse_cycles(plan_);
        std::vector<std::string> resources;
        for (const Supply& supply : plan_.resources) resources.push_back(supply.name);
        const auto summaries = std::ranges::count_if(plan_.tasks, &Activity::is_summary);
        reading_.count(plan_.size() - summaries, "task");
        reading_.count(summaries, "summary row");
        reading_.count(std::ranges::count_if(plan_.tasks, &Activity::is_finished), "finished",
                       "finished");
        reading_.count(links, "link");
        reading_.count(resources.size(), "resource", "", resources);
        reading_.count(
            std::ranges::count_if(plan_.tasks,
                                  [](const Activity& task) { return task.deadline.has_value(); }),
            "deadline");
        reading_.count(plan_.calendar.holidays.size(), "holiday");
        return std::move(plan_);
    }

private:
    std::optional<io::Records> take(const char* name) {
        return tables_.contains(name) ? std::optional(std::move(tables_.at(name))) : std::nullopt;
    }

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

    void read_outline() {
        if (!sheet_.has(column::level)) return;
        constexpr int deepest = 100;
        std::vector<std::pair<std::int64_t, int>> open;  // levels and rows, from the outermost in
        for (int i = 0; i < plan_.size(); ++i) {
            const std::int64_t level = rows_[i][column::level].integer(0, deepest);
            while (!open.empty() && open.back().first >= level) open.pop_back();
            if (!open.empty()) {
                Activity& summary = plan_.tasks[open.back().second];
                summary.parts.push_back(i);
                if (!summary.uses_in(0).empty())
                    summary.where.fail(fmt::format(
                        "{} is a summary of the rows below it; give its resources to those",
                        io::in_quotes(summary.name)));
            }
            open.emplace_back(level, i);
        }
    }

    /// A bare 50 is 50%, and so is 0.5 in a column with no number above 1.
    void read_progress() {
        progress_.resize(rows_.size());
        if (!sheet_.has(column::complete)) return;
        bool has_large = false, has_fraction = false;
        for (const io::Row row : rows_) {
            if (!row[column::complete].is_number()) continue;
            const auto [number, unit] = row[column::complete].amount();
            has_large = has_large || (unit.empty() && number.approximately() > 1);
            has_fraction = has_fraction || (unit.empty() && number.places > 0);
        }
        for (int i = 0; i < plan_.size(); ++i) {
            const io::Cell cell = rows_[i][column::complete];
            if (cell.says_nothing() || plan_.tasks[i].is_summary()) continue;
            const auto [number, unit] = cell.is_number() || !cell.tick()
                                            ? cell.amount()
                                            : io::Amount{{cell.boolean() ? 1 : 0}, "%"};
            if (unit.empty() && number == io::Decimal{1} && !has_large && !has_fraction)
                cell.fail("1 could be 1% or 100%; write one of those");
            const double percent = number.approximately() * (unit.empty() && has_large ? 1 : 100);
            if (percent < 0 || percent > 100 || (!unit.empty() && unit != "%"))
                cell.fail("expected 0% to 100%, not " + io::in_quotes(cell.text()));
            progress_[i] = static_cast<int>(percent + 1e-6);
            plan_.tasks[i].is_finished = progress_[i] == 100;
        }
    }

    /// A date stands for the morning of its day, but as a deadline or due date for the evening.
    std::optional<io::Amount> time_in(const io::Row& row, const Field& field, double all_work) {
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
            return cell.amount();
        }
        require_dates(calendar, cell.location());
        const io::Date date = dates_.read(cell);
        const Value morning = calendar.days_before(date),
                    evening = calendar.days_before(date + std::chrono::days(1));
        if (&field == &column::fixed && morning == evening) {
            cell.fail(fmt::format("{} is a {}, on which no work is done",
                                  io::in_quotes(cell.text()),
                                  calendar.works_on(date) ? "holiday" : weekday_name(date)));
        }
        constexpr std::chrono::days half_a_year(183);
        if (date < *calendar.first_day - half_a_year && !reading_.keeps(cell.text())) {
            cell.fail(
                fmt::format("{} lies long before the project begins; correct it, or add --keep {}",
                            io::in_quotes(cell.text()), io::as_argument(cell.text())));
        }
        return io::Amount{
            {&field == &column::deadline || &field == &column::due ? evening : morning}, "days"};
    }

    void read_times() {
        double all_work = 0;
        for (int i = 0; i < plan_.size(); ++i) {
            Activity& task = plan_.tasks[i];
            if (task.is_summary()) continue;
            const io::Amount whole = rows_[i][column::duration].amount();
            if (whole.number.units < 0)
                rows_[i][column::duration].fail(whole.number.text() + " is negative");
            all_work += whole.number.approximately();
            const int done = progress_[i].value_or(0);
            times_.bind_duration(task.duration, share_of(whole, {100 - done, 2}), task.where);
            if (done > 0)
                times_.bind_duration(task.work_done, share_of(whole, {done, 2}), task.where);
        }
        for (int i = 0; i < plan_.size(); ++i) {
            Activity& task = plan_.tasks[i];
            const auto read = [&](const Field& field, std::optional<Value>& target) {
                const auto time = time_in(rows_[i], field, all_work);
                if (time) times_.bind(target.emplace(), *time, task.where);
                return time;
            };
            if (task.is_finished) continue;
            read(column::deadline, task.deadline);
            read(column::due, task.due);
            if (progress_[i] > 0) continue;
            if (const auto release = time_in(rows_[i], column::release, all_work))
                times_.bind(task.release, *release, task.where);
            if (const auto fixed = read(column::fixed, task.fixed_start);
                fixed && fixed->number.units < 0)
                rows_[i][column::fixed].fail("this lies before the project begins");
        }
    }

    /// A summary has begun if any part has, and is finished if all are.
    void sum_up_progress() {
        for (int i = plan_.size() - 1; i >= 0; --i) {
            Activity& task = plan_.tasks[i];
            for (const int part : task.parts)
                progress_[i] = std::max(progress_[i], progress_[part]);
            if (!task.is_summary() || progress_[i].value_or(0) == 0) continue;
            task.release = 0;
            task.fixed_start.reset();
            task.is_finished = std::ranges::all_of(
                task.parts, [&](int part) { return plan_.tasks[part].is_finished; });
            if (task.is_finished) task.deadline = task.due = std::nullopt;
        }
    }

    /// What a summary that has begun still waits for holds up only those of its parts that are
    /// left.
    void hand_links_down(Activity& summary) {
        for (const int part : summary.parts) {
            std::ranges::copy(summary.after, std::back_inserter(plan_.tasks[part].after));
            std::ranges::copy_if(summary.links, std::back_inserter(plan_.tasks[part].links),
                                 [](const Link& link) { return !link.to_end; });
        }
        summary.after.clear();
        std::erase_if(summary.links, [](const Link& link) { return !link.to_end; });
    }

    /// A finished task waits for nothing, and a link counts from when work on a task really began.
    void apply_progress() {
        if (!sheet_.has(column::complete)) return;
        sum_up_progress();
        for (int i = 0; i < plan_.size(); ++i) {
            Activity& task = plan_.tasks[i];
            if (task.is_summary() && progress_[i] > 0) hand_links_down(task);
            if (task.is_finished) {
                task.after.clear();
                task.links.clear();
                task.uses.clear();
                task.ways.clear();
                if (!task.is_summary())
                    task.fixed_start = task.fixed_start.value_or(plan_.now.value_or(0));
            }
            if (progress_[i] > 0)
                std::erase_if(task.links,
                              [](const Link& link) { return link.from_start && !link.to_end; });
            for (Link& link : task.links) {
                if (link.from_start) link.lag -= plan_.tasks[link.task].work_done;
            }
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

    /// Returns their number.
    std::size_t read_links() {
        LinkReader reader(plan_, names_, ids_,
                          [&](int task) { return rows_[task][column::duration].amount(); });
        for (const io::Column after : sheet_.columns(column::after)) {
            for (int i = 0; i < plan_.size(); ++i) reader.read(i, rows_[i][after], true);
        }
        for (const io::Column before : sheet_.columns(column::before)) {
            for (int i = 0; i < plan_.size(); ++i) reader.read(i, rows_[i][before], false);
        }
        return reader.finish(times_);
    }

    io::Reading& reading_;
    const SheetOptions& options_;
    io::Tables tables_;
    io::Sheet sheet_;
    io::DateReader dates_;
    Times times_;
    Progress progress_;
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
    return TaskSheet(std::move(tables), options, reading).read(capacities);
}

}  // namespace bezzel::project
