#pragma once

#include <cstdlib>
#include <string>

#include <sys/wait.h>

#include "support/scratch.hpp"

namespace bezzel::test {

struct Ran {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a line of bash in `folder`, with `bezzel` and the examples on the PATH and $SOURCE set to
/// the checkout. Only tests in the folders cli and cli_* can use it.
inline Ran shell(const std::string& line, const Scratch& folder = Scratch()) {
    const Scratch own;
    const std::string script =
        own.write("script", "B='" BEZZEL_BUILD_DIR "' SOURCE='" BEZZEL_SOURCE_DIR
                            "'\nPATH=$B:$B/examples:$B/tests:$PATH\nset -o pipefail\ncd '" +
                                folder.path("") + "'\n" + line + "\n");
    const std::string command =
        "bash '" + script + "' </dev/null >'" + own.path("out") + "' 2>'" + own.path("err") + "'";
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, own.read("out"), own.read("err")};
}

}  // namespace bezzel::test
