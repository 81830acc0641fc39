#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {
namespace {

const io::Words item_words{"item", "name", "item name", "id"};
const io::Words size_words{"size", "weight", "length", "volume"};
const io::Words quantity_words{"quantity", "count", "qty",    "copies",
                               "pieces",   "pcs",   "amount", "demand"};
const io::Words bin_words{"capacity", "bin size", "bin capacity"};

/// Puts the sizes and the capacity into `cargo`, all in one unit.
void set_sizes(Cargo& cargo, std::vector<io::Decimal> numbers, io::Decimal capacity,
               const io::Location& where) {
    if (capacity.units <= 0) where.fail("the capacity must be above 0");
    numbers.push_back(capacity);
    cargo.places = io::common_places(numbers);
    for (const io::Decimal number : numbers)
        cargo.sizes.push_back(io::in_units(number, cargo.places, max_size, where));
    cargo.capacity = cargo.sizes.back();
    cargo.sizes.pop_back();
}

/// Reads sizes such as "2.5" or "2.5 kg", and converts none.
class SizeReader {
public:
    /// A number without a unit has the one in the heading's brackets.
    explicit SizeReader(std::string_view heading) {
        const std::vector<std::string_view> parts = io::split(heading, "()[]");
        if (parts.size() > 1) usual_unit_ = parts[1];
    }

    io::Decimal read(const io::Cell& cell) {
        const io::Decimal size = cell.without_unit().decimal();
        if (size.units < 0) cell.fail("a size cannot be negative");
        const std::string unit = io::fold(cell.unit().empty() ? usual_unit_ : cell.unit());
        if (unit_ && unit != *unit_) cell.fail("give every size in the same unit");
        unit_ = unit;
        return size;
    }

private:
    std::string_view usual_unit_;
    std::optional<std::string> unit_;
};

io::Decimal capacity_in(const io::Table& table, std::optional<io::Column> column) {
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
    return io::TableOptions::knowing({item_words, size_words, quantity_words, bin_words});
}

Cargo read_items(const io::Table& table, std::optional<io::Decimal> capacity,
                 io::Remarks& remarks) {
    const io::Column size = table.column(size_words);
    const auto quantity = table.find_column(quantity_words);
    const auto bin = table.find_column(bin_words);
    auto name = table.find_column(item_words);
    if (!name && size != 0 && quantity != 0U && bin != 0U) name = 0;
    table.pass_over(table.other_columns({name, size, quantity, bin}), remarks);
    if (table.rows().empty()) table.location().fail("there is nothing to pack");

    Cargo cargo{.numbered = !name};
    io::Names names("item");
    SizeReader reader(table.header()[size].text());
    std::vector<io::Decimal> sizes;
    for (const io::Row row : table.rows()) {
        const io::Decimal amount = reader.read(row[size]);
        const auto copies = row[quantity].empty() ? 1 : row[quantity].integer(0, max_items);
        row.location().limit(sizes.size() + copies, max_items, "items");
        if (name) names.add(row[name].text(), row.location());
        for (int copy = 1; copy <= copies; ++copy) {
            sizes.push_back(amount);
            cargo.names.push_back(name ? std::string(row[name].text())
                                       : std::to_string(sizes.size()));
            if (name && copies > 1) cargo.names.back() += fmt::format(" #{}", copy);
        }
    }
    set_sizes(cargo, std::move(sizes), capacity ? *capacity : capacity_in(table, bin),
              table.location());
    return cargo;
}

Cargo read_or_library(io::TextReader in, std::optional<std::int64_t> index,
                      std::optional<io::Decimal> capacity) {
    const auto problems =
        in.integer("the number of problems (a spreadsheet's name must end in .csv)", 1);
    const auto chosen = io::chosen_problem(in, problems, index);
    std::vector<io::Decimal> sizes;
    io::Decimal given;
    for (std::int64_t problem = 1; problem <= chosen; ++problem) {
        in.word("the problem's name");
        given = next_amount(in, "the capacity");
        sizes.resize(in.integer("the number of items", 0, max_items));
        in.integer("the best known number of bins");
        for (io::Decimal& size : sizes) size = next_amount(in, "a size");
    }
    if (chosen == problems) in.expect_end();
    Cargo cargo{.numbered = true};
    for (std::size_t item = 1; item <= sizes.size(); ++item)
        cargo.names.push_back(std::to_string(item));
    set_sizes(cargo, std::move(sizes), capacity.value_or(given), in.location());
    return cargo;
}

}  // namespace bezzel::pack
