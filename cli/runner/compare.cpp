#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <bezzel/cli/runner/compare.hpp>
#include <bezzel/cli/runner/context.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/wording.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::cli {
namespace {

/// Without --time-limit, so that one hopeless solver cannot hold up the table for ever.
constexpr double usual_seconds_each = 30;

struct Heat {
    const Contender* contender;
    Answer answer;
    std::string refusal;
    std::optional<double> ratio;  ///< Its time over the fastest finisher's.

    [[nodiscard]] bool finished() const {
        const Result& result = answer.result;
        return result.status != Status::unknown &&
               (result.status != Status::solved || !result.objective);
    }
};

Heat run_heat(const Contender& contender, const Options& options, const ObjectiveLabel& objective) {
    Heat heat{.contender = &contender, .answer = {.objective = objective}};
    const Deadline clock;
    try {
        heat.answer.result = contender.run(options);
    } catch (const Error& error) {
        heat.refusal = error.what();
    }
    heat.answer.result.stats.seconds = clock.elapsed();
    return heat;
}

void take_ratios(std::vector<Heat>& heats) {
    std::map<std::string, double> fastest;
    for (const Heat& heat : heats) {
        if (!heat.finished()) continue;
        double& best = fastest.try_emplace(heat.contender->input, no_time_limit).first->second;
        best = std::min(best, heat.answer.result.stats.seconds);
    }
    for (Heat& heat : heats) {
        const double best = heat.finished() ? fastest[heat.contender->input] : 0;
        if (best > 0) heat.ratio = heat.answer.result.stats.seconds / best;
    }
}

std::vector<std::string> heat_row(const Heat& heat, Goal goal) {
    if (!heat.refusal.empty()) return {heat.contender->input, heat.contender->solver, "refused"};
    const Result& result = heat.answer.result;
    const Stats& stats = result.stats;
    const auto counter = [](bool kept, auto value) { return kept ? fmt::format("{}", value) : ""; };
    const bool textbook = has_textbook_counters(stats);
    return {heat.contender->input,
            heat.contender->solver,
            status_name(result.status),
            counter(goal != Goal::one && heat.finished(), result.count),
            result.objective ? heat.answer.objective.digits(*result.objective) : "",
            counter(stats.nodes > 0, stats.nodes),
            counter(textbook, stats.values_tried),
            counter(textbook, stats.assignments),
            counter(textbook, stats.checks),
            fmt::format("{:.6f}", stats.seconds),
            heat.ratio ? fmt::format("{:.1f}", *heat.ratio) : ""};
}

Rows heat_table(const std::vector<Heat>& heats, Goal goal) {
    Rows rows{{"input", "solver", "status", "solutions", "objective", "nodes", "values tried",
               "assignments", "checks", "seconds", "ratio"}};
    const std::size_t width = rows[0].size();
    for (const Heat& heat : heats) rows.emplace_back(heat_row(heat, goal)).resize(width);
    return without_blank_columns(std::move(rows));
}

Json heat_json(const Heat& heat, Goal goal) {
    Json json = Json::object({{"solver", heat.contender->solver}});
    if (!heat.contender->input.empty()) json["input"] = heat.contender->input;
    if (!heat.refusal.empty()) {
        json["error"] = heat.refusal;
        return json;
    }
    json.update(verdict_json(heat.answer, goal));
    json["ratio"] = heat.ratio ? Json(*heat.ratio) : Json();
    json["stats"] = stats_json(heat.answer.result.stats);
    return json;
}

std::string heat_notes(const std::vector<Heat>& heats, double seconds_each) {
    std::string notes;
    bool timed_out = false;
    for (const Heat& heat : heats) {
        timed_out |= !heat.finished() && heat.answer.result.stats.seconds >= seconds_each;
        if (heat.refusal.empty()) continue;
        notes += fmt::format("{}: {}\n", heat.contender->solver, heat.refusal);
    }
    if (timed_out) notes += fmt::format("Each solver had {} s; see --time-limit.\n", seconds_each);
    return notes;
}

/// The strongest claim made about the last input.
Result strongest_result(const std::vector<Heat>& heats) {
    Result strongest;
    for (const Heat& heat : heats) {
        if (heat.contender->input != heats.back().contender->input) continue;
        if (heat.finished()) return heat.answer.result;
        if (strongest.status == Status::unknown) strongest = heat.answer.result;
    }
    return strongest;
}

}  // namespace

Contender contender(Goal goal, const Model& model, const std::string& solver) {
    return {solver, [&model, solver, goal](const Options& options) {
                const auto own = options_for(solver, options);
                if (!own) throw Error("it does not run on this model");
                return solve(model, goal, *own, [](const Solution&) {});
            }};
}

std::vector<std::string> solvers_to_compare(const Context& context, const Model& model) {
    if (!context.solvers().empty()) return context.solvers();
    if (context.goal() == Goal::one && model.objective()) return {"csp", "learn", "auto"};
    return {"bt", "bj", "cbj", "fc", "mac", "csp", "learn"};
}

Answer compare(Context& context, const std::vector<Contender>& contenders,
               const ObjectiveLabel& objective) {
    const double given = context.settings().options.time_limit;
    context.set_time_limit(no_time_limit);
    Options options = context.options();
    options.time_limit = given;
    Answer answer =
        compare(contenders, context.goal(), options, objective, [&](const Contender& next) {
            context.progress(fmt::format("running {} {}", next.solver, next.input));
        });
    answer.page = html_page({.title = context.title(), .body = *answer.page});
    return answer;
}

Answer compare(const std::vector<Contender>& contenders, Goal goal, Options options,
               const ObjectiveLabel& objective,
               const std::function<void(const Contender&)>& on_start) {
    if (options.time_limit == no_time_limit) options.time_limit = usual_seconds_each;
    std::vector<Heat> heats;
    for (const Contender& next : contenders) {
        if (options.stop.stop_requested()) break;
        if (on_start) on_start(next);
        heats.push_back(run_heat(next, options, objective));
    }
    take_ratios(heats);

    Answer answer{.result = strongest_result(heats), .objective = objective};
    answer.rows = heat_table(heats, goal);
    const std::string notes = heat_notes(heats, options.time_limit);
    answer.text = text_table(*answer.rows) + notes;
    answer.page =
        fmt::format("{}<p class=\"summary\">{}</p>", html_table(*answer.rows), escape_html(notes));
    Json all = Json::array();
    for (const Heat& heat : heats) all.push_back(heat_json(heat, goal));
    answer.details["comparison"] = all;
    return answer;
}

}  // namespace bezzel::cli
