// The three ways in which a spreadsheet says what clashes: pairs, a matrix, or who takes which
// exam.

#include <algorithm>
#include <array>
#include <unordered_set>

#include <bezzel/problems/color/clashes.hpp>
#include <bezzel/problems/io/names.hpp>

namespace bezzel::color {
namespace {

using io::Cell;
using io::Column;
using io::Row;
using io::Table;
using RowSpan = std::span<const Row>;

const io::Words words_for_first{"first", "from", "source"};
const io::Words words_for_second{"second",         "to",         "target",    "clashes with",
                                 "conflicts with", "clashes",    "conflicts", "neighbour",
                                 "neighbor",       "neighbours", "neighbors"};
const io::Words words_for_thing{"name", "item", "vertex", "node"};
const io::Words words_for_taker{"student",   "student id", "student name", "students",
                                "candidate", "pupil",      "teacher"};
const io::Words words_for_subject{"exam",   "exams",   "course",  "courses", "course code",
                                  "module", "modules", "subject", "subjects"};

/// A heading without its number: "exam" for "Exam 2".
std::string stem_of(const Cell& heading) {
    std::string key = io::heading_key(heading.text());
    return key.erase(key.find_last_not_of("0123456789") + 1);
}

/// The clashes so far, and the names that they use.
class ClashList {
public:
    explicit ClashList(io::Remarks& remarks) : remarks_(remarks) {}

    int vertex(std::string_view name, const io::Location& where) {
        const int number = names_.intern(name, where);
        where.limit(names_.size(), max_vertices, "names");
        return number;
    }

    void add(int a, int b, const io::Location& where) {
        if (a == b) where.fail("nothing can clash with itself");
        edges_.emplace_back(a, b);
        where.limit(edges_.size(), max_edges, "clashes");
    }

    /// The cell as one name. The first that could also be a list gets a remark.
    std::vector<std::string_view> as_one_name(const Cell& cell) {
        if (!doubted_ && cell.list().size() > 1) {
            doubted_ = true;
            remarks_.push_back(cell.location().says(io::in_quotes(cell.text()) +
                                                    " is taken as one name, not as a list"));
        }
        return {cell.text()};
    }

    Clashes finish(const Table& table) {
        if (names_.size() == 0) table.location().fail("there is nothing to colour");
        names_.note_lookalikes(remarks_);
        return {names_.all(), std::move(edges_)};
    }

private:
    io::Remarks& remarks_;
    io::Names names_{"vertex"};
    std::vector<Edge> edges_;
    bool doubted_ = false;
};

// ---- Who takes what ----

std::vector<Column> subject_columns(const Table& table) {
    std::vector<Column> columns = table.other_columns({});
    std::erase_if(columns, [&](Column column) {
        return !io::is_one_of(stem_of(table.header()[column]), words_for_subject);
    });
    return columns;
}

/// Each value of `taker` makes all that stands beside it in `subjects` clash. A cell under a plural
/// heading is a list.
Clashes read_takers(const Table& table, Column taker, const std::vector<Column>& subjects,
                    io::Remarks& remarks) {
    std::vector<Column> unused = table.other_columns({taker});
    std::erase_if(unused,
                  [&](Column column) { return std::ranges::binary_search(subjects, column); });
    table.pass_over(unused, remarks);
    const auto is_plural = [&](Column column) {
        const std::string stem = stem_of(table.header()[column]);
        return stem.ends_with('s') && !stem.ends_with("ss");
    };
    const bool lists_takers = is_plural(taker);
    const bool lists_subjects = is_plural(subjects[0]);

    ClashList clashes(remarks);
    io::Names takers(io::fold(table.header()[taker].text()));
    std::vector<std::vector<int>> taken;  // by taker
    std::size_t entries = 0;
    for (const Row row : table.rows()) {
        const io::Location where = row.location();
        std::vector<int> vertices;
        for (const Column column : subjects) {
            if (row[column].says_nothing()) continue;
            for (const auto name :
                 lists_subjects ? row[column].list() : clashes.as_one_name(row[column]))
                vertices.push_back(clashes.vertex(name, where));
        }
        for (const auto name : lists_takers ? row[taker].list() : std::vector{row[taker].text()}) {
            const int who = takers.intern(name, where);
            where.limit(entries += vertices.size(), max_edges, "entries");
            taken.resize(takers.size());
            taken[who].insert(taken[who].end(), vertices.begin(), vertices.end());
        }
    }
    const io::Location whole = table.location();
    for (std::vector<int>& vertices : taken) {
        std::ranges::sort(vertices);
        vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) clashes.add(vertices[k], vertices[i], whole);
        }
    }
    takers.note_lookalikes(remarks);
    return clashes.finish(table);
}

// ---- A matrix ----

/// Whether the names across the top are those down the side, in the same order.
bool is_matrix(const Row& top, RowSpan rows) {
    if (rows.size() < 2 || top.width() != rows.size() + 1) return false;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (io::fold(rows[i][0].text()) != io::fold(top[i + 1].text())) return false;
    }
    return true;
}

/// A mark, or a number of students above 0, is a clash.
Clashes read_matrix(const Table& table, RowSpan rows, io::Remarks& remarks) {
    ClashList clashes(remarks);
    io::Names listed("name");
    for (const Row row : rows) {
        listed.add(row[0].text(), row.location());
        clashes.vertex(row[0].text(), row.location());
    }
    for (int a = 0; a < std::ssize(rows); ++a) {
        const io::Location where = rows[a].location();
        for (int b = 0; b < std::ssize(rows); ++b) {
            const Cell cell = rows[a][b + 1];
            if (a == b || cell.says_nothing()) continue;
            if (cell.is_number() ? cell.decimal().units != 0 : cell.boolean())
                clashes.add(a, b, where);
        }
    }
    return clashes.finish(table);
}

// ---- Pairs ----

/// "Room 1, Room 2" or "Talk A, Talk B" is a header, although we do not know its words, unless the
/// rows below use names like those.
bool starts_with_numbered_header(RowSpan rows) {
    if (rows.size() < 2) return false;
    std::string stem = io::heading_key(rows[0][0].text());
    if (stem.size() < 3 || (stem.back() != '1' && stem.back() != 'a')) return false;
    std::string successor = stem;
    ++successor.back();
    stem.pop_back();
    return io::heading_key(rows[0][1].text()) == successor &&
           std::ranges::none_of(rows.subspan(1), [&](const Row& row) {
               return io::heading_key(row[0].text()).starts_with(stem) ||
                      io::heading_key(row[1].text()).starts_with(stem);
           });
}

/// A header in unknown words looks like a pair whose names no other row has.
void doubt_first_row(RowSpan rows, io::Remarks& remarks) {
    if (rows.size() < 2 || rows[0].width() < 2 || rows[0][0].is_number()) return;
    const std::array names{io::fold(rows[0][0].text()), io::fold(rows[0][1].text())};
    const auto reuses_one = [&](const Row& row) {
        return std::ranges::count(names, io::fold(row[0].text())) > 0 ||
               std::ranges::count(names, io::fold(row[1].text())) > 0;
    };
    if (std::ranges::any_of(rows.subspan(1), reuses_one)) return;
    remarks.push_back(rows[0].location().says(
        "this row is taken as a pair; if it is a header, write 'first' and 'second' there"));
}

/// The column of the first names, and those of what they clash with: one, or "Clash 1", "Clash
/// 2"...
std::pair<Column, std::vector<Column>> pair_columns(const Table& table, io::Remarks& remarks) {
    const auto named_second = table.find_column(words_for_second);
    const Column first = table.find_column(words_for_first).value_or(named_second == 0U ? 1 : 0);
    const Column second = named_second.value_or(first == 1 ? 0 : 1);
    const std::string stem = stem_of(table.header()[second]);
    const bool continues = stem != stem_of(table.header()[first]);
    std::vector<Column> seconds{second};
    std::vector<Column> unused;
    for (const Column column : table.other_columns({first, second}))
        (continues && stem_of(table.header()[column]) == stem ? seconds : unused).push_back(column);
    table.pass_over(unused, remarks);
    return {first, seconds};
}

Clashes read_pairs(const Table& table, io::Remarks& remarks) {
    RowSpan rows = table.rows();
    if (!table.has_header()) {
        for (const Row row : rows) {
            if (row.width() > 2)
                row.location().fail("expected two names; further columns need a header");
        }
        if (starts_with_numbered_header(rows)) {
            rows = rows.subspan(1);
        } else {
            doubt_first_row(rows, remarks);
        }
    }
    const auto [first, seconds] = pair_columns(table, remarks);
    std::unordered_set<std::string> first_names;  // filled when first needed
    const auto has_own_row = [&, column = first](std::string_view name) {
        if (first_names.empty()) {
            for (const Row row : rows) first_names.insert(io::fold(row[column].text()));
        }
        return first_names.contains(io::fold(name));
    };

    ClashList clashes(remarks);
    // Names may hold commas, so a cell is a list only if that makes more sense of it.
    const auto names_in = [&](const Cell& cell) -> std::vector<std::string_view> {
        if (cell.empty()) return {};
        const bool is_plain = !cell.says_nothing() && cell.list().size() == 1;
        if (is_plain || has_own_row(cell.text())) return {cell.text()};
        if (cell.says_nothing()) return {};
        return std::ranges::any_of(cell.list(), has_own_row) ? cell.list()
                                                             : clashes.as_one_name(cell);
    };
    for (const Row row : rows) {
        const io::Location where = row.location();
        const int from = row[first].empty() ? -1 : clashes.vertex(row[first].text(), where);
        for (const Column column : seconds) {
            for (const std::string_view name : names_in(row[column])) {
                const int to = clashes.vertex(name, where);
                if (from >= 0) clashes.add(from, to, where);
            }
        }
    }
    return clashes.finish(table);
}

}  // namespace

io::TableOptions sheet_headings() {
    io::TableOptions options = io::TableOptions::knowing(
        {words_for_first, words_for_second, words_for_thing, words_for_taker, words_for_subject});
    options.header_is_optional = true;
    return options;
}

Clashes read_sheet(const Table& table, io::Remarks& remarks) {
    const RowSpan below_top =
        table.rows().subspan(table.has_header() || table.rows().empty() ? 0 : 1);
    if (!below_top.empty() &&
        is_matrix(table.has_header() ? table.header() : table.rows()[0], below_top))
        return read_matrix(table, below_top, remarks);
    const std::vector<Column> subjects = subject_columns(table);
    if (!subjects.empty() && !table.find_column(words_for_second)) {
        auto taker = table.find_column(words_for_taker);
        if (!taker) taker = table.find_column({"name"});
        if (taker) return read_takers(table, *taker, subjects, remarks);
    }
    return read_pairs(table, remarks);
}

Clashes read_sharing(const Table& table, const std::string& shared, io::Remarks& remarks) {
    const Column taker = table.column({shared});
    std::vector<Column> subjects = table.other_columns({taker});
    if (subjects.size() > 1) {
        subjects = subject_columns(table);
        std::erase(subjects, taker);
    }
    if (subjects.empty()) {
        table.header().location().fail("expected one column besides " + io::in_quotes(shared) +
                                       ", or one headed 'exam' or 'course'");
    }
    return read_takers(table, taker, subjects, remarks);
}

}  // namespace bezzel::color
