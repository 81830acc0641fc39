#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// About the work of making one engine for the model.
[[nodiscard]] double work_of_setting_up(const Model& model);

/// The same for what its first descent takes beyond that: where hundreds of variables must differ,
/// each value that is taken leaves all their domains.
[[nodiscard]] double work_of_descending(const Model& model);

}  // namespace bezzel
