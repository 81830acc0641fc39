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

roster::Task read_task(Context& context) {
    const auto from = context.arguments().text("from"),
               published = context.arguments().text("published");
    const std::string& path = context.input();
    std::error_code unreadable;  // reading the file will say why
    if (!std::filesystem::is_directory(path, unreadable) && !io::is_workbook(path)) {
        if (from || published)
            throw Error("--from and --published need a folder or a workbook, which has dates");
        roster::Ward ward = roster::read_nottingham(io::TextReader::open(path, "#"));
        show_summary(context, io::Reading(reading_options(context.arguments())));
        return {std::move(ward)};
    }
    if (context.arguments().has("sheet"))
        throw Error("a roster's tabs are found by their names, not by --sheet");
    io::Reading reading(reading_options(context.arguments()));
    // The last result may lie in the folder.
    std::vector<std::string> files = context.arguments().texts("output");
    if (published) files.push_back(*published);
    const std::size_t outputs = files.size();
    io::Tables tables = io::open_named_tables(path, roster::table_names, reading, files);
    for (const std::string& file : std::span(files).subspan(outputs)) context.protect_input(file);
    if (published) {
        if (tables.contains("published")) reading.pass_over(tables.at("published").file());
        tables.insert_or_assign("published", io::open_table(*published, "published"));
    }
    roster::Task task = roster::read_tables(std::move(tables), path, reading, from);
    show_summary(context, reading);
    return task;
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
    const roster::Task task = read_task(context);
    const roster::Ward& ward = task.ward;
    const bool is_saved = context.arguments().has("checkpoint") || context.arguments().has("shard");
    const roster::WardModel made =
        roster::make_model(ward, is_saved ? roster::Sums::basic : roster::Sums::all);
    const auto view = [&](const Solution& s) { return RosterView(task, made.grid(s)); };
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
                     "examples/data/ward --published ward.csv --from 2027-03-08",
                     "Instance7.txt --time-limit 30"},
        .options = with_sheet_options(
            {{"published", "FILE",
              "an earlier result, of which as little as possible is to change"},
             {"from", "DATE", "the first day on which the published roster may change"},
             date_order_option()}),
        .run = run_roster,
        .title = "Roster",
    };
}

}  // namespace bezzel::cli
