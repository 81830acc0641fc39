#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// About the work of making one engine for the model.
[[nodiscard]] double work_of_setting_up(const Model& model);

}  // namespace bezzel
