#include <algorithm>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>

namespace bezzel::io {

std::string Location::text() const { return line == 0 ? file : fmt::format("{}:{}", file, line); }

void Location::fail(std::string_view message) const {
    throw Error(fmt::format("{}: {}", text(), message));
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    const auto continues_a_character = [](char c) { return (c & 0xC0) == 0x80; };
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;

    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace bezzel::io
