#include <bezzel/solvers/presolve/driver.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>

namespace bezzel::presolve {

namespace {

/// The places for variables in all constraints.
std::size_t size_of(const Model& model) {
    std::size_t size = 0;
    for (const Constraint& constraint : model.constraints()) size += constraint->scope().size();
    return size;
}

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
    constexpr std::size_t largest = 4'000'000;  // a second copy of more takes too long to make
    return std::ranges::any_of(model.constraints(), has_work) && size_of(model) <= largest;
}

std::optional<Presolved> try_to_run(const Model& model, Goal goal, const Deadline& deadline) {
    try {
        return run(model, goal == Goal::one ? Purpose::search : Purpose::count, deadline);
    } catch (const Error&) {
        return std::nullopt;  // a rewriting can overflow where the model as written does not
    }
}

}  // namespace

std::optional<Result> solve_if_it_pays(const Model& written, Goal goal, const Options& asked,
                                       const SolutionCallback& callback, const Solving& solving,
                                       const Probing& probing) {
    if (!asked.presolve || asked.solver != Solver::automatic || !is_worth_running(written, goal))
        return std::nullopt;
    const Deadline clock(asked.time_limit, asked.stop);
    // A large model that only wants a solution often has one in less time than presolve takes.
    constexpr std::size_t large = 50'000;
    constexpr std::uint64_t work_per_place = 10;
    if (probing && goal == Goal::one && !written.objective() && size_of(written) >= large) {
        if (std::optional<Result> result = probing(work_per_place * size_of(written)))
            return result;
    }
    const std::optional<Presolved> presolved =
        try_to_run(written, goal, probing ? clock : Deadline());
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
