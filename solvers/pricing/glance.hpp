#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel::pricing {

/// False if the scopes alone show that the model is not made of rows. It takes a small part of the
/// time that reading the model would.
[[nodiscard]] bool may_have_rows(const Model& model);

}  // namespace bezzel::pricing
