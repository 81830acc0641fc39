#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <bezzel/cli/classroom/search_page.hpp>
#include <bezzel/cli/classroom/step_writer.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/search_boards_js.hpp>
#include <bezzel/embedded/search_charts_js.hpp>
#include <bezzel/embedded/search_css.hpp>
#include <bezzel/embedded/search_data_js.hpp>
#include <bezzel/embedded/search_domains_css.hpp>
#include <bezzel/embedded/search_domains_js.hpp>
#include <bezzel/embedded/search_drawings_css.hpp>
#include <bezzel/embedded/search_elements_js.hpp>
#include <bezzel/embedded/search_graph_js.hpp>
#include <bezzel/embedded/search_html.hpp>
#include <bezzel/embedded/search_moment_js.hpp>
#include <bezzel/embedded/search_player_js.hpp>
#include <bezzel/embedded/search_stage_js.hpp>
#include <bezzel/embedded/search_tree_js.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/structure/graph.hpp>

namespace bezzel::cli {
namespace {

Json picture_json(const Model& model, const Picture& picture) {
    constexpr std::array kinds{"graph", "queens", "grid"};
    Json edges = Json::array();
    if (picture.kind == Picture::Kind::graph) {
        for (const auto& [x, y] : ConstraintGraph(model).edges())
            edges.push_back(std::vector{page_index(x), page_index(y)});
    }
    return Json::object({{"kind", kinds.at(static_cast<std::size_t>(picture.kind))},
                         {"cells", page_indices(picture.cells)},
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

bool SearchPage::record(Options options, const std::string& entry) {
    const bool has_arcs = options.solver == Solver::ac3 || options.solver == Solver::mac;
    const std::int64_t room = steps_.value_or(has_arcs ? usual_steps_with_arcs : usual_steps);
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
        cut = count++ > room || bytes > most_bytes;
        if (cut) {
            enough.request_stop();
        } else {
            steps.push_back(writer.write(step));
            bytes += json_line(steps.back()).size();
        }
    };
    const Result result = solve(model_, goal_, options, [](const Solution&) {});
    cut = cut || deadline.passed();
    if (count == 0) steps.push_back(writer.write(Step()));
    if (!cut && goal_ == Goal::count) steps.back()["solutions"] = fmt::to_string(result.count);
    runs_.push_back(Json::object({{"solver", result.stats.solver},
                                  {"entry", entry},
                                  {"name", algorithm_name(options)},
                                  {"cut", cut},
                                  {"steps", std::move(steps)}}));
    return !cut;
}

std::string SearchPage::html(const std::string& note, const Json& heats,
                             const std::string& appendix) const {
    const StepWriter writer(model_, picture_, {.solver = Solver::bt});
    Json data = Json::object({{"variables", writer.variables()},
                              {"picture", picture_json(model_, picture_)},
                              {"runs", runs_},
                              {"heats", heats}});
    std::string script = "\"use strict\";\n";
    for (const std::string_view file :
         {embedded::search_elements_js, embedded::search_data_js, embedded::search_moment_js,
          embedded::search_domains_js, embedded::search_boards_js, embedded::search_graph_js,
          embedded::search_tree_js, embedded::search_charts_js, embedded::search_stage_js,
          embedded::search_player_js}) {
        script += file;
    }
    return html_page(
        {.title = title_,
         .body = fmt::format(fmt::runtime(embedded::search_html),
                             fmt::arg("note", escape_html(note)), fmt::arg("appendix", appendix),
                             fmt::arg("data", json_line(std::move(data)))),
         .style = fmt::format("{}{}{}", embedded::search_domains_css, embedded::search_drawings_css,
                              embedded::search_css),
         .script = script});
}

}  // namespace bezzel::cli
