// All that a program needs to build a model, solve it and give it a command line.

#pragma once

#include <fmt/ranges.h>

#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/constraints/all.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/parallel/shard.hpp>
#include <bezzel/solvers/race.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/structure/graph.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>
