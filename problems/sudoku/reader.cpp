#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/io/text_reader.hpp>
#include <bezzel/problems/sudoku/reader.hpp>

namespace bezzel::sudoku {

namespace {

using Cells = std::vector<std::uint8_t>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_cell_mark(char c) {
    return is_digit(c) || std::string_view("._-*?xX").find(c) != std::string_view::npos;
}
std::uint8_t digit_of(char mark) { return is_digit(mark) ? mark - '0' : 0; }

/// The line without its quotes and brackets, and without the characters that draw boxes.
std::string undecorated(std::string_view line) {
    std::string plain;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line.substr(i, 2) == "\xE2\x94" || line.substr(i, 2) == "\xE2\x95") {
            i += 2;
        } else if (line.substr(i, 2) == "\xC2\xA0") {  // a no-break space
            i += 1;
        } else if (std::string_view("\"'[]{}()").find(line[i]) == std::string_view::npos) {
            plain += line[i];
        }
    }
    return plain;
}

/// The first word that is a whole puzzle. Collections put names, ratings and answers beside it.
std::optional<std::string_view> whole_puzzle_in(std::string_view line, const io::Location& where) {
    constexpr std::ptrdiff_t surely_meant_as_one = 40;
    for (const std::string_view word : io::split(line, " \t,;:|#\"")) {
        if (std::ranges::count_if(word, is_cell_mark) < surely_meant_as_one) continue;
        if (word.find_first_not_of("-+_*") == std::string_view::npos && word.size() != cell_count)
            continue;
        if (const auto* odd = std::ranges::find_if_not(word, is_cell_mark); odd != word.end()) {
            where.fail(fmt::format("character {} of the puzzle is neither a digit nor a dot",
                                   odd - word.begin() + 1));
        }
        if (word.size() != cell_count) {
            where.fail(fmt::format("this puzzle has {} cells, and needs 81", word.size()));
        }
        return word;
    }
    return std::nullopt;
}

/// Words, or a short number such as the count of puzzles.
bool is_title(std::string_view line) {
    const auto is_letter = [](char c) {
        const auto byte = static_cast<unsigned char>(c);
        return (byte > 127 || std::isalpha(byte) != 0) && !is_cell_mark(c);
    };
    // A spreadsheet's row with a word in one cell is a mistake, and must not pass as a title.
    const auto is_clue = [](std::string_view field) {
        return field.size() == 1 && is_digit(field[0]);
    };
    if (std::ranges::count_if(io::split(line, ",;"), is_clue) >= 2) return false;
    return std::ranges::count_if(line, is_letter) >= 3 ||
           (!line.empty() && line.size() < 7 && std::ranges::all_of(line, is_digit));
}

/// A table with gaps is often saved with its numbers as 7.0.
std::optional<std::uint8_t> cell_in_field(std::string_view field) {
    if (field.empty()) return 0;
    if (field.size() == 1 && is_cell_mark(field[0])) return digit_of(field[0]);
    const bool has_point = field.size() == 3 && field.ends_with(".0") && is_digit(field[0]);
    return has_point ? std::optional(digit_of(field[0])) : std::nullopt;
}

/// A spreadsheet's row, in which an empty field is an empty cell. Nothing if it is no such row.
std::optional<Cells> cells_between_separators(std::string_view line) {
    for (const char separator : {',', ';', '\t', '|'}) {
        if (std::ranges::count(line, separator) < side - 1) continue;
        Cells cells;
        for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
            end = std::min(line.find(separator, start), line.size());
            const auto cell = cell_in_field(io::trim(line.substr(start, end - start)));
            if (!cell) return std::nullopt;
            cells.push_back(*cell);
        }
        if (separator == '|' && cells.size() == side + 2 && cells[0] == 0)
            cells.erase(cells.begin());
        // Unused columns on the right are padding only if nothing at all is written in them.
        const std::string_view written = line.substr(0, line.find_last_not_of({&separator, 1}) + 1);
        const auto used = std::ranges::count(written, separator) + (line[0] == '|' ? 0 : 1);
        if (used > side && std::ranges::count(cells, 0) < std::ssize(cells)) return std::nullopt;
        cells.resize(side);
        return cells;
    }
    return std::nullopt;
}

Cells cells_in(std::string_view line, const io::Location& where) {
    if (auto cells = cells_between_separators(line)) return *cells;
    Cells cells;
    for (const char c : line) {
        if (is_cell_mark(c)) {
            cells.push_back(digit_of(c));
        } else if (std::string_view(" \t|+!:,;=").find(c) == std::string_view::npos) {
            where.fail("expected digits, and dots for empty cells, in " + io::in_quotes(line));
        }
    }
    return cells;
}

/// The rows of one or more grids, as they stand between two titles.
class GridRows {
public:
    /// A row that is not `sure`, such as ",,,,,,,,", may be nine empty cells or only a gap.
    void add(Cells cells, bool sure, const io::Location& where) {
        if (rows_.empty()) start_ = where;
        rows_.push_back({std::move(cells), sure});
    }

    void finish(PuzzleFile& file) {
        const auto sure = std::ranges::count_if(rows_, &GridRow::sure);
        const bool with_gaps = sure % side == 0;
        const bool with_empty_rows = sure < std::ssize(rows_) && rows_.size() % side == 0;
        if (sure > 0 && with_gaps == with_empty_rows) refuse(sure);
        if (with_gaps && (sure > 0 || !with_empty_rows)) {
            std::erase_if(rows_, [](const GridRow& row) { return !row.sure; });
        }
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (i % side == 0) file.puzzles.emplace_back();
            std::ranges::copy(rows_[i].cells, file.puzzles.back().begin() + i % side * side);
            file.has_grids = true;
        }
        rows_.clear();
    }

private:
    [[noreturn]] void refuse(std::ptrdiff_t sure) const {
        if (sure == std::ssize(rows_)) {
            start_.fail(fmt::format("a grid needs 9 rows, and there are {} from here on", sure));
        }
        start_.fail(
            "cannot tell which of the empty rows from here on belong to a grid; "
            "write a 0 or a dot in those that do, so that each grid has 9 rows");
    }

    struct GridRow {
        Cells cells;
        bool sure;
    };
    std::vector<GridRow> rows_;
    io::Location start_;
};

void add_whole_puzzle(const auto& marks, auto digit, PuzzleFile& file) {
    std::ranges::transform(marks, file.puzzles.emplace_back().begin(), digit);
}

void read_line(std::string_view text, const io::Location& where, GridRows& rows, PuzzleFile& file) {
    if (const auto word = whole_puzzle_in(text, where)) {
        rows.finish(file);
        return add_whole_puzzle(*word, digit_of, file);
    }
    const std::string line = undecorated(text);
    if (is_title(line)) return rows.finish(file);
    const bool is_drawn = line.find_first_not_of(" \t-+=|*:,;") == std::string::npos;
    Cells cells = cells_in(line, where);
    if (cells.size() == side) {
        rows.add(std::move(cells), !is_drawn, where);
    } else if (cells.size() == cell_count && !is_drawn) {
        rows.finish(file);
        add_whole_puzzle(cells, std::identity(), file);
    } else if (!is_drawn &&
               (line.find("--") == std::string::npos || std::ranges::any_of(line, is_digit))) {
        where.fail(fmt::format("this line has {} cells; a row needs 9, and a whole puzzle 81",
                               cells.size()));
    }
}

}  // namespace

PuzzleFile read_puzzles(const std::string& file, std::string text) {
    PuzzleFile read;
    GridRows rows;
    // The reader trims its lines, but tabs at either end of one stand for empty cells.
    std::ranges::replace(text, '\t', ';');
    for (io::TextReader in(file, std::move(text), "#%/`"); in.next_line();) {
        read_line(in.rest_of_line(), in.location(), rows, read);
    }
    rows.finish(read);
    if (read.puzzles.empty()) {
        io::Location{file}.fail("found no puzzle; write 81 characters on a line, or 9 rows of 9");
    }
    return read;
}

}  // namespace bezzel::sudoku
