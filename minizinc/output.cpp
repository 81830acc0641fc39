#include <fmt/format.h>

#include <bezzel/minizinc/flatzinc.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::flatzinc {

std::string element_text(const Output& output, std::size_t position, const Solution& solution) {
    const Value value = solution[output.vars[position]];
    if (output.boolean) return value != 0 ? "true" : "false";
    if (output.places.empty()) return fmt::format_int(value).str();
    const std::string digits = io::Decimal{value, output.places[position]}.text();
    return digits.find('.') == std::string::npos ? digits + ".0" : digits;
}

std::string Instance::text(const Solution& solution) const {
    std::string text;
    for (const Output& output : outputs) {
        text += output.name + " = ";
        const bool is_array = !output.index_sets.empty();
        if (is_array) text += fmt::format("array{}d(", output.index_sets.size());
        for (const auto& [first, last] : output.index_sets)
            text += fmt::format("{}..{}, ", first, last);
        if (is_array) text += '[';
        for (std::size_t i = 0; i < output.vars.size(); ++i)
            text.append(i == 0 ? "" : ", ").append(element_text(output, i, solution));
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
