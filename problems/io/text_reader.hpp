#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <bezzel/problems/io/location.hpp>

namespace bezzel::io {

/// Reads a benchmark format by lines, by words or by a mix of both, and knows the current line.
///
///     TextReader in = TextReader::open("ft10", "#");
///     const auto jobs = in.integer("the number of jobs", 1, 100'000);
///
/// Lines may end in LF, CRLF or CR. Blank lines and comment lines are never seen. Views that it
/// returns last as long as the reader.
class TextReader {
public:
    /// A line that starts with one of the characters of `comment_marks` is a comment.
    TextReader(std::string file, std::string text, std::string_view comment_marks = {});
    static TextReader open(const std::string& path, std::string_view comment_marks = {});

    /// Leaves what is unread of this line and moves to the next. False at the end of the file.
    bool next_line();
    /// What is unread of the current line, trimmed.
    [[nodiscard]] std::string_view rest_of_line() const;
    [[nodiscard]] bool at_line_end() const;
    /// Whether no word is left. It moves on to the next line if this one is used up.
    [[nodiscard]] bool at_end();

    /// The next word, from a later line if need be. `what` completes "expected ...".
    std::string_view word(std::string_view what);
    std::int64_t integer(std::string_view what,
                         std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                         std::int64_t most = std::numeric_limits<std::int64_t>::max());
    /// As `integer`, but it must stand on the current line.
    std::int64_t integer_on_line(std::string_view what,
                                 std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                                 std::int64_t most = std::numeric_limits<std::int64_t>::max());

    void expect_line_end() const;
    void expect_end();

    /// Fails if the rest of the file is too short for so many words. Call it before making room
    /// for all that a header promises.
    void expect_words(std::size_t count, std::string_view what) const;

    [[nodiscard]] Location location() const { return {file_, line_}; }
    [[noreturn]] void fail(std::string_view message) const { location().fail(message); }

private:
    void skip_spaces();

    std::string file_;
    std::string text_;
    std::string comment_marks_;
    std::size_t line_ = 0;
    std::size_t at_ = 0;
    std::size_t line_end_ = 0;
    std::size_t next_line_ = 0;
};

/// Which of the `count` problems in a file is meant, from 1. Only a single one needs no `index`.
[[nodiscard]] std::int64_t chosen_problem(const TextReader& in, std::int64_t count,
                                          std::optional<std::int64_t> index);

}  // namespace bezzel::io
