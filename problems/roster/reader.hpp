#pragma once

#include <map>

#include <bezzel/problems/io/text_reader.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::roster {

/// A file of the Nottingham shift scheduling benchmark. `in` must treat '#' lines as comments.
[[nodiscard]] Ward read_nottingham(io::TextReader in);

/// The files of a folder that are read, without their ending.
[[nodiscard]] const std::vector<std::string>& file_names();

/// The paths of a folder's CSV files, by their names in lower case and without the ending.
using Folder = std::map<std::string, std::string>;
[[nodiscard]] Folder list_folder(const std::string& path);

/// docs/roster.md has the files and their columns. What is passed over is added to `remarks`.
[[nodiscard]] Ward read_folder(const std::string& path, io::DateOrder order,
                               std::vector<std::string>& remarks);

}  // namespace bezzel::roster
