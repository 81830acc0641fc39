// A spreadsheet with a row for each item, and one with a row for each length of stock.

#include <fmt/core.h>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/io/schema.hpp>
#include <bezzel/problems/pack/reader.hpp>

namespace bezzel::pack {
namespace {

using io::Field, io::Occurs, io::Type;

namespace field {
constexpr Field item{"item, name, item name, part, product, id", Type::name};
constexpr Field size{"size, weight, length, volume", Type::number, Occurs::once};
constexpr Field quantity{"quantity, count, qty, copies, pieces, pcs, amount, demand", Type::number,
                         Occurs::maybe, "copies"};
constexpr Field bin{"capacity, bin size, bin capacity", Type::number};
constexpr Field stock{"stock, name, item, bar, bin, id", Type::name};
constexpr Field length{"length, size, capacity, stock length, weight, volume", Type::number,
                       Occurs::once};
constexpr Field in_stock{"quantity, count, qty, available, in stock, on hand, pieces, pcs",
                         Type::number, Occurs::maybe, "copies"};
constexpr Field price{"price, cost, unit price, unit cost, price each", Type::number};
}  // namespace field

/// Fills in all of the cargo's stock but the lengths, which it returns.
std::vector<io::Decimal> read_stock(io::Records records, Cargo& cargo, io::Scale& lengths,
                                    io::Reading& reading) {
    constexpr std::size_t max_stock = 1000;
    const io::Sheet sheet(
        std::move(records),
        {{&field::stock, &field::length, &field::in_stock, &field::price}, "sku, supplier"},
        reading);
    if (sheet.rows().empty()) sheet.location().fail("there is no stock");
    sheet.location().limit(sheet.rows().size(), max_stock, "kinds of stock");
    io::Scale scale(max_size, io::Rounding::nearest);
    io::Names names("stock");
    std::vector<io::Decimal> sizes, prices;
    for (const io::Row row : sheet.rows()) {
        sizes.push_back(lengths.read(row[field::length]));
        if (sizes.back().units == 0) row[field::length].fail("a length must be above 0");
        if (sheet.has(field::price)) prices.push_back(scale.read(row[field::price]));
        if (sheet.has(field::stock)) names.add(row[field::stock].text(), row.location());
        Stock& stock = cargo.stock.emplace_back(
            Stock{std::string(row[sheet.has(field::stock) ? field::stock : field::length].text())});
        const io::Cell quantity = row[field::in_stock];
        if (!quantity.empty() && !io::is_one_of(quantity.text(), "any, unlimited"))
            stock.quantity = quantity.count(max_size);
    }
    scale.settle(reading);
    if (!prices.empty()) cargo.price_places = scale.places();
    for (std::size_t k = 0; k < prices.size(); ++k) cargo.stock[k].price = scale.whole(prices[k]);
    return sizes;
}

void add_kerf(Cargo& cargo, Value kerf, io::Reading& reading) {
    cargo.kerf = kerf;
    cargo.capacity += kerf;
    for (Value& size : cargo.sizes) size += kerf;
    for (Stock& stock : cargo.stock) stock.length += kerf;
    if (kerf > 0)
        reading.note("a cut takes " + cargo.text(kerf) +
                     (cargo.unit.empty() ? "" : " " + cargo.unit));
}

}  // namespace

Cargo read_items(io::Records records, std::optional<io::Amount> capacity, io::Reading& reading,
                 Cutting cutting) {
    const io::Sheet sheet(std::move(records),
                          {{&field::item, &field::size, &field::quantity, &field::bin},
                           "name, sku, barcode, price, cost, unit price, supplier"},
                          reading);
    if (sheet.rows().empty()) sheet.location().fail("there is nothing to pack");
    Cargo cargo{.numbered = !sheet.has(field::item)};
    io::Names names("item");
    io::Scale scale(max_size);
    std::vector<io::Decimal> sizes;
    const bool is_given = capacity.has_value();
    io::Location capacity_at{"--capacity"};
    for (const io::Row row : sheet.rows()) {
        const io::Decimal own = scale.read(row[field::size]);
        const auto copies =
            row[field::quantity].empty() ? 1 : row[field::quantity].count(max_items);
        row.location().limit(sizes.size() + copies, max_items, "items");
        if (!cargo.numbered) names.add(row[field::item].text(), row.location());
        for (int copy = 1; copy <= copies; ++copy) {
            sizes.push_back(own);
            cargo.names.push_back(cargo.numbered ? std::to_string(sizes.size())
                                                 : std::string(row[field::item].text()));
            if (!cargo.numbered && copies > 1) cargo.names.back() += fmt::format(" #{}", copy);
        }
        if (is_given || row[field::bin].empty()) continue;
        if (capacity && capacity->number != row[field::bin].amount().number)
            row[field::bin].fail("all bins must have the same capacity");
        capacity = row[field::bin].amount();
        capacity_at = row.location();
    }
    const io::Decimal kerf = scale.add(cutting.kerf.value_or(io::Amount()), {"--kerf"});
    std::vector<io::Decimal> lengths;
    if (cutting.stock) {
        if (capacity) capacity_at.fail("give a capacity or a table of stock, not both");
        lengths = read_stock(std::move(*cutting.stock), cargo, scale, reading);
        capacity = {lengths[0]};
    }
    if (!capacity) sheet.location().fail("say how much a bin holds, with --capacity or --stock");
    set_sizes(cargo, sizes, scale.add(*capacity, capacity_at), scale, reading);
    reading.count(lengths.size(), "kind of stock", "kinds of stock");
    for (std::size_t k = 0; k < lengths.size(); ++k) {
        Stock& stock = cargo.stock[k];
        stock.length = scale.whole(lengths[k]);
        if (stock.length == 0)
            sheet.location().fail(io::in_quotes(stock.name) + " is too short to count");
        if (!cargo.price_places) stock.price = stock.length;
        cargo.capacity = std::max(cargo.capacity, stock.length);
    }
    add_kerf(cargo, scale.whole(kerf), reading);
    return cargo;
}

}  // namespace bezzel::pack
