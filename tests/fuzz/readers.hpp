// Feeds any text to the reader that its first line names. docs/limits.md says how to fuzz with it.

#pragma once

#include <string_view>

namespace bezzel::fuzz {

/// Reads the rest of the text, builds its model, searches a small one for a moment and checks what
/// that finds. Text with no reader's name is FlatZinc. A line "====" parts the files of one input.
/// False if the text is refused with an Error; anything else that is thrown is a fault.
bool try_input(std::string_view text);

}  // namespace bezzel::fuzz
