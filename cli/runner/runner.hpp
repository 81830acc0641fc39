// The command line, for any program. At its shortest:
//
//     int main(int argc, char** argv) {
//         bezzel::Model model;
//         ...
//         return bezzel::cli::run(argc, argv, model);
//     }
//
// A Problem adds its own ways to show and check a solution, and a Command its own input and
// options. Each `run` returns the exit status.

#pragma once

#include <vector>

#include <bezzel/cli/runner/compare.hpp>
#include <bezzel/cli/runner/context.hpp>
#include <bezzel/cli/runner/html.hpp>

namespace bezzel::cli {

int run(int argc, const char* const* argv, const Model& model);
int run(int argc, const char* const* argv, const Problem& problem);
int run(int argc, const char* const* argv, const Command& command);

/// A program whose first argument names one of several commands.
struct Program {
    std::string summary;
    std::string version;
    std::vector<Command> commands;
};

int run(int argc, const char* const* argv, const Program& program);

}  // namespace bezzel::cli
