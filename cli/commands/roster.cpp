#include <filesystem>

#include <bezzel/cli/allocation/roster_view.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/workbook.hpp>
#include <bezzel/problems/roster/model.hpp>
#include <bezzel/problems/roster/reader.hpp>

namespace bezzel::cli {

namespace {

roster::Ward read_ward(Context& context) {
    const std::string& path = context.input();
    std::error_code unreadable;  // reading the file will say why
    if (!std::filesystem::is_directory(path, unreadable) && !io::is_workbook(path)) {
        roster::Ward ward = roster::read_nottingham(io::TextReader::open(path, "#"));
        show_summary(context, io::Reading(reading_options(context.arguments())));
        return ward;
    }
    if (context.arguments().has("sheet"))
        throw Error("a roster's tabs are found by their names, not by --sheet");
    io::Reading reading(reading_options(context.arguments()));
    // The last result may lie in the folder.
    std::vector<std::string> files = context.arguments().texts("output");
    const std::size_t outputs = files.size();
    io::Tables tables = io::open_named_tables(path, roster::table_names, reading, files);
    for (const std::string& file : std::span(files).subspan(outputs)) context.protect_input(file);
    roster::Ward ward = roster::read_tables(std::move(tables), path, reading);
    show_summary(context, reading);
    return ward;
}

Rows as_text(Rows rows) {
    rows.types.assign(rows[0].size(), CellType::text);
    return rows;
}

void run_roster(Context& context) {
    // Few rosters are ever proved best, and nobody should wait for that by accident.
    constexpr double usual_seconds = 60;
    if (context.goal() == Goal::one && !context.arguments().has("time-limit"))
        context.set_time_limit(usual_seconds);
    const roster::Ward ward = read_ward(context);
    const roster::WardModel made = roster::make_model(ward);
    const auto view = [&](const Solution& s) { return RosterView(ward, made.grid(s)); };
    context.solve({
        .model = made.model,
        .text = [&](const Solution& s) { return view(s).text(); },
        .json = [&](const Solution& s) { return view(s).json(); },
        .rows = [&](const Solution& s) { return as_text(view(s).rows()); },
        .html = [&](const Solution& s) { return view(s).html(); },
        .check =
            [&](const Solution& s) { return roster::find_fault(ward, made.grid(s), s[made.cost]); },
        .objective = {"cost"},
        .explain = true,
    });
}

}  // namespace

Command roster_command() {
    return {
        .name = "roster",
        .summary = "Put staff on shifts; it stops after 60 s unless --time-limit says otherwise",
        .operands = "PATH",
        .examples = {"examples/data/ward --html ward.html --output ward.csv",
                     "Instance7.txt --time-limit 30"},
        .options = with_sheet_options({date_order_option()}),
        .run = run_roster,
        .title = "Roster",
    };
}

}  // namespace bezzel::cli
