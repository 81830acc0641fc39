#include <bezzel/cli/classroom/classroom.hpp>
#include <bezzel/cli/explain/extension.hpp>
#include <bezzel/cli/jobs/jobs.hpp>
#include <bezzel/cli/runner/extensions.hpp>

namespace bezzel::cli {

std::vector<Extension> extensions() {
    std::vector<Extension> all;
    all.push_back(explain_extension());
    all.push_back(jobs_extension());
    all.push_back(classroom_extension());
    return all;
}

}  // namespace bezzel::cli
