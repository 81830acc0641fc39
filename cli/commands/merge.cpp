// `bezzel merge`: adds up the shards of one count, made by any program on the runner.

#include <bezzel/cli/jobs/shard_result.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::cli {
namespace {

void run_merge(Context& context) {
    if (context.needs_extension() || context.goal() == Goal::all ||
        context.arguments().has("compare")) {
        throw Error("merge only adds up results, and takes no option that is about searching");
    }
    context.configure(Goal::count, context.options());
    std::vector<ShardResult> shards;
    for (const std::string& file : context.arguments().operands()) {
        std::ranges::move(read_shard_results(io::file_name(file), io::read_file(file)),
                          std::back_inserter(shards));
    }
    const Count count = merge_shards(shards);
    context.finish(
        {.result = {.status = Status::complete, .count = count, .stats = {.solver = "merge"}}});
}

}  // namespace

Command merge_command() {
    return {.name = "merge",
            .summary = "Adds up the results of all the shards of one count.",
            .operands = "FILE...",
            .examples = {"shard-*.json"},
            .run = run_merge};
}

}  // namespace bezzel::cli
