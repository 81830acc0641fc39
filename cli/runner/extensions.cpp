#include <bezzel/cli/runner/extensions.hpp>

namespace bezzel::cli {

std::vector<Extension> extensions() {
    std::vector<Extension> all;
    return all;
}

}  // namespace bezzel::cli
