// `bezzel fzn`: the program that MiniZinc runs. Its flags and its output are those of the FlatZinc
// specification, and the shared options work beside them.

#include <limits>

#include <fmt/core.h>
#include <sys/resource.h>

#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/cli/runner/wording.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/flatzinc.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/solvers/parallel/tally.hpp>
#include <bezzel/solvers/presolve/unbounded.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::cli {

namespace fzn {

namespace {

using flatzinc::Instance;

/// What the closing lines depend on besides the answer.
struct Circumstances {
    bool statistics = false;
    bool improvements_printed = false;
    bool unbounded = false;  ///< If there is a solution at all.
    bool ranges_assumed = false;
    int variables = 0;
    std::size_t constraints = 0;
    double reading_seconds = 0;
    ObjectiveLabel objective;
};

std::string statistics(const Circumstances& run, const Result& result) {
    std::string text;
    const auto add = [&](std::string_view name, const auto& value) {
        text += fmt::format("%%%mzn-stat: {}={}\n", name, value);
    };
    const Stats& stats = result.stats;
    if (result.objective) add("objective", run.objective.digits(*result.objective));
    if (result.bound && (!run.ranges_assumed || result.status == Status::optimal)) {
        add("objectiveBound", run.objective.digits(*result.bound));
        if (result.gap()) add("gap", *result.gap());
    }
    add("solver", fmt::format("\"{}\"", stats.solver));
    add("nSolutions", static_cast<std::uint64_t>(result.count));
    add("variables", run.variables);
    add("propagators", run.constraints);
    add("nodes", stats.nodes);
    add("failures", stats.failures);
    add("restarts", stats.restarts);
    add("propagations", stats.propagations);
    if (stats.values_tried > 0) {
        add("valuesTried", stats.values_tried);
        add("assignments", stats.assignments);
        add("checks", stats.checks);
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    add("peakMem", fmt::format("{:.1f}", static_cast<double>(usage.ru_maxrss) / 1024));
    add("initTime", fmt::format("{:.6f}", run.reading_seconds));
    add("solveTime", fmt::format("{:.6f}", stats.seconds));
    return text + "%%%mzn-stat-end\n";
}

const char* marker(const Result& result) {
    const bool none = result.count == 0 && result.status != Status::optimal;
    switch (result.status) {
        case Status::solved: return "";
        case Status::unknown: return none ? "=====UNKNOWN=====\n" : "";
        default: return none ? "=====UNSATISFIABLE=====\n" : "==========\n";
    }
}

Layout protocol(const Circumstances& run) {
    const auto ending = [run](const Answer& answer) {
        std::string text;
        if (answer.solution && run.unbounded) {
            text = "=====UNBOUNDED=====\n";
        } else {
            if (answer.solution && !run.improvements_printed) text = answer.solution->text();
            text += marker(answer.result);
        }
        return run.statistics ? text + statistics(run, answer.result) : text;
    };
    return {.between = "", .ending = ending, .comment = "% "};
}

/// MiniZinc shows only what the protocol allows, so Bezzel's own output goes through as comments.
Layout comments_in_protocol(const std::function<std::string(const Solution&)>& text = {}) {
    const auto ending = [text](const Answer& answer) {
        const std::optional<Solution>& compared = answer.result.solution;
        const std::string solution = answer.solution    ? answer.solution->text()
                                     : compared && text ? text(*compared)
                                                        : "";
        return solution + marker(answer.result);
    };
    return {.ending = ending, .comment = "% ", .usual_output_as_comments = true};
}

/// MiniZinc passes a negative seed on as an unsigned number of 64 bits.
std::optional<std::uint64_t> seed_from_flag(const Arguments& arguments) {
    const std::optional<Count> seed = parse_count(arguments.text("r").value_or(""));
    if (seed && *seed <= std::numeric_limits<std::uint64_t>::max()) return *seed;
    return arguments.integer("r", Arguments::Limits::min());
}

Options options_from_flags(const Context& context) {
    const Arguments& arguments = context.arguments();
    arguments.refuse_together("search", {"solver"});
    Options options = context.options();
    if (const auto name = arguments.text("search")) {
        const std::optional<Solver> solver = solver_named(*name);
        if (!solver)
            throw Error("--search takes a name that --solver does, not " + io::in_quotes(*name));
        options.solver = *solver;
    }
    constexpr int most_threads = 1024;
    if (!arguments.has("threads")) {
        options.threads = static_cast<int>(arguments.integer("p", 0, most_threads).value_or(1));
    }
    options.seed = seed_from_flag(arguments).value_or(options.seed);
    if (const auto limit = arguments.integer("n", 0); limit > 0) options.limit = *limit;
    return options;
}

Json outputs_as_json(const Instance& instance, const Solution& solution) {
    Json object = Json::object();
    for (const flatzinc::Output& output : instance.outputs) {
        Json list = Json::array();
        for (std::size_t i = 0; i < output.vars.size(); ++i) {
            const Value value = solution[output.vars[i]];
            list.push_back(output.boolean ? Json(value != 0)
                           : output.places.empty()
                               ? Json(value)
                               : json_decimal(element_text(output, i, solution)));
        }
        add_member(object, output.name, output.index_sets.empty() ? list[0] : list);
    }
    return object;
}

Rows outputs_as_rows(const Instance& instance, const Solution& solution) {
    Rows rows{{"variable", "value"}};
    for (const flatzinc::Output& output : instance.outputs) {
        for (std::size_t i = 0; i < output.vars.size(); ++i) {
            rows.push_back({element_name(output, i), output.boolean
                                                         ? std::to_string(solution[output.vars[i]])
                                                         : element_text(output, i, solution)});
        }
    }
    return rows;
}

ObjectiveLabel objective_label(const Instance& instance) {
    ObjectiveLabel label;
    for (std::size_t rank = 0; rank < instance.objective_places.size(); ++rank) {
        if (rank > 0) label.later.push_back(label.of_rank(rank));
        (rank == 0 ? label : label.later.back()).places = instance.objective_places[rank];
    }
    return label;
}

bool has_ray(const Context& context, const Instance& instance) {
    if (!instance.ray) return false;
    const Options brief{.time_limit = 1, .stop = context.options().stop};
    return solve(*instance.ray, brief).solution.has_value();
}

/// Withdraws what a search has proved only for the ranges that it assumed.
class Doubts {
public:
    explicit Doubts(const Instance& instance) : instance_(instance) {}

    void note_listed(const Solution& solution) {
        if (!instance_.unbounded_variable) return;
        for (const Var x : *instance_.model.projection())
            largest_listed_ = std::max(largest_listed_, std::abs(solution[x]));
    }

    void review(Context& context, Result& result) const {
        if (!instance_.unbounded_variable) return;
        const bool claims = result.status != Status::solved && result.status != Status::unknown;
        presolve::Findings findings{.best_objective = result.objective};
        if (result.status == Status::complete && result.count > 0) {
            findings.largest_listed =
                context.goal() == Goal::all ? largest_listed_ : presolve::assumed_bound;
        }
        const bool has_later_claim = result.objective && !result.later.empty();
        if (claims && !has_later_claim && assumed_ranges_suffice(instance_.written, findings))
            return;
        result.bound.reset();
        for (Score& later : result.later) later.bound.reset();
        if (!claims) return;
        result.status = result.objective ? Status::solved : Status::unknown;
        const std::string& name = *instance_.unbounded_variable;
        context.remark(fmt::format(
            "warning: {} has no bounds, and was searched within 2^50 of zero. The search is over, "
            "but proves nothing beyond that range. Give every `var int` bounds\n",
            name.empty() ? "a variable" : io::in_quotes(name)));
    }

private:
    const Instance& instance_;
    Value largest_listed_ = 0;
};

presolve::Purpose purpose_of(const Context& context, Solver solver) {
    const Arguments& arguments = context.arguments();
    if (is_textbook(solver) || arguments.has("trace") || arguments.has("compare"))
        return presolve::Purpose::textbook;
    return context.goal() == Goal::count ? presolve::Purpose::count : presolve::Purpose::search;
}

void run_flatzinc(Context& context) {
    const Arguments& arguments = context.arguments();
    const Deadline clock;
    if (const auto milliseconds = arguments.integer("t", 0); milliseconds > 0) {
        context.set_time_limit(static_cast<double>(*milliseconds) / 1000);
    }
    Options options = options_from_flags(context);
    const bool speaks_protocol =
        context.goal() != Goal::count && !arguments.has("compare") && !arguments.has("json");
    Circumstances run{.statistics = arguments.has("s") || arguments.has("stats")};
    const bool in_comments = !speaks_protocol && arguments.has("m");
    if (speaks_protocol) context.set_layout(protocol(run));
    if (in_comments) context.set_layout(comments_in_protocol());

    const Instance instance =
        translate(flatzinc::parse(context.input(), io::read_file(context.input())),
                  purpose_of(context, options.solver));
    options.presolve = false;  // that is done
    Doubts doubts(instance);
    const Model& model = instance.model;
    run.variables = model.variable_count() - 1;
    run.constraints = model.constraints().size();
    run.ranges_assumed = instance.unbounded_variable.has_value();
    run.reading_seconds = clock.elapsed();
    run.objective = objective_label(instance);
    const bool verbose = arguments.has("v");
    if (verbose) {
        context.remark(fmt::format("% read in {:.3f} s: {} variables, {} constraints\n",
                                   run.reading_seconds, run.variables, run.constraints));
    }
    if (!arguments.has("f")) {
        for (const std::string& warning : instance.warnings)
            context.remark("warning: " + warning + "\n");
        options.fixed_search = !model.phases().empty() && !instance.wants_neighbourhoods;
    }

    // Of an optimisation problem, "all" means each improving solution.
    const bool several = arguments.has("a") || arguments.has("n") || context.goal() == Goal::all;
    Goal goal = several && !model.objective() ? Goal::all : Goal::one;
    if (context.goal() == Goal::count) goal = Goal::count;
    run.unbounded = goal == Goal::one && has_ray(context, instance);
    if (run.unbounded) options.limit = 1;
    run.improvements_printed =
        speaks_protocol && model.objective() && (several || arguments.has("i"));

    const auto text = [&](const Solution& solution) {
        return instance.text(solution) + "----------\n";
    };
    options.on_progress = [&](const Progress& news) {
        if (news.improved == nullptr || run.unbounded) return;
        if (verbose) {
            const Answer so_far{
                .result = {.objective = news.objective, .bound = news.bound, .later = news.later},
                .objective = run.objective};
            context.remark(
                fmt::format("% {} after {:.3f} s\n", progress_text(so_far), news.seconds));
        }
        if (!run.improvements_printed) return;
        if (const auto broken = instance.violation(*news.improved))
            throw std::logic_error("presolve led to a solution that breaks " + *broken);
        context.list_text(text(*news.improved), 1);
        context.flush();
    };
    if (speaks_protocol) context.set_layout(protocol(run));
    if (in_comments) context.set_layout(comments_in_protocol(text));
    context.configure(goal, options);
    context.solve({.model = model,
                   .text = text,
                   .json = [&](const Solution& s) { return outputs_as_json(instance, s); },
                   .rows = [&](const Solution& s) { return outputs_as_rows(instance, s); },
                   .check =
                       [&](const Solution& s) {
                           doubts.note_listed(s);
                           return instance.violation(s);
                       },
                   .objective = run.objective,
                   .review = [&](Answer& answer) { doubts.review(context, answer.result); }});
}

}  // namespace

}  // namespace fzn

Command fzn_command() {
    return {
        .name = "fzn",
        .summary = "Solve a FlatZinc file, as the back end of MiniZinc",
        .operands = "FILE",
        .examples = {"model.fzn -f -t 10000", "model.fzn -a", "model.fzn --solver fc --trace"},
        .options =
            {
                {",a", "", "print all solutions or, with an objective, each better one"},
                {",n", "K", "the same, but stop after K"},
                {",i", "", "with an objective, print each better solution"},
                {",f", "", "free search: the search annotations are only advice"},
                {",s", "", "print statistics"},
                {",v", "", "log progress to standard error"},
                {",p", "K", "threads; default: 1"},
                {",r", "S", "the random seed"},
                {",t", "MS", "the time limit, in milliseconds"},
                {"search", "NAME", "--solver, under a name that MiniZinc passes on"},
                {",m", "", "for MiniZinc: print --count, --compare and --json as comments"},
            },
        .run = fzn::run_flatzinc,
    };
}

}  // namespace bezzel::cli
