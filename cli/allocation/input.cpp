#include <fmt/core.h>

#include <bezzel/cli/allocation/input.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::cli {

bool is_spreadsheet(const std::string& path) {
    const std::string ending = io::extension(path);
    return ending == ".csv" || ending == ".tsv" || path == "-";
}

std::optional<io::Decimal> amount_option(const Arguments& arguments, std::string_view name) {
    const auto text = arguments.text(name);
    if (!text) return std::nullopt;
    const auto with_point = io::parse_decimal(*text, '.');
    const auto with_comma = io::parse_decimal(*text, ',');
    if (with_point && with_comma && text->find(',') != std::string::npos) {
        throw Error(fmt::format("--{} {} could be {} or {}; write one of those", name, *text,
                                with_point->text(), with_comma->text()));
    }
    const auto amount = with_point ? with_point : with_comma;
    if (!amount || amount->units < 0)
        throw Error(
            fmt::format("--{} takes a number of at least 0, not {}", name, io::in_quotes(*text)));
    return amount;
}

}  // namespace bezzel::cli
