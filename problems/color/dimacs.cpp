// The DIMACS format is "p edge N M", and then a line "e A B" for each edge. The bare one is "N M"
// and then lines "A B", where vertices may count from 0.

#include <algorithm>

#include <fmt/core.h>

#include <bezzel/problems/color/reader.hpp>

namespace bezzel::color {

Clashes read_graph(io::TextReader in, io::Reading& reading) {
    const bool is_bare = !in.at_end() && io::is_digit(in.rest_of_line()[0]);
    if (!is_bare && in.word("a line such as 'p edge 5 8'") != "p")
        in.fail(
            "expected a line such as 'p edge 5 8'; a spreadsheet's name must end in .csv or .xlsx");
    if (const std::string_view kind = is_bare ? "edge" : in.word("the word 'edge'");
        !io::is_one_of(kind, "edge, edges, col, graph, clq"))
        in.fail(
            fmt::format("a 'p {}' file asks for more than different colours; only 'p edge' is read",
                        io::on_one_line(kind.substr(0, 20))));
    const auto size = in.integer_on_line("the number of vertices", 0, max_vertices);
    const auto promised = in.integer_on_line("the number of edges", 0, max_edges);
    if (is_bare) in.expect_line_end();

    Clashes clashes;
    std::int64_t lines = 0, lowest = 1, highest = 0;
    while (in.next_line()) {
        const std::string_view kind = is_bare ? "e" : in.word("an edge");
        if (kind == "n") {
            reading.note("the weights of vertices are not read");
            continue;
        }
        if (kind != "e") in.fail("expected an edge such as 'e 1 2', not " + io::in_quotes(kind));
        const auto from = in.integer_on_line("a vertex", is_bare ? 0 : 1, size);
        const auto to = in.integer_on_line("a vertex", is_bare ? 0 : 1, size);
        if (io::parse_integer(in.rest_of_line().substr(0, in.rest_of_line().find(' ')))
                .value_or(1) != 1)
            in.fail("this edge has a distance or a weight, which colouring would drop");
        lowest = std::min({lowest, from, to});
        highest = std::max({highest, from, to});
        if (highest - lowest >= size)
            in.fail(fmt::format("there are {0} vertices, but both 0 and {0} are used", size));
        // Published graphs such as homer.col have loops, and their known colourings leave them out.
        if (from == to) reading.note("edges from a vertex to itself are left out");
        if (from != to) clashes.edges.emplace_back(from, to);
        ++lines;
    }
    in.location().limit(lines, max_edges, "edges");
    // Some published files count each edge in both directions.
    if (lines != promised && 2 * lines != promised && (lines < promised || is_bare))
        in.fail(fmt::format("the file has {} edges, but its first line says {}", lines, promised));
    for (auto& [from, to] : clashes.edges) {
        from -= static_cast<int>(lowest);
        to -= static_cast<int>(lowest);
    }
    for (int vertex = 0; vertex < size; ++vertex)
        clashes.names.push_back(std::to_string(lowest + vertex));
    reading.count(size, "vertex", "vertices");
    reading.count(clashes.edges.size(), "edge");
    return clashes;
}

}  // namespace bezzel::color
