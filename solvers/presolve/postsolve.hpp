// The way back from a presolved model. Whatever presolve did to a variable is on one stack, and is
// undone from the top.

#pragma once

#include <functional>

#include <bezzel/csp/constraints/substitution.hpp>

namespace bezzel::presolve {

/// A variable, by number, that was found to be a constant or a view of another.
struct Link {
    int variable;
    Var meaning;
};

class Postsolve {
public:
    /// Sets some values, by the numbers of the model as written, from the others.
    using Repair = std::function<void(std::span<Value>)>;

    /// `links` is how many links had been made before.
    void push(std::size_t links, Repair repair) { repairs_.emplace_back(links, std::move(repair)); }
    /// `images` has, for each variable, a constant or its view in the presolved model.
    void finish(std::vector<Link> links, Vars images);

    /// Only for a visible variable: one that is projected on, searched on, hinted or optimised.
    [[nodiscard]] Var image(Var x) const { return substituted(x, images_[x.index()]); }
    [[nodiscard]] Vars image(Vars vars) const;

    /// Fills `restored` from a solution of the presolved model, and describes what it breaks in the
    /// model as written, if anything.
    [[nodiscard]] std::optional<std::string> restore(const Solution& found, const Model& written,
                                                     Solution& restored) const;

private:
    Vars images_;
    std::vector<Link> links_;
    std::vector<std::pair<std::size_t, Repair>> repairs_;
};

}  // namespace bezzel::presolve
