#include <bezzel/problems/color/clashes.hpp>

namespace bezzel::color {

std::optional<std::string> find_fault(const Clashes& clashes, const std::vector<Value>& colors,
                                      Value count) {
    if (colors.size() != clashes.names.size()) return "not every vertex has a colour";
    for (int vertex = 0; vertex < clashes.size(); ++vertex) {
        if (colors[vertex] < 0 || colors[vertex] >= count)
            return clashes.names[vertex] + " has a colour out of range";
    }
    for (const auto& [a, b] : clashes.edges) {
        if (colors[a] == colors[b])
            return clashes.names[a] + " and " + clashes.names[b] + " have the same colour";
    }
    return std::nullopt;
}

}  // namespace bezzel::color
