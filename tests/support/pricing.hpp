#pragma once

#include <bezzel/solvers/pricing/search.hpp>

namespace bezzel::testing {

/// What the pricing search alone makes of the model with so much work; none if it passes.
inline std::optional<Result> price(const Model& model, std::uint64_t work) {
    const Options options;
    Collector collector(model, options, Goal::one);
    const std::unique_ptr<Search> search = make_pricing_search(collector, 1);
    if (!search) return std::nullopt;
    search->run(work);
    return collector.finish(false, search->stats());
}

}  // namespace bezzel::testing
