#pragma once

#include <string>

#include <bezzel/cli/runner/rows.hpp>

namespace bezzel::cli {

/// Turns one table, which may come in pieces, into the bytes of a file: a workbook if its name ends
/// in .xlsx, and else CSV. What a spreadsheet would run as a formula stays text in either.
class TableWriter {
public:
    TableWriter(const std::string& path, CsvStyle style);

    /// Each piece starts with the header. Returns the bytes that are ready.
    [[nodiscard]] std::string add(const Rows& rows);
    /// Returns the rest, and is then ready for another table.
    [[nodiscard]] std::string finish();
    void discard();

private:
    bool is_workbook_, is_piped_;
    CsvStyle style_;
    bool has_header_ = false;
    Rows held_;  // a workbook is written all at once
};

}  // namespace bezzel::cli
