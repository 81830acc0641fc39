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
        const auto kind = kind_in(row[rules::rule]);
        listed.add(kind ? kind_names()[static_cast<int>(*kind)] : key, row.location());
        if (key == "firstday" || key == "lastday") {
            (key == "firstday" ? state.ward.first_date : state.last_date) =
                state.dates.read(row[rules::value]);
            continue;
        }
        if (!kind) {
            row[rules::rule].fail("unknown rule " + io::in_quotes(row[rules::rule].text()) +
                                  io::suggestion(row[rules::rule].text(), kind_names()) +
                                  " (to pass it over, --ignore " +
                                  io::as_argument(row[rules::rule].text()) + ")");
        }
        state.weights[*kind] = weight_in(row[rules::weight], state.weight(*kind));
        if (!is_personal(*kind) && *kind != Kind::rest) {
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
