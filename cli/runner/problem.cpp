#include <memory>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/problem.hpp>
#include <bezzel/cli/runner/wording.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::cli {
namespace {

/// The variables that have names, or all of them if none has.
Vars variables_to_show(const Model& model) {
    Vars named;
    Vars all;
    for (int index = 1; index < model.variable_count(); ++index) {
        all.push_back(model.var(index));
        if (!model.variable(index).name.empty()) named.push_back(all.back());
    }
    return named.empty() ? all : named;
}

std::string variables_as_text(const Model& model, const Solution& solution) {
    std::string lines;
    for (const Var x : variables_to_show(model)) {
        lines += fmt::format("{} = {}\n", model.name(x), model.label(x, solution[x]));
    }
    return lines;
}

Json variables_as_json(const Model& model, const Solution& solution) {
    Json values = Json::object();
    std::set<std::string> names;
    for (const Var x : variables_to_show(model)) {
        std::string name = model.name(x);
        if (!names.insert(name).second) name += fmt::format("#{}", x.index());
        const bool labelled = model.variable(x.index()).labels != nullptr;
        add_member(values, name, labelled ? Json(model.label(x, solution[x])) : Json(solution[x]));
    }
    return values;
}

Rows variables_as_rows(const Model& model, const Solution& solution) {
    Rows rows{{"variable", "value"}};
    for (const Var x : variables_to_show(model)) {
        rows.push_back({model.name(x), model.label(x, solution[x])});
    }
    return rows;
}

/// Refers to both of its arguments.
Shown show_in_place(const Problem& problem, const Solution& solution) {
    Shown shown;
    shown.text = [&] {
        if (problem.text) return problem.text(solution);
        return problem.rows ? text_table(problem.rows(solution))
                            : variables_as_text(problem.model, solution);
    };
    shown.json = [&] {
        return problem.json ? problem.json(solution) : variables_as_json(problem.model, solution);
    };
    shown.rows = [&] {
        return problem.rows ? problem.rows(solution) : variables_as_rows(problem.model, solution);
    };
    if (problem.html) {
        shown.html = [&] { return problem.html(solution); };
    } else if (problem.rows && !problem.text) {
        shown.html = [&] { return html_table(problem.rows(solution)); };
    }
    shown.check = [&] { return problem.check ? problem.check(solution) : std::nullopt; };
    return shown;
}

/// Takes the news of an optimising search to the context.
class BestSoFar {
public:
    BestSoFar(Context& context, const Problem& problem)
        : context_(context), problem_(problem), best_{.objective = problem.objective} {}

    void hear(const Progress& news) {
        Result& result = best_.result;
        if (news.improved != nullptr) {
            result.status = Status::solved;
            best_.solution = show(problem_, *news.improved);
        }
        if (news.objective) result.objective = news.objective;
        if (news.bound) result.bound = news.bound;
        result.later = news.later;
        context_.keep(best_);
        context_.progress(progress_text(best_));
    }

private:
    Context& context_;
    const Problem& problem_;
    Answer best_;
};

}  // namespace

Shown show(const Problem& problem, Solution solution) {
    const auto own = std::make_shared<const Solution>(std::move(solution));
    Shown shown = show_in_place(problem, *own);
    // The forms travel together, so one of them can keep the solution alive for all.
    shown.check = [own, check = std::move(shown.check)] { return check(); };
    return shown;
}

Answer answer_from(const Problem& problem, Result result) {
    Answer answer{.objective = problem.objective};
    if (result.solution) answer.solution = show(problem, std::move(*result.solution));
    result.solution.reset();
    answer.result = std::move(result);
    return answer;
}

Answer search(Context& context, const Problem& problem, Options options, const Solving& other_way) {
    SolutionCallback list;
    BestSoFar best(context, problem);
    if (context.goal() == Goal::all) {
        list = [&](const Solution& solution) { context.list(show_in_place(problem, solution)); };
    } else if (context.goal() == Goal::one && problem.model.objective()) {
        options.on_progress = [&, also = options.on_progress](const Progress& news) {
            best.hear(news);
            if (also) also(news);
        };
    }
    Result result =
        other_way ? other_way(options) : solve(problem.model, context.goal(), options, list);
    context
        .stop_saving();  // The caller may now show the answer, which one thread at a time may do.
    return answer_from(problem, std::move(result));
}

}  // namespace bezzel::cli
