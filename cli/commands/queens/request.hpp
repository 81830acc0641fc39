// The `queens` command's own part of the command line.
#pragma once

#include <vector>

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/problems/queens/board_writer.hpp>
#include <bezzel/problems/queens/puzzle.hpp>

namespace bezzel::cli::queens {

using namespace bezzel::queens;  // NOLINT(*using-namespace*): the command is about nothing else.

struct Request {
    Puzzle puzzle;
    bool unique = false;
    bool random = false;
};

[[nodiscard]] std::vector<Option> own_options();

/// One request for each size of board: several only under --compare, none only under --check.
/// Throws an Error for a bad value or a contradiction.
[[nodiscard]] std::vector<Request> read_requests(const Context& context);

[[nodiscard]] BoardFormat read_format(const Arguments& arguments);

}  // namespace bezzel::cli::queens
