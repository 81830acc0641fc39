#include <bezzel/cli/runner/runner.hpp>

namespace bezzel::cli {

// Each is defined in its file under commands/.

}  // namespace bezzel::cli

int main(int argc, char** argv) {
    using namespace bezzel::cli;
    Program program{.summary = "Solves constraint problems.", .version = BEZZEL_VERSION};
    return run(argc, argv, program);
}
