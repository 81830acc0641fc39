#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {

struct PackOptions {
    std::optional<int> bins;  ///< Use at most this many, instead of the fewest.
    /// Keep packings that differ only in the bins' numbers, as counting must.
    bool keep_symmetry = false;
};

struct PackModel {
    Model model;
    Vars bin_of;            ///< By item, from 0.
    Var count;              ///< Every bin's number is below this.
    bool numbered = false;  ///< Whether packings that differ in the bins' numbers are told apart.

    /// The items in each bin. Unless the bins are numbered, the empty ones are left out.
    [[nodiscard]] std::vector<std::vector<int>> bins(const Solution& solution) const;
};

[[nodiscard]] PackModel make_model(const Cargo& cargo, const PackOptions& options = {});

}  // namespace bezzel::pack
