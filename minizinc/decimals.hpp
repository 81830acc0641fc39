// Floats that follow from integers and decimal constants, such as a sum of prices, take only values
// with so many decimal places. Counted in units of their last place, they are integers.

#pragma once

#include <bezzel/minizinc/program.hpp>

namespace bezzel::flatzinc {

/// Makes each float variable count in its units, and gives each float constraint the arguments of
/// the integer constraint that says the same. Throws an Error that names any other float.
void scale_decimals(Program& program);

}  // namespace bezzel::flatzinc
