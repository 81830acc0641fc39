#include <filesystem>

#include <bezzel/cli/allocation/roster_view.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/problems/roster/model.hpp>
#include <bezzel/problems/roster/reader.hpp>

namespace bezzel::cli {

namespace {

roster::Ward read_ward(Context& context) {
    const std::string& path = context.input();
    std::error_code unreadable;  // reading the file will say why
    if (!std::filesystem::is_directory(path, unreadable))
        return roster::read_nottingham(io::TextReader::open(path, "#"));
    return with_remarks(context, [&](io::Remarks& remarks) {
        const roster::Folder folder = roster::open_folder(path, remarks);
        for (const auto& [name, table] : folder.tables)
            context.protect_input(table.location().file);
        return roster::read_folder(folder, date_order(context.arguments()), remarks);
    });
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
        .rows = [&](const Solution& s) { return view(s).rows(); },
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
        .options = {date_order_option()},
        .run = run_roster,
    };
}

}  // namespace bezzel::cli
