#pragma once

#include <string>

#include <bezzel/cli/commands/queens/request.hpp>

namespace bezzel::cli::queens {

/// --check: verifies each board in the file, up to the first that is wrong. Without a puzzle, each
/// must solve the open board of its own size.
[[nodiscard]] Answer check_file(const std::string& path, const Puzzle* puzzle);

}  // namespace bezzel::cli::queens
