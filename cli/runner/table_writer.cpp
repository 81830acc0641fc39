#include <algorithm>
#include <cstdio>
#include <memory>
#include <utility>

#include <csv.h>
#include <fmt/core.h>
#include <xlsxwriter.h>

#include <bezzel/cli/runner/table_writer.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/dates.hpp>

namespace bezzel::cli {
namespace {

std::string csv_cell(std::string text, CellType type, CsvStyle style) {
    if (is_plain_number(text)) {
        if (style == CsvStyle::semicolon && type != CellType::text)
            std::ranges::replace(text, '.', ',');
        return text;
    }
    if (text.find_first_of("=+-@\t\r") == 0 && text != "-") text.insert(0, 1, '\'');
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

/// A spreadsheet would drop the zeros of 007, and all digits after the fifteenth.
bool survives_as_number(const std::string& text) {
    constexpr int kept_digits = 15;
    return is_plain_number(text) && std::ranges::count_if(text, io::is_digit) <= kept_digits &&
           !(text[0] == '0' && io::is_digit(text[1]));
}

/// Days from 1899-12-30, as spreadsheets count them from March 1900 on.
std::optional<double> serial_of(const std::string& text) {
    using namespace std::chrono;
    if (text.size() != 10 || text[4] != '-' || !io::DateReader::looks_like_date(text) ||
        text < "1900-03")
        return std::nullopt;
    return (io::DateReader().read(text, {}) - io::Date(year(1899) / 12 / 30)).count();
}

lxw_error fill_workbook(lxw_workbook* book, const Rows& rows) {
    lxw_worksheet* const sheet = workbook_add_worksheet(book, "Result");
    lxw_format* const bold = workbook_add_format(book);
    lxw_format* const date = workbook_add_format(book);
    lxw_format* const bold_date = workbook_add_format(book);
    for (lxw_format* format : {bold, bold_date}) format_set_bold(format);
    for (lxw_format* format : {date, bold_date}) format_set_num_format(format, "yyyy-mm-dd");
    std::vector<std::size_t> widths;
    for (std::size_t r = 0; r < rows.size(); ++r) {
        widths.resize(std::max(widths.size(), rows[r].size()));
        for (std::size_t c = 0; c < rows[r].size(); ++c) {
            const std::string& text = rows[r][c];
            const CellType type = rows.type(c);
            widths[c] = std::max(widths[c], text.size());
            const auto serial = r == 0 || type == CellType::date ? serial_of(text) : std::nullopt;
            const bool is_number = r > 0 && type != CellType::text && survives_as_number(text);
            const lxw_error error =
                serial ? worksheet_write_number(sheet, r, c, *serial, r == 0 ? bold_date : date)
                : is_number
                    ? worksheet_write_number(sheet, r, c, io::parse_decimal(text)->approximately(),
                                             nullptr)
                    : worksheet_write_string(sheet, r, c, text.c_str(), r == 0 ? bold : nullptr);
            if (error != LXW_NO_ERROR) return error;
        }
    }
    constexpr std::size_t widest = 60;
    for (std::size_t c = 0; c < widths.size(); ++c)
        worksheet_set_column(sheet, c, c, static_cast<double>(std::min(widths[c], widest) + 2),
                             nullptr);
    worksheet_freeze_panes(sheet, 1, 0);
    return LXW_NO_ERROR;
}

std::string workbook_bytes(const Rows& rows) {
    // libxlsxwriter writes only to a path, so it gets that of a file which has no other name.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
    const std::string path = file ? fmt::format("/dev/fd/{}", fileno(file.get())) : "";
    lxw_workbook* const book = file ? workbook_new(path.c_str()) : nullptr;
    if (book == nullptr) throw Error("cannot make a temporary file for the workbook");
    const lxw_error filling = fill_workbook(book, rows), closing = workbook_close(book);
    if (filling != LXW_NO_ERROR || closing != LXW_NO_ERROR)
        throw Error(fmt::format("cannot write the workbook: {}",
                                lxw_strerror(filling != LXW_NO_ERROR ? filling : closing)));
    std::rewind(file.get());
    return io::read_bytes(path);
}

}  // namespace

TableWriter::TableWriter(const std::string& path, CsvStyle style)
    : is_workbook_(io::extension(path) == ".xlsx"),
      is_piped_(path == "-" || path == "/dev/stdout"),
      style_(style) {}

std::string TableWriter::add(const Rows& rows) {
    if (rows.empty()) return "";
    const bool is_first = !std::exchange(has_header_, true);
    const auto body = rows.begin() + (is_first ? 0 : 1);
    if (is_workbook_) {
        if (held_.size() + (rows.end() - body) > LXW_ROW_MAX || rows[0].size() > LXW_COL_MAX)
            throw Error(
                fmt::format("a workbook holds at most {} rows and {} columns; write CSV instead",
                            LXW_ROW_MAX, LXW_COL_MAX));
        held_.types = rows.types;
        held_.insert(held_.end(), body, rows.end());
        return "";
    }
    std::string lines;
    for (auto row = body; row != rows.end(); ++row) {
        for (std::size_t column = 0; column < row->size(); ++column) {
            if (column > 0) lines += style_ == CsvStyle::comma ? ',' : ';';
            lines += csv_cell((*row)[column],
                              row == rows.begin() ? CellType::text : rows.type(column), style_);
        }
        lines += '\n';
    }
    // Without a byte-order mark, Excel garbles accented letters.
    const bool has_accents = std::ranges::any_of(lines, [](unsigned char c) { return c >= 0x80; });
    return is_first && has_accents && !is_piped_ ? "\xEF\xBB\xBF" + lines : lines;
}

std::string TableWriter::finish() {
    std::string bytes = is_workbook_ ? workbook_bytes(held_) : "";
    discard();
    return bytes;
}

void TableWriter::discard() {
    has_header_ = false;
    held_.clear();
}

}  // namespace bezzel::cli
