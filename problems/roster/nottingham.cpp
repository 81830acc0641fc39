// The format of Curtois and Qu (2014): sections of comma-separated lines.

#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/roster/reader.hpp>

namespace bezzel::roster {
namespace {

class NottinghamReader {
public:
    explicit NottinghamReader(io::TextReader in) : in_(std::move(in)) {}

    Ward read() {
        std::string section;
        while (in_.next_line()) {
            if (in_.rest_of_line().starts_with("SECTION_")) {
                section = in_.rest_of_line().substr(8);
                continue;
            }
            fields_ = io::split(in_.rest_of_line(), ",");
            read_line(section);
        }
        if (ward_.days == 0 || ward_.people.empty() || ward_.covers.empty())
            in_.fail("the file ends without a horizon, staff and cover");
        for (const auto& [first, name, where] : not_next_)
            ward_.successions.push_back(
                {Kind::succession, first, 1 + shifts_.at(name, where), hard});
        return std::move(ward_);
    }

private:
    static constexpr Value large = 100'000'000;

    void read_line(const std::string& section) {
        if (section == "HORIZON" && ward_.days == 0 && ward_.people.empty()) {
            ward_.days = static_cast<int>(number(field(0), max_days));
        } else if (section == "SHIFTS" && ward_.people.empty()) {
            read_shift();
        } else if (section == "STAFF") {
            read_person();
        } else if (section == "DAYS_OFF") {
            for (std::size_t i = 1; i < fields_.size(); ++i)
                person().wishes.push_back({Kind::day_off, day(i), off, true, hard});
        } else if (section == "SHIFT_ON_REQUESTS" || section == "SHIFT_OFF_REQUESTS") {
            person().wishes.push_back({Kind::request, day(1), duty(field(2)),
                                       section == "SHIFT_ON_REQUESTS",
                                       number(field(3), max_weight)});
        } else if (section == "COVER") {
            read_cover();
        } else {
            in_.fail("expected a line such as SECTION_HORIZON; for CSV files, name their folder");
        }
    }

    void read_shift() {
        shifts_.add(field(0), in_.location());
        in_.location().limit(shifts_.size(), max_shifts, "shifts");
        ward_.shifts.push_back({std::string(field(0)), static_cast<int>(number(field(1), 2880))});
        for (const std::string_view name : io::split(fields_.size() > 2 ? field(2) : "", "|"))
            not_next_.emplace_back(shifts_.size(), name, in_.location());
    }

    void read_cover() {
        const Value wanted = number(field(2), max_people);
        const Limit least{Kind::under_cover, false, wanted, number(field(3), max_weight)};
        const Limit most{Kind::over_cover, true, wanted, number(field(4), max_weight)};
        for (const Limit& limit : {least, most})
            ward_.covers.push_back({day(0), duty(field(1)), {}, limit});
    }

    void read_person() {
        people_.add(field(0), in_.location());
        in_.location().limit(people_.size(), max_people, "people");
        Person& who = ward_.people.emplace_back(Person{std::string(field(0))});
        const std::size_t at = fields_.size() == 7 ? 1 : 2;  // the limits on shifts may be blank
        const auto limit = [&](Kind kind, bool is_most, std::size_t i, Value largest,
                               Value unit = 1) {
            return Limit{kind, is_most, number(field(at + i), largest), hard, unit};
        };
        who.quotas.push_back({"hours",
                              ward_.minutes(),
                              {limit(Kind::most_hours, true, 0, large, 60),
                               limit(Kind::least_hours, false, 1, large, 60)}});
        who.runs = {{true, limit(Kind::most_days_on, true, 2, large)},
                    {true, limit(Kind::least_days_on, false, 3, max_run)},
                    {false, limit(Kind::least_days_off, false, 4, max_run)}};
        const Value longest = who.runs[0].limit.bound;
        if (longest > max_run && longest < ward_.days)
            in_.fail(fmt::format("a run can be limited to at most {} days", max_run));
        if (longest >= ward_.days) who.runs.erase(who.runs.begin());
        who.quotas.push_back({"weekends", {}, {limit(Kind::weekends, true, 5, large)}});
        for (const std::string_view item : io::split(at == 2 ? field(1) : "", "|")) {
            const std::vector<std::string_view> sides = io::split(item, "=");
            if (sides.size() != 2)
                in_.fail("expected a limit such as D=14, not " + io::in_quotes(item));
            const Limit most{Kind::most_shifts, true, number(sides[1], large), hard};
            if (most.bound < ward_.days)
                who.quotas.push_back(
                    {std::string(sides[0]) + " shifts", ward_.only(duty(sides[0])), {most}});
        }
    }

    [[nodiscard]] std::string_view field(std::size_t i) const {
        if (i >= fields_.size())
            in_.fail(fmt::format("expected at least {} values on this line", i + 1));
        return fields_[i];
    }
    [[nodiscard]] Value number(std::string_view text, Value most) const {
        const auto value = io::parse_integer(text);
        if (!value || *value < 0 || *value > most)
            in_.fail(
                fmt::format("expected a number from 0 to {}, not {}", most, io::in_quotes(text)));
        return *value;
    }
    [[nodiscard]] int day(std::size_t i) const {
        return static_cast<int>(number(field(i), ward_.days - 1));
    }
    [[nodiscard]] Duty duty(std::string_view name) const {
        return 1 + shifts_.at(name, in_.location());
    }
    Person& person() { return ward_.people[people_.at(field(0), in_.location())]; }

    io::TextReader in_;
    std::vector<std::string_view> fields_;
    io::Names shifts_{"shift"}, people_{"person"};
    std::vector<std::tuple<Duty, std::string_view, io::Location>> not_next_;
    Ward ward_;
};

}  // namespace

Ward read_nottingham(io::TextReader in) { return NottinghamReader(std::move(in)).read(); }

}  // namespace bezzel::roster
