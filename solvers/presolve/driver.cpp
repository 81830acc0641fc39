#include <bezzel/solvers/presolve/driver.hpp>
#include <bezzel/solvers/presolve/presolve.hpp>

namespace bezzel::presolve {

namespace {

/// Whether the model has all its bounds, and something that presolve could work on.
bool is_worth_running(const Model& model) {
    constexpr Value near_infinity = max_value / 4;
    for (int i = 0; i < model.variable_count(); ++i) {
        const Domain& domain = model.variable(i).domain;
        if (domain.min() < -near_infinity || domain.max() > near_infinity) return false;
    }
    constexpr std::size_t largest = 4'000'000;  // a second copy of more takes too long to make
    std::size_t size = 0;
    bool has_work = false;
    for (const Constraint& constraint : model.constraints()) {
        size += constraint->scope().size();
        const RuleKind tag = constraint->tag();
        has_work = has_work || (tag != RuleKind::opaque && tag != RuleKind::atom &&
                                tag != RuleKind::all_different);
    }
    return has_work && size <= largest;
}

/// A rewriting can overflow where the model as written does not, which is then searched as it is.
template <class Work>
std::optional<std::invoke_result_t<Work>> unless_it_overflows(Work work) {
    try {
        return work();
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<Model> with_implied_constraints(const Model& model) {
    const auto implied = unless_it_overflows([&] { return implied_constraints(model); });
    if (!implied || implied->empty()) return std::nullopt;
    Model stronger = model;
    for (const Constraint& constraint : *implied) stronger.add(constraint);
    return stronger;
}

}  // namespace

std::optional<Result> solve_if_it_pays(const Model& written, Goal goal, const Options& asked,
                                       const SolutionCallback& callback, const Solving& solving,
                                       bool repeatable) {
    if (!asked.presolve || asked.solver != Solver::automatic || !is_worth_running(written))
        return std::nullopt;
    if (goal == Goal::one && !written.later_objectives().empty()) return std::nullopt;
    const Deadline clock(asked.time_limit, asked.stop);
    Options options = asked;
    options.presolve = false;
    if (goal == Goal::one && !written.heuristics().empty()) {
        const std::optional<Model> stronger = with_implied_constraints(written);
        options.time_limit = clock.remaining();
        return stronger ? std::optional(solving(*stronger, options, callback)) : std::nullopt;
    }
    const std::optional<Presolved> presolved = unless_it_overflows([&] {
        return run(written, goal == Goal::one ? Purpose::search : Purpose::count,
                   repeatable ? Deadline() : clock);
    });
    if (!presolved) return std::nullopt;

    Solution restored(written);
    const auto restore = [&](const Solution& found) -> const Solution& {
        if (const auto broken = presolved->postsolve.restore(found, written, restored))
            throw std::logic_error("presolve led to a solution that breaks " + *broken);
        return restored;
    };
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
