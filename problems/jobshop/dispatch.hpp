#pragma once

#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

/// For each operation, the least time that its job needs before it, and after it.
[[nodiscard]] std::vector<Value> job_heads(const Shop& shop);
[[nodiscard]] std::vector<Value> job_tails(const Shop& shop);

/// A schedule in n log n time. With `random`, the priorities are shaken.
[[nodiscard]] Schedule dispatch(const Shop& shop, Random* random = nullptr);

}  // namespace bezzel::jobshop
