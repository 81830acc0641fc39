// For a model whose variables fall into rows with rules of their own, tied together by sums, as
// people are by the cover of a roster. It prices the sums and plans one row at a time, and so finds
// solutions and lower bounds. docs/pricing.md has the method.

#pragma once

#include <mutex>

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

namespace pricing {
struct Problem;
class Sweeps;
}  // namespace pricing

/// The searches of one run, one for each thread. They read the model once, and on a large one they
/// plan the rows of one solution together.
class PricingSearches {
public:
    explicit PricingSearches(Collector& collector) : collector_(collector) {}

    /// Null for a model of another shape.
    [[nodiscard]] std::unique_ptr<Search> make(std::uint64_t seed);

private:
    Collector& collector_;
    std::mutex mutex_;
    bool is_read_ = false;
    std::shared_ptr<const pricing::Problem> problem_;
    std::shared_ptr<pricing::Sweeps> sweeps_;
};

/// One that shares nothing.
[[nodiscard]] inline std::unique_ptr<Search> make_pricing_search(Collector& collector,
                                                                 std::uint64_t seed) {
    return PricingSearches(collector).make(seed);
}

}  // namespace bezzel
