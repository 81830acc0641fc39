#pragma once

#include <optional>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/pack/patterns.hpp>

namespace bezzel::pack {

/// Packs by rounding the linear program of the patterns, and proves a bound with it.
class Dive {
public:
    /// `sizes` are in descending order. Nothing if they are of too many kinds, or too finely
    /// measured, for the program to be quick.
    [[nodiscard]] static std::optional<Dive> make(const std::vector<Value>& sizes, Value capacity,
                                                  std::uint64_t seed);

    /// Works a little towards a packing into `most_bins`. Returns the additions that it took.
    std::int64_t step(Value most_bins);

    /// The bin of each item, once after each packing is found; otherwise empty.
    [[nodiscard]] std::vector<int> take_packing() { return std::exchange(packing_, {}); }
    [[nodiscard]] Value least_bins() const { return least_bins_; }

private:
    Dive(PatternProgram program, std::vector<int> demands, std::uint64_t seed);

    void begin_again();
    void settle_some();
    bool use(const Pattern& pattern);

    PatternProgram program_;
    std::vector<int> demands_, left_;  // by kind
    std::vector<Pattern> settled_;
    std::vector<int> packing_;
    Random random_;
    Value least_bins_ = 0;
};

}  // namespace bezzel::pack
