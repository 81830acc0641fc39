#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bezzel::io {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
/// A file's size is known at once, but a pipe's only by reading it, and that takes time.
inline constexpr std::size_t max_piped_bytes = std::size_t{256} << 20;

/// What messages call a path: "standard input" for "-".
[[nodiscard]] std::string file_name(const std::string& path);

/// A whole file, less its byte-order mark; "-" is standard input.
/// Throws an Error if it cannot be read, is no text file, or is larger than `max_bytes`.
[[nodiscard]] std::string read_file(const std::string& path,
                                    std::size_t max_bytes = max_file_bytes);

/// Throws an Error that names the first line of `text` that is not UTF-8.
void require_utf8(std::string_view text, const std::string& file);

/// The ending of a file's name in lower case, such as ".csv".
[[nodiscard]] std::string extension(const std::string& path);

/// Drops white space, no-break spaces included, from both ends.
[[nodiscard]] std::string_view trim(std::string_view text);

/// The trimmed, non-empty pieces of `text` between any of the `separators`.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text,
                                                  std::string_view separators = " \t");

/// What is left of a name when letter case, runs of spaces and Unicode's different spellings of one
/// letter are set aside. Two names are the same if they fold to the same text.
[[nodiscard]] std::string fold(std::string_view name);

/// A heading without its letter case, spaces, '_', '-' and any unit in brackets.
[[nodiscard]] std::string heading_key(std::string_view heading);

/// The spellings of one heading or keyword, in lower case.
using Words = std::initializer_list<std::string_view>;

/// Whether `text` is one of `words`, compared as headings are.
[[nodiscard]] bool is_one_of(std::string_view text, Words words);

/// Digits with an optional sign, and nothing else. Empty if it is not that or passes 64 bits.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace bezzel::io
