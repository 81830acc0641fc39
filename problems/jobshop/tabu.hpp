#pragma once

#include <memory>

#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

/// A heuristic for Model::add_heuristic that shortens schedules, beginning with `first`.
[[nodiscard]] SearchFactory tabu_search(Shop shop, scheduling::Encoding encoding, Schedule first);

}  // namespace bezzel::jobshop
