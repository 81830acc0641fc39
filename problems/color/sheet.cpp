// The ways in which a spreadsheet says what clashes: a matrix, who takes which exam, or pairs.

#include <map>

#include <fmt/core.h>

#include <bezzel/problems/color/reader.hpp>
#include <bezzel/problems/io/lists.hpp>
#include <bezzel/problems/io/schema.hpp>

namespace bezzel::color {
namespace {

using io::Cell, io::Column, io::Field, io::Occurs, io::Row, io::Type;
using Columns = std::vector<Column>;
using Lists = std::vector<std::vector<int>>;

namespace field {
constexpr Field student{
    "student, student id, student name, students, candidate, pupil, learner, participant, "
    "attendee, person, teacher",
    Type::text, Occurs::any};
constexpr Field exam{
    "exam, exams, course, courses, course code, module, modules, subject, subjects, class, classes",
    Type::text, Occurs::any};
constexpr Field first{"first, from, source"};
constexpr Field second{
    "second, to, target, clashes with, conflicts with, clashes, conflicts, clash, conflict, "
    "neighbour, neighbor, neighbours, neighbors",
    Type::text, Occurs::any};
constexpr Field thing{"name, item, vertex, node"};
}  // namespace field

/// A heading without its number: "exam" for "Exam 2".
std::string stem_of(const Cell& heading) {
    std::string key = io::heading_key(heading.text());
    return key.erase(key.find_last_not_of("0123456789") + 1);
}

class ClashReader {
public:
    ClashReader(io::Records records, io::Reading& reading)
        : reading_(reading),
          sheet_(std::move(records),
                 {{&field::student, &field::exam, &field::first, &field::second, &field::thing},
                  "name, student name, exam name, course name, module name, title, credits",
                  true},
                 reading),
          columns_(sheet_.others()) {
        for (const Field* one :
             {&field::student, &field::exam, &field::first, &field::second, &field::thing}) {
            for (const Column column : sheet_.columns(*one)) columns_.push_back(column);
        }
        std::ranges::sort(columns_);
    }

    Clashes read() {
        if (!read_matrix() && !read_ticks() && !read_entries()) read_pairs();
        if (names_.size() == 0) sheet_.location().fail("there is nothing to colour");
        sheet_.location().limit(names_.size(), max_vertices, "names");
        reading_.count(takers_, "student");
        reading_.count(names_.size(), takers_ > 0 ? "exam" : "name");
        std::vector<Edge> distinct;
        for (const auto& [a, b] : edges_) distinct.emplace_back(std::min(a, b), std::max(a, b));
        std::ranges::sort(distinct);
        reading_.count(std::unique(distinct.begin(), distinct.end()) - distinct.begin(), "clash",
                       "clashes");
        if (edges_.empty()) reading_.note("nothing clashes");
        return {names_.all(), std::move(edges_)};
    }

private:
    void add_edge(int a, int b, const io::Location& where) {
        if (a == b) where.fail("nothing can clash with itself");
        edges_.emplace_back(a, b);
        where.limit(edges_.size(), max_edges, "clashes");
    }

    /// Each list holds what one student takes.
    void add_cliques(Lists lists) {
        const io::Location where = sheet_.location();
        takers_ += lists.size();
        for (std::vector<int>& taken : lists) {
            std::ranges::sort(taken);
            taken.erase(std::unique(taken.begin(), taken.end()), taken.end());
            for (std::size_t i = 0; i < taken.size(); ++i) {
                for (std::size_t k = 0; k < i; ++k) add_edge(taken[k], taken[i], where);
            }
        }
    }

    /// The form that is read uses these columns, so all others must be harmless.
    void use_only(Columns some, const Columns& more) const {
        some.insert(some.end(), more.begin(), more.end());
        std::ranges::sort(some);
        for (const Column column : columns_) {
            if (!std::ranges::binary_search(some, column)) sheet_.dismiss(column);
        }
    }

    /// Those other than `key` that are not harmless, and whose cells all pass the test.
    [[nodiscard]] Columns columns_besides(Column key, auto test) const {
        Columns columns = columns_;
        std::erase_if(columns, [&](Column column) {
            return column == key || header_[column].empty() || sheet_.is_harmless(column) ||
                   !std::ranges::all_of(sheet_.rows(),
                                        [&](const Row& row) { return test(row[column]); });
        });
        return columns;
    }

    /// The names across the top are those down the side. A mark, or a number of students, is a
    /// clash.
    bool read_matrix() {
        if (columns_.size() < 3 || sheet_.rows().size() > io::max_columns) return false;
        const Column side = columns_[0];
        io::Names listed("name");
        for (const Row row : sheet_.rows()) {
            if (!row[side].empty()) listed.intern(row[side].text(), row.location());
        }
        Columns columns =
            columns_besides(side, [](const Cell& cell) { return cell.is_number() || cell.tick(); });
        const auto is_listed = [&](Column column) {
            return listed.find(header_[column].text()).has_value();
        };
        const auto shared = std::ranges::count_if(columns, is_listed);
        // Students and exams may both be numbered from 1, but then they are seldom as many.
        if (shared < 2 || 1 + shared < std::max<std::ptrdiff_t>(std::ssize(columns), listed.size()))
            return false;
        std::ranges::copy_if(
            columns_, std::back_inserter(columns), [&, known = columns](Column column) {
                return column != side && !std::ranges::binary_search(known, column) &&
                       is_listed(column);
            });
        use_only({side}, columns);
        for (const Row row : sheet_.rows()) names_.add(row[side].text(), row.location());
        std::vector<int> across;
        for (const Column column : columns)
            across.push_back(names_.intern(header_[column].text(), header_.location()));
        for (int a = 0; a < std::ssize(sheet_.rows()); ++a) {
            const Row row = sheet_.rows()[a];
            const io::Location where = row.location();
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const Cell cell = row[columns[i]];
                if (a != across[i] &&
                    (cell.is_number() ? cell.decimal().units != 0 : cell.boolean()))
                    add_edge(a, across[i], where);
            }
        }
        return true;
    }

    [[nodiscard]] Columns student_columns() const {
        return sheet_.has(field::student) ? sheet_.columns(field::student)
               : io::is_one_of(header_[field::thing].text(), "name") ? sheet_.columns(field::thing)
                                                                     : Columns();
    }

    /// Students down the side and exams across the top, or the other way round.
    bool read_ticks() {
        if (columns_.size() < 3 || sheet_.has(field::first) || sheet_.has(field::second))
            return false;
        const Columns students = student_columns(), exams = sheet_.columns(field::exam);
        const bool by_student = !students.empty() && (exams.empty() || students[0] < exams[0]);
        const Column side = by_student ? students[0] : exams.empty() ? columns_[0] : exams[0];
        const Columns columns =
            columns_besides(side, [](const Cell& cell) { return cell.tick().has_value(); });
        const auto is_ticked = [&](Column column) {
            return sheet_.all_cells(column, [](const Cell&) { return true; });
        };
        const auto has_names = [&](Column column) {
            return column != side && !std::ranges::binary_search(columns, column);
        };
        if (columns.size() < 2 || std::ranges::none_of(columns, is_ticked) ||
            std::ranges::any_of(by_student ? exams : students, has_names))
            return false;
        if (!by_student && exams.empty()) {
            header_.location().fail(
                fmt::format("say what the rows of this grid are, with --column {} or --column {}",
                            io::as_argument("student=" + sheet_.name_of(side)),
                            io::as_argument("exam=" + sheet_.name_of(side))));
        }
        use_only({side}, columns);
        io::Names students_named("student");
        io::Names &across = by_student ? names_ : students_named,
                  &down = by_student ? students_named : names_;
        for (const Column column : columns) across.add(header_[column].text(), header_.location());
        Lists taken;
        for (const Row row : sheet_.rows()) {
            const int own = down.intern(row[side].text(), row.location());
            taken.resize(students_named.size());
            for (int i = 0; i < std::ssize(columns); ++i) {
                if (row[columns[i]].boolean())
                    taken[by_student ? own : i].push_back(by_student ? i : own);
            }
        }
        add_cliques(std::move(taken));
        return true;
    }

    /// The names in these columns, by cell: row by row, and then column by column.
    Lists lists_in(const Columns& columns, io::Names& names, bool of_people) const {
        std::vector<Cell> cells;
        for (const Row row : sheet_.rows()) {
            for (const Column column : columns) cells.push_back(row[column]);
        }
        const std::string stem = stem_of(header_[columns[0]]);
        return io::read_lists(cells, {stem.ends_with('s') && !stem.ends_with("ss"), of_people},
                              names, reading_);
    }

    /// A student, or several, beside an exam, or several.
    bool read_entries() {
        const Columns students = student_columns();
        Columns exams = sheet_.columns(field::exam);
        if (students.empty()) return false;
        const bool is_told = std::ranges::any_of(reading_.options().columns, [](const auto& given) {
            return given.first == field::student.role();
        });
        if (is_told && columns_.size() == 2) exams = {columns_[columns_[0] == students[0] ? 1 : 0]};
        if (exams.empty() || (sheet_.has(field::second) && !is_told)) return false;
        use_only(students, exams);
        const Lists subjects = lists_in(exams, names_, false);
        names_.refuse_slips(reading_);
        // "Student 1" and "Student 2" name the same people, but "Teacher" others.
        std::map<std::string, Columns> by_stem;
        for (const Column column : students) by_stem[stem_of(header_[column])].push_back(column);
        for (const auto& [stem, columns] : by_stem) {
            io::Names people("student");
            const Lists takers = lists_in(columns, people, true);
            Lists taken(people.size());
            std::size_t entries = 0, mentions = 0;
            for (std::size_t cell = 0; cell < takers.size(); ++cell) {
                const std::size_t r = cell / columns.size();
                const Row row = sheet_.rows()[r];
                if (students.size() == 1 && !stem.ends_with('s') && row[columns[0]].empty())
                    row[columns[0]].fail("the name is missing");
                mentions += takers[cell].size();
                for (const int who : takers[cell]) {
                    for (const std::vector<int>& list :
                         std::span(subjects).subspan(r * exams.size(), exams.size())) {
                        if ((entries += list.size()) > max_edges)
                            row.location().limit(entries, max_edges, "entries");
                        taken[who].insert(taken[who].end(), list.begin(), list.end());
                    }
                }
            }
            // Where each student is named once, a slip in a name does no harm.
            if (mentions > taken.size()) people.refuse_slips(reading_);
            add_cliques(std::move(taken));
        }
        return true;
    }

    /// How often each name stands in this column, from the row below the top.
    [[nodiscard]] std::unordered_map<std::string, int> names_in(Column column) const {
        std::unordered_map<std::string, int> counts;
        for (const Row row : sheet_.rows()) {
            if (!row[column].empty()) ++counts[io::fold(row[column].text())];
        }
        return counts;
    }

    /// Without the headings of pairs, the names must show that the two columns hold things of one
    /// kind. Returns whether the top row is a pair too.
    [[nodiscard]] bool check_untitled_pairs(Column left, Column right) const {
        const auto lefts = names_in(left), rights = names_in(right);
        const auto recurs = [&](const std::string& name) {
            return lefts.contains(name) || rights.contains(name);
        };
        const bool top_recurs =
            recurs(io::fold(header_[left].text())) || recurs(io::fold(header_[right].text()));
        // "Room 1, Room 2" or "Talk A, Talk B" is a header, unless the rows have names like those.
        std::string key = io::heading_key(header_[left].text());
        const std::string stem = key.substr(0, key.size() - 1);
        const auto has_stem = [&](const auto& entry) {
            return io::heading_key(entry.first).starts_with(stem);
        };
        const bool is_numbered =
            key.size() > 2 && (key.back() == '1' || key.back() == 'a') && !lefts.empty() &&
            stem + static_cast<char>(key.back() + 1) == io::heading_key(header_[right].text());
        if (is_numbered && std::ranges::none_of(lefts, has_stem) &&
            std::ranges::none_of(rights, has_stem))
            return false;
        if (sheet_.is_headed() && key == io::heading_key(header_[right].text())) return false;

        const bool share = std::ranges::any_of(
            lefts, [&](const auto& entry) { return rights.contains(entry.first); });
        const auto repeats = [](const auto& counts) {
            return std::ranges::any_of(counts, [](const auto& entry) { return entry.second > 1; });
        };
        const bool may_be_header = !top_recurs && !header_[left].is_number() &&
                                   (share || repeats(lefts) || repeats(rights));
        const bool may_be_entries =
            !share && (sheet_.is_headed() || (repeats(lefts) && repeats(rights)));
        if (reading_.keeps(header_[left].text()) ||
            !(may_be_entries || (may_be_header && !sheet_.is_headed())))
            return !sheet_.is_headed();
        const std::string a = sheet_.name_of(left), b = sheet_.name_of(right);
        header_.location().fail(
            fmt::format("it is not clear what the columns {} and {} hold; under a header, give "
                        "--column {} for pairs that clash or "
                        "--column {} for who takes what; for pairs with no header, --keep {}",
                        io::in_quotes(a), io::in_quotes(b), io::as_argument("second=" + b),
                        io::as_argument("student=" + a), io::as_argument(a)));
    }

    void read_pairs() {
        Columns seconds = sheet_.is_headed() ? sheet_.columns(field::second) : Columns(),
                rest = sheet_.columns(field::first);
        const bool is_titled = !seconds.empty() || !rest.empty();
        std::ranges::copy_if(columns_, std::back_inserter(rest), [&, known = rest](Column column) {
            const bool is_note = columns_.size() > 2 && sheet_.is_harmless(column) &&
                                 !io::is_one_of(header_[column].text(), "name");
            return std::ranges::count(seconds, column) == 0 &&
                   std::ranges::count(known, column) == 0 && !is_note;
        });
        if (rest.empty()) sheet_.require(field::first);
        if (seconds.empty() && rest.size() > 1) seconds = {rest[1]};
        const Column left = rest[0];
        if (!sheet_.is_headed() && rest.size() > 2) sheet_.require(field::first);
        use_only({left}, seconds);
        std::vector<Row> rows(sheet_.rows().begin(), sheet_.rows().end());
        if (seconds.empty() ? !sheet_.is_headed()
                            : !is_titled && check_untitled_pairs(left, seconds[0]))
            rows.insert(rows.begin(), header_);

        std::optional<io::Names> heads;  // filled when first needed
        const auto has_own_row = [&](std::string_view name) {
            if (!heads) {
                heads.emplace("name");
                for (const Row row : rows) {
                    if (!row[left].empty()) heads->intern(row[left].text(), row.location());
                }
            }
            return heads->find(name).has_value();
        };
        for (const Row row : rows) {
            const io::Location where = row.location();
            const bool is_named = !row[left].empty();
            const int from = is_named ? names_.intern(row[left].text(), where) : 0;
            for (const Column column : seconds) {
                for (const std::string_view name :
                     io::split_by_known(row[column], has_own_row, reading_)) {
                    if (!is_named && sheet_.is_headed()) row[left].fail("the name is missing");
                    const int to = names_.intern(name, where);
                    if (is_named) add_edge(from, to, where);
                }
            }
        }
        names_.refuse_slips(reading_);
    }

    io::Reading& reading_;
    io::Sheet sheet_;
    Row header_ = sheet_.header();
    Columns columns_;  // all that are not ignored, from the left
    io::Names names_{"name"};
    std::vector<Edge> edges_;
    std::size_t takers_ = 0;
};

}  // namespace

Clashes read_sheet(io::Records records, io::Reading& reading) {
    return ClashReader(std::move(records), reading).read();
}

}  // namespace bezzel::color
