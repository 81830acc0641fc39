#include <bezzel/cli/runner/runner.hpp>

namespace bezzel::cli {

// Each is defined in its file under commands/.
Command fzn_command();
Command queens_command();
Command jobshop_command();
Command project_command();
Command sudoku_command();
Command roster_command();
Command assign_command();
Command color_command();
Command pack_command();
Command merge_command();

}  // namespace bezzel::cli

int main(int argc, char** argv) {
    using namespace bezzel::cli;
    Program program{.summary = "Solves constraint problems.", .version = BEZZEL_VERSION};
    program.commands.push_back(queens_command());
    program.commands.push_back(fzn_command());
    program.commands.push_back(jobshop_command());
    program.commands.push_back(project_command());
    program.commands.push_back(sudoku_command());
    program.commands.push_back(roster_command());
    program.commands.push_back(assign_command());
    program.commands.push_back(color_command());
    program.commands.push_back(pack_command());
    program.commands.push_back(merge_command());
    return run(argc, argv, program);
}
