#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include <bezzel/problems/io/lists.hpp>

namespace bezzel::io {
namespace {

using Parts = std::vector<std::string_view>;

/// Cuts at each of the `joiners`, in any letter case.
Parts cut_at(std::string_view text, std::initializer_list<std::string_view> joiners) {
    Parts parts;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const auto* joiner = std::ranges::find_if(joiners, [&](std::string_view one) {
            return at < text.size() && text[at] == one[0] &&
                   fold(text.substr(at, one.size())) == trim(one) &&
                   text.substr(at, one.size()).ends_with(one.back());
        });
        if (joiner == joiners.end() && at < text.size()) continue;
        if (const std::string_view part = trim(text.substr(start, at - start)); !part.empty())
            parts.push_back(part);
        if (joiner != joiners.end()) at += joiner->size() - 1;
        start = at + 1;
    }
    return parts;
}

Parts joined_parts(std::string_view text) { return cut_at(text, {"&", "+", "/", " and ", " or "}); }

/// Tells which parts of lists are names in their own right: those that stand alone somewhere, or
/// come first in one list and later in another, which "Modern" in "History, Modern" never does.
class Evidence {
public:
    void see(const Parts& parts) {
        for (std::size_t i = 0; i < parts.size(); ++i)
            seen_[fold(parts[i])] |= parts.size() == 1 ? alone | first | later
                                     : i == 0          ? first
                                                       : later;
    }
    [[nodiscard]] std::size_t names_among(const Parts& parts, bool must_stand_alone) const {
        const unsigned wanted = must_stand_alone ? alone : first | later;
        return std::ranges::count_if(parts, [&](std::string_view part) {
            const auto entry = seen_.find(fold(part));
            return entry != seen_.end() && (entry->second & wanted) == wanted;
        });
    }

private:
    static constexpr unsigned alone = 1, first = 2, later = 4;
    std::unordered_map<std::string, unsigned> seen_;
};

[[noreturn]] void refuse_list(const Cell& cell, std::string_view text, std::string_view advice) {
    cell.fail(fmt::format("{} could be one name or several; {}, or for one name add --keep {}",
                          in_quotes(text), advice, as_argument(text)));
}

/// Each cell's pieces between commas, if those part names here.
std::vector<Parts> comma_parts(std::span<const Cell> cells, ListStyle style,
                               const Reading& reading) {
    std::vector<Parts> lists;
    for (const Cell& cell : cells)
        lists.push_back(cell.says_nothing()                                   ? Parts()
                        : reading.keeps_name(cell.text()) && !style.is_plural ? Parts{cell.text()}
                                                                              : cell.list());
    const auto several =
        std::ranges::find_if(lists, [](const Parts& parts) { return parts.size() > 1; });
    const auto has_list_mark = [](const Cell& cell) {
        return cell.text().find_first_of(";|") != std::string_view::npos;
    };
    if (style.is_plural || several == lists.end() ||
        (!style.of_people && std::ranges::any_of(cells, has_list_mark)))
        return lists;
    Evidence evidence;
    for (const Parts& parts : lists) evidence.see(parts);
    if (std::ranges::any_of(lists, [&](const Parts& parts) {
            return parts.size() > 1 &&
                   evidence.names_among(parts, style.of_people) >= (style.of_people ? 2U : 1U);
        }))
        return lists;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (lists[i].size() < 2) continue;
        if (!style.of_people || lists[i].size() > 2 || evidence.names_among(lists[i], true) > 0)
            refuse_list(cells[i], cells[i].text(), "for lists make the heading plural");
        lists[i] = {cells[i].text()};
    }
    return lists;
}

}  // namespace

Parts alternatives_in(std::string_view text) { return cut_at(text, {" or "}); }

std::vector<std::vector<int>> read_lists(std::span<const Cell> cells, ListStyle style, Names& names,
                                         const Reading& reading) {
    const std::vector<Parts> lists = comma_parts(cells, style, reading);
    std::optional<Evidence> evidence;  // gathered when first needed
    const auto names_in = [&](std::string_view text, const Cell& cell) -> Parts {
        const Parts parts = joined_parts(text);
        if (parts.size() < 2 || reading.keeps_name(text)) return {text};
        if (!evidence) {
            evidence.emplace();
            for (const Parts& list : lists) {
                for (const std::string_view piece : list) evidence->see(joined_parts(piece));
            }
        }
        const std::size_t known = evidence->names_among(parts, false);
        const bool says_either = alternatives_in(text).size() > 1;
        if (says_either && style.has_choices) {
            if (cut_at(text, {" & ", " + ", " and ", "/"}).size() > 1)
                refuse_list(cell, text, "for Ana and one of two others write 'Ana; Bo or Cy'");
            return {text};
        }
        const bool says_both = !says_either && text.find('/') == std::string_view::npos;
        const bool is_spaced = parts.size() == cut_at(text, {" & ", " + ", " and "}).size();
        if (style.of_people ? says_both && (is_spaced || known > 0)
                            : !says_either && known == parts.size())
            return parts;
        if (known > 0 || (says_either && style.of_people))
            refuse_list(cell, text, "for all of them put commas between them");
        return {text};
    };
    std::vector<std::vector<int>> numbers(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Location where = cells[i].location();
        for (const std::string_view piece : lists[i]) {
            for (const std::string_view name : names_in(piece, cells[i]))
                numbers[i].push_back(names.intern(name, where));
        }
        std::ranges::sort(numbers[i]);
        const auto repeats = [&](int a, int b) {
            return a == b && !(style.has_choices && alternatives_in(names[a]).size() > 1);
        };
        numbers[i].erase(std::unique(numbers[i].begin(), numbers[i].end(), repeats),
                         numbers[i].end());
    }
    return numbers;
}

Parts split_by_known(const Cell& cell, const std::function<bool(std::string_view)>& is_known,
                     const Reading& reading) {
    const std::string_view text = cell.text();
    if (cell.says_nothing()) return !cell.empty() && is_known(text) ? Parts{text} : Parts();
    Parts parts = cell.list();
    const bool has_commas = parts.size() > 1;
    if (parts.size() == 1 && !is_known(text) && is_known(parts[0])) return parts;
    if (!has_commas) parts = joined_parts(text);
    if (parts.size() < 2 || is_known(text) || reading.keeps_name(text)) return {text};
    const auto known = std::ranges::count_if(parts, is_known);
    if (has_commas ? known > 0 : known == std::ssize(parts)) return parts;
    if (has_commas || known > 0) refuse_list(cell, text, "for several give each a row");
    return {text};
}

}  // namespace bezzel::io
