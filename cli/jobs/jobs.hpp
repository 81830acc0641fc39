// --checkpoint, --shard and --mpi: jobs that outlast a login or outgrow a machine.

#pragma once

#include <bezzel/cli/runner/extensions.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel::cli {

/// Gives these options to every Problem.
[[nodiscard]] Extension jobs_extension();

// ---- For a command that counts in units of its own ----

/// Throws an Error if the options do not suit the rest of the command line.
void check_job_options(const Context& context);
/// Whether a count is asked for, with any of the options.
[[nodiscard]] bool is_long_count(const Context& context);
/// Runs `job` as the options say. `solver` is its name for --stats.
[[nodiscard]] Answer run_long_count(Context& context, const UnitJob& job,
                                    const std::string& solver);

}  // namespace bezzel::cli
