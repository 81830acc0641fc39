#include <algorithm>
#include <cstdio>
#include <filesystem>

#include <fmt/core.h>

#include <bezzel/cli/runner/console.hpp>
#include <bezzel/cli/runner/exit_status.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::cli {
namespace {

using Words = std::vector<std::string>;

std::string program_name(int argc, const char* const* argv) {
    return argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "bezzel";
}

Words words_after_name(int argc, const char* const* argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

/// "bezzel queens", or the program alone where it has one command.
std::string invocation(const std::string& program, const Command& command) {
    return command.name.empty() ? program : program + " " + command.name;
}

std::string command_help(const std::string& program, const Command& command) {
    const std::string called = invocation(program, command);
    std::string help = fmt::format("Usage: {}{}{} [OPTION]...\n", called,
                                   command.operands.empty() ? "" : " ", command.operands);
    if (!command.summary.empty()) help += command.summary + "\n";
    if (!command.examples.empty())
        help += command.examples.size() > 1 ? "\nExamples:\n" : "\nExample:\n";
    for (const std::string& example : command.examples) {
        help += fmt::format("  {} {}\n", called, example);
    }
    if (!command.options.empty()) help += "\n" + describe("Options", command.options);
    return help + "\n" + describe("Options of every problem", shared_options(command));
}

std::string program_help(const std::string& name, const Program& program) {
    std::string help =
        fmt::format("Usage: {} COMMAND [ARGUMENT]...\n{}\n\nCommands:\n", name, program.summary);
    for (const Command& command : program.commands) {
        help +=
            fmt::format("  {:<16}  {}\n", command.name + " " + command.operands, command.summary);
    }
    if (!program.commands.empty() && !program.commands[0].examples.empty()) {
        const Command& first = program.commands[0];
        help += fmt::format("\nExample:\n  {} {}\n", invocation(name, first), first.examples[0]);
    }
    return help + fmt::format("\n'{} COMMAND --help' lists a command's options.\n", name);
}

void check_operands(const std::string& program, const Command& command, const Words& given) {
    const auto wanted = io::split(command.operands);
    if (given.size() < wanted.size() && !wanted[given.size()].starts_with('[')) {
        const std::string called = invocation(program, command);
        const std::string example = command.examples.empty() ? "--help" : command.examples[0];
        throw Error(
            fmt::format("{} is missing; try '{} {}'", wanted[given.size()], called, example));
    }
    if (given.size() > wanted.size() && command.operands.find("...") == std::string::npos) {
        throw Error("unexpected argument " + io::in_quotes(given[wanted.size()]) + "; see --help");
    }
}

int print_help(const std::string& help) {
    Console console{std::stop_source()};
    console.write(help);
    console.close();
    return exit_answered;
}

int run_command(const std::string& program, const Command& command, const Words& words) {
    std::vector<Option> options = shared_options(command);
    options.insert(options.end(), command.options.begin(), command.options.end());
    Arguments arguments(words, options);
    if (arguments.has("help")) return print_help(command_help(program, command));
    check_operands(program, command, arguments.operands());

    Context context(program, command, std::move(arguments));
    command.run(context);
    return context.exit_status();
}

int run_program(const std::string& name, const Program& program, Words words) {
    if (words.size() > 1 && words[0] == "help") words = {words[1], "--help"};
    if (words.empty()) {
        std::fputs(program_help(name, program).c_str(), stderr);
        return exit_bad_input;
    }
    const std::string& first = words[0];
    if (first == "--help" || first == "-h" || first == "help") {
        return print_help(program_help(name, program));
    }
    if (first == "--version") return print_help(fmt::format("{} {}\n", name, program.version));

    Words known{"--help", "--version"};
    for (const Command& command : program.commands) {
        if (command.name == first)
            return run_command(name, command, {words.begin() + 1, words.end()});
        known.push_back(command.name);
    }
    const std::string hint = io::suggestion(first, known);
    throw Error(fmt::format(
        "{} {}{}", first.starts_with('-') ? "a command must come before" : "unknown command",
        io::in_quotes(first), hint.empty() ? "; see --help" : hint));
}

}  // namespace

int run(int argc, const char* const* argv, const Model& model) {
    return run(argc, argv, Problem{.model = model});
}

int run(int argc, const char* const* argv, const Problem& problem) {
    return run(argc, argv,
               Command{.examples = {"--all", "--solver fc --stats", "--count --compare"},
                       .run = [&](Context& context) { context.solve(problem); }});
}

int run(int argc, const char* const* argv, const Command& command) {
    const std::string name = program_name(argc, argv);
    return exit_status_of(name, [&] {
        Command only = command;
        only.name.clear();
        return run_command(name, only, words_after_name(argc, argv));
    });
}

int run(int argc, const char* const* argv, const Program& program) {
    const std::string name = program_name(argc, argv);
    return exit_status_of(name,
                          [&] { return run_program(name, program, words_after_name(argc, argv)); });
}

}  // namespace bezzel::cli
