// The rules: the period, each rule's weight, and the limits that hold for everybody.

#include <bezzel/problems/roster/sheets/state.hpp>

namespace bezzel::roster::sheets {
namespace rules {

constexpr Field rule{"rule", Type::text, Occurs::once};
constexpr Field value{"value, limit", Type::number};
constexpr Field weight{"weight", Type::number};

}  // namespace rules

const io::Schema rules_schema{{&rules::rule, &rules::value, &rules::weight}};

void read_rules(const Sheet& sheet, State& state) {
    io::Names listed("rule");
    for (const Row row : sheet.rows()) {
        const std::string key = io::heading_key(row[rules::rule].text());
        const auto personal = personal_kind(row[rules::rule].text());
        const auto named = kind_in(row[rules::rule]);
        const auto kind = personal ? personal : named;
        if ((key == "nevertogether" || kind == Kind::never_with) && !row[rules::value].empty()) {
            state.groups.emplace_back(row[rules::value], row[rules::weight]);
            continue;
        }
        listed.add(kind ? kind_names()[static_cast<int>(*kind)] : key, row.location());
        if (key == "firstday" || key == "lastday") {
            (key == "firstday" ? state.ward.first_date : state.last_date) =
                state.dates.read(row[rules::value]);
            continue;
        }
        if (key == "hoursleeway") {
            if (!row[rules::weight].empty())
                row[rules::weight].fail("give the weight to 'hours per week'");
            state.leeway = row[rules::value];
            continue;
        }
        if (key == "nevertogether") row[rules::value].fail("name the people, such as 'Ana, Bo'");
        if (!kind) {
            row[rules::rule].fail("unknown rule " + io::in_quotes(row[rules::rule].text()) +
                                  io::suggestion(row[rules::rule].text(), kind_names()) +
                                  " (to pass it over, --ignore " +
                                  io::as_argument(row[rules::rule].text()) + ")");
        }
        state.listed.emplace(*kind, row[rules::rule]);
        if (!row[rules::weight].empty()) state.weights[*kind] = weight_in(row[rules::weight], hard);
        if (!personal && *kind != Kind::rest) {
            if (!row[rules::value].empty())
                row[rules::value].fail("this rule takes a weight, but no value");
        } else if (row[rules::value].empty()) {
            state.valueless.emplace(*kind, row[rules::rule]);
        } else {
            state.values.emplace(*kind, row[rules::value]);
        }
    }
}

}  // namespace bezzel::roster::sheets
