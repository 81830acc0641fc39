#include <fmt/format.h>

#include <bezzel/cli/allocation/groups.hpp>
#include <bezzel/cli/classroom/classroom.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/color/plain_model.hpp>
#include <bezzel/problems/color/reader.hpp>
#include <bezzel/solvers/solve.hpp>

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

std::string meaning_note(const std::optional<std::string>& shared) {
    return fmt::format(
        "<p>Each colour is a group in which no two {}, so a group can have one time slot, room or "
        "frequency. Its number means nothing more.</p>\n",
        shared ? "have the same " + escape_html(*shared) : "clash");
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

/// A search that is watched has no objective, so the default solver settles the number of colours.
Result find_fewest(Context& context, const color::Clashes& clashes) {
    constexpr double most_seconds = 10;
    const Options given = context.options();
    Result fewest =
        solve(color::make_model(clashes).model,
              {.time_limit = std::min(most_seconds, given.time_limit / 2), .stop = given.stop});
    if (fewest.objective) {
        context.remark(fmt::format("The search has {} colours, the fewest that {}.\n",
                                   *fewest.objective,
                                   fewest.status == Status::optimal ? "will do" : "were found"));
    }
    return fewest;
}

/// Adds what `find_fewest` has proved, if it has run, to the watched search's colouring.
void restore_objective(Answer& answer, const Result& fewest) {
    if (!fewest.objective || !answer.solution) return;
    Value used = 0;
    const Json solution = answer.solution->json();
    for (const Json& one : solution.at("colors")) used = std::max(used, one.get<Value>());
    answer.result.status = fewest.status;
    answer.result.objective = used;
    answer.result.bound = fewest.bound;
}

/// The model has its clique and its start already. On a large graph, presolve would take longer to
/// list the other cliques than the tabu search takes to colour it.
void skip_presolve_if_large(Context& context, const color::Clashes& clashes) {
    constexpr std::size_t most_edges = 2000;
    if (context.goal() != Goal::one || clashes.edges.size() <= most_edges) return;
    Options options = context.options();
    options.presolve = false;
    context.configure(Goal::one, std::move(options));
}

void run_color(Context& context) {
    color::ColorOptions options{.keep_symmetry = context.goal() != Goal::one};
    options.colors = context.arguments().integer("colors", 1, color::max_vertices);
    if (options.keep_symmetry && !options.colors) throw Error("--all and --count need --colors K");
    const color::Clashes clashes = read_clashes(context);
    skip_presolve_if_large(context, clashes);
    const bool is_plain = is_watched(context) || (options.colors && !options.keep_symmetry &&
                                                  is_textbook(context.options().solver));
    const Result fewest = is_plain && !options.colors ? find_fewest(context, clashes) : Result();
    const auto most = static_cast<int>(fewest.objective.value_or(clashes.size()));
    const color::ColorModel made =
        is_plain ? color::make_plain_model(clashes, options.colors.value_or(most))
                 : color::make_model(clashes, options);
    std::optional<color::ColorModel> drawn;  // its graph is the same for any number of colours
    if (context.arguments().has("graphviz")) drawn = color::make_plain_model(clashes, 2);
    const auto groups = [&](const Solution& s) { return color_groups(clashes, s[made.colors]); };
    context.solve({
        .model = made.model,
        .text = [&](const Solution& s) { return groups_text(groups(s)); },
        .json = [&](const Solution& s) { return color_json(clashes, s[made.colors]); },
        .rows = [&](const Solution& s) { return color_rows(clashes, s[made.colors]); },
        .html =
            [&](const Solution& s) {
                return meaning_note(context.arguments().text("shared")) +
                       clique_note(clashes, made.clique) + groups_html(groups(s));
            },
        .check =
            [&](const Solution& s) {
                return color::find_fault(clashes, s[made.colors], s[made.count]);
            },
        .objective = {"colours"},
        // A clique is a short reason. Any other is a subgraph that is slow to find and long to
        // read.
        .explain = options.colors && std::ssize(made.clique) > *options.colors,
        .picture = {.as_stated = drawn ? &drawn->model : nullptr},
        .review = [&](Answer& answer) { restore_objective(answer, fewest); },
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
        .title = "Colouring",
    };
}

}  // namespace bezzel::cli
