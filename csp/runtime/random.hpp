#pragma once

#include <cstdint>

namespace bezzel {

/// A small generator (SplitMix64) that, unlike the standard distributions, gives the same numbers
/// from the same seed on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return z ^ (z >> 31);
    }
    /// From 0 to `count - 1`.
    template <class Integer>
    Integer below(Integer count) {
        return static_cast<Integer>(next() % static_cast<std::uint64_t>(count));
    }
    /// From `min` to `max`, both included.
    std::int64_t between(std::int64_t min, std::int64_t max) { return min + below(max - min + 1); }
    /// At least 0 and below 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

private:
    std::uint64_t state_;
};

}  // namespace bezzel
