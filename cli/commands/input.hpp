// What the commands share in reading their input.

#pragma once

#include <optional>
#include <string>

#include <bezzel/cli/runner/context.hpp>
#include <bezzel/problems/io/dates.hpp>

namespace bezzel::cli {

/// Whether the file's name says that it is a spreadsheet, and not in a benchmark format.
[[nodiscard]] bool is_spreadsheet(const std::string& path);

/// The value of an option that takes a decimal number of at least 0.
[[nodiscard]] std::optional<io::Decimal> amount_option(const Arguments& arguments,
                                                       std::string_view name);

[[nodiscard]] Option date_order_option();
[[nodiscard]] io::DateOrder date_order(const Arguments& arguments);

/// Only the first few, where there are many.
void show_remarks(Context& context, const io::Remarks& remarks);

/// Returns `read(remarks)`, and shows the remarks on standard error. They are shown even if it
/// throws, since a column that is passed over may be the cause.
template <class Read>
auto with_remarks(Context& context, Read read) {
    struct WarningPrinter {
        ~WarningPrinter() { show_remarks(context, remarks); }
        Context& context;
        io::Remarks remarks;
    } warning_printer{context};
    return read(warning_printer.remarks);
}

}  // namespace bezzel::cli
