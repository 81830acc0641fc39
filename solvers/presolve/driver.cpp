#include <bezzel/solvers/presolve/driver.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>

namespace bezzel::presolve {

namespace {

/// Whether the model has all its bounds, and something that presolve could work on.
bool is_worth_running(const Model& model, Goal goal) {
    // A heuristic knows the variables and the constraints by number.
    if (goal == Goal::one && (!model.heuristics().empty() || !model.later_objectives().empty()))
        return false;
    constexpr Value near_infinity = max_value / 4;
    for (int i = 0; i < model.variable_count(); ++i) {
        const Domain& domain = model.variable(i).domain;
        if (domain.min() < -near_infinity || domain.max() > near_infinity) return false;
    }
    const auto has_work = [](const Constraint& constraint) {
        const RuleKind tag = constraint->tag();
        return tag != RuleKind::opaque && tag != RuleKind::atom && tag != RuleKind::all_different;
    };
    return std::ranges::any_of(model.constraints(), has_work) && places_in(model) <= most_places;
}

std::optional<Presolved> try_to_run(const Model& model, Goal goal, const Deadline& deadline) {
    try {
        return run(model, goal == Goal::one ? Purpose::search : Purpose::count, deadline);
    } catch (const Error&) {
        return std::nullopt;  // a rewriting can overflow where the model as written does not
    }
}

}  // namespace

std::size_t places_in(const Model& model) {
    std::size_t places = 0;
    for (const Constraint& constraint : model.constraints()) places += constraint->scope().size();
    return places;
}

std::optional<Result> solve_if_it_pays(const Model& written, Goal goal, const Options& asked,
                                       const SolutionCallback& callback, const Solving& solving,
                                       Passes passes) {
    if (!asked.presolve || asked.solver != Solver::automatic || !is_worth_running(written, goal))
        return std::nullopt;
    const Deadline clock(asked.time_limit, asked.stop);
    const std::optional<Presolved> presolved =
        try_to_run(written, goal, passes == Passes::all ? Deadline() : clock);
    if (!presolved) return std::nullopt;

    Solution restored(written);
    const auto restore = [&](const Solution& found) -> const Solution& {
        if (const auto broken = presolved->postsolve.restore(found, written, restored))
            throw std::logic_error("presolve led to a solution that breaks " + *broken);
        return restored;
    };
    Options options = asked;
    options.presolve = false;
    options.time_limit = clock.remaining();
    if (asked.on_progress) {
        options.on_progress = [&](Progress news) {
            if (news.improved != nullptr) news.improved = &restore(*news.improved);
            news.seconds = clock.elapsed();
            asked.on_progress(news);
        };
    }
    SolutionCallback relay;
    if (callback) relay = [&](const Solution& found) { callback(restore(found)); };
    Result result = solving(presolved->model, options, relay);
    if (result.solution) result.solution = restore(*result.solution);
    result.stats.seconds = clock.elapsed();
    return result;
}

}  // namespace bezzel::presolve
