// The rows of a Sheet that are no entries: titles, totals, notes, and the header once more.

#include <fmt/core.h>

#include <bezzel/problems/io/layout.hpp>
#include <bezzel/problems/io/schema.hpp>

namespace bezzel::io {
namespace {

constexpr std::string_view summary_words =
    "average, avg, mean, median, count, all, overall, altogether, insgesamt";
constexpr std::string_view note_openings =
    "note, notes, nb, updated, last, source, printed, exported, created, prepared, generated, "
    "approved, "
    "revised, checked, version, draft, page, please, see, end, as, all, key, legend, comment, "
    "comments";

/// Whether the text of a cell that is alone in its row reads like a remark, and not like a name.
bool reads_like_note(std::string_view text, const std::vector<std::string>& words) {
    constexpr std::size_t longest_name = 6, shortest_sentence = 4;
    const auto spaces = static_cast<std::size_t>(std::ranges::count(text, ' '));
    const bool opens_like_note = !words.empty() && is_listed(words[0], note_openings);
    return (text.find_first_of("*#(") == 0 && spaces > 0) || text.starts_with("†") ||
           text.ends_with(':') || text.find(": ") != std::string_view::npos ||
           spaces >= longest_name ||
           (opens_like_note && (spaces > 0 || words[0].starts_with("note"))) ||
           (spaces + 1 >= shortest_sentence && std::ranges::any_of(text, is_digit)) ||
           words.empty() || DateReader::looks_like_date(text);
}

[[noreturn]] void refuse_row(const Row& row, std::string_view label, std::string_view what) {
    row.location().fail(
        fmt::format("the row {0} {1}; pass it over with --ignore {2}, or read it with --keep {2}",
                    in_quotes(label), what, as_argument(label)));
}

}  // namespace

/// What stands above the header is a title, unless it has numbers as the rows do, or sets a limit.
void Sheet::check_titles() const {
    const Records& records = layout_->records;
    for (std::size_t record = 0; record < layout_->header; ++record) {
        std::string_view label;
        std::size_t numbers = 0;
        for (std::size_t field = 0; field < records.width(record); ++field) {
            const std::string_view text = records.field(record, field);
            if (label.empty()) label = text;
            if (parse_amount(text, '.') || parse_amount(text, ',')) ++numbers;
        }
        const bool sets_limit = std::ranges::any_of(words_of(label), [](const std::string& word) {
            return is_listed(word,
                             "capacity, max, maximum, most, min, minimum, least, limit, deadline");
        });
        const bool is_year = records.width(record) == 1;
        if (reading_->ignores(label) || numbers == 0 || is_year ||
            (!sets_limit && 2 * numbers < width()))
            continue;
        Location{records.file(), records.line(record)}.fail(fmt::format(
            "the row {} stands above the header; move it below, or pass it over with --ignore {}",
            in_quotes(label), as_argument(label)));
    }
}

void Sheet::drop_stray_rows() {
    const auto filled_in = [&](const Row& row) {
        std::size_t filled = 0;
        for (Column column = 0; column < row.width() && filled < 2; ++column)
            filled += row[column].empty() ? 0 : 1;
        return filled;
    };
    const auto repeats_header = [&](const Row& row) {
        for (Column column = 0; column < width(); ++column) {
            if (row[column].text() != header()[column].text()) return false;
        }
        return is_headed();
    };
    // The foot is the last few rows, if an empty one sets them off.
    std::size_t foot = rows_.size();
    for (std::size_t i = rows_.size(); i-- > 1 && i + 3 >= rows_.size();) {
        if (rows_[i].line() > rows_[i - 1].line() + 1) foot = i;
    }

    std::vector<Row> kept;
    std::size_t part_start = 0;  // the first row after the last subtotal
    std::size_t most_words = 0;
    bool has_lone_cells = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        const Cell label =
            name_ != nullptr && !row[*name_].empty() ? row[*name_] : row.first_filled();
        const auto names_column = [&](Column column) {
            return answers_to(name_of(column), label.text());
        };
        if (repeats_header(row) ||
            (std::ranges::none_of(ignored_, names_column) && reading_->ignores(label.text())))
            continue;
        if (reading_->keeps(label.text())) {
            kept.push_back(row);
            continue;
        }

        const std::vector<std::string> words = words_of(label.text());
        const bool is_last = i + 1 == rows_.size();
        const auto is_sum = [&](Column column) {
            return adds_up(std::span(kept).subspan(part_start), row, column) ||
                   (is_last && part_start > 0 && adds_up(kept, row, column));
        };
        const auto is_total_word = [](const std::string& word) {
            return is_listed(word, total_labels);
        };
        const bool says_total =
            !words.empty() && (is_total_word(words[0]) || is_total_word(words.back()));
        // At the foot "Total weight" is as plain, but "Dim sum" is not.
        const bool is_plain = says_total && is_one_of(label.text(), total_labels);
        const bool ends_table =
            says_total && is_last && (is_total_word(words[0]) || words.back() == "total");
        const bool has_sum = (is_plain || ends_table) && std::ranges::any_of(numeric_, is_sum);
        if (is_plain && !has_sum)
            refuse_row(row, label.text(), "is called a total, but is not the sum of those above");
        if (has_sum) {
            reading_->pass_over(label.text());
            part_start = kept.size();
            continue;
        }
        if (name_ != nullptr && !kept.empty()) {
            // Under any other label, sums must be too many for chance.
            const auto sums = [&](Column column) {
                return !row[column].is_number() || is_sum(column);
            };
            const auto numbers = [&] {
                return std::ranges::count_if(
                    numeric_, [&](Column column) { return row[column].is_number(); });
            };
            const bool says_summary = words.size() == 1 && is_listed(words[0], summary_words);
            const bool is_total =
                says_total || says_summary
                    ? is_last || i >= foot || std::ranges::any_of(numeric_, is_sum)
                    : is_last && numbers() > 0 &&
                          kept.size() * numbers() >= (i >= foot ? 2U : 6U) && kept.size() > 1 &&
                          std::ranges::all_of(numeric_, sums);
            if (is_total) refuse_row(row, label.text(), "looks like a total");
            if (says_total || says_summary) part_start = kept.size();
        }

        // In a table of days, a date is a whole entry.
        const auto holds_day = [&](const Field* field) {
            return name_ == nullptr && field->occurs == Occurs::once &&
                   DateReader::looks_like_date(row[*field].text());
        };
        const auto is_missing = [&](const Field* field) {
            return field->occurs == Occurs::once && row[*field].empty();
        };
        const bool is_lone =
            filled_in(row) == 1 && (std::ranges::any_of(schema_.fields, is_missing) ||
                                    std::ranges::none_of(schema_.fields, holds_day));
        const bool stands_out =
            is_lone && (std::ranges::any_of(schema_.fields, is_missing) ||
                        (i >= foot && (width() > 1 ? name_ != nullptr && !has_lone_cells
                                                   : words.size() > most_words + 1)));
        const bool opens_note = i >= foot && words.size() > 1 && is_listed(words[0], note_openings);
        if (opens_note ||
            (is_lone && !label.is_number() && (stands_out || reads_like_note(label.text(), words))))
            refuse_row(row, label.text(), "looks like a note");
        has_lone_cells = has_lone_cells || is_lone;
        most_words = std::max(most_words, words.size());
        kept.push_back(row);
    }
    rows_ = std::move(kept);
}

}  // namespace bezzel::io
