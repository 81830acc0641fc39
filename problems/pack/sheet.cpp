// A spreadsheet with a row for each item.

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
}  // namespace field

}  // namespace

Cargo read_items(io::Records records, std::optional<io::Amount> capacity, io::Reading& reading) {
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
    if (!capacity) sheet.location().fail("say how much a bin holds, with --capacity");
    set_sizes(cargo, sizes, scale.add(*capacity, capacity_at), scale, reading);
    return cargo;
}

}  // namespace bezzel::pack
