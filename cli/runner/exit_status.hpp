#pragma once

#include <functional>
#include <string_view>

namespace bezzel::cli {

inline constexpr int exit_answered = 0;  ///< "There is none" is an answer too.
inline constexpr int exit_failed = 1;    ///< No memory, no room for the output, or a fault of ours.
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_unknown = 3;
inline constexpr int exit_not_written = 4;  ///< There is an answer, but none for a file.

/// Returns what `job` returns. An exception becomes one line on standard error, and its status.
int exit_status_of(std::string_view program, const std::function<int()>& job);

}  // namespace bezzel::cli
