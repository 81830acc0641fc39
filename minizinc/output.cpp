#include <fmt/format.h>

#include <bezzel/minizinc/flatzinc.hpp>

namespace bezzel::flatzinc {

namespace {

void append_values(std::string& text, const Output& output, const Solution& solution) {
    for (const Var& x : output.vars) {
        if (&x != output.vars.data()) text += ", ";
        if (output.boolean) {
            text += solution[x] != 0 ? "true" : "false";
        } else {
            text += fmt::format_int(solution[x]).c_str();
        }
    }
}

}  // namespace

std::string Instance::text(const Solution& solution) const {
    std::string text;
    for (const Output& output : outputs) {
        text += output.name + " = ";
        const bool is_array = !output.index_sets.empty();
        if (is_array) text += fmt::format("array{}d(", output.index_sets.size());
        for (const auto& [first, last] : output.index_sets)
            text += fmt::format("{}..{}, ", first, last);
        if (is_array) text += '[';
        append_values(text, output, solution);
        text += is_array ? "]);\n" : ";\n";
    }
    return text;
}

std::string element_name(const Output& output, std::size_t position) {
    if (output.index_sets.empty()) return output.name;
    if (!output.index_names.empty())
        return fmt::format("{}[{}]", output.name, output.index_names[position]);
    std::vector<Value> indices(output.index_sets.size());
    auto rest = static_cast<Value>(position);
    for (std::size_t i = indices.size(); i-- > 0;) {
        const auto [first, last] = output.index_sets[i];
        indices[i] = first + rest % (last - first + 1);
        rest /= last - first + 1;
    }
    return fmt::format("{}[{}]", output.name, fmt::join(indices, ","));
}

}  // namespace bezzel::flatzinc
