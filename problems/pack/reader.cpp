// The published layouts. BPPLIB's has the number of sizes, the capacity, and a line for each size,
// with or without a quantity. OR-Library's has the number of problems, and for each its name, its
// capacity, its number of items, its best known number of bins, and the sizes.

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/pack/reader.hpp>

namespace bezzel::pack {
namespace {

io::Decimal next_amount(io::TextReader& in, std::string_view what) {
    const std::string_view word = in.word(what);
    const auto number = io::parse_decimal(word);
    if (!number || number->units < 0)
        in.fail(fmt::format("expected {}, not {}", what, io::in_quotes(word)));
    return *number;
}

/// Whether a lone number comes next, and then a line too short to head a problem.
bool is_bpplib(io::TextReader in) {
    return in.next_line() && io::parse_decimal(in.rest_of_line()) && in.next_line() &&
           io::split(in.rest_of_line()).size() <= 2;
}

}  // namespace

void set_sizes(Cargo& cargo, const std::vector<io::Decimal>& sizes, io::Decimal capacity,
               io::Scale& scale, io::Reading& reading) {
    scale.settle(reading);
    for (const io::Decimal one : sizes) cargo.sizes.push_back(scale.whole(one));
    cargo.capacity = scale.whole(capacity);
    cargo.places = scale.places();
    cargo.unit = scale.unit();
    if (cargo.capacity <= 0) throw Error("the capacity must be above 0");
    reading.count(sizes.size(), "item");
    if (!cargo.stock.empty()) return;
    reading.note(fmt::format("a bin holds {}{}{}", cargo.text(cargo.capacity),
                             cargo.unit.empty() ? "" : " ", cargo.unit));
}

Cargo read_benchmark(io::TextReader in, std::optional<std::int64_t> index,
                     const std::optional<io::Amount>& capacity, io::Reading& reading) {
    const auto count = in.integer("a count (a spreadsheet's name must end in .csv or .xlsx)", 1);
    const bool is_single = in.at_line_end() && is_bpplib(in);
    const auto problems = is_single ? 1 : count;
    const auto chosen = io::chosen_problem(in, problems, index);
    std::vector<io::Decimal> sizes;
    io::Decimal given;
    if (is_single) given = next_amount(in, "the capacity");
    for (std::int64_t line = 0; is_single && line < count; ++line) {
        const io::Decimal one = next_amount(in, "a size");
        const auto copies = in.at_line_end() ? 1 : in.integer("a quantity", 0, max_items);
        in.location().limit(sizes.size() + copies, max_items, "items");
        sizes.insert(sizes.end(), copies, one);
        in.expect_line_end();
    }
    for (std::int64_t problem = 1; !is_single && problem <= chosen; ++problem) {
        in.word("the problem's name");
        given = next_amount(in, "the capacity");
        sizes.resize(in.integer("the number of items", 0, max_items));
        in.integer("the best known number of bins");
        for (io::Decimal& one : sizes) one = next_amount(in, "a size");
    }
    if (chosen == problems) in.expect_end();

    Cargo cargo{.numbered = true};
    io::Scale scale(max_size);
    const io::Location where{in.location().file};
    for (const io::Decimal one : sizes) {
        scale.add({one}, where);
        cargo.names.push_back(std::to_string(cargo.names.size() + 1));
    }
    set_sizes(cargo, sizes, scale.add(capacity.value_or(io::Amount{given}), where), scale, reading);
    return cargo;
}

}  // namespace bezzel::pack
