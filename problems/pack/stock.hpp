// Cutting from stock of several lengths, each with a quantity and a price.

#pragma once

#include <functional>

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {

struct StockModel {
    Model model;
    std::function<std::vector<Bar>(const Solution&)> bars;  ///< None of them is empty.
};

/// Minimises the price of the stock that is cut. Where listing the ways to fill a bar takes at most
/// `most_patterns`, the model says how often each is used; otherwise it puts each item on a bar.
/// Throws an Error if that would be too large.
[[nodiscard]] StockModel make_stock_model(const Cargo& cargo, std::size_t most_patterns = 20'000);

}  // namespace bezzel::pack
