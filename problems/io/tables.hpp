// Finds a problem's tables in a CSV file, among the tabs of a workbook, or in a folder. A tab or a
// file that is neither known nor plainly harmless is an Error.

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/problems/io/reading.hpp>

namespace bezzel::io {

/// By name. The main table, which may be called anything, has the name "".
using Tables = std::map<std::string, Records, std::less<>>;

/// For each table its name, and then what else a tab or a file may call it: "places, projects".
using TableNames = std::vector<std::string_view>;

/// The main table, and any of the `others` that a workbook has.
[[nodiscard]] Tables open_tables(const std::string& path, const TableNames& others,
                                 Reading& reading);

/// The tab that has one of these names, or else the file's only table.
[[nodiscard]] Records open_table(const std::string& path, std::string_view names = {});

/// The files of a folder or the tabs of a workbook, where there is no main table. Adds the path of
/// each file that is read to `files`, and passes over those that stand there already.
[[nodiscard]] Tables open_named_tables(const std::string& path, const TableNames& names,
                                       Reading& reading, std::vector<std::string>& files);

}  // namespace bezzel::io
