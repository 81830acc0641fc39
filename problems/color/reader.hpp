#pragma once

#include <bezzel/problems/color/clashes.hpp>
#include <bezzel/problems/io/reading.hpp>
#include <bezzel/problems/io/text_reader.hpp>

namespace bezzel::color {

/// DIMACS, or two counts and bare pairs. `in` must treat lines that start with 'c' as comments.
[[nodiscard]] Clashes read_graph(io::TextReader in, io::Reading& reading);

/// Pairs that clash, a matrix of them, or who takes which exam: docs/color.md has the forms.
[[nodiscard]] Clashes read_sheet(io::Records records, io::Reading& reading);

}  // namespace bezzel::color
