#pragma once

#include <bezzel/problems/io/tables.hpp>
#include <bezzel/problems/io/text_reader.hpp>
#include <bezzel/problems/roster/replanning.hpp>

namespace bezzel::roster {

/// A file of the Nottingham shift scheduling benchmark. `in` must treat '#' lines as comments.
[[nodiscard]] Ward read_nottingham(io::TextReader in);

/// The files of a folder or the tabs of a workbook; docs/roster.md has their columns.
inline const io::TableNames table_names{"staff",    "shifts", "cover",   "rules",
                                        "requests", "fixed",  "history", "published"};

/// `path` is what messages call the folder or the workbook. `from` is the first date that may
/// differ from the table "published", which needs it.
[[nodiscard]] Task read_tables(io::Tables tables, const std::string& path, io::Reading& reading,
                               const std::optional<std::string>& from = {});

}  // namespace bezzel::roster
