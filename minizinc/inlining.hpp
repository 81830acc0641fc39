#pragma once

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// MiniZinc splits `abs(x - y) != 2` into several constraints over variables of its own. This puts
/// each such group together again as one rule over the user's variables, so that a textbook search
/// and its trace deal with the constraint that the user wrote. Large groups stay as they are.
void inline_introduced_variables(const Program& program, Draft& draft);

}  // namespace bezzel::flatzinc
