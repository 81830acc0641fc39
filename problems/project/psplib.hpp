#pragma once

#include <bezzel/problems/io/text_reader.hpp>
#include <bezzel/problems/project/plan.hpp>

namespace bezzel::project {

/// Reads a single-mode PSPLIB file (.sm). Tasks are named by their numbers, and the project's due
/// date and cost of lateness go to its last task.
[[nodiscard]] Plan read_psplib(io::TextReader in);

}  // namespace bezzel::project
