#pragma once

#include <bezzel/cli/runner/extensions.hpp>

namespace bezzel::cli {

/// --explain: when a search proves that there is no solution, adds the rules that clash.
[[nodiscard]] Extension explain_extension();

}  // namespace bezzel::cli
