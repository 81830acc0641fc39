#pragma once

#include <bezzel/solvers/lp/program.hpp>

namespace bezzel::lp {

/// An inequality as a knapsack: each binary column is an item, or its opposite is, and the other
/// columns take up as little room as they can.
struct KnapsackRow {
    struct Item {
        int column;
        bool opposite;  ///< It is taken where the column is at its lower bound.
        Value weight;
        double value;  ///< At the point, from 0 to 1.
    };

    KnapsackRow(const Program& program, const Row& row, std::span<const double> point)
        : capacity(row.bound - program.range(row).first) {
        for (const auto [column, coefficient] : row.entries) {
            if (!program.columns[column].is_binary()) continue;
            const double up = point[column] - static_cast<double>(program.columns[column].root.min);
            items.push_back(
                {column, coefficient < 0, std::abs(coefficient), coefficient < 0 ? 1 - up : up});
        }
    }

    /// Adds `factor` times the item to the sum of `row`, whose entries are then out of order.
    static void add(const Program& program, const Item& item, Value factor, Row& row) {
        const auto [min, max] = program.columns[item.column].root;
        row.entries.push_back({item.column, item.opposite ? -factor : factor});
        row.bound += Wide{factor} * (item.opposite ? -max : min);
    }

    std::vector<Item> items;
    Wide capacity;
};

}  // namespace bezzel::lp
