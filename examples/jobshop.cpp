// The job shop, modelled from scratch: each job visits the machines in its own order, a machine
// does one thing at a time, and the last job should end as soon as it can.

#include <fmt/core.h>

#include <bezzel/bezzel.hpp>
#include <bezzel/problems/io/text_reader.hpp>

using namespace bezzel;

void schedule_shop(cli::Context& context) {
    auto in = io::TextReader::open(context.input(), "#");
    const Value jobs = in.integer("the number of jobs", 1, 1000);
    const Value machines = in.integer("the number of machines", 1, 1000);
    const Value longest = 1'000'000;
    const Value horizon = jobs * machines * longest;

    Model model;
    const Var makespan = model.int_var(0, horizon, "makespan");
    std::vector<Tasks> tasks_on(machines);
    for (int job = 1; job <= jobs; ++job) {
        Var ready = 0;
        for (int step = 1; step <= machines; ++step) {
            const Value machine = in.integer("a machine", 0, machines - 1);
            const Value duration = in.integer("a duration", 0, longest);
            const Var start = model.int_var(0, horizon, fmt::format("start[{}.{}]", job, step));
            model.add(ready <= start);
            tasks_on[machine].push_back({start, duration});
            ready = start + duration;
        }
        model.add(ready <= makespan);
    }
    in.expect_end();
    for (const Tasks& tasks : tasks_on) model.add(no_overlap(tasks));
    model.minimize(makespan);
    context.solve({.model = model});
}

int main(int argc, char** argv) {
    const cli::Command command{.summary = "Schedules a job shop in the OR-Library format.",
                               .operands = "FILE",
                               .run = schedule_shop};
    return cli::run(argc, argv, command);
}
