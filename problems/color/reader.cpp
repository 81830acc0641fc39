#include <algorithm>

#include <fmt/core.h>

#include <bezzel/problems/color/clashes.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/sheet.hpp>

namespace bezzel::color {
namespace {

void add_edge(Clashes& clashes, Edge edge, const io::Location& where) {
    if (edge.first == edge.second) where.fail("nothing can clash with itself");
    if (clashes.edges.size() == max_edges)
        where.fail(fmt::format("there are more than {} clashes", max_edges));
    clashes.edges.push_back(edge);
}

int vertex_named(io::Names& names, const io::Cell& cell) {
    if (names.size() > max_vertices)
        cell.fail(fmt::format("there are more than {} names", max_vertices));
    return names.intern(cell.text(), cell.location());
}

/// "exam 1, exam 2" or "course A, course B": a header, although we do not know its words.
bool is_numbered_pair(const io::Row& row) {
    const std::string a = io::heading_key(row[0].text());
    const std::string b = io::heading_key(row[1].text());
    if (a.size() < 3 || a.size() != b.size() || a.compare(0, a.size() - 1, b, 0, b.size() - 1) != 0)
        return false;
    return (a.back() == '1' && b.back() == '2') || (a.back() == 'a' && b.back() == 'b');
}

/// Such a row is data after all if the rows below use its names, or names like them.
bool starts_with_header(const io::Table& table) {
    if (table.has_header() || table.rows().size() < 2 || !is_numbered_pair(table.rows()[0]))
        return false;
    std::string stem = io::heading_key(table.rows()[0][0].text());
    stem.pop_back();
    return std::ranges::none_of(table.rows().subspan(1), [&](const io::Row& row) {
        return io::heading_key(row[0].text()).starts_with(stem) ||
               io::heading_key(row[1].text()).starts_with(stem);
    });
}

}  // namespace

Clashes read_dimacs(io::TextReader in) {
    Clashes clashes;
    if (in.word("a line such as 'p edge 5 8'") != "p")
        in.fail("expected a line such as 'p edge 5 8'; a spreadsheet's name must end in .csv");
    in.word("the word 'edge'");
    const auto size = in.integer_on_line("the number of vertices", 0, max_vertices);
    const auto promised = in.integer_on_line("the number of edges", 0);
    for (int vertex = 1; vertex <= size; ++vertex) clashes.names.push_back(std::to_string(vertex));
    while (in.next_line()) {
        const std::string_view kind = in.word("an edge");
        if (kind == "n") continue;  // a vertex's weight
        if (kind != "e") in.fail("expected an edge such as 'e 1 2', not " + io::in_quotes(kind));
        const auto from = in.integer_on_line("a vertex", 1, size);
        const auto to = in.integer_on_line("a vertex", 1, size);
        add_edge(clashes, {from - 1, to - 1}, in.location());
    }
    // Some published files count each edge in both directions.
    if (std::ssize(clashes.edges) < promised && 2 * std::ssize(clashes.edges) != promised) {
        in.fail(
            fmt::format("the file ends after {} of its {} edges", clashes.edges.size(), promised));
    }
    return clashes;
}

io::TableOptions pair_headings() {
    return {.known_columns = {"first", "second", "from", "to", "source", "target", "exam", "course",
                              "name", "item", "vertex", "node", "clashes with", "conflicts with",
                              "student"},
            .header_is_optional = true};
}

Clashes read_pairs(const io::Table& table) {
    if (table.has_header() && table.find_column({"student"}) &&
        table.find_column({"exam", "course"}))
        return read_sharing(table, "student");
    Clashes clashes;
    io::Names names("vertex");
    for (const io::Row row : table.rows().subspan(starts_with_header(table) ? 1 : 0)) {
        if (row.width() > 2 && !table.has_header())
            row.location().fail("expected two names; further columns need a header");
        const int first = vertex_named(names, row[row[0].empty() ? 1 : 0]);
        if (row[0].empty() || row[1].empty()) continue;
        add_edge(clashes, {first, vertex_named(names, row[1])}, row.location());
    }
    if (names.size() == 0) table.location().fail("there is nothing to colour");
    clashes.names = names.all();
    return clashes;
}

Clashes read_sharing(const io::Table& table, const std::string& shared) {
    const io::Column owner = table.column({shared});
    const std::vector<io::Column> others = table.other_columns({owner});
    if (others.size() != 1)
        table.header().location().fail("expected one column besides " + io::in_quotes(shared));
    Clashes clashes;
    io::Names names("vertex");
    io::Names owners(shared);
    std::vector<std::vector<int>> owned;
    for (const io::Row row : table.rows()) {
        const int vertex = vertex_named(names, row[others[0]]);
        const int who = owners.intern(row[owner].text(), row.location());
        owned.resize(owners.size());
        if (std::ranges::count(owned[who], vertex) > 0) continue;
        for (const int other : owned[who]) add_edge(clashes, {other, vertex}, row.location());
        owned[who].push_back(vertex);
    }
    clashes.names = names.all();
    return clashes;
}

}  // namespace bezzel::color
