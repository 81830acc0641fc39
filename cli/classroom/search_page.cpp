#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <bezzel/cli/classroom/search_page.hpp>
#include <bezzel/cli/classroom/step_formatter.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/search_boards_js.hpp>
#include <bezzel/embedded/search_charts_js.hpp>
#include <bezzel/embedded/search_css.hpp>
#include <bezzel/embedded/search_data_js.hpp>
#include <bezzel/embedded/search_domains_css.hpp>
#include <bezzel/embedded/search_drawings_css.hpp>
#include <bezzel/embedded/search_elements_js.hpp>
#include <bezzel/embedded/search_graph_js.hpp>
#include <bezzel/embedded/search_html.hpp>
#include <bezzel/embedded/search_player_js.hpp>
#include <bezzel/embedded/search_stage_js.hpp>
#include <bezzel/embedded/search_tree_js.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/structure/graph.hpp>

namespace bezzel::cli {
namespace {

/// The page numbers the variables from 0, and has -1 for none.
int page_index(std::optional<Var> x) { return x ? x->index() - 1 : -1; }

/// Writes steps as JSON, with each value as its position in its domain.
class StepWriter {
public:
    StepWriter(const Model& model, const Picture& picture, const Options& options)
        : formatter_(model, picture, options) {
        for (int x = 0; x < model.variable_count(); ++x)
            domains_.push_back(model.variable(x).domain.values());
    }

    Json write(const Step& step) {
        constexpr std::array kinds{"start",    "prune", "reject", "assign", "deadEnd",
                                   "solution", "tally", "move",   "restart"};
        std::string text = formatter_.sentence(step);
        const std::vector<Loss> losses = formatter_.losses(step);
        if (step.kind == Step::Kind::prune && losses.size() == 1)
            text = formatter_.sentence(losses[0]);
        if (step.emptied) text += ", but then " + formatter_.nothing_left(*step.emptied);
        if (step.kind == Step::Kind::dead_end && step.back_to)
            text += formatter_.is_jump(step) ? ": jump back"
                                             : ": back to " + formatter_.name(*step.back_to);

        Json lost = Json::array();
        for (const Loss& loss : losses) lost.push_back(write(loss));
        Json given = Json::array();
        for (const auto& [x, value] : step.given)
            given.push_back(std::vector{page_index(x), position(x, value)});
        const Stats& stats = step.stats;
        return Json::object(
            {{"kind", kinds.at(static_cast<std::size_t>(step.kind))},
             {"text", text},
             {"depth", step.depth},
             {"variable", page_index(step.var)},
             {"value", position(step.var, step.value)},
             {"other", page_index(step.cause.other)},
             {"emptied", page_index(step.emptied)},
             {"backTo", page_index(step.back_to)},
             {"count", static_cast<double>(step.count)},
             {"losses", lost},
             {"given", given},
             {"work", std::vector{stats.values_tried, stats.assignments, stats.checks}}});
    }

    [[nodiscard]] Json variables(const Model& model) const {
        Json all = Json::array();
        for (int x = 1; x < model.variable_count(); ++x) {
            Json labels = Json::array();
            for (const Value value : domains_[x])
                labels.push_back(formatter_.label(model.var(x), value));
            all.push_back(
                Json::object({{"name", formatter_.name(model.var(x))}, {"labels", labels}}));
        }
        return all;
    }

private:
    [[nodiscard]] int position(Var x, Value value) const {
        const std::vector<Value>& values = domains_[x.index()];
        return static_cast<int>(std::ranges::lower_bound(values, value) - values.begin());
    }

    [[nodiscard]] Json write(const Loss& loss) const {
        Json values = Json::array();
        for (const Value value : loss.values) values.push_back(position(loss.var, value));
        return Json::object({{"variable", page_index(loss.var)},
                             {"values", values},
                             {"other", page_index(loss.other)},
                             {"why", loss.why},
                             {"constraint", loss.constraint}});
    }

    StepFormatter formatter_;
    std::vector<std::vector<Value>> domains_;
};

Json picture_json(const Model& model, const Picture& picture) {
    constexpr std::array kinds{"graph", "queens", "grid"};
    Json cells = Json::array();
    for (const Var x : picture.cells) cells.push_back(page_index(x));
    Json edges = Json::array();
    if (picture.kind == Picture::Kind::graph) {
        for (const auto& [x, y] : ConstraintGraph(model).edges())
            edges.push_back(std::vector{page_index(x), page_index(y)});
    }
    return Json::object({{"kind", kinds.at(static_cast<std::size_t>(picture.kind))},
                         {"cells", cells},
                         {"width", std::max(picture.width, 1)},
                         {"box", std::max(picture.box, 1)},
                         {"edges", edges}});
}

}  // namespace

bool SearchPage::can_draw(const Model& model) {
    if (model.variable_count() - 1 > most_variables) return false;
    Wide values = 0;
    for (int x = 1; x < model.variable_count(); ++x) values += model.variable(x).domain.size();
    return values <= most_values;
}

bool SearchPage::record(Options options) {
    const std::int64_t room =
        context_.arguments().integer("page-steps", 1, most_steps).value_or(usual_steps);
    constexpr std::size_t most_bytes = std::size_t{32} << 20;
    StepWriter writer(model_, picture_, options);
    Json steps = Json::array();
    std::int64_t count = 0;
    std::size_t bytes = 0;
    bool cut = false;

    std::stop_source enough;
    const std::stop_callback relay(options.stop, [&] { enough.request_stop(); });
    const Deadline deadline(options.time_limit, options.stop);
    options.stop = enough.get_token();
    options.on_step = [&](const Step& step) {
        cut = ++count > room || bytes > most_bytes;
        if (cut) {
            enough.request_stop();
        } else {
            steps.push_back(writer.write(step));
            bytes += json_line(steps.back()).size();
        }
    };
    const Result result = solve(model_, context_.goal(), options, [](const Solution&) {});
    cut = cut || deadline.passed();
    if (count == 0) steps.push_back(writer.write(Step()));
    runs_.push_back(Json::object({{"solver", result.stats.solver},
                                  {"name", algorithm_name(options)},
                                  {"cut", cut},
                                  {"steps", std::move(steps)}}));
    return !cut;
}

std::string SearchPage::html(const std::string& note, const Json& figures,
                             const std::string& appendix) const {
    const StepWriter writer(model_, picture_, {.solver = Solver::bt});
    Json data = Json::object({{"variables", writer.variables(model_)},
                              {"picture", picture_json(model_, picture_)},
                              {"runs", runs_},
                              {"figures", figures}});
    std::string script = "\"use strict\";\n";
    for (const std::string_view file :
         {embedded::search_elements_js, embedded::search_data_js, embedded::search_boards_js,
          embedded::search_graph_js, embedded::search_tree_js, embedded::search_charts_js,
          embedded::search_stage_js, embedded::search_player_js}) {
        script += file;
    }
    return html_page(
        {.title = context_.title(),
         .body = fmt::format(fmt::runtime(embedded::search_html),
                             fmt::arg("note", escape_html(note)), fmt::arg("appendix", appendix),
                             fmt::arg("data", json_line(std::move(data)))),
         .style = fmt::format("{}{}{}", embedded::search_domains_css, embedded::search_drawings_css,
                              embedded::search_css),
         .script = script});
}

}  // namespace bezzel::cli
