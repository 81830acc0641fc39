// A workbook is a zip archive of XML parts (ECMA-376): one lists the tabs, one holds the texts that
// cells share, one the number formats, which alone tell a date from a number, and one each tab.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>
#include <zip.h>

#include <bezzel/problems/io/dates.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/io/workbook.hpp>

namespace bezzel::io {
namespace {

using Node = pugi::xml_node;

/// Some programs write <x:row> for <row>.
bool is_named(const auto& node, std::string_view name) {
    const char* const colon = std::strchr(node.name(), ':');
    return name == (colon == nullptr ? node.name() : colon + 1);
}

Node child(Node parent, std::string_view name) {
    return parent.find_child([&](Node node) { return is_named(node, name); });
}

/// The text of a string with or without formatted runs. Control characters are written _x000D_.
std::string string_in(Node item) {
    std::string text;
    for (const Node node : item)
        text += (is_named(node, "r") ? child(node, "t") : node).text().get();
    for (std::size_t at = 0; (at = text.find("_x00", at)) != std::string::npos; ++at) {
        unsigned char code = 0;
        if (at + 6 < text.size() && text[at + 6] == '_' &&
            std::from_chars(&text[at + 4], &text[at + 6], code, 16).ptr == &text[at + 6] &&
            code < 0x80)
            text.replace(at, 7, 1, static_cast<char>(code));
    }
    return text;
}

enum class Format { number, percentage, date, time };

Format built_in_format(int id) {
    if (id == 9 || id == 10) return Format::percentage;
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
        return Format::time;
    const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return is_date ? Format::date : Format::number;
}

Format format_of(const std::string& code) {
    if (code.find("[h") != std::string::npos) return Format::time;
    std::string letters;  // those outside quotes and brackets, and not escaped
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == '"' || code[i] == '[') {
            i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
        } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
            ++i;
        } else {
            letters += code[i];
        }
    }
    const auto has = [&](const char* any) {
        return letters.find_first_of(any) != std::string::npos;
    };
    if (has("%")) return Format::percentage;
    if (has("#?") || letters.starts_with('0')) return Format::number;
    return has("dy")   ? Format::date
           : has("hs") ? Format::time
           : has("m")  ? Format::date
                       : Format::number;
}

/// The column, from 0, and the row of a reference such as "AB12".
std::pair<std::size_t, std::size_t> position_of(std::string_view reference) {
    std::size_t column = 0;
    for (; !reference.empty() && reference[0] >= 'A' && reference[0] <= 'Z';
         reference.remove_prefix(1))
        column = std::min<std::size_t>(26 * column + (reference[0] - 'A' + 1), max_columns + 1);
    return {std::max<std::size_t>(column, 1) - 1, parse_integer(reference).value_or(0)};
}

struct CellValue {
    std::string text;
    bool is_typed = false;
};
using RowValues = std::vector<std::pair<std::size_t, CellValue>>;  // by rising column

/// Copies the value of each merged range into its other cells, a row at a time.
class MergedCells {
public:
    explicit MergedCells(Node list) {
        for (const Node merge : list) {
            const std::vector<std::string_view> ends = split(merge.attribute("ref").value(), ":");
            if (ends.size() != 2) continue;
            const auto [left, top] = position_of(ends[0]);
            const auto [right, bottom] = position_of(ends[1]);
            by_top_.emplace(top, Range{left, right, bottom});
        }
    }

    void fill(std::size_t line, RowValues& row, const Location& where) {
        const auto [first, last] = by_top_.equal_range(line);
        if (row.empty() || (first == last && open_.empty())) return;
        std::map<std::size_t, CellValue> cells(row.begin(), row.end());
        for (auto entry = first; entry != last; ++entry) {
            Range& range = open_.emplace_back(entry->second);
            if (cells.contains(range.left)) range.value = cells[range.left];
            if (row.size() == 1) range.right = range.left;  // a title or a note
        }
        std::erase_if(open_, [&](const Range& range) { return range.bottom < line; });
        for (const Range& range : open_) {
            where.limit(filled_ += 1 + (range.right - range.left), max_cells, "merged cells");
            for (std::size_t column = range.left; column <= range.right; ++column)
                cells.try_emplace(column, range.value);
        }
        row.assign(cells.begin(), cells.end());
    }

private:
    struct Range {
        std::size_t left, right, bottom;
        CellValue value;
    };
    std::multimap<std::size_t, Range> by_top_;
    std::vector<Range> open_;
    std::size_t filled_ = 0;
};

}  // namespace

/// The archive, and what all its tabs share.
class Workbook::Parts {
public:
    Parts(const std::string& path, std::vector<Tab>& tabs) : where_{path} {
        int code = 0;
        archive_.reset(zip_open(path.c_str(), ZIP_RDONLY, &code));
        if (!archive_) {
            static_cast<void>(read_bytes(path, max_table_bytes));  // says if it cannot be read
            refuse();
        }
        std::map<std::string, std::string> parts;  // by id, and by the last word of the type
        for (const auto links = load("xl/_rels/workbook.xml.rels");
             const Node link : links.first_child()) {
            const std::string target = link.attribute("Target").value();
            const std::string type = link.attribute("Type").value();
            parts[link.attribute("Id").value()] = parts[type.substr(type.rfind('/') + 1)] =
                target.starts_with('/') ? target.substr(1) : "xl/" + target;
        }
        const pugi::xml_document document = load("xl/workbook.xml");
        const Node book = document.first_child();
        counts_from_1904_ = child(book, "workbookPr").attribute("date1904").as_bool();
        awaits_calculation_ = child(book, "calcPr").attribute("fullCalcOnLoad").as_bool();
        for (const Node tab : child(book, "sheets")) {
            const auto id = tab.find_attribute([](auto one) { return is_named(one, "id"); });
            tabs.push_back({tab.attribute("name").value(),
                            std::string_view(tab.attribute("state").value()).ends_with("idden"),
                            parts[id.value()]});
        }
        if (parts.contains("sharedStrings")) {
            for (const auto items = load(parts["sharedStrings"]);
                 const Node item : items.first_child())
                strings_.push_back(string_in(item));
        }
        if (parts.contains("styles")) read_formats(load(parts["styles"]).first_child());
    }

    Records read(const Tab& tab) {
        const Location where{fmt::format("{}[{}]", where_.file, on_one_line(tab.name))};
        Records records(where.file);
        const pugi::xml_document document = load(tab.part);
        MergedCells merged(child(document.first_child(), "mergeCells"));
        RowValues values;
        std::size_t line = 0;
        for (const Node row : child(document.first_child(), "sheetData")) {
            line = std::max<std::size_t>(line + 1, row.attribute("r").as_int());
            values.clear();
            std::size_t column = 0;
            for (const Node cell : row) {
                column = std::max(column, position_of(cell.attribute("r").value()).first);
                CellValue value = value_of(cell);
                if (!value.text.empty()) values.emplace_back(column, std::move(value));
                ++column;
            }
            merged.fill(line, values, where);
            for (const auto& [at, value] : values)
                records.add(line, at, value.text, value.is_typed);
        }
        return records;
    }

private:
    [[noreturn]] void refuse() const {
        where_.fail(
            "not an Excel workbook, or one that is damaged or has a password; save it again as "
            ".xlsx");
    }

    /// Never unpacks more than the archive declares, so a part's size is refused unread.
    pugi::xml_document load(const std::string& name) {
        zip_stat_t about;
        if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &about) != 0) refuse();
        if (about.size > max_table_bytes - unpacked_)
            where_.fail(fmt::format("larger than {} MB when unpacked", max_table_bytes >> 20));
        unpacked_ += about.size;
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
            zip_fopen_index(archive_.get(), about.index, 0), zip_fclose);
        std::unique_ptr<char, pugi::deallocation_function> bytes(
            static_cast<char*>(pugi::get_memory_allocation_function()(about.size + 1)),
            pugi::get_memory_deallocation_function());
        if (!bytes) throw std::bad_alloc();
        // Only on reaching the end does libzip compare the checksum.
        if (!file ||
            zip_fread(file.get(), bytes.get(), about.size) !=
                static_cast<zip_int64_t>(about.size) ||
            zip_fread(file.get(), bytes.get() + about.size, 1) != 0)
            refuse();
        require_utf8({bytes.get(), about.size}, where_.file);
        pugi::xml_document document;
        const auto result = document.load_buffer_inplace_own(
            bytes.release(), about.size,
            pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata);
        if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (!result) refuse();
        return document;
    }

    void read_formats(Node styles) {
        std::map<int, Format> own;
        for (const Node format : child(styles, "numFmts"))
            own[format.attribute("numFmtId").as_int()] =
                format_of(fold(format.attribute("formatCode").value()));
        for (const Node style : child(styles, "cellXfs")) {
            const int id = style.attribute("numFmtId").as_int();
            formats_.push_back(own.contains(id) ? own[id] : built_in_format(id));
        }
    }

    [[nodiscard]] CellValue value_of(Node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        if (type == "inlineStr") return {string_in(child(cell, "is"))};
        const pugi::xml_text value = child(cell, "v").text();
        const std::string_view text = value.get();
        // openpyxl saves no result, and XlsxWriter a 0 with a request to calculate.
        if (!child(cell, "f").empty() &&
            (text.empty() ? type != "str" : awaits_calculation_ && text == "0"))
            return {std::string(uncalculated)};
        if (text.empty()) return {};
        if (type == "b") return {value.as_bool() ? "TRUE" : "FALSE"};
        if (type == "s") {
            if (value.as_uint() >= strings_.size()) refuse();
            return {strings_[value.as_uint()]};
        }
        if (type != "n") return {std::string(text)};
        const std::size_t style = cell.attribute("s").as_uint();
        const Format format = style < formats_.size() ? formats_[style] : Format::number;
        if (format == Format::number && parse_integer(text)) return {std::string(text), true};
        return number_as(format, value.as_double());
    }

    [[nodiscard]] CellValue number_as(Format format, double number) const {
        constexpr double last_day = 2'950'000;  // in the year 9976
        constexpr std::int64_t day_seconds = 86'400;
        // A spreadsheet keeps 15 digits; the rest is the noise of binary fractions.
        if (format == Format::percentage) return {fmt::format("{:.15g}%", 100 * number), true};
        if (format == Format::number || !(number >= 0 && number < last_day))
            return {fmt::format("{:.15g}", number), true};
        std::int64_t seconds = std::llround(number * day_seconds);
        std::string text;
        if (format == Format::date && seconds >= day_seconds) {
            using namespace std::chrono;
            const Date epoch = counts_from_1904_ ? year(1904) / 1 / 1 : year(1899) / 12 / 30;
            text = iso_text(epoch + days(seconds / day_seconds)) + " ";
            seconds %= day_seconds;
            if (seconds == 0) return {text};
        }
        text += fmt::format("{}:{:02}", seconds / 3600, seconds / 60 % 60);
        return {seconds % 60 == 0 ? text : fmt::format("{}:{:02}", text, seconds % 60)};
    }

    Location where_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
    std::size_t unpacked_ = 0;
    bool counts_from_1904_ = false;
    bool awaits_calculation_ = false;
    std::vector<std::string> strings_;
    std::vector<Format> formats_;  // by style
};

bool is_workbook(const std::string& path) { return is_listed(extension(path), ".xlsx, .xlsm"); }

Workbook::Workbook(const std::string& path) { parts_ = std::make_unique<Parts>(path, tabs_); }

Workbook::~Workbook() = default;

Records Workbook::read(const Tab& tab) { return parts_->read(tab); }

}  // namespace bezzel::io
