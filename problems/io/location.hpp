#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bezzel::io {

/// A place in an input file, kept so that a mistake can be reported where it was made.
struct Location {
    std::string file;
    std::size_t line = 0;  ///< Counts from 1; 0 stands for the file as a whole.

    /// "tasks.csv:7", or the bare name for the whole file.
    [[nodiscard]] std::string text() const;

    /// "tasks.csv:7: message".
    [[nodiscard]] std::string says(std::string_view message) const;
    /// Throws an Error that says so.
    [[noreturn]] void fail(std::string_view message) const;
    /// Fails with "there may be at most 64 shifts" if `count` is above `most`.
    void limit(std::size_t count, std::size_t most, std::string_view things) const;
};

/// The user's text with spaces for line breaks and for the codes that would steer a terminal.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// The user's text in quotes, cut short and on one line, for use in a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace bezzel::io
