#include <fmt/core.h>

#include <bezzel/cli/commands/input.hpp>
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

Option date_order_option() { return {"date-order", "ORDER", "how to read 03/04/2027: dmy or mdy"}; }

io::DateOrder date_order(const Arguments& arguments) {
    const auto order = arguments.choice("date-order", {"dmy", "mdy"});
    if (!order) return io::DateOrder::unknown;
    return *order == 0 ? io::DateOrder::day_first : io::DateOrder::month_first;
}

void show_remarks(Context& context, const io::Remarks& remarks) {
    constexpr std::size_t most = 20;
    for (std::size_t i = 0; i < std::min(remarks.size(), most); ++i)
        context.remark(remarks[i] + "\n");
    if (remarks.size() > most)
        context.remark(fmt::format("and {} more remarks\n", remarks.size() - most));
}

}  // namespace bezzel::cli
