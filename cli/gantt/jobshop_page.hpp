#pragma once

#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::cli {

/// Part of a page: a Gantt chart with a lane for each machine, and the times of each job.
[[nodiscard]] std::string jobshop_page(const jobshop::Shop& shop,
                                       const jobshop::Schedule& schedule);

}  // namespace bezzel::cli
