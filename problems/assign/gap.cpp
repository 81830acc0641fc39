// OR-Library's generalised assignment format: the numbers of agents and of jobs, a row of costs for
// each agent, a row of sizes for each agent, and the capacities.

#include <fmt/core.h>

#include <bezzel/problems/assign/reader.hpp>
#include <bezzel/problems/io/records.hpp>

namespace bezzel::assign {
namespace {

Request read_gap_problem(io::TextReader& in, std::int64_t agents) {
    const auto jobs = in.integer("the number of jobs", 1, max_items);
    in.expect_words(2 * agents * jobs, fmt::format("{} agents and {} jobs", agents, jobs));
    in.location().limit(agents * jobs, io::max_cells, "costs");
    Request request{.placements = Placements(jobs)};
    for (int job = 1; job <= jobs; ++job) request.items.push_back(std::to_string(job));
    for (int agent = 0; agent < agents; ++agent) {
        for (auto& offered : request.placements)
            offered.push_back({agent, in.integer("a cost", -max_amount, max_amount)});
    }
    for (int agent = 0; agent < agents; ++agent) {
        for (auto& offered : request.placements)
            offered[agent].size = in.integer("a size", 0, max_amount);
    }
    for (int agent = 1; agent <= agents; ++agent)
        request.places.push_back(
            {std::to_string(agent), 0, in.integer("a capacity", 0, max_amount)});
    return request;
}

}  // namespace

Request read_gap(io::TextReader in, std::optional<std::int64_t> index) {
    const auto first = in.integer(
        "the number of problems (a spreadsheet's name must end in .csv or .xlsx)", 1, max_items);
    // A file of one problem may start with its two numbers at once.
    const bool counted = in.at_line_end();
    const auto problems = counted ? first : 1;
    const auto chosen = io::chosen_problem(in, problems, index);
    Request request;
    for (std::int64_t problem = 1; problem <= chosen; ++problem)
        request = read_gap_problem(
            in, counted ? in.integer("the number of agents", 1, max_items) : first);
    if (chosen == problems) in.expect_end();
    return request;
}

}  // namespace bezzel::assign
