#include <algorithm>
#include <new>
#include <stdexcept>

#include <bezzel/cli/explain/extension.hpp>
#include <bezzel/cli/runner/context.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/explain.hpp>

namespace bezzel::cli {
namespace {

bool proves_no_solution(const Answer& answer) {
    const Result& result = answer.result;
    return !answer.partial && (result.status == Status::unsatisfiable ||
                               (result.status == Status::complete && result.count == 0));
}

/// An explanation that nobody asked for must not keep the user waiting for ever.
Options explanation_options(const Context& context, const Answer& answer) {
    constexpr double least_seconds = 10;
    constexpr double times_the_search = 10;
    Options options = context.options();
    if (!context.arguments().has("explain")) {
        const double patience =
            std::max(least_seconds, times_the_search * answer.result.stats.seconds);
        options.time_limit = std::min(options.time_limit, patience);
    }
    return options;
}

void add_explanation(Context& context, Explanation why, Answer& answer) {
    if (why.status == Status::solved) {
        throw std::logic_error(
            "one solver found a solution where another proved that there is none");
    }
    if (why.status == Status::unknown) {
        context.remark("There was no time to find out which rules clash.\n");
        return;
    }
    if (why.conflict.empty()) {
        answer.details["conflict"] = Json::array();
        context.remark("No named rule is to blame: there is no solution even without them all.\n");
    } else if (!why.minimal) {
        context.remark("There was no time to shorten the list of rules; some may not be needed.\n");
    }
    answer.conflict = std::move(why.conflict);
    answer.details["conflict_is_minimal"] = why.minimal;
}

Answer search_and_explain(Context& context, const Problem& problem,
                          const std::function<Answer()>& search) {
    const Arguments& arguments = context.arguments();
    arguments.refuse_together("explain", {"compare", "no-explain"});
    Answer answer = search();
    const bool wanted =
        arguments.has("explain") || (problem.explain && !arguments.has("no-explain"));
    if (!wanted || arguments.has("compare") || !proves_no_solution(answer)) return answer;

    context.keep(answer);
    if (!problem.review) context.announce(answer);
    context.progress("no solution; looking for the rules that clash");
    try {
        add_explanation(context, explain(problem.model, explanation_options(context, answer)),
                        answer);
    } catch (const Error& error) {  // the verdict stands
        context.remark(std::string("Cannot tell which rules clash: ") + error.what() + "\n");
    } catch (const std::bad_alloc&) {
        context.remark("Cannot tell which rules clash: out of memory\n");
    }
    return answer;
}

}  // namespace

Extension explain_extension() {
    return {{{"explain", "", "with no solution, list a minimal set of rules that clash"},
             {"no-explain", "", "do not, where that is the default"}},
            search_and_explain};
}

}  // namespace bezzel::cli
