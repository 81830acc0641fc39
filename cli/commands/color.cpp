#include <fmt/format.h>

#include <bezzel/cli/allocation/groups.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/color/model.hpp>
#include <bezzel/problems/color/reader.hpp>

namespace bezzel::cli {

namespace {

color::Clashes read_clashes(Context& context) {
    io::ReadingOptions options = reading_options(context.arguments());
    const auto shared = context.arguments().text("shared");
    if (shared) options.columns.emplace_back("student", *shared);
    io::Reading reading(std::move(options));
    color::Clashes clashes =
        shared || is_spreadsheet(context.input())
            ? color::read_sheet(std::move(open_tables(context, {}, reading).at("")), reading)
            : color::read_graph(io::TextReader::open(context.input(), "c#%"), reading);
    show_summary(context, reading);
    return clashes;
}

std::vector<Group> color_groups(const color::Clashes& clashes, const std::vector<Value>& colors) {
    std::vector<Group> groups(colors.empty() ? 0 : 1 + std::ranges::max(colors));
    for (int vertex = 0; vertex < clashes.size(); ++vertex)
        groups[colors[vertex]].members.push_back({clashes.names[vertex], "", 1.0 / clashes.size()});
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i].name = fmt::format("Colour {}", i + 1);
        groups[i].note = std::to_string(groups[i].members.size());
    }
    return groups;
}

std::string clique_note(const color::Clashes& clashes, const std::vector<int>& clique) {
    if (clique.size() < 2) return "";
    std::vector<std::string> names;
    for (const int vertex : clique) names.push_back(escape_html(clashes.names[vertex]));
    return fmt::format(
        "<p>These {} all clash with one another, so each needs its own colour: {}.</p>\n",
        names.size(), fmt::join(names, ", "));
}

Json color_json(const color::Clashes& clashes, std::vector<Value> colors) {
    for (Value& one : colors) ++one;
    return Json::object({{"colors", colors}, {"vertices", clashes.names}});
}

Rows color_rows(const color::Clashes& clashes, const std::vector<Value>& colors) {
    Rows rows{{"name", "color"}};
    rows.types = {CellType::text};
    for (int vertex = 0; vertex < clashes.size(); ++vertex)
        rows.push_back({clashes.names[vertex], std::to_string(colors[vertex] + 1)});
    return rows;
}

void run_color(Context& context) {
    color::ColorOptions options{.keep_symmetry = context.goal() != Goal::one};
    options.colors = context.arguments().integer("colors", 1, color::max_vertices);
    if (options.keep_symmetry && !options.colors) throw Error("--all and --count need --colors K");
    const color::Clashes clashes = read_clashes(context);
    const color::ColorModel made = color::make_model(clashes, options);
    const auto groups = [&](const Solution& s) { return color_groups(clashes, s[made.colors]); };
    context.solve({
        .model = made.model,
        .text = [&](const Solution& s) { return groups_text(groups(s)); },
        .json = [&](const Solution& s) { return color_json(clashes, s[made.colors]); },
        .rows = [&](const Solution& s) { return color_rows(clashes, s[made.colors]); },
        .html =
            [&](const Solution& s) {
                return clique_note(clashes, made.clique) + groups_html(groups(s));
            },
        .check =
            [&](const Solution& s) {
                return color::find_fault(clashes, s[made.colors], s[made.count]);
            },
        .objective = {"colours"},
        // A clique is a short reason. Any other is a subgraph that is slow to find and long to
        // read.
        .explain = options.colors && std::ssize(made.clique) > *options.colors,
    });
}

}  // namespace

Command color_command() {
    return {
        .name = "color",
        .summary = "Give things that clash different colours, and use the fewest",
        .operands = "FILE",
        .examples = {"examples/data/exams.csv --html exams.html", "graph.col --colors 5"},
        .options = with_sheet_options(
            {{"colors", "K", "use at most K colours, instead of the fewest"},
             {"shared", "COLUMN", "things clash if they share a value in this column"}}),
        .run = run_color,
    };
}

}  // namespace bezzel::cli
