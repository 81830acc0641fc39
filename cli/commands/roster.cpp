#include <filesystem>

#include <bezzel/cli/allocation/roster_view.hpp>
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
    const roster::Folder folder = roster::list_folder(path);
    for (const std::string& name : roster::file_names()) {
        if (folder.contains(name)) context.protect_input(folder.at(name));
    }
    const auto order = context.arguments().choice("date-order", {"dmy", "mdy"});
    std::vector<std::string> remarks;
    roster::Ward ward = roster::read_folder(path,
                                            !order        ? io::DateOrder::unknown
                                            : *order == 0 ? io::DateOrder::day_first
                                                          : io::DateOrder::month_first,
                                            remarks);
    for (const std::string& remark : remarks) context.remark(remark + "\n");
    return ward;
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
        .options = {{"date-order", "ORDER", "how to read 03/04/2027: dmy or mdy"}},
        .run = run_roster,
    };
}

}  // namespace bezzel::cli
