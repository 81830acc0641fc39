// Gives each column of a Sheet its role.

#include <fmt/format.h>

#include <bezzel/problems/io/layout.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/schema.hpp>
#include <bezzel/problems/io/workbook.hpp>

namespace bezzel::io {
namespace {

/// What forms and exports add to tell rows apart.
constexpr std::string_view label_headings =
    "id, #, no, nr, index, row, ref, reference, code, unnamed 0";
/// What people add for their own eyes. The words of the first list may also end a longer heading.
constexpr std::string_view note_words =
    "note, notes, comment, comments, remark, remarks, description, id, timestamp";
constexpr std::string_view note_headings =
    "reason, details, info, address, url, link, first name, last name, surname, given name, family "
    "name, "
    "username, total, totals, sum, average";
/// These could also be tasks to assign, so their cells decide.
constexpr std::string_view contact_words = "email, mail, phone, telephone, tel, mobile, contact";

/// The headings of a schema's columns, and those that the user gives one of its roles.
std::vector<std::string_view> known_headings(const Schema& schema, const Reading& reading) {
    std::vector<std::string_view> known;
    for (const Field* field : schema.fields) {
        for (const std::string_view heading : split(field->headings, ",")) known.push_back(heading);
        for (const auto& [role, heading] : reading.options().columns) {
            if (is_one_of(role, field->headings)) known.emplace_back(heading);
        }
    }
    return known;
}

/// The forms under which a heading is looked up.
struct HeadingKeys {
    explicit HeadingKeys(std::string_view heading)
        : whole(heading_key(heading)),
          unnumbered(whole.substr(0, whole.find_last_not_of("0123456789") + 1)) {
        std::vector<std::string> words = words_of(heading.substr(0, heading.find_first_of("([")));
        if (words.empty() || (words.size() == 1 && words[0].size() < 4)) return;
        unit = known_unit(words.back());
        words.pop_back();
        if (!words.empty() && words.back() == "in") words.pop_back();
        if (!unit.empty()) without_unit = heading_key(fmt::format("{}", fmt::join(words, "")));
    }

    std::string whole, unnumbered, without_unit;
    std::string_view unit;  ///< As in "Hours" or "Weight in kg".
};

}  // namespace

Sheet::Sheet(Records records, Schema schema, Reading& reading)
    : Table(std::make_shared<Layout>(std::move(records), known_headings(schema, reading))),
      schema_(std::move(schema)),
      reading_(&reading) {
    for (Column column = 0; column < width(); ++column)
        (reading.ignores(name_of(column)) ? ignored_ : others_).push_back(column);
    check_titles();
    assign_roles();
    find_names();
    for (const Field* field : schema_.fields) {
        if (field->occurs == Occurs::once) require(*field);
    }
    settle_decimal_mark();
    drop_stray_rows();
    if (!schema_.is_open) dismiss_others();
    check_cells();
}

void Sheet::assign_role(const Field& field, Column column) {
    layout_->roles.emplace_back(&field, column);
    std::erase(others_, column);
}

void Sheet::assign_roles() {
    const auto& given = reading_->options().columns;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto field = std::ranges::find_if(schema_.fields, [&](const Field* one) {
            return is_one_of(given[i].first, one->headings);
        });
        const auto column = std::ranges::find_if(
            others_, [&](Column one) { return answers_to(name_of(one), given[i].second); });
        if (field == schema_.fields.end() || column == others_.end()) continue;
        if (has(**field) && (*field)->occurs != Occurs::any)
            Location{"--column"}.fail("only one column can be " + in_quotes((*field)->role()));
        assign_role(**field, *column);
        reading_->use_column(i);
        layout_->header_is_known = true;
    }
    std::vector<HeadingKeys> keys;
    for (Column column = 0; column < width(); ++column) keys.emplace_back(header()[column].text());
    for (const Field* field : schema_.fields) {
        const bool repeats = field->occurs == Occurs::any;
        for (const std::string_view heading : split(field->headings, ",")) {
            if (has(*field)) break;
            const std::string key = heading_key(heading);
            for (const Column column : std::vector(others_)) {
                const HeadingKeys& own = keys[column];
                const bool matches = own.whole == key || (repeats && own.unnumbered == key) ||
                                     (field->type == Type::number && own.without_unit == key);
                if (matches && (repeats || !has(*field))) assign_role(*field, column);
            }
        }
    }
    for (const auto& [field, column] : layout_->roles) {
        std::string_view& unit = layout_->columns[column].unit;
        if (unit.empty() && field->type == Type::number && field->occurs != Occurs::any)
            unit = keys[column].unit;
    }
}

void Sheet::find_names() {
    const auto field = std::ranges::find(schema_.fields, Type::name, &Field::type);
    if (field == schema_.fields.end()) return;
    name_ = *field;
    if (has(*name_) || others_.empty()) return;
    // Words come before numbers, but only where nothing but labels and notes stands to their left.
    const auto first =
        std::ranges::find_if(others_, [&](Column column) { return !is_harmless(column); });
    const auto is_name = [&](const Row& row) {
        return !row[*first].empty() && !row[*first].is_number();
    };
    const bool is_leftmost =
        first != others_.end() &&
        *first <= static_cast<Column>(first - others_.begin()) + ignored_.size();
    const std::string heading = fold(first == others_.end() ? "" : header()[*first].text());
    const bool is_ranked =
        first != others_.begin() &&
        std::ranges::any_of(words_of(heading), [](const std::string& word) {
            return is_digit(word[0]) ||
                   is_listed(word, "first, choice, choices, preference, preferences");
        });
    const Column leftmost = others_[0];
    std::int64_t next = rows_.empty()                                               ? 0
                        : parse_integer(rows_[0][leftmost].text()).value_or(0) == 0 ? 0
                                                                                    : 1;
    const auto counts_on = [&](const Row& row) {
        return parse_integer(row[leftmost].text()) == next++;
    };
    if (is_leftmost && !is_ranked && std::ranges::any_of(rows_, is_name)) {
        assign_role(*name_, *first);
    } else if (leftmost == 0 &&
               (header()[leftmost].empty() || is_harmless(leftmost) ||
                (name_->occurs == Occurs::once && std::ranges::all_of(rows_, counts_on)))) {
        assign_role(*name_, leftmost);
    }
}

void Sheet::settle_decimal_mark() {
    std::ranges::copy_if(others_, std::back_inserter(numeric_),
                         [&](Column column) { return !is_harmless(column); });
    for (const auto& [field, column] : layout_->roles) {
        if (field->type == Type::number) numeric_.push_back(column);
    }
    bool point = false, comma = false;
    for (const Column column : numeric_) {
        point = point || layout_->columns[column].shows_point;
        comma = comma || layout_->columns[column].shows_comma;
    }
    if (point != comma) layout_->mark = point ? '.' : ',';
    if (reading_->options().decimal_mark) layout_->mark = reading_->options().decimal_mark;
    layout_->mark_advice =
        "say which mark stands before the decimals, with --decimal point or --decimal comma";
}

void Sheet::check_cells() const {
    std::vector<std::pair<const Field*, Column>> read = layout_->roles;
    for (const Column column : others_) {
        if (schema_.is_open && !is_harmless(column)) read.emplace_back(nullptr, column);
    }
    for (const Row& row : rows_) {
        for (const auto& [field, column] : read) {
            const Cell cell = row[column];
            if (cell.text() == uncalculated)
                cell.fail(
                    "this formula was saved without its result; open the workbook in a "
                    "spreadsheet, recalculate and save it");
            if (cell.text().starts_with('#') &&
                is_listed(cell.text(),
                          "#N/A, #REF!, #VALUE!, #DIV/0!, #NAME?, #NUM!, #NULL!, #SPILL!"))
                cell.fail("a formula has failed here, with " + in_quotes(cell.text()));
            if (field != nullptr && !field->unit.empty()) cell.require_unit(field->unit);
        }
    }
}

std::vector<Column> Sheet::columns(const Field& field) const {
    std::vector<Column> found;
    for (const auto& [role, column] : layout_->roles) {
        if (role == &field) found.push_back(column);
    }
    return found;
}

std::string Sheet::name_of(Column column) const {
    const Cell heading = header()[column];
    return heading.empty() ? fmt::format("column {}", layout_->columns[column].field + 1)
                           : std::string(heading.text());
}

bool Sheet::holds_numbers(Column column) const {
    return all_cells(column, [](const Cell& cell) { return cell.is_number(); });
}

bool Sheet::is_headed() const { return layout_->header_is_known; }

void Sheet::require_header() const {
    if (is_headed() || header()[0].empty()) return;
    for (Column column = 0; column < width(); ++column) {
        const Cell heading = header()[column];
        if (!heading.says_nothing() && !heading.is_number() && holds_numbers(column)) return;
    }
    header().location().fail(
        fmt::format("the header is missing, since {0} is no known heading; add a header row, or if "
                    "this is one, --column {1}",
                    in_quotes(name_of(0)),
                    as_argument(fmt::format("{}={}", schema_.fields[0]->role(), name_of(0)))));
}

void Sheet::require(const Field& field) const {
    if (has(field)) return;
    refuse_missing(field.role(), fmt::format("; {}say which it is with --column {}",
                                             is_headed() ? "" : "add a header row, or ",
                                             as_argument(std::string(field.role()) + "=HEADING")));
}

bool Sheet::is_harmless(Column column) const {
    const std::string_view heading = header()[column].text();
    const std::vector<std::string> words = words_of(heading.substr(0, heading.find_first_of("([")));
    for (const std::string_view list : {label_headings, note_headings, schema_.harmless}) {
        if (is_one_of(heading, list)) return true;
    }
    if (!words.empty() && (is_listed(words.back(), note_words) ||
                           is_listed(words[0], "why, reason, notes, comments, remarks")))
        return true;
    const bool is_contact = std::ranges::any_of(
        words, [](const std::string& word) { return is_listed(word, contact_words); });
    constexpr std::size_t shortest_phone_number = 7;
    if (is_contact)
        return !all_cells(column, [](const Cell& cell) {
            return cell.is_number() && cell.text().size() < shortest_phone_number;
        });
    // Beside the dates, their weekdays say nothing new.
    if (is_one_of(heading, "day, weekday") && find_column({"date"}))
        return all_cells(column,
                         [](const Cell& cell) { return parse_weekday(cell.text()).has_value(); });
    return all_cells(column, [](const Cell& cell) {
        return cell.text().find('@', 1) < cell.text().rfind('.') + 1 ||
               cell.text().starts_with("http");
    });
}

void Sheet::dismiss(Column column, std::string_view advice) const {
    const auto filled =
        std::ranges::find_if(rows_, [&](const Row& row) { return !row[column].says_nothing(); });
    const std::string name = name_of(column);
    // pandas numbers its rows under no heading.
    const bool is_index = column == 0 && header()[column].empty() && holds_numbers(column);
    if (filled == rows_.end() || is_index || is_harmless(column)) return reading_->pass_over(name);
    const std::string way_on = "pass it over with --ignore " + as_argument(name);
    if (header()[column].empty()) {
        filled->location().fail(fmt::format("{} stands under no heading; {}, or {}",
                                            in_quotes((*filled)[column].text()),
                                            layout_->overflow_advice(), way_on));
    }
    std::vector<std::string> known;
    std::vector<std::string_view> roles;
    for (const Field* field : schema_.fields) {
        for (const std::string_view heading : split(field->headings, ","))
            known.emplace_back(heading);
        if (!has(*field) || field->occurs == Occurs::any) roles.push_back(field->role());
        if (has(*field) && columns(*field)[0] != column && is_one_of(name, field->headings)) {
            header().location().fail(
                fmt::format("the columns {} and {} both give the {}; {}",
                            in_quotes(name_of(columns(*field)[0])), in_quotes(name), field->role(),
                            "pass one over with --ignore " + as_argument(name)));
        }
    }
    const std::string as_role =
        roles.empty() ? ""
                      : fmt::format("give it a role ({}) with --column {}, or ",
                                    fmt::join(roles, ", "), as_argument("ROLE=" + name));
    const std::string hint = suggestion(name, known);
    header().location().fail(
        fmt::format("the column {} is not understood, and could hold a rule{} {}{}{}",
                    in_quotes(name), hint.empty() ? ";" : hint,
                    advice.empty() ? "" : std::string(advice) + ", or ", as_role, way_on));
}

void Sheet::dismiss_others() const {
    for (const Column column : others_) dismiss(column);
}

}  // namespace bezzel::io
