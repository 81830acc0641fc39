#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/reading.hpp>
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

/// Whether two names differ by one slip of the hand. Short words, and those that number things, may
/// well be a letter apart: "Tom" and "Tim", "III" and "VIII", "RoomA" and "RoomB". Where one name
/// `is_lone` beside many uses of the other, shorter words count.
bool is_slip(std::string_view first, std::string_view second, bool is_lone) {
    const auto is_lettered = [](std::string_view name) {
        return name.size() > 1 && name.back() <= 'Z' && name.end()[-2] >= 'a';
    };
    if (is_lettered(first) && is_lettered(second) && first.back() != second.back()) return false;
    const std::string a = fold(first, true), b = fold(second, true);
    const std::size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
    // The run of letters in which they differ.
    const auto word_at = [at](const std::string& name) {
        const auto begin =
            std::find_if_not(std::make_reverse_iterator(name.begin() + at), name.rend(), is_letter)
                .base();
        return std::string(begin, std::find_if_not(name.begin() + at, name.end(), is_letter));
    };
    const std::string x = word_at(a), y = word_at(b);
    const bool is_changed = x.size() == y.size() && !std::ranges::is_permutation(x, y);
    const std::size_t shortest = (is_changed ? 5 : 4) - (is_lone ? 1 : 0);
    return std::max(x.size(), y.size()) >= shortest && x != y &&
           (x + y).find_first_not_of("ivx") != std::string::npos && edit_distance(a, b) == 1;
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
        uses_.push_back(0);
    }
    ++uses_[entry->second];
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

void Names::refuse_slips(const Reading& reading) const {
    constexpr std::size_t longest = 64, most_compared = 32;
    // Two names that are a letter apart become the same when one letter is left out of each, or of
    // one. So only those with such a form in common are compared.
    struct Form {
        std::size_t hash;
        int number;
        bool is_whole;
    };
    std::vector<Form> forms;
    const std::hash<std::string> hash;
    for (int number = 0; number < size(); ++number) {
        std::string letters = fold(names_[number], true);
        // Between digits a mark does count: 1.12 is not 11.2.
        const bool is_code = std::ranges::count_if(letters, is_digit) > 1;
        if (!is_code)
            std::erase_if(letters, [](char c) {
                return std::string_view(" .-_'?*").find(c) != std::string_view::npos;
            });
        forms.push_back({hash(letters), number, true});
        for (std::size_t i = 0; i < letters.size() && letters.size() <= longest; ++i) {
            if (is_letter(letters[i]))
                forms.push_back({hash(std::string(letters).erase(i, 1)), number, false});
        }
    }
    std::ranges::stable_sort(forms, {}, &Form::hash);
    for (std::size_t i = 0; i < forms.size(); ++i) {
        for (std::size_t k = i + 1;
             k < std::min(forms.size(), i + most_compared) && forms[k].hash == forms[i].hash; ++k) {
            int usual = forms[i].number, rare = forms[k].number;
            if (uses_[usual] < uses_[rare]) std::swap(usual, rare);
            const std::string &a = names_[rare], &b = names_[usual];
            const bool is_rare = uses_[rare] == 1 || 4 * uses_[rare] <= uses_[usual];
            if (!(forms[i].is_whole && forms[k].is_whole) &&
                !(is_rare && is_slip(a, b, uses_[rare] == 1 && uses_[usual] >= 3)))
                continue;
            if (reading.keeps_name(a) || reading.keeps_name(b)) continue;
            locations_[rare].fail(fmt::format(
                "{} looks like a slip for {}; correct it, or if it is another {} add --keep {}",
                in_quotes(a), in_quotes(b), kind_, as_argument(a)));
        }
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
