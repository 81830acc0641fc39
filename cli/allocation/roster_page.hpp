#pragma once

#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::cli {

/// Part of a page: the person-by-date grid above each day's cover, and each person's totals.
[[nodiscard]] std::string roster_page(const roster::Ward& ward, const roster::Grid& grid,
                                      const std::vector<roster::Violation>& violations);

}  // namespace bezzel::cli
