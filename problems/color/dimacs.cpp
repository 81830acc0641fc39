// The DIMACS format: "p edge N M", and then a line "e A B" for each edge.

#include <fmt/core.h>

#include <bezzel/problems/color/clashes.hpp>

namespace bezzel::color {

Clashes read_dimacs(io::TextReader in) {
    Clashes clashes;
    if (in.word("a line such as 'p edge 5 8'") != "p")
        in.fail("expected a line such as 'p edge 5 8'; a spreadsheet's name must end in .csv");
    in.word("the word 'edge'");
    const auto size = in.integer_on_line("the number of vertices", 0, max_vertices);
    const auto promised = in.integer_on_line("the number of edges", 0, max_edges);
    for (int vertex = 1; vertex <= size; ++vertex) clashes.names.push_back(std::to_string(vertex));
    while (in.next_line()) {
        const std::string_view kind = in.word("an edge");
        if (kind == "n") continue;  // a vertex's weight
        if (kind != "e") in.fail("expected an edge such as 'e 1 2', not " + io::in_quotes(kind));
        const auto from = in.integer_on_line("a vertex", 1, size);
        const auto to = in.integer_on_line("a vertex", 1, size);
        if (from == to) in.fail("nothing can clash with itself");
        clashes.edges.emplace_back(from - 1, to - 1);
    }
    in.location().limit(clashes.edges.size(), max_edges, "edges");
    // Some published files count each edge in both directions.
    if (std::ssize(clashes.edges) < promised && 2 * std::ssize(clashes.edges) != promised) {
        in.fail(
            fmt::format("the file ends after {} of its {} edges", clashes.edges.size(), promised));
    }
    return clashes;
}

}  // namespace bezzel::color
