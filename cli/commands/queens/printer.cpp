#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include <fmt/core.h>

#include <bezzel/cli/commands/queens/printer.hpp>
#include <bezzel/problems/queens/check.hpp>
#include <bezzel/solvers/queens/position.hpp>

namespace bezzel::cli::queens {
namespace {

/// As many rows as a spreadsheet holds.
constexpr int max_rows_in_a_file = 1'000'000;

/// The format only has to suit the width where boards are printed in it.
BoardFormat format_in_use(const Context& context) {
    const BoardFormat format = read_format(context.arguments());
    const bool unused = context.goal() == Goal::count || context.arguments().has("json");
    return unused ? BoardFormat::columns : format;
}

std::string whole_board(BoardWriter& writer, std::span<const int> columns) {
    writer.write(columns);
    return std::string(writer.take());
}

Json board_as_json(std::span<const int> columns) {
    Json list = Json::array();
    for (const int column : columns) list.push_back(column + 1);
    return list;
}

Rows board_as_rows(std::span<const int> columns) {
    Rows rows{{"row", "column"}};
    for (const int column : columns)
        rows.push_back({std::to_string(rows.size()), std::to_string(column + 1)});
    return rows;
}

/// For squares too small to see. Of very many queens an even sample is drawn, or the picture would
/// be black.
std::string board_as_dots(std::span<const int> columns) {
    constexpr std::size_t most_dots = 2000;
    const std::size_t n = columns.size();
    const std::size_t stride = (n + most_dots - 1) / most_dots;
    std::string path;
    for (std::size_t row = 0; row < n; row += stride)
        path += fmt::format("M{}.5 {}.5h0", columns[row], row);
    return fmt::format(
        R"svg(<svg viewBox="0 0 {0} {0}" role="img" aria-label="{0} queens" style="width:min(100%,32rem)">
<rect width="{0}" height="{0}" fill="#f0e6d2"/>
<path d="{1}" stroke="#111" stroke-width="{2}" stroke-linecap="round"/></svg>
<p>A dot is a queen.{3}</p>
)svg",
        n, path, static_cast<double>(n) / 128,
        stride == 1 ? "" : fmt::format(" One row in {} is drawn.", stride));
}

std::string board_as_picture(const Puzzle& puzzle, std::span<const int> columns) {
    constexpr int widest_with_glyphs = 100;
    if (puzzle.n > widest_with_glyphs) return board_as_dots(columns);
    const auto glyph = [](Square square, const char* text) {
        return fmt::format(R"(<text x="{}.5" y="{}.78">{}</text>)", square.column, square.row,
                           text);
    };
    std::string marks;
    for (const Square square : puzzle.blocked) marks += glyph(square, "&#215;");
    for (int row = 0; row < puzzle.n; ++row) marks += glyph({row, columns[row]}, "&#9819;");
    return fmt::format(
        R"svg(<svg viewBox="0 0 {0} {0}" role="img" aria-label="{0} queens" style="width:min(100%,32rem)">
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<path d="M0 0h2v2H0z" fill="#f0e6d2"/><path d="M1 0h1v1H0v1h1z" fill="#b9a27f"/></pattern>
<rect width="{0}" height="{0}" fill="url(#squares)"/>
<g font-size=".8" text-anchor="middle" fill="#111">{1}</g></svg>
)svg",
        puzzle.n, marks);
}

}  // namespace

Printer::Printer(Context& context, const Puzzle& puzzle)
    : context_(context),
      puzzle_(puzzle),
      text_only_(context.text_only()),
      text_(format_in_use(context), puzzle.n),
      json_(BoardFormat::json, puzzle.n) {
    if (context.arguments().has("output") || context.arguments().has("html")) {
        require_size(puzzle.n, max_rows_in_a_file, "a spreadsheet or a page");
    }
    const BoardFormat format = format_in_use(context);
    const bool is_list = format == BoardFormat::strings;
    context.set_layout({.before = is_list ? "[" : "",
                        .between = std::string(text_.between_boards()),
                        .after = is_list ? "]\n" : "",
                        .bare = format != BoardFormat::board});
}

Shown Printer::show(std::vector<int> columns) {
    const auto board = std::make_shared<const std::vector<int>>(std::move(columns));
    Shown shown{.text = [this, board] { return whole_board(text_, *board); },
                .json = [board] { return board_as_json(*board); },
                .rows = [board] { return board_as_rows(*board); },
                .html = [this, board] { return board_as_picture(puzzle_, *board); },
                .check = [this, board] { return find_fault(puzzle_, *board); }};
    if (streams_json())
        shown.json_in_pieces =
            show_in_pieces([board](int row) { return (*board)[row]; }).json_in_pieces;
    return shown;
}

void Printer::list(std::span<const int> columns) {
    if (!text_only_) return context_.list(show({columns.begin(), columns.end()}));
    // The first boards go out singly, since the next may be long in coming. The batches then grow.
    constexpr std::size_t batch_bytes = 1 << 16;
    constexpr std::uint64_t listed_per_held = 256;
    text_.write(columns);
    if (++held_ * listed_per_held > listed_ || text_.size() >= batch_bytes) flush();
}

void Printer::flush() {
    listed_ += held_;
    context_.list_text(text_.take(), std::exchange(held_, 0));
}

bool Printer::streams() const {
    return context_.goal() == Goal::one && text_only_ && puzzle_.n > max_drawn_size;
}

bool Printer::streams_json() const {
    return context_.goal() == Goal::one && context_.arguments().has("json") &&
           puzzle_.n > max_rows_in_a_file;
}

bool Printer::in_pieces(BoardWriter& writer, const ColumnOf& column_of,
                        const std::function<bool(std::string_view)>& write) const {
    constexpr int rows_per_piece = 1 << 13;
    std::vector<int> piece;
    for (int row = 0; row < puzzle_.n;) {
        piece.resize(std::min(rows_per_piece, puzzle_.n - row));
        for (int& column : piece) column = column_of(row++);
        writer.write(piece);
        if (!write(writer.take())) return row == puzzle_.n;
    }
    return true;
}

bool Printer::stream(const ColumnOf& column_of) {
    const Deadline deadline = context_.deadline();
    const bool is_whole = in_pieces(text_, column_of, [&](std::string_view text) {
        context_.write(text);
        return !deadline.passed();
    });
    if (!is_whole) context_.write("\n");
    return is_whole;
}

/// Half a list would not be JSON, so once it has begun it goes on to the end.
Shown Printer::show_in_pieces(ColumnOf column_of) {
    return {.json_in_pieces = [this, column_of = std::move(column_of)](const auto& write) {
        in_pieces(json_, column_of, [&](std::string_view text) {
            write(text);
            return true;
        });
    }};
}

}  // namespace bezzel::cli::queens
