// Cells that hold several names, where nothing else says which names there are.

#pragma once

#include <functional>
#include <span>
#include <vector>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/reading.hpp>

namespace bezzel::io {

struct ListStyle {
    bool is_plural = false;  ///< Commas always part names.
    bool of_people = false;  ///< Then "&" and "and" always do, and a lone comma follows a surname.
    bool has_choices = false;  ///< "Ana or Bo" is then one item, which may repeat.
};

/// For each cell, the numbers of the names in it, without repeats. "Art & Design" or "Art, Law" is
/// a list if other cells show its parts to be names. If they leave a doubt, that is an Error.
[[nodiscard]] std::vector<std::vector<int>> read_lists(std::span<const Cell> cells, ListStyle style,
                                                       Names& names, const Reading& reading);

/// The names in "Ana or Bo".
[[nodiscard]] std::vector<std::string_view> alternatives_in(std::string_view text);

/// The names in one cell, where some names are known already. It is a list if that makes known
/// names of it.
[[nodiscard]] std::vector<std::string_view> split_by_known(
    const Cell& cell, const std::function<bool(std::string_view)>& is_known,
    const Reading& reading);

}  // namespace bezzel::io
