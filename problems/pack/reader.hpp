#pragma once

#include <bezzel/problems/io/scale.hpp>
#include <bezzel/problems/io/text_reader.hpp>
#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {

struct Cutting {
    std::optional<io::Amount> kerf;
    std::optional<io::Records> stock;  ///< A table of lengths, with quantities and prices.
};

/// The capacity is `capacity` if that is given, and else stands in a column of the table, unless
/// there is stock.
[[nodiscard]] Cargo read_items(io::Records records, std::optional<io::Amount> capacity,
                               io::Reading& reading, Cutting cutting = {});

/// A BPPLIB file, or problem number `index`, from 1, of an OR-Library file. One problem alone needs
/// no index.
[[nodiscard]] Cargo read_benchmark(io::TextReader in, std::optional<std::int64_t> index,
                                   const std::optional<io::Amount>& capacity, io::Reading& reading);

/// The last step of either: puts numbers that `scale` has seen into `cargo`.
void set_sizes(Cargo& cargo, const std::vector<io::Decimal>& sizes, io::Decimal capacity,
               io::Scale& scale, io::Reading& reading);

}  // namespace bezzel::pack
