// What the commands share in reading their input.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/problems/io/tables.hpp>

namespace bezzel::cli {

/// Whether the file's name says that it is a spreadsheet, and not in a benchmark format.
[[nodiscard]] bool is_spreadsheet(const std::string& path);

/// Reads a number of at least 0, with or without a unit, that is given to `option`.
[[nodiscard]] io::Amount amount_in(std::string_view text, std::string_view option);
[[nodiscard]] std::optional<io::Amount> amount_option(const Arguments& arguments,
                                                      std::string_view name);

/// A command's own options, and then those that say how to read a spreadsheet.
[[nodiscard]] std::vector<Option> with_sheet_options(std::vector<Option> own);
[[nodiscard]] Option date_order_option();
[[nodiscard]] io::ReadingOptions reading_options(const Arguments& arguments);

/// The input's tables. A file given to the option that is called as a table replaces that tab.
[[nodiscard]] io::Tables open_tables(const Context& context, const io::TableNames& names,
                                     io::Reading& reading);

/// A list or a count of schedules needs --horizon. This throws an Error that says so, unless the
/// run resumes a checkpoint: release 0.1 chose a horizon by itself, and its counts must still
/// finish.
void require_checkpoint_without_horizon(const Context& context);

/// Opens the result with what was understood. Where standard output is for a program to read, the
/// line goes to standard error.
void show_summary(Context& context, const io::Reading& reading);

}  // namespace bezzel::cli
