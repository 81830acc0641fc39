#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {
namespace {

/// Puts the sizes and the capacity into `cargo`, all in one unit.
void set_sizes(Cargo& cargo, std::vector<io::Decimal> numbers, io::Decimal capacity,
               const io::Location& where) {
    if (capacity.units <= 0) where.fail("the capacity must be above 0");
    numbers.push_back(capacity);
    cargo.places = io::common_places(numbers);
    for (const io::Decimal& number : numbers) {
        Wide units = number.units;
        for (int place = number.places; place < cargo.places && units <= max_size; ++place)
            units *= 10;
        if (units > max_size) {
            where.fail(fmt::format("{} needs over 12 digits at {} decimal places; round the sizes",
                                   number.text(), cargo.places));
        }
        cargo.sizes.push_back(number.scaled(cargo.places));
    }
    cargo.capacity = cargo.sizes.back();
    cargo.sizes.pop_back();
}

io::Decimal capacity_in_column(const io::Table& table) {
    const auto column = table.find_column({"capacity", "bin size", "bin capacity"});
    std::optional<io::Decimal> capacity;
    for (const io::Row row : table.rows()) {
        if (row[column].empty()) continue;
        if (capacity && *capacity != row[column].decimal())
            row[column].fail("all bins must have the same capacity");
        capacity = row[column].decimal();
    }
    if (!capacity) table.location().fail("say how much a bin holds, with --capacity");
    return *capacity;
}

io::Decimal next_amount(io::TextReader& in, std::string_view what) {
    const std::string_view word = in.word(what);
    const auto number = io::parse_decimal(word);
    if (!number || number->units < 0)
        in.fail(fmt::format("expected {}, not {}", what, io::in_quotes(word)));
    return *number;
}

}  // namespace

io::TableOptions item_headings() {
    return {{"item", "name", "id", "size", "weight", "length", "volume", "quantity", "count",
             "capacity"}};
}

Cargo read_items(const io::Table& table, std::optional<io::Decimal> capacity) {
    const io::Column size = table.column({"size", "weight", "length", "volume"});
    const auto quantity = table.find_column({"quantity", "count", "qty", "copies"});
    auto name = table.find_column({"item", "name", "id"});
    if (!name && size != 0 && quantity != 0U && table.find_column({"capacity"}) != 0U) name = 0;

    if (table.rows().empty()) table.location().fail("there is nothing to pack");

    Cargo cargo{.numbered = !name};
    io::Names names("item");
    std::vector<io::Decimal> sizes;
    for (const io::Row row : table.rows()) {
        const io::Decimal amount = row[size].decimal();
        if (amount.units < 0) row[size].fail("a size cannot be negative");
        const auto copies = row[quantity].empty() ? 1 : row[quantity].integer(0, max_items);
        if (std::ssize(sizes) + copies > max_items)
            row.location().fail(fmt::format("there are more than {} items", max_items));
        if (name) names.add(row[name].text(), row.location());
        for (int copy = 1; copy <= copies; ++copy) {
            sizes.push_back(amount);
            cargo.names.push_back(name ? std::string(row[name].text())
                                       : std::to_string(sizes.size()));
            if (name && copies > 1) cargo.names.back() += fmt::format(" #{}", copy);
        }
    }
    set_sizes(cargo, std::move(sizes), capacity ? *capacity : capacity_in_column(table),
              table.location());
    return cargo;
}

Cargo read_or_library(io::TextReader in, std::optional<std::int64_t> index,
                      std::optional<io::Decimal> capacity) {
    const auto problems =
        in.integer("the number of problems (a spreadsheet's name must end in .csv)", 1);
    if (index ? *index > problems : problems > 1)
        in.fail(
            fmt::format("this file holds {0} problems; choose with --index 1 to {0}", problems));
    std::vector<io::Decimal> sizes;
    io::Decimal given;
    for (std::int64_t problem = 1; problem <= index.value_or(1); ++problem) {
        in.word("the problem's name");
        given = next_amount(in, "the capacity");
        sizes.resize(in.integer("the number of items", 0, max_items));
        in.integer("the best known number of bins");
        for (io::Decimal& size : sizes) size = next_amount(in, "a size");
    }
    Cargo cargo{.numbered = true};
    for (std::size_t item = 1; item <= sizes.size(); ++item)
        cargo.names.push_back(std::to_string(item));
    set_sizes(cargo, std::move(sizes), capacity.value_or(given), in.location());
    return cargo;
}

}  // namespace bezzel::pack
