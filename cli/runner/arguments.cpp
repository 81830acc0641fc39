#include <algorithm>
#include <cctype>
#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/format.h>

#include <bezzel/cli/runner/arguments.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_columns = 100;

std::string dashed(std::string_view key) {
    return fmt::format("{}{}", key.size() == 1 ? "-" : "--", key);
}

po::options_description description_of(const std::string& heading,
                                       std::span<const Option> options) {
    po::options_description description(heading, help_columns);
    for (const Option& option : options) {
        if (option.value.empty()) {
            description.add_options()(option.name.c_str(), option.help.c_str());
        } else {
            description.add_options()(option.name.c_str(),
                                      po::value<std::string>()->value_name(option.value),
                                      option.help.c_str());
        }
    }
    return description;
}

/// Lets "-3" through as an operand, so that the complaint is about the number and not an option.
std::vector<po::option> negative_number(std::vector<std::string>& words) {
    const std::string word = words.front();
    if (word.size() < 2 || word[0] != '-' || word.find_first_of("0123456789.") != 1) return {};
    words.erase(words.begin());
    po::option operand;
    operand.value = operand.original_tokens = {word};
    return {operand};
}

std::vector<po::option> parse_words(const std::vector<std::string>& words,
                                    std::span<const Option> options) {
    // An abbreviation that works today would break a script when an option is added.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    const po::options_description description = description_of("", options);
    try {
        return po::command_line_parser(words)
            .options(description)
            .style(style)
            .extra_style_parser(negative_number)
            .allow_unregistered()
            .run()
            .options;
    } catch (const po::error& error) {
        throw Error(error.what());
    }
}

[[noreturn]] void refuse_unknown_option(std::string_view word, std::span<const Option> options) {
    std::vector<std::string> known;
    for (const Option& option : options) known.push_back(dashed(option.key()));
    word = word.substr(0, word.find('='));
    const std::string hint = word.size() > 2 ? io::suggestion(word, known) : "";
    throw Error(fmt::format("unknown option {}{}", io::in_quotes(word),
                            hint.empty() ? "; see --help" : hint));
}

}  // namespace

std::string Option::key() const {
    return name.starts_with(',') ? name.substr(1) : name.substr(0, name.find(','));
}

Arguments::Arguments(const std::vector<std::string>& words, std::span<const Option> options) {
    const std::vector<po::option> parsed = parse_words(words, options);
    for (const po::option& word : parsed) {
        if (word.string_key.empty()) {
            operands_.push_back(word.value.front());
            continue;
        }
        const std::string key = word.string_key.substr(word.string_key.starts_with('-') ? 1 : 0);
        const auto option = std::find_if(options.begin(), options.end(),
                                         [&](const Option& one) { return one.key() == key; });
        if (word.unregistered || option == options.end()) {
            refuse_unknown_option(
                word.original_tokens.empty() ? word.string_key : word.original_tokens.front(),
                options);
        }
        const std::string value = word.value.empty() ? "" : word.value.front();
        if (value.starts_with("--")) {
            throw Error(fmt::format("{} needs its {} after it", dashed(key), option->value));
        }
        std::vector<std::string>& values = given_[key];
        if (!values.empty() && !option->repeats && values.back() != value) {
            throw Error(fmt::format("{} is given twice", dashed(key)));
        }
        values.push_back(value);
    }
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
    const auto entry = given_.find(name);
    return entry == given_.end() ? std::vector<std::string>() : entry->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    if (!has(name)) return std::nullopt;
    return texts(name).back();
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least,
                                               std::int64_t most) const {
    if (!has(name)) return std::nullopt;
    return whole_number(*text(name), dashed(name), least, most);
}

std::optional<int> Arguments::choice(std::string_view name,
                                     const std::vector<std::string>& choices) const {
    if (!has(name)) return std::nullopt;
    return one_of(*text(name), dashed(name), choices);
}

void Arguments::refuse_together(std::string_view name,
                                std::initializer_list<std::string_view> others) const {
    for (const std::string_view other : others) {
        if (has(name) && has(other)) {
            throw Error(fmt::format("{} cannot be combined with {}", dashed(name), dashed(other)));
        }
    }
}

std::int64_t whole_number(std::string_view text, std::string_view what, std::int64_t least,
                          std::int64_t most) {
    const auto value = io::parse_integer(text);
    if (value && *value >= least && *value <= most) return *value;
    const std::string range = most == Arguments::Limits::max()
                                  ? fmt::format("of at least {}", least)
                                  : fmt::format("from {} to {}", least, most);
    throw Error(
        fmt::format("{} must be a whole number {}, not {}", what, range, io::in_quotes(text)));
}

int one_of(std::string_view text, std::string_view what, const std::vector<std::string>& choices) {
    const auto found = std::find(choices.begin(), choices.end(), io::fold(text));
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    throw Error(fmt::format("{} must be one of {}, not {}{}", what, fmt::join(choices, ", "),
                            io::in_quotes(text), io::suggestion(text, choices)));
}

std::string describe(const std::string& heading, std::span<const Option> options) {
    std::ostringstream text;
    text << description_of(heading, options);
    return text.str();
}

}  // namespace bezzel::cli
