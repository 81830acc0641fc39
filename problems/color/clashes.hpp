// Things that clash in pairs, as a file gives them, and the checker of a colouring.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/csp/var.hpp>
#include <bezzel/problems/color/graph.hpp>
#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/io/text_reader.hpp>

namespace bezzel::color {

inline constexpr int max_vertices = 1'000'000;
inline constexpr std::size_t max_edges = 20'000'000;

struct Clashes {
    std::vector<std::string> names;  ///< By vertex.
    std::vector<Edge> edges;

    [[nodiscard]] int size() const { return static_cast<int>(names.size()); }
};

/// `in` must treat lines that start with 'c' as comments.
[[nodiscard]] Clashes read_dimacs(io::TextReader in);

/// Two columns of names that clash. A row with one name adds a thing that may clash with nothing.
[[nodiscard]] Clashes read_pairs(const io::Table& table);
[[nodiscard]] io::TableOptions pair_headings();

/// Two columns, one of them headed `shared`: things clash if they have a value of it in common.
[[nodiscard]] Clashes read_sharing(const io::Table& table, const std::string& shared);

/// Describes what is wrong with these colours, which must lie from 0 to `count - 1`.
[[nodiscard]] std::optional<std::string> find_fault(const Clashes& clashes,
                                                    const std::vector<Value>& colors, Value count);

}  // namespace bezzel::color
