#pragma once

#include <bezzel/csp/model.hpp>

namespace bezzel {

/// For variables that all differ: if there are no more values than variables, each must be taken.
void post_every_value_taken(Engine& engine, const Vars& vars);

}  // namespace bezzel
