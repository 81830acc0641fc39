#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::io {
namespace {

/// How many letters must be added, dropped, changed or swapped with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

Names::Names(std::string kind) : kind_(std::move(kind)) {}

int Names::add(std::string_view name, const Location& where) {
    const int next = size();
    const int number = intern(name, where);
    if (number != next) {
        where.fail(fmt::format("duplicate {} {}, first given at {}", kind_, in_quotes(name),
                               locations_[number].text()));
    }
    return number;
}

int Names::intern(std::string_view name, const Location& where) {
    where.limit(name.size(), max_name_bytes, "bytes in a name");
    std::string key = fold(name);
    if (key.empty()) where.fail(fmt::format("the name of the {} is missing", kind_));
    const auto [entry, is_new] = numbers_.try_emplace(std::move(key), size());
    if (is_new) {
        names_.emplace_back(trim(name));
        locations_.push_back(where);
    }
    return entry->second;
}

int Names::at(std::string_view name, const Location& where) const {
    if (const auto number = find(name)) return *number;
    if (trim(name).empty()) where.fail(fmt::format("the name of the {} is missing", kind_));
    where.fail(fmt::format("unknown {} {}{}", kind_, in_quotes(name), suggestion(name, names_)));
}

std::optional<int> Names::find(std::string_view name) const {
    const auto entry = numbers_.find(fold(name));
    if (entry == numbers_.end()) return std::nullopt;
    return entry->second;
}

void Names::note_lookalikes(Remarks& remarks) const {
    const auto is_mark = [](char c) {
        return c == ' ' || c == '.' || c == '-' || c == '_' || c == '\'';
    };
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    std::unordered_map<std::string, int> by_letters;
    for (int number = 0; number < size(); ++number) {
        // Between digits a mark does count: 1.12 is not 11.2.
        if (std::ranges::count_if(names_[number], is_digit) > 1) continue;
        std::string letters = fold(names_[number]);
        std::erase_if(letters, is_mark);
        const auto [first, is_new] = by_letters.try_emplace(std::move(letters), number);
        if (is_new) continue;
        remarks.push_back(locations_[number].says(fmt::format("{} is taken as another {} than {}",
                                                              in_quotes(names_[number]), kind_,
                                                              in_quotes(names_[first->second]))));
    }
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
    // These bound the time, which is their product with `compared` once more.
    constexpr std::size_t compared = 64;
    constexpr std::size_t most_candidates = 20'000;
    const std::string typed = fold(word).substr(0, compared);
    const std::size_t slips = typed.size() <= 4 ? 1 : 2;
    std::size_t best = std::max(slips, typed.size() / 3) + 1;
    const std::string* nearest = nullptr;
    for (const std::string& candidate :
         candidates.first(std::min(candidates.size(), most_candidates))) {
        const std::string known = fold(candidate).substr(0, compared);
        if (known == typed) return "";
        std::size_t distance = edit_distance(typed, known);
        if (typed.size() >= 3 && known.starts_with(typed)) {
            distance = std::min(distance, slips);
        }
        if (distance < best && distance < std::max(typed.size(), known.size())) {
            best = distance;
            nearest = &candidate;
        }
    }
    return nearest == nullptr ? "" : fmt::format("; did you mean {}?", in_quotes(*nearest));
}

}  // namespace bezzel::io
