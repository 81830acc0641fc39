#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <bezzel/problems/project/links.hpp>

namespace bezzel::project {

std::optional<int> LinkReader::find_task(std::string_view name) const {
    if (const auto by_id = ids_.find(name)) return by_id;
    return names_.find(name);
}

/// A task, with or without FS, SS, FF or SF after it.
std::optional<LinkReader::Written> LinkReader::parse_kind(std::string_view text) const {
    if (const auto task = find_task(text)) return Written{{*task}};
    if (text.size() < 3) return std::nullopt;
    const std::string_view kind = text.substr(text.size() - 2);
    // "Walls" is no "Wal" with a kind.
    const bool may_be_small = !io::is_letter(text[text.size() - 3]);
    if (!io::is_listed(kind, "FS, SS, FF, SF") &&
        !(may_be_small && io::is_listed(kind, "fs, ss, ff, sf")))
        return std::nullopt;
    const auto task = find_task(io::trim(text.substr(0, text.size() - 2)));
    if (!task) return std::nullopt;
    return Written{{*task, kind[0] == 'S' || kind[0] == 's', kind[1] == 'F' || kind[1] == 'f'}};
}

std::optional<LinkReader::Written> LinkReader::parse_link(std::string_view text) const {
    if (auto whole = parse_kind(text)) return whole;
    const std::size_t sign = text.find_last_of("+-");
    if (sign == std::string_view::npos) return std::nullopt;
    const std::string_view head = io::trim(text.substr(0, sign)),
                           tail = io::trim(text.substr(sign + 1));
    auto written = parse_kind(head);
    auto lag = io::parse_amount(tail);
    // In "2FS+1,345" the comma parts two links.
    if (!written || !lag || tail.find(',') != std::string_view::npos) return std::nullopt;
    if (lag->unit.empty() && tail.find(' ') != std::string_view::npos) return std::nullopt;
    if (!lag->unit.empty() && lag->unit != "%" && io::known_unit(lag->unit).empty())
        return std::nullopt;
    // "1-3" could be a range of tasks, and "1+3" two of them.
    if (find_task(head) && lag->unit.empty() && (text[sign] == '-' || find_task(tail)))
        return std::nullopt;
    if (text[sign] == '-') lag->number.units = -lag->number.units;
    written->lag = *lag;
    return written;
}

/// Names may hold spaces and commas, so a list is cut in the first way that gives known tasks.
std::vector<LinkReader::Written> LinkReader::links_in(const io::Cell& cell) const {
    if (cell.empty()) return {};
    const std::string without_and = boost::replace_all_copy(std::string(cell.text()), " and ", ",");
    for (const std::string_view text : {cell.text(), std::string_view(without_and)}) {
        for (const std::string_view separators : {"", ";", "|", ",", ",;|\n", ",;|\n&", ",;|\n "}) {
            std::vector<Written> links;
            const std::vector<std::string_view> items = io::split(text, separators);
            for (const std::string_view item : items) {
                if (auto link = parse_link(item)) links.push_back(std::move(*link));
            }
            if (links.size() == items.size()) return links;
        }
    }
    if (cell.says_nothing()) return {};
    for (const std::string_view item : cell.list()) {
        if (parse_link(item)) continue;
        const std::size_t sign = item.find_last_of("+-");
        if (sign != std::string_view::npos && parse_kind(io::trim(item.substr(0, sign))))
            cell.fail(io::in_quotes(item) +
                      " is no link such as '2FS+1.5 days', '2SS-4h' or '2FF+50%'");
        static_cast<void>(names_.at(item, cell.location()));
    }
    cell.fail("expected a list of tasks");
}

void LinkReader::read(int task, const io::Cell& cell, bool lists_predecessors) {
    for (auto& [link, lag] : links_in(cell)) {
        const int later = lists_predecessors ? task : std::exchange(link.task, task);
        if (!link.from_start && !link.to_end && lag.number.units == 0) {
            plan_.tasks[later].after.push_back(link.task);
            continue;
        }
        if (lag.unit == "%" && plan_.tasks[link.task].is_summary())
            cell.fail(
                "a lag from a summary row cannot be a percentage, since its length is not known");
        if (lag.unit == "%") lag = share_of(duration_of_(link.task), lag.number);
        lags_.push_back({later, plan_.tasks[later].links.size(), lag});
        plan_.tasks[later].links.push_back(link);
    }
}

std::size_t LinkReader::finish(Times& times) {
    for (const auto& [task, position, amount] : lags_)
        times.bind(plan_.tasks[task].links[position].lag, amount, plan_.tasks[task].where);
    std::size_t count = lags_.size();
    for (Activity& task : plan_.tasks) {
        std::ranges::sort(task.after);
        task.after.erase(std::unique(task.after.begin(), task.after.end()), task.after.end());
        count += task.after.size();
    }
    return count;
}

void refuse_cycles(const Plan& plan) {
    if (plan.is_plain()) return;
    // The start of task i is point 2i, and its end is the next.
    std::vector<std::vector<int>> earlier(2 * plan.tasks.size());
    const auto add = [&](int task, bool is_end, int from, bool from_end) {
        earlier[2 * task + (is_end ? 1 : 0)].push_back(2 * from + (from_end ? 1 : 0));
    };
    for (int i = 0; i < plan.size(); ++i) {
        add(i, true, i, false);
        for (const Link& link : plan.tasks[i].all_links())
            add(i, link.to_end, link.task, !link.from_start);
        for (const int part : plan.tasks[i].parts) {
            add(part, false, i, false);
            add(i, true, part, true);
        }
    }
    std::vector<bool> is_open(earlier.size());
    for (int root = 0; root < std::ssize(earlier); ++root) {
        for (std::vector<int> path{root}; !path.empty();) {
            std::vector<int>& left = earlier[path.back()];
            is_open[path.back()] = !left.empty();
            if (left.empty()) {
                path.pop_back();
                continue;
            }
            const int point = left.back();
            left.pop_back();
            if (!is_open[point]) {
                path.push_back(point);
                continue;
            }
            std::string names;
            int last = -1;
            for (auto step = std::ranges::find(path, point); step != path.end(); ++step) {
                if (std::exchange(last, *step / 2) != *step / 2)
                    names += (names.empty() ? "" : ", ") + io::in_quotes(plan.tasks[last].name);
            }
            plan.tasks[point / 2].where.fail("these tasks wait for each other in a cycle: " +
                                             names);
        }
    }
}

std::string link_in_words(const Plan& plan, const Link& link) {
    const std::string lag = plan.calendar.number(std::abs(link.lag));
    return fmt::format("{} {} '{}' {}", link.to_end ? "ends" : "starts",
                       link.lag == 0  ? "no sooner than"
                       : link.lag > 0 ? "at least " + lag + " after"
                                      : "at most " + lag + " before",
                       plan.tasks[link.task].name, link.from_start ? "starts" : "ends");
}

}  // namespace bezzel::project
