// Forward checking (Haralick and Elliott, 1980) on a model that is compiled to bit masks.
//
// When every constraint is about two variables, or splits into pairs, all that giving a variable a
// value rules out can be worked out before the search. A node of the search is then one AND over a
// flat array of domains, with no propagators, queue or trail. The compiler reads only the model,
// so a user's own lambdas gain as much as the built-in constraints do.
//
// conflict_graph.hpp reads the model, matrix.hpp lays out the masks, and walk.hpp searches.

#pragma once

#include <memory>
#include <span>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

namespace bit_matrix {
struct Matrix;
struct Walk;
}  // namespace bit_matrix

/// A compiled model. It never changes, so searches on several threads can share one.
using BitMatrix = std::shared_ptr<const bit_matrix::Matrix>;

/// Compiles the collector's model for its goal and options. Throws an Error that says what does
/// not fit.
BitMatrix compile_bit_matrix(const Collector& collector);

/// The same, but null if something does not fit or if the trailed store promises to be faster.
BitMatrix bit_matrix_if_it_pays(const Collector& collector);

class BitMatrixSearch final : public Search {
public:
    BitMatrixSearch(Collector& collector, BitMatrix matrix);
    ~BitMatrixSearch() override;

    Outcome run(std::uint64_t work) override;

    /// Starts again, and searches only the part of the tree in which all of `atoms` hold.
    void restart_under(std::span<const Atom> atoms);

    /// The branches that the search would try first under `atoms`, in order; none if it needs no
    /// decision that tells solutions apart, and nothing if it fails. Restart the search afterwards.
    [[nodiscard]] std::optional<std::vector<Atom>> branches_under(std::span<const Atom> atoms);

    [[nodiscard]] Stats stats() const override;

private:
    Collector& collector_;
    BitMatrix matrix_;
    std::unique_ptr<bit_matrix::Walk> walk_;
};

}  // namespace bezzel
