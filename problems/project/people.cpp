#include <set>

#include <fmt/core.h>

#include <bezzel/problems/io/lists.hpp>
#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/project/people.hpp>

namespace bezzel::project {
namespace {

struct Mention {
    int person;
    io::Decimal share;
};

/// Takes "[50%]", "(50%)" or " 50%" off the end of a name.
io::Decimal cut_share(std::string_view& name) {
    std::string_view text = name;
    if (text.ends_with(']') || text.ends_with(')')) text.remove_suffix(1);
    if (!text.ends_with('%')) return {1};
    const std::size_t mark = text.find_last_of(text.size() < name.size() ? "[(" : " ");
    if (mark == std::string_view::npos || mark == 0) return {1};
    const auto share = io::parse_amount(io::trim(text.substr(mark + 1)));
    if (!share) return {1};
    name = io::trim(text.substr(0, mark));
    return share->number;
}

/// In English, "Ana, Bo or Cy" is one of three.
void refuse_doubtful_choice(const io::Cell& cell) {
    for (const std::string_view group : io::split(cell.text(), ";|")) {
        const std::size_t comma = group.find(',');
        if (comma == std::string_view::npos || io::alternatives_in(group).size() < 2) continue;
        const std::vector<std::string_view> items = io::split(group, ",");
        if (io::alternatives_in(items[0]).size() < 2 || io::fold(items.back()).starts_with("or "))
            cell.fail(fmt::format(
                "{} can be read two ways; for one of three write 'Ana or Bo or Cy', and for "
                "Ana with one of two 'Ana; Bo or Cy'",
                io::in_quotes(cell.text())));
    }
}

void require_person(const std::string& name, const io::Names& names, const io::Cell& cell,
                    const io::Reading& reading) {
    const std::string_view bare =
        io::trim(std::string_view(name).substr(0, name.find_first_of("([")));
    const bool is_qualified =
        name.find('%') != std::string::npos || (bare != name && names.find(bare));
    if ((is_qualified || io::is_listed(io::fold(name),
                                       "all, everyone, everybody, both, anyone, anybody, "
                                       "tbd, tbc, tba, unassigned, ?")) &&
        !reading.keeps(name))
        cell.fail(fmt::format("{} is not one person's name; list the names alone, or add --keep {}",
                              io::in_quotes(name), io::as_argument(name)));
}

}  // namespace

void read_people(const std::string& heading, const std::vector<io::Cell>& cells,
                 const Capacity& capacity, Plan& plan, Choices& choices, io::Reading& reading) {
    io::Scale scale(max_number);
    const io::Decimal amount = scale.add(capacity.amount, capacity.where);
    scale.add({{1}}, capacity.where);
    io::Names items("resource"), names("resource");
    const auto lists = io::read_lists(
        cells, {.is_plural = true, .of_people = true, .has_choices = true}, items, reading);
    std::vector<std::pair<int, std::vector<Mention>>> groups;  // each with its task
    for (int i = 0; i < plan.size(); ++i) {
        if (!reading.keeps_name(cells[i].text())) refuse_doubtful_choice(cells[i]);
        for (const int number : lists[i]) {
            const std::string_view item = items[number];
            const bool is_kept = reading.keeps(item);
            std::vector<Mention>& group = groups.emplace_back(i, std::vector<Mention>()).second;
            for (std::string_view name : is_kept ? std::vector{item} : io::alternatives_in(item)) {
                const io::Decimal share = is_kept ? io::Decimal{1} : cut_share(name);
                if (share.units <= 0) cells[i].fail("a share of somebody's time must be above 0%");
                group.push_back({names.intern(name, plan.tasks[i].where),
                                 scale.add({share}, plan.tasks[i].where)});
            }
        }
    }
    names.refuse_slips(reading);
    scale.settle(reading);
    const int first = static_cast<int>(plan.resources.size());
    for (const auto& [task, group] : groups) {
        std::vector<Use> uses;
        for (const auto& [person, share] : group) {
            require_person(names[person], names, cells[task], reading);
            uses.push_back({first + person, scale.whole(share)});
        }
        std::vector<Use>& certain = plan.tasks[task].uses;
        if (uses.size() > 1) {
            choices[task].push_back(std::move(uses));
        } else if (std::ranges::count(certain, uses[0].resource, &Use::resource) > 0) {
            cells[task].fail(io::in_quotes(names[group[0].person]) + " is named twice");
        } else {
            certain.push_back(uses[0]);
        }
    }
    for (const std::string& name : names.all())
        plan.resources.push_back({name, scale.whole(amount), scale.places(), heading});
}

void list_ways(Activity& task, const std::vector<std::vector<Use>>& groups) {
    task.ways = {task.uses};
    for (const std::vector<Use>& group : groups) {
        std::vector<std::vector<Use>> longer;
        std::set<std::map<int, Value>> seen;
        for (const std::vector<Use>& way : task.ways) {
            for (const Use use : group) {
                std::map<int, Value> amounts;
                for (const auto [resource, amount] : way) amounts[resource] = amount;
                if (!amounts.emplace(use.resource, use.amount).second ||
                    !seen.insert(amounts).second)
                    continue;
                longer.emplace_back(way).push_back(use);
                task.where.limit(longer.size(), max_ways, "ways to staff a task");
            }
        }
        task.ways = std::move(longer);
    }
    if (task.ways.empty()) task.where.fail("every choice here takes somebody twice");
}

}  // namespace bezzel::project
