#pragma once

#include <bezzel/problems/color/model.hpp>

namespace bezzel::color {

/// The problem as a student states it: a variable from 1 to `colors` for each thing, an inequality
/// for each clash, and nothing else.
[[nodiscard]] ColorModel make_plain_model(const Clashes& clashes, int colors);

}  // namespace bezzel::color
