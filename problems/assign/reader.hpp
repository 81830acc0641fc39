#pragma once

#include <bezzel/problems/assign/request.hpp>
#include <bezzel/problems/io/csv.hpp>
#include <bezzel/problems/io/text_reader.hpp>

namespace bezzel::assign {

/// The tables and numbers that a request is read from; docs/assign.md has their columns.
struct Sheets {
    io::Table items;  ///< A grid of costs, or ranked choices.
    std::optional<io::Table> places, pairs, sizes;
    std::optional<io::Decimal> least, most;  ///< For the places that have none of their own.
    std::optional<io::Decimal> unplaced_cost;
};

/// Headings that help to find the header of any of those tables.
[[nodiscard]] io::TableOptions headings();

/// Adds to `remarks` what it had to assume.
[[nodiscard]] Request read_request(const Sheets& sheets, io::Remarks& remarks);

/// Problem number `index`, from 1, of an OR-Library GAP file. One problem alone needs no index.
[[nodiscard]] Request read_gap(io::TextReader in, std::optional<std::int64_t> index);

}  // namespace bezzel::assign
