#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <bezzel/problems/io/reading.hpp>

namespace bezzel::io {
namespace {

constexpr std::size_t most_named = 6;

}  // namespace

Reading::Reading(ReadingOptions options)
    : options_(std::move(options)),
      is_ignore_used_(options_.ignored.size()),
      is_column_used_(options_.columns.size()) {}

bool Reading::ignores(std::string_view name) {
    bool found = false;
    for (std::size_t i = 0; i < options_.ignored.size(); ++i) {
        if (answers_to(name, options_.ignored[i])) found = is_ignore_used_[i] = true;
    }
    if (found) pass_over(name);
    return found;
}

bool Reading::keeps(std::string_view text) const {
    return std::ranges::any_of(options_.kept,
                               [&](const std::string& given) { return answers_to(text, given); });
}

void Reading::count(std::size_t count, std::string_view one, std::string_view many,
                    const std::vector<std::string>& names) {
    if (count == 0) return;
    std::string text = fmt::format("{} {}", count, count == 1 || many.empty() ? one : many);
    if (count > 1 && many.empty()) text += 's';
    if (!names.empty() && names.size() <= 2 * most_named)
        text += fmt::format(" ({})", fmt::join(names, ", "));
    counts_.push_back(text);
}

void Reading::note(std::string text) {
    if (std::ranges::count(notes_, text) == 0) notes_.push_back(std::move(text));
}

void Reading::pass_over(std::string_view name) {
    if (passed_over_.size() > most_named || std::ranges::count(passed_over_, in_quotes(name)) > 0)
        return;
    passed_over_.push_back(passed_over_.size() < most_named ? in_quotes(name) : "and more");
}

std::string Reading::summary() const {
    for (std::size_t i = 0; i < options_.ignored.size(); ++i) {
        if (!is_ignore_used_[i])
            Location{"--ignore"}.fail("no column, row, tab or file is called " +
                                      in_quotes(options_.ignored[i]));
    }
    for (std::size_t i = 0; i < options_.columns.size(); ++i) {
        const auto& [role, heading] = options_.columns[i];
        if (!is_column_used_[i]) {
            Location{"--column"}.fail(fmt::format("no table has both the role {} and a column {}",
                                                  in_quotes(role), in_quotes(heading)));
        }
    }
    std::string line = fmt::format("{}", fmt::join(counts_, ", "));
    for (const std::string& note : notes_) line += "; " + note;
    if (!passed_over_.empty()) line += fmt::format("; not read: {}", fmt::join(passed_over_, ", "));
    return on_one_line(line);
}

std::string as_argument(std::string_view text) {
    const std::string quoted = in_quotes(text);
    return "'" + boost::replace_all_copy(quoted.substr(1, quoted.size() - 2), "'", "'\\''") + "'";
}

bool answers_to(std::string_view name, std::string_view given) {
    const std::string folded = fold(name), wanted = fold(given);
    if (wanted.size() > 3 && wanted.ends_with("..."))
        return folded.starts_with(wanted.substr(0, wanted.size() - 3));
    // "Crew (people)" also answers to "crew".
    return folded == wanted ||
           trim(std::string_view(folded).substr(0, folded.find_first_of("([", 1))) == wanted;
}

}  // namespace bezzel::io
