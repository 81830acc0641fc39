#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include <bezzel/cli/classroom/classroom.hpp>
#include <bezzel/cli/classroom/search_page.hpp>
#include <bezzel/cli/classroom/trace.hpp>
#include <bezzel/cli/runner/compare.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/output_file.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/structure/graph.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>

namespace bezzel::cli {
namespace {

/// Returns the graph if it is meant for standard output. It replaces only an earlier graph.
std::optional<std::string> write_graphviz(const Model& model, const std::string& path) {
    OutputFile file(path);
    std::string graph = ConstraintGraph(model).graphviz();
    if (file.is_standard_output()) return graph;
    std::error_code unreadable;
    std::ifstream old;
    if (std::filesystem::is_regular_file(path, unreadable)) old.open(path);
    if (std::string line; std::getline(old, line) && !graph.starts_with(line + '\n')) {
        throw Error(path +
                    " is not a constraint graph and would be overwritten; choose another name");
    }
    file.write(graph);
    file.commit();
    return std::nullopt;
}

/// A problem that has a page of its own keeps it, unless a textbook solver is asked for.
bool wants_search_page(const Context& context, const Problem& problem) {
    if (!context.arguments().has("html")) return false;
    const Solver solver = context.options().solver;
    if (textbook::is_textbook(solver)) return true;
    const bool has_own =
        problem.picture.kind == Picture::Kind::graph && (problem.html || problem.rows);
    return !has_own && (solver == Solver::automatic || solver == Solver::csp);
}

std::string outcome_in_words(const Answer& answer) {
    const Result& result = answer.result;
    if (result.objective) {
        return fmt::format("The {} {} is {}.",
                           result.status == Status::optimal ? "optimal" : "best known",
                           answer.objective.name, answer.objective.digits(*result.objective));
    }
    switch (result.status) {
        case Status::solved: return "There is a solution.";
        case Status::complete: return fmt::format("Solutions in all: {}.", result.count);
        case Status::unsatisfiable: return "There is no solution.";
        default:
            return result.stats.solver == "ac3" ? "Arc consistency alone does not decide it."
                                                : "The run ended without an answer.";
    }
}

std::string result_html(const Answer& answer) {
    if (!answer.solution && !answer.text) return "";
    return "<h2>Result</h2><pre>" +
           escape_html(answer.solution ? answer.solution->text() : *answer.text) + "</pre>";
}

void require_page_for_steps(const Arguments& arguments) {
    if (arguments.has("page-steps") && !arguments.has("html"))
        throw Error("--page-steps needs --html");
}

SearchPage page_for(const Context& context, const Problem& problem) {
    return {context.title(), problem.model, problem.picture, context.goal(),
            context.arguments().integer("page-steps", 1, SearchPage::most_steps)};
}

Answer search_with_page(Context& context, const Problem& problem,
                        const std::function<Answer()>& search) {
    if (!SearchPage::can_draw(problem.model)) {
        context.remark(
            fmt::format("The page shows the result alone: a search is drawn for up to {} variables "
                        "and {} values.\n",
                        SearchPage::most_variables, SearchPage::most_values));
        return search();
    }
    // The page costs a bounded number of steps. A search that is longer than that is left to the
    // solver that was asked for, so --html never makes a problem harder to solve.
    SearchPage page = page_for(context, problem);
    const Options drawn = textbook::with_textbook_solver(context.options());
    if (page.record(drawn)) context.configure(context.goal(), drawn);
    Answer answer = search();
    answer.page = page.html(outcome_in_words(answer), Json::array(), result_html(answer));
    return answer;
}

Answer search_traced(Context& context, const Problem& problem,
                     const std::function<Answer()>& search) {
    Options options = context.options();
    Trace trace(problem.model, problem.picture, options, [&](std::string_view lines) {
        context.arguments().has("json") ? context.remark(lines) : context.write(lines);
    });
    options.on_step = [&, also = options.on_step](const Step& step) {
        trace.hear(step);
        if (also) also(step);
    };
    const Options before = context.options();
    context.configure(context.goal(), options);
    Answer answer = search();
    context.configure(context.goal(), before);
    trace.flush();
    return answer;
}

/// AC-3 seldom decides a problem, so its answer is the domains that it leaves.
void add_remaining_domains(Context& context, const Problem& problem, Answer& answer) {
    const Options options = context.options();
    const auto domains = arc_consistent_domains(problem.model, options);
    if (!domains || context.deadline().passed()) return;
    const StepFormatter formatter(problem.model, problem.picture, options);
    Json all = Json::array();
    answer.text = "";
    for (int index = 1; index < problem.model.variable_count(); ++index) {
        const Var x = problem.model.var(index);
        std::vector<std::string> labels;
        for (const Value value : (*domains)[index].values())
            labels.push_back(formatter.label(x, value));
        *answer.text += fmt::format("{}: {}\n", formatter.name(x), fmt::join(labels, " "));
        all.push_back(Json::object({{"variable", formatter.name(x)}, {"values", labels}}));
    }
    *answer.text += "These values are left. Only a search can tell whether there is a solution.\n";
    answer.details["domains"] = all;
}

Answer watch_search(Context& context, const Problem& problem,
                    const std::function<Answer()>& search) {
    const Arguments& arguments = context.arguments();
    require_page_for_steps(arguments);
    if (arguments.has("compare")) {
        require_comparable(arguments);
        Answer answer = search();
        add_comparison_page(context, problem, solvers_to_compare(context, problem.model), answer);
        return answer;
    }
    if (const auto path = arguments.text("graphviz")) {
        const Model* stated = problem.picture.as_stated;
        if (auto graph = write_graphviz(stated != nullptr ? *stated : problem.model, *path)) {
            arguments.refuse_together("graphviz", {"json", "trace", "html", "output"});
            return {.text = std::move(graph), .exit_status = 0};
        }
    }

    std::function<Answer()> run = search;
    if (arguments.has("trace")) {
        context.configure(context.goal(), textbook::with_textbook_solver(context.options()));
        run = [&] { return search_traced(context, problem, search); };
    }
    Answer answer =
        wants_search_page(context, problem) ? search_with_page(context, problem, run) : run();
    if (context.options().solver == Solver::ac3 && answer.is_unknown())
        add_remaining_domains(context, problem, answer);
    return answer;
}

}  // namespace

void require_comparable(const Arguments& arguments) {
    arguments.refuse_together("compare", {"trace", "graphviz"});
}

bool is_watched(const Context& context) {
    const Arguments& arguments = context.arguments();
    if (arguments.has("trace") || context.options().solver == Solver::ac3) return true;
    const auto is_from_textbook = [](const std::string& entry) {
        return textbook::is_textbook(options_for(entry, {}).value_or(Options()).solver);
    };
    return (arguments.has("html") || arguments.has("compare")) &&
           std::ranges::any_of(context.solvers(), is_from_textbook);
}

void add_replay(Context& context, const Problem& problem, Answer& answer,
                const std::string& caption) {
    require_page_for_steps(context.arguments());
    if (!wants_search_page(context, problem)) return;
    SearchPage page = page_for(context, problem);
    page.record(textbook::with_textbook_solver(context.options()));
    answer.page = page.html(caption, Json::array(), result_html(answer));
}

void add_comparison_page(Context& context, const Problem& problem,
                         const std::vector<std::string>& solvers, Answer& comparison,
                         const std::optional<std::string>& caption, const Answer& also_charted) {
    constexpr double seconds_each = 5;
    require_page_for_steps(context.arguments());
    if (!context.arguments().has("html") || !SearchPage::can_draw(problem.model)) return;
    SearchPage page = page_for(context, problem);
    for (const std::string& entry : solvers) {
        std::optional<Options> options = options_for(entry, context.options());
        if (!options || !textbook::is_textbook(options->solver)) continue;
        if (options->solver == Solver::min_conflicts && context.goal() != Goal::one) continue;
        options->time_limit = seconds_each;
        page.record(*options, entry);
    }
    Json heats = comparison.details.at("comparison");
    for (const Json& heat : also_charted.details.value("comparison", Json::array()))
        heats.push_back(heat);
    comparison.page =
        page.html(caption.value_or(outcome_in_words(comparison)), heats,
                  "<h2>All figures</h2>" + html_table(comparison.rows.value_or(Rows())));
}

Extension classroom_extension() {
    return {.options = {{"trace", "", "tell each step of a textbook solver in words"},
                        {"page-steps", "K",
                         fmt::format(
                             "how many steps --html replays; default: {}, or {} under ac3 and mac",
                             SearchPage::usual_steps, SearchPage::usual_steps_with_arcs)},
                        {"graphviz", "FILE",
                         "write the constraint graph; - prints it and solves nothing"}},
            .around = watch_search};
}

}  // namespace bezzel::cli
