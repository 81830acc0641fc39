#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/io/text_reader.hpp>

namespace bezzel::io {
namespace {

bool separates_words(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

TextReader::TextReader(std::string file, std::string text, std::string_view comment_marks)
    : file_(std::move(file)), text_(std::move(text)), comment_marks_(comment_marks) {}

TextReader TextReader::open(const std::string& path, std::string_view comment_marks) {
    return {file_name(path), read_file(path), comment_marks};
}

bool TextReader::next_line() {
    while (next_line_ < text_.size()) {
        ++line_;
        at_ = line_end_ = next_line_;
        while (line_end_ < text_.size() && text_[line_end_] != '\n' && text_[line_end_] != '\r') {
            ++line_end_;
        }
        next_line_ = line_end_ + (text_.compare(line_end_, 2, "\r\n") == 0 ? 2 : 1);
        skip_spaces();
        if (!rest_of_line().empty() && comment_marks_.find(text_[at_]) == std::string::npos)
            return true;
    }
    at_ = line_end_;
    return false;
}

std::string_view TextReader::rest_of_line() const {
    return trim(std::string_view(text_).substr(at_, line_end_ - at_));
}

bool TextReader::at_line_end() const { return at_ == line_end_; }

bool TextReader::at_end() { return at_line_end() && !next_line(); }

std::string_view TextReader::word(std::string_view what) {
    if (at_end()) fail(fmt::format("expected {}, but the file ends", what));
    const std::size_t start = at_;
    while (!at_line_end() && !separates_words(text_[at_])) ++at_;
    const std::string_view found = std::string_view(text_).substr(start, at_ - start);
    skip_spaces();
    return found;
}

std::int64_t TextReader::integer(std::string_view what, std::int64_t least, std::int64_t most) {
    const std::string_view found = word(what);
    const auto value = parse_integer(found);
    if (!value)
        fail(fmt::format("expected {}, a whole number, but found {}", what, in_quotes(found)));
    if (*value < least) fail(fmt::format("{} must be at least {}, not {}", what, least, *value));
    if (*value > most) fail(fmt::format("{} must be at most {}, not {}", what, most, *value));
    return *value;
}

std::int64_t TextReader::integer_on_line(std::string_view what, std::int64_t least,
                                         std::int64_t most) {
    if (at_line_end()) fail(fmt::format("expected {}, but the line ends", what));
    return integer(what, least, most);
}

void TextReader::expect_line_end() const {
    if (!at_line_end()) {
        fail(fmt::format("expected the line to end, but found {}", in_quotes(rest_of_line())));
    }
}

void TextReader::expect_end() {
    if (!at_end()) {
        fail(fmt::format("expected the file to end, but found {}", in_quotes(rest_of_line())));
    }
}

void TextReader::expect_words(std::size_t count, std::string_view what) const {
    if (count > (text_.size() - at_ + 1) / 2)
        fail(fmt::format("the file is too short for {}", what));
}

void TextReader::skip_spaces() {
    while (!at_line_end() && separates_words(text_[at_])) ++at_;
}

std::int64_t chosen_problem(const TextReader& in, std::int64_t count,
                            std::optional<std::int64_t> index) {
    if (index ? *index > count : count > 1)
        in.fail(fmt::format("this file holds {0} problems; choose with --index 1 to {0}", count));
    return index.value_or(1);
}

}  // namespace bezzel::io
