// Things that clash in pairs, as a file gives them, and the checker of a colouring.

#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::color {

inline constexpr int max_vertices = 1'000'000;
inline constexpr std::size_t max_edges = 20'000'000;

using Edge = std::pair<int, int>;

struct Clashes {
    std::vector<std::string> names;  ///< By vertex.
    std::vector<Edge> edges;

    [[nodiscard]] int size() const { return static_cast<int>(names.size()); }
};

/// Describes what is wrong with these colours, which must lie from 0 to `count - 1`.
[[nodiscard]] std::optional<std::string> find_fault(const Clashes& clashes,
                                                    const std::vector<Value>& colors, Value count);

}  // namespace bezzel::color
