#pragma once

#include <cstddef>
#include <cstdint>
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

/// A whole file as it is; "-" is standard input. Throws an Error if it cannot be read, or is larger
/// than `max_bytes`.
[[nodiscard]] std::string read_bytes(const std::string& path,
                                     std::size_t max_bytes = max_file_bytes);

/// The same for a text file, less its byte-order mark. Any other file is an Error.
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
[[nodiscard]] std::string fold(std::string_view name, bool drops_accents = false);

/// The folded runs of letters and of digits: "2nd choice?" has "2", "nd" and "choice".
[[nodiscard]] std::vector<std::string> words_of(std::string_view text);

/// A heading without its letter case, spaces, punctuation and any unit in brackets. A leading "max"
/// or "min" becomes "most" or "least".
[[nodiscard]] std::string heading_key(std::string_view heading);

/// Whether `word` is an item of a list such as "size, weight, bin size", letter for letter.
[[nodiscard]] bool is_listed(std::string_view word, std::string_view list);
/// The same, but compared as headings are.
[[nodiscard]] bool is_one_of(std::string_view text, std::string_view list);
[[nodiscard]] inline std::string_view first_listed(std::string_view list) {
    return list.substr(0, list.find(','));
}

[[nodiscard]] inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Digits with an optional sign, and nothing else. Empty if it is not that or passes 64 bits.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace bezzel::io
