#pragma once

#include <map>

#include <bezzel/problems/io/text_reader.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// A file of the Nottingham shift scheduling benchmark. `in` must treat '#' lines as comments.
[[nodiscard]] Ward read_nottingham(io::TextReader in);

/// A roster's spreadsheets; docs/roster.md has the files and their columns.
struct Folder {
    io::Location where;
    std::map<std::string, io::Table> tables;  ///< By the file's name: "staff", "cover"...
};

[[nodiscard]] io::TableOptions sheet_headings();
[[nodiscard]] Folder open_folder(const std::string& path, io::Remarks& remarks);
[[nodiscard]] Ward read_folder(const Folder& folder, io::DateOrder order, io::Remarks& remarks);

}  // namespace bezzel::roster
