#include <array>

#include <boost/algorithm/string/replace.hpp>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/project/columns.hpp>

namespace bezzel::project {

namespace {

using MaybeColumn = std::optional<io::Column>;

const io::Words name_headings = {"task", "task name", "activity", "name", "job", "id"};
const io::Words id_headings = {"id", "task id", "no", "no.", "#", "code"};
const io::Words duration_headings = {
    "duration",       "length",         "time",           "days",
    "hours",          "weeks",          "estimate",       "estimated duration",
    "estimated time", "estimated days", "estimated hours"};
const io::Words after_headings = {
    "after",       "comes after",  "predecessors",           "predecessor",
    "depends on",  "dependencies", "prerequisites",          "follows",
    "preceded by", "blocked by",   "immediate predecessors", "immediate predecessor"};
const io::Words before_headings = {"before", "comes before", "successors", "successor"};
const io::Words release_headings = {"release", "release time", "release date", "earliest start",
                                    "not before"};
const io::Words deadline_headings = {"deadline", "latest end", "latest finish", "finish by"};
const io::Words fixed_headings = {"fixed start", "fixed", "must start"};
const io::Words due_headings = {"due", "due time", "due date"};
const io::Words weight_headings = {"weight", "penalty"};

/// 'd', 'h', 'w' or 'm' for the first word of `text` that is a unit of time; otherwise 0.
char unit_in(std::string_view text) {
    static constexpr std::array units = {"d",     "day",   "days", "h",      "hr",     "hrs",
                                         "hour",  "hours", "w",    "wk",     "wks",    "week",
                                         "weeks", "min",   "mins", "minute", "minutes"};
    const std::string folded = io::fold(text);
    for (const std::string_view word : io::split(folded, " _()[]")) {
        if (std::ranges::find(units, word) != units.end()) return word[0];
    }
    return 0;
}

class TaskSheet {
public:
    TaskSheet(const io::Table& table, SheetOptions options, io::Remarks& remarks)
        : table_(table),
          options_(std::move(options)),
          remarks_(remarks),
          dates_(options_.date_order) {
        plan_.calendar = options_.calendar;
        if (id_ == name_) id_.reset();
    }

    Plan read() {
        const std::vector<io::Column> others = table_.other_columns(
            {name_, id_, duration_, after_, before_, release_, deadline_, fixed_, due_, weight_});
        pick_task_rows(others);
        if (plan_.calendar.first_day) dates_.observe(table_);
        for (const io::Row row : rows_) {
            names_.add(row[name_].text(), row.location());
            if (id_) ids_.add(row[id_].text(), row.location());
            plan_.tasks.push_back(
                {.name = std::string(row[name_].text()), .where = row.location()});
        }
        read_times();
        read_weights();
        for (int i = 0; i < plan_.size(); ++i) read_order(i);
        for (Activity& task : plan_.tasks) {
            std::ranges::sort(task.after);
            task.after.erase(std::unique(task.after.begin(), task.after.end()), task.after.end());
        }
        read_resources(table_, rows_, others, options_, names_, plan_, remarks_);
        return std::move(plan_);
    }

private:
    /// Sets aside a row of capacities.
    void pick_task_rows(const std::vector<io::Column>& others) {
        table_.location().limit(table_.rows().size(), max_tasks, "tasks");
        std::vector<Capacity> given;
        for (const io::Row row : table_.rows()) {
            if (io::fold(row[name_].text()) != "capacity" || !row[duration_].says_nothing()) {
                rows_.push_back(row);
                continue;
            }
            for (const io::Column column : others) {
                if (!row[column].is_number()) continue;
                given.push_back({std::string(table_.header()[column].text()), row[column].decimal(),
                                 row.location()});
            }
        }
        if (rows_.empty()) table_.location().fail("there are no tasks");
        options_.capacities.insert(options_.capacities.begin(), given.begin(), given.end());
    }

    /// A number, or one with a unit such as "3 days".
    io::Decimal duration_in(const io::Cell& cell) {
        const char unit = cell.unit().empty() ? '\0' : unit_in(cell.unit());
        if (unit == 0) return cell.decimal();
        if (unit_ != 0 && unit != unit_) cell.fail("give every duration in the same unit");
        unit_ = unit;
        return cell.without_unit().decimal();
    }

    /// A date stands for the morning of its day or, if `day_is_included`, the evening.
    std::optional<io::Decimal> time_in(const io::Cell& cell, bool day_is_included) {
        if (cell.says_nothing()) return std::nullopt;
        if (cell.is_number() || !io::DateReader::looks_like_date(cell.text()))
            return cell.decimal();
        if (!plan_.calendar.first_day)
            cell.fail("this is a date, so say on which day the project begins: --start YYYY-MM-DD");
        const io::Date date = dates_.read(cell) + std::chrono::days(day_is_included ? 1 : 0);
        return io::Decimal{plan_.calendar.days_before(date), 0};
    }

    void read_times() {
        unit_ = unit_in(table_.header()[duration_].text());
        std::vector<std::array<std::optional<io::Decimal>, 5>> times;
        int& places = plan_.calendar.places;
        for (const io::Row row : rows_) {
            times.push_back({duration_in(row[duration_]), time_in(row[release_], false),
                             time_in(row[fixed_], false), time_in(row[deadline_], true),
                             time_in(row[due_], true)});
            for (const auto& time : times.back())
                places = std::max(places, time ? time->places : 0);
        }
        if (plan_.calendar.first_day && unit_ != 0 && unit_ != 'd')
            table_.header()[duration_].fail("a plan with dates needs its durations in days");
        for (int i = 0; i < plan_.size(); ++i) {
            Activity& task = plan_.tasks[i];
            const auto moment = [&](std::optional<io::Decimal> time) -> std::optional<Value> {
                if (!time) return std::nullopt;
                return io::in_units(*time, places, max_number, task.where);
            };
            const auto& [duration, release, fixed, deadline, due] = times[i];
            task.duration = in_units(*duration, places, task.where);
            task.release = moment(release).value_or(0);
            task.fixed_start = moment(fixed);
            task.deadline = moment(deadline);
            task.due = moment(due);
            if (task.fixed_start < 0 && task.fixed_start)
                rows_[i][fixed_].fail("this lies before the project begins");
        }
    }

    void read_weights() {
        std::vector<io::Decimal> weights;
        for (const io::Row row : rows_)
            weights.push_back(row[weight_].says_nothing() ? io::Decimal{1, 0}
                                                          : row[weight_].decimal());
        plan_.weight_places = io::common_places(weights);
        for (int i = 0; i < plan_.size(); ++i)
            plan_.tasks[i].weight = in_units(weights[i], plan_.weight_places, plan_.tasks[i].where);
    }

    [[nodiscard]] std::optional<int> find_task(std::string_view name) const {
        if (const auto by_id = id_ ? ids_.find(name) : std::nullopt) return by_id;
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
                if (separators.size() == 1 && text.find(separators) == std::string_view::npos)
                    continue;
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

    void read_order(int i) {
        for (const int earlier : tasks_in(rows_[i][after_]))
            plan_.tasks[i].after.push_back(earlier);
        for (const int later : tasks_in(rows_[i][before_])) plan_.tasks[later].after.push_back(i);
    }

    const io::Table& table_;
    SheetOptions options_;
    io::Remarks& remarks_;
    io::DateReader dates_;

    io::Column name_ = table_.column(name_headings);
    io::Column duration_ = table_.column(duration_headings);
    MaybeColumn id_ = table_.find_column(id_headings);
    MaybeColumn after_ = table_.find_column(after_headings);
    MaybeColumn before_ = table_.find_column(before_headings);
    MaybeColumn release_ = table_.find_column(release_headings);
    MaybeColumn deadline_ = table_.find_column(deadline_headings);
    MaybeColumn fixed_ = table_.find_column(fixed_headings);
    MaybeColumn due_ = table_.find_column(due_headings);
    MaybeColumn weight_ = table_.find_column(weight_headings);

    std::vector<io::Row> rows_;  // by task
    io::Names names_{"task"}, ids_{"id"};
    char unit_ = 0;
    Plan plan_;
};

}  // namespace

io::TableOptions task_headings() {
    return io::TableOptions::knowing({name_headings, duration_headings, after_headings,
                                      before_headings, release_headings, deadline_headings,
                                      fixed_headings, due_headings, weight_headings});
}

Plan read_tasks(const io::Table& table, const SheetOptions& options, io::Remarks& remarks) {
    return TaskSheet(table, options, remarks).read();
}

}  // namespace bezzel::project
