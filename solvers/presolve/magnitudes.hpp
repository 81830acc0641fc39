#pragma once

#include <bezzel/solvers/presolve/working_model.hpp>

namespace bezzel::presolve {

/// Gives bounds to the variables of a look-up or an arithmetic operation that have none, where
/// those of its other variables imply some. They need not be tight, because the search narrows
/// them.
void limit_magnitudes(Variables& variables, const Rule& rule);

}  // namespace bezzel::presolve
