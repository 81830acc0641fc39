#pragma once

#include <bezzel/problems/assign/request.hpp>
#include <bezzel/problems/io/tables.hpp>
#include <bezzel/problems/io/text_reader.hpp>

namespace bezzel::assign {

/// The tables besides the main one, which is a grid of costs or a list of ranked choices.
/// docs/assign.md has their columns.
inline const io::TableNames table_names{"places, projects, capacities, limits", "pairs", "sizes"};

struct SheetOptions {
    std::optional<io::Amount> least, most;  ///< For the places that have none of their own.
    std::optional<io::Amount> unplaced_cost;
};

[[nodiscard]] Request read_request(io::Tables tables, const SheetOptions& options,
                                   io::Reading& reading);

/// Problem number `index`, from 1, of an OR-Library GAP file. One problem alone needs no index.
[[nodiscard]] Request read_gap(io::TextReader in, std::optional<std::int64_t> index);

}  // namespace bezzel::assign
