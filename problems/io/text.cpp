#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

#include <fmt/core.h>
#include <utf8proc.h>

#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

constexpr std::string_view save_as_utf8 = "save it as UTF-8 text (in a spreadsheet, as CSV UTF-8)";

const utf8proc_uint8_t* utf8_bytes(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_visible_ascii(char c) { return is_ascii(c) && c > ' '; }

std::string unicode_fold(std::string_view text, bool drops_accents) {
    const auto options =
        static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                       UTF8PROC_IGNORE | (drops_accents ? UTF8PROC_STRIPMARK : 0));
    utf8proc_uint8_t* bytes = nullptr;
    const auto length = utf8proc_map(utf8_bytes(text), std::ssize(text), &bytes, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

std::string read_whole(const std::string& path, std::size_t max_bytes, bool is_text) {
    const bool piped = path == "-";
    const Location where{file_name(path)};
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
        piped ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
    std::FILE* const file = piped ? stdin : opened.get();
    if (file == nullptr) where.fail(std::generic_category().message(errno));

    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(piped ? "/dev/stdin" : path, no_size);
    if (no_size) max_bytes = std::min(max_bytes, max_piped_bytes);
    std::string text;
    const auto make_room = [&](std::size_t bytes) {
        if (bytes > max_bytes) where.fail(fmt::format("larger than {} MB", max_bytes >> 20));
        // Room that is never written costs nothing, so a pipe's text grows in a few long strides.
        if (bytes > text.capacity()) text.reserve(std::clamp(16 * text.size(), bytes, max_bytes));
    };
    if (!no_size) make_room(size);
    std::array<char, 1 << 16> buffer{};
    while (const std::size_t length = std::fread(buffer.data(), 1, buffer.size(), file)) {
        const std::string_view piece(buffer.data(), length);
        if (is_text && piece.find('\0') != std::string_view::npos) {
            where.fail(fmt::format("not a plain text file; {}", save_as_utf8));
        }
        make_room(text.size() + length);
        text += piece;
    }
    if (std::ferror(file) != 0) where.fail(std::generic_category().message(errno));
    return text;
}

}  // namespace

std::string file_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_bytes(const std::string& path, std::size_t max_bytes) {
    return read_whole(path, max_bytes, false);
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    std::string text = read_whole(path, max_bytes, true);
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return text;
}

void require_utf8(std::string_view text, const std::string& file) {
    for (std::size_t at = 0; at < text.size();) {
        if (is_ascii(text[at])) {
            ++at;
            continue;
        }
        utf8proc_int32_t character = 0;
        const std::string_view rest = text.substr(at);
        const auto length = utf8proc_iterate(utf8_bytes(rest), std::ssize(rest), &character);
        if (length < 0) {
            const std::size_t line = 1 + std::ranges::count(text.substr(0, at), '\n');
            Location{file, line}.fail(fmt::format("not UTF-8; {}", save_as_utf8));
        }
        at += length;
    }
}

std::string extension(const std::string& path) {
    return fold(std::filesystem::path(path).extension().string());
}

std::string_view trim(std::string_view text) {
    if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back())))
        return text;
    // The no-break space and the zero-width space arrive with text pasted from web pages.
    static constexpr std::array<std::string_view, 7> spaces{" ",    "\t",     "\r",    "\n",
                                                            "\x1A", "\u00A0", "\u200B"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view piece = trim(text.substr(start, end - start));
        if (!piece.empty()) pieces.push_back(piece);
        start = end + 1;
    }
    return pieces;
}

std::string fold(std::string_view name, bool drops_accents) {
    std::string folded(name);
    if (!std::ranges::all_of(name, is_ascii)) folded = unicode_fold(name, drops_accents);
    for (char& c : folded) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
        if (c == '\t' || c == '\r' || c == '\n') c = ' ';
    }
    const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
    folded.erase(std::unique(folded.begin(), folded.end(), both_spaces), folded.end());
    return std::string(trim(folded));
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    char before = ' ';
    const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c) || !is_ascii(c); };
    for (const char c : fold(text)) {
        if (is_in_word(c) && (!is_in_word(before) || is_digit(c) != is_digit(before)))
            words.emplace_back();
        if (is_in_word(c)) words.back() += c;
        before = c;
    }
    return words;
}

std::string heading_key(std::string_view heading) {
    std::string key = fold(heading);
    key.resize(std::min(key.find_first_of("([", 1), key.size()));
    std::erase_if(
        key, [](char c) { return std::string_view(" _-:.?*").find(c) != std::string_view::npos; });
    for (const auto& [word, ours] :
         {std::pair{"maximum", "most"}, {"minimum", "least"}, {"max", "most"}, {"min", "least"}}) {
        if (key.starts_with(word)) key.replace(0, std::string_view(word).size(), ours);
    }
    return key;
}

bool is_listed(std::string_view word, std::string_view list) {
    if (word.empty() || word.find(',') != std::string_view::npos) return false;
    for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
        const std::string_view after = list.substr(at + word.size());
        if ((at == 0 || list.substr(0, at).ends_with(", ")) && (after.empty() || after[0] == ','))
            return true;
    }
    return false;
}

bool is_one_of(std::string_view text, std::string_view list) {
    return std::ranges::count(split(list, ","), heading_key(text), heading_key) > 0;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::int64_t value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    if (error != std::errc{} || end != last) return std::nullopt;
    return value;
}

}  // namespace bezzel::io
