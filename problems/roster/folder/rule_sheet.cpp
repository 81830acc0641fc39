// rules.csv: the period, each rule's weight, and the limits that hold for everybody.

#include <bezzel/problems/roster/folder/reading.hpp>

namespace bezzel::roster::folder {

void read_rules(const Table& table, Reading& reading) {
    const Column rule = table.column({"rule"});
    const auto value = table.find_column({"value", "limit"});
    const auto weight = table.find_column({"weight"});
    table.pass_over(table.other_columns({rule, value, weight}), reading.remarks);
    io::Names listed("rule");
    for (const Row row : table.rows()) {
        const std::string key = io::heading_key(row[rule].text());
        const auto kind = kind_in(row[rule]);
        listed.add(kind ? kind_names()[static_cast<int>(*kind)] : key, row.location());
        if (key == "firstday" || key == "lastday") {
            (key == "firstday" ? reading.ward.first_date : reading.last_date) =
                reading.dates.read(row[value]);
            continue;
        }
        if (!kind) {
            row[rule].fail("unknown rule " + io::in_quotes(row[rule].text()) +
                           io::suggestion(row[rule].text(), kind_names()));
        }
        reading.weights[*kind] = weight_in(row[weight], reading.weight(*kind));
        if (!is_personal(*kind) && *kind != Kind::rest) {
            if (!row[value].empty()) row[value].fail("this rule takes a weight, but no value");
        } else if (row[value].empty()) {
            reading.valueless.emplace(*kind, row[rule]);
        } else {
            reading.values.emplace(*kind, row[value]);
        }
    }
}

}  // namespace bezzel::roster::folder
