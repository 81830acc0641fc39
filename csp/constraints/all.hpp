// Every general constraint, and printing.

#pragma once

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/arg_max.hpp>
#include <bezzel/csp/constraints/assignment.hpp>
#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/calendar.hpp>
#include <bezzel/csp/constraints/cardinality.hpp>
#include <bezzel/csp/constraints/circuit.hpp>
#include <bezzel/csp/constraints/cost_regular.hpp>
#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/division.hpp>
#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/inverse.hpp>
#include <bezzel/csp/constraints/lex.hpp>
#include <bezzel/csp/constraints/linear.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/membership.hpp>
#include <bezzel/csp/constraints/multi_mode.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/no_overlap_2d.hpp>
#include <bezzel/csp/constraints/parity.hpp>
#include <bezzel/csp/constraints/power.hpp>
#include <bezzel/csp/constraints/printing.hpp>
#include <bezzel/csp/constraints/product.hpp>
#include <bezzel/csp/constraints/regular.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/constraints/setups.hpp>
#include <bezzel/csp/constraints/subgraph.hpp>
#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/constraints/value_precedence.hpp>
