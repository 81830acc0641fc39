// Small commands that take the runner down each of its paths.

#include <chrono>
#include <csignal>
#include <string>
#include <thread>

#include <fmt/format.h>

#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::cli {
namespace {

/// N different values from 1 to --values.
void permute(Context& context) {
    const Arguments& arguments = context.arguments();
    const auto n = static_cast<int>(whole_number(context.input(), "N", 1, 100));
    Model model;
    const Vars x = model.int_vars(n, 1, arguments.integer("values", 1).value_or(n), "x");
    model.add(all_different(x));
    if (arguments.has("maximize")) model.maximize(10 * x[0] + x[1]);
    context.solve({
        .model = model,
        .text = [&](const Solution& s) { return fmt::format("{}\n", fmt::join(s[x], " ")); },
        .json = [&](const Solution& s) { return Json(s[x]); },
        .check = [&](const Solution&) { return arguments.text("fault"); },
        .objective = {.name = "profit", .places = 1},
    });
}

/// One variable for each line of a file, shown in the runner's own way.
void name_variables(Context& context) {
    const std::string text = io::read_file(context.input());
    Model model;
    for (const std::string_view name : io::split(text, "\n")) {
        model.enum_var({"red"}, std::string(name));
    }
    context.solve({.model = model});
}

/// Has a solution, and then heeds no request to stop.
void hang(Context& context) {
    context.keep({.result = {.status = Status::solved, .objective = 7, .bound = 5},
                  .solution = Shown{.text = [] { return "kept\n"; },
                                    .rows =
                                        [] {
                                            return Rows{{"plan"}, {"kept"}};
                                        }}});
    context.progress(0.5);
    context.write("ready\n");
    std::this_thread::sleep_for(std::chrono::minutes(1));
}

/// Has no solution, and fails as --fault says when it is asked why.
void clash(Context& context) {
    Model model;
    const Var x = model.int_var(0, 0);
    const auto test = [&, calls = std::make_shared<int>()](Value) {
        const auto fault = ++*calls > 1 ? context.arguments().text("fault") : std::nullopt;
        if (fault == "kill") std::raise(SIGKILL);
        if (fault == "memory") throw std::bad_alloc();
        return false;
    };
    model.add(rule(test, x), "impossible");
    context.configure(Goal::one, {.solver = Solver::bt});
    context.solve({.model = model, .explain = true});
}

}  // namespace
}  // namespace bezzel::cli

int main(int argc, char** argv) {
    using namespace bezzel::cli;
    const Command permutations{.name = "permute",
                               .operands = "N",
                               .examples = {"3 --all"},
                               .options = {{"values", "K", ""},
                                           {"maximize", "", ""},
                                           {"fault,f", "TEXT", ""},
                                           {"data", "PATH", ""}},
                               .run = permute};
    const Command names{.name = "names", .operands = "FILE", .run = name_variables};
    const Command clashing{.name = "clash", .options = {{"fault", "KIND", ""}}, .run = clash};
    return run(argc, argv,
               Program{.commands = {permutations, names, clashing, {.name = "hang", .run = hang}}});
}
