#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/color/clashes.hpp>

namespace bezzel::color {

struct ColorOptions {
    std::optional<int> colors;  ///< Use at most this many, instead of the fewest.
    /// Keep colourings that differ only in the colours' names, as counting must.
    bool keep_symmetry = false;
};

struct ColorModel {
    Model model;
    Vars colors;              ///< By vertex, from 0.
    Var count;                ///< Every colour is below this.
    std::vector<int> clique;  ///< Vertices that all clash.
};

[[nodiscard]] ColorModel make_model(const Clashes& clashes, const ColorOptions& options = {});

}  // namespace bezzel::color
