#include <fmt/core.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/project/psplib.hpp>

namespace bezzel::project {

namespace {

/// Moves to the next line that holds `words`, which are in lower case.
void seek_line(io::TextReader& in, std::string_view words) {
    while (in.next_line()) {
        if (io::fold(in.rest_of_line()).find(words) != std::string::npos) return;
    }
    in.fail(fmt::format("the file ends before its line with '{}'", words));
}

/// The number in a line such as "- renewable : 4 R".
Value labelled_number(io::TextReader& in, std::string_view label, Value least, Value most) {
    seek_line(in, label);
    const std::string_view line = in.rest_of_line();
    const auto words = io::split(line.substr(std::min(line.find(':'), line.size())), ": \t");
    const auto number = words.empty() ? std::nullopt : io::parse_integer(words[0]);
    if (!number || *number < least || *number > most)
        in.fail(fmt::format("expected a number from {} to {} after '{}'", least, most, label));
    return *number;
}

/// Moves to the first row of the table that follows `title` and a line of headings.
void seek_table(io::TextReader& in, std::string_view title) {
    seek_line(in, title);
    in.next_line();
    while (in.next_line() && in.rest_of_line().starts_with("--")) {
    }
}

void begin_row(io::TextReader& in, int task) {
    in.integer(fmt::format("job number {}", task + 1), task + 1, task + 1);
    if (in.integer_on_line("the mode") != 1)
        in.fail("only projects with one mode for each job are supported");
}

}  // namespace

Plan read_psplib(io::TextReader in) {
    constexpr Value most_resources = 10'000;
    const Value count = labelled_number(in, "jobs (incl", 1, max_tasks);
    const Value resources = labelled_number(in, "- renewable", 0, most_resources);
    for (const char* kind : {"- nonrenewable", "- doubly"}) {
        if (labelled_number(in, kind, 0, most_resources) > 0)
            in.fail("only renewable resources are supported");
    }
    in.expect_words(count, fmt::format("{} jobs", count));
    Plan plan;
    plan.tasks.resize(count);

    seek_table(in, "project information");
    in.integer("the project's number");
    in.integer_on_line("its number of jobs");
    const Value release = in.integer_on_line("its release date", 0, max_number);
    plan.tasks.back().due = in.integer_on_line("its due date", 0, max_number);
    plan.tasks.back().weight = in.integer_on_line("its cost of lateness", 0, max_number);

    seek_table(in, "precedence relations");
    for (int i = 0; i < count; ++i) {
        begin_row(in, i);
        plan.tasks[i].name = std::to_string(i + 1);
        plan.tasks[i].release = release;
        plan.tasks[i].where = in.location();
        for (Value left = in.integer_on_line("the number of successors", 0, count); left > 0;
             --left)
            plan.tasks[in.integer_on_line("a successor", 1, count) - 1].after.push_back(i);
        in.expect_line_end();
    }

    seek_table(in, "requests/durations");
    for (int i = 0; i < count; ++i) {
        begin_row(in, i);
        plan.tasks[i].duration = in.integer_on_line("a duration", 0, max_number);
        for (int resource = 0; resource < resources; ++resource) {
            const Value amount = in.integer_on_line("a demand", 0, max_number);
            if (amount > 0) plan.tasks[i].uses.push_back({resource, amount});
        }
        in.expect_line_end();
    }

    if (resources > 0) seek_table(in, "availabilities");
    for (int resource = 0; resource < resources; ++resource)
        plan.resources.push_back(
            {fmt::format("R{}", resource + 1), in.integer_on_line("a capacity", 0, max_number)});
    return plan;
}

}  // namespace bezzel::project
