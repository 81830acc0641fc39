#pragma once

#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

/// For each variable of a table, the values that occur in its column, ascending.
using ColumnValues = std::vector<std::vector<Value>>;

/// The propagator for long tables. Models reach it through table.hpp. The variables are distinct,
/// and have been confined to `values`.
void post_compact_table(Engine& engine, const Vars& vars, const Tuples& rows,
                        const ColumnValues& values);

}  // namespace bezzel
