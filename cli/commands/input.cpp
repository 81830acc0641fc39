#include <filesystem>

#include <fmt/core.h>

#include <bezzel/cli/commands/input.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/workbook.hpp>

namespace bezzel::cli {

bool is_spreadsheet(const std::string& path) {
    return path == "-" || io::is_workbook(path) || io::is_listed(io::extension(path), ".csv, .tsv");
}

io::Amount amount_in(std::string_view text, std::string_view option) {
    const auto with_point = io::parse_amount(text, '.');
    const auto with_comma = io::parse_amount(text, ',');
    if (with_point && with_comma && text.find(',') != std::string::npos) {
        throw Error(fmt::format("--{} {} could be {} or {}; write one of those", option, text,
                                with_point->number.text(), with_comma->number.text()));
    }
    const auto amount = with_point ? with_point : with_comma;
    // "5k" is no 5.
    if (!amount || amount->number.units < 0 ||
        (!amount->unit.empty() && amount->unit != "%" && io::known_unit(amount->unit).empty()))
        throw Error(
            fmt::format("--{} takes a number of at least 0, not {}", option, io::in_quotes(text)));
    return *amount;
}

std::optional<io::Amount> amount_option(const Arguments& arguments, std::string_view name) {
    const auto text = arguments.text(name);
    return text ? std::optional(amount_in(*text, name)) : std::nullopt;
}

std::vector<Option> with_sheet_options(std::vector<Option> own) {
    // Three of these leave a job's identity alone, so that a checkpoint of release 0.1 resumes when
    // its sheet now needs them. What they change shows in the model.
    const std::vector<Option> options{
        {"ignore", "NAME", "pass over this column, row, tab or file", true, false},
        {"column", "ROLE=HEADING", "say what a column holds", true},
        {"keep", "TEXT",
         "take this as it stands, though it looks like a slip, a note or a list; 'all' for any "
         "slip or list",
         true, false},
        {"sheet", "TAB", "which tab of a workbook to read"},
        {"decimal", "MARK", "how to read 1,250: point (1250) or comma (1.25)", false, false}};
    for (const Option& option : options) {
        if (std::ranges::count(own, option.name, &Option::name) == 0) own.push_back(option);
    }
    return own;
}

Option date_order_option() { return {"date-order", "ORDER", "how to read 03/04/2027: dmy or mdy"}; }

io::ReadingOptions reading_options(const Arguments& arguments) {
    io::ReadingOptions options{.ignored = arguments.texts("ignore"),
                               .kept = arguments.texts("keep"),
                               .tab = arguments.text("sheet")};
    for (const std::string& given : arguments.texts("column")) {
        const std::size_t equals = given.find('=');
        if (equals == std::string::npos)
            throw Error("--column takes a role and a heading, such as size=Hours, not " +
                        io::in_quotes(given));
        options.columns.emplace_back(given.substr(0, equals), given.substr(equals + 1));
    }
    if (const auto mark = arguments.choice("decimal", {"point", "comma"}))
        options.decimal_mark = *mark == 0 ? '.' : ',';
    if (const auto order = arguments.choice("date-order", {"dmy", "mdy"}))
        options.date_order = *order == 0 ? io::DateOrder::day_first : io::DateOrder::month_first;
    return options;
}

io::Tables open_tables(const Context& context, const io::TableNames& names, io::Reading& reading) {
    io::Tables tables = io::open_tables(context.input(), names, reading);
    for (const std::string_view list : names) {
        const std::string name(io::first_listed(list));
        const auto path = context.arguments().text(name);
        if (!path) continue;
        if (tables.contains(name) && *path != context.input())
            reading.pass_over(tables.at(name).file());
        tables.insert_or_assign(name, io::open_table(*path, list));
    }
    return tables;
}

void require_checkpoint_without_horizon(const Context& context) {
    std::error_code absent;
    if (!std::filesystem::exists(context.arguments().text("checkpoint").value_or(""), absent))
        throw Error("--all and --count need --horizon TIME");
}

void show_summary(Context& context, const io::Reading& reading) {
    const std::string line = reading.summary() + "\n";
    const auto is_piped = [&](const char* option) {
        return io::is_listed(context.arguments().text(option).value_or(""), "-, /dev/stdout");
    };
    if (line.size() == 1) return;
    if (context.goal() != Goal::one || context.arguments().has("json") || is_piped("output") ||
        is_piped("html")) {
        context.remark(line);
    } else {
        context.write(line);
    }
}

}  // namespace bezzel::cli
