#include <algorithm>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>

namespace bezzel::io {

std::string Location::text() const { return line == 0 ? file : fmt::format("{}:{}", file, line); }

std::string Location::says(std::string_view message) const {
    return fmt::format("{}: {}", text(), message);
}

void Location::fail(std::string_view message) const { throw Error(says(message)); }

void Location::limit(std::size_t count, std::size_t most, std::string_view things) const {
    if (count > most) fail(fmt::format("there may be at most {} {}", most, things));
}

std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    const auto continues_a_character = [](char c) { return (c & 0xC0) == 0x80; };
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;
    return fmt::format("'{}{}'", on_one_line(text.substr(0, length)),
                       length < text.size() ? "..." : "");
}

}  // namespace bezzel::io
