#pragma once

#include <optional>
#include <string>

#include <bezzel/cli/runner/arguments.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::cli {

/// Whether the file's name says that it is a spreadsheet, and not in a benchmark format.
[[nodiscard]] bool is_spreadsheet(const std::string& path);

/// The value of an option that takes a decimal number of at least 0.
[[nodiscard]] std::optional<io::Decimal> amount_option(const Arguments& arguments,
                                                       std::string_view name);

}  // namespace bezzel::cli
