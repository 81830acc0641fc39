#include <bezzel/cli/jobs/jobs.hpp>
#include <bezzel/cli/jobs/shard_result.hpp>
#include <bezzel/cli/runner/context.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/parallel/shard.hpp>
#include <bezzel/solvers/race.hpp>

namespace bezzel::cli {
namespace {

std::optional<ShardResult> shard_asked_for(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.text("shard");
    if (!text) return std::nullopt;
    const std::size_t slash = text->find('/');
    if (slash == std::string::npos) {
        throw Error("--shard must be I/K, such as 3/16, not " + io::in_quotes(*text));
    }
    const auto count = whole_number(text->substr(slash + 1), "K in --shard I/K", 1, most_shards);
    const auto index = whole_number(text->substr(0, slash), "I in --shard I/K", 1, count);
    return ShardResult{.index = index, .count = count};
}

/// Rank 0 alone prints, and alone watches the time limit.
std::unique_ptr<Cluster> join_if_asked(Context& context) {
    if (!context.arguments().has("mpi")) return nullptr;
    // mpirun fails a run in which a rank leaves without the others, however good its answer.
    constexpr double seconds_to_leave_together = 10;
    context.set_grace(seconds_to_leave_together);
    context.set_time_limit(no_time_limit);
    std::unique_ptr<Cluster> cluster = join_mpi();
    if (cluster->rank() == 0) {
        context.set_time_limit(context.settings().options.time_limit);
    } else {
        context.mute();
    }
    return cluster;
}

/// Ranks are usually one to a core already.
Options job_options(const Context& context) {
    Options options = context.options();
    if (context.arguments().has("mpi") && !context.arguments().has("threads")) options.threads = 1;
    return options;
}

Answer count_in_units(Context& context, const UnitJob& whole, Cluster* cluster) {
    const Arguments& arguments = context.arguments();
    const UnitOptions options{.threads = job_options(context).threads,
                              .deadline = context.deadline(),
                              .progress = [&](double done) { context.progress(done); },
                              .checkpoint = arguments.text("checkpoint").value_or(""),
                              .cluster = cluster};
    std::optional<ShardResult> shard = shard_asked_for(arguments);
    if (!shard) {
        const std::optional<Count> total = run_units(whole, options);
        return {.result = {.status = total ? Status::complete : Status::unknown,
                           .count = total.value_or(0)}};
    }
    shard->job = whole.identity();
    shard->units = whole.unit_count();
    shard->divisor = whole.divisor();
    context.keep(shard_answer(*shard));
    shard->sum = run_units(Shard(whole, shard->index, shard->count), options);
    return shard_answer(*shard);
}

Answer count_model(Context& context, const Model& model, Cluster* cluster) {
    ModelJob job(model, job_options(context));
    for (const std::string& text : context.problem_texts()) job.identify_by(text);
    if (!job.cut()) {
        if (cluster != nullptr) throw Error("stopped before the job was cut into units");
        return {};
    }
    Answer answer = count_in_units(context, job, cluster);
    answer.result.stats = job.result(std::nullopt).stats;
    return answer;
}

Answer search_as_job(Context& context, const Problem& problem,
                     const std::function<Answer()>& plain) {
    check_job_options(context);
    const std::unique_ptr<Cluster> cluster = join_if_asked(context);
    if (is_long_count(context)) return count_model(context, problem.model, cluster.get());
    if (!cluster) return plain();
    const auto race = [&](const Options& options) {
        return solve_across(*cluster, problem.model, options);
    };
    const Answer answer = search(context, problem, job_options(context), race);
    return cluster->rank() == 0 ? answer : Answer();
}

}  // namespace

Extension jobs_extension() {
    return {{{"checkpoint", "FILE", "save a count as it goes; the same command resumes it"},
             {"shard", "I/K", "count only the I-th of K parts, for merge to add up"},
             {"mpi", "", "share the work among the ranks that mpirun started"}},
            search_as_job};
}

void check_job_options(const Context& context) {
    const Arguments& arguments = context.arguments();
    for (const std::string option : {"checkpoint", "shard", "mpi"}) {
        if (!arguments.has(option)) continue;
        arguments.refuse_together(option,
                                  {"all", "limit", "compare", "trace", "graphviz", "check"});
        if (context.goal() == Goal::count) {
            arguments.refuse_together(option, {"explain"});
        } else if (option != "mpi" || context.goal() == Goal::all) {
            throw Error("--" + option + " needs --count");
        }
    }
    if (arguments.text("checkpoint") == "") throw Error("--checkpoint needs the name of a file");
    static_cast<void>(shard_asked_for(arguments));
}

bool is_long_count(const Context& context) {
    const Arguments& arguments = context.arguments();
    return context.goal() == Goal::count &&
           (arguments.has("checkpoint") || arguments.has("shard") || arguments.has("mpi"));
}

Answer run_long_count(Context& context, const UnitJob& job, const std::string& solver) {
    const std::unique_ptr<Cluster> cluster = join_if_asked(context);
    const Deadline clock;
    Answer answer = count_in_units(context, job, cluster.get());
    answer.result.stats = {.solver = solver, .seconds = clock.elapsed()};
    return answer;
}

}  // namespace bezzel::cli
