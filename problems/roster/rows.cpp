#include <cstring>

#include <bezzel/problems/roster/rows.hpp>

namespace bezzel::roster {

namespace {

/// A block stays in registers while the offers go by. `Lanes` is a vector of the compiler's.
template <class Lanes>
[[gnu::always_inline]] inline void take_cheapest_by(std::span<const RowOffer> offers,
                                                    std::span<const float> floors, float* into) {
    constexpr std::size_t lanes = sizeof(Lanes) / sizeof(float);
    for (std::size_t at = 0; at < floors.size(); at += 2 * lanes) {
        Lanes low = Lanes{} + no_way;
        Lanes high = low;
        Lanes a;
        Lanes b;
        for (const auto [row, cost] : offers) {
            std::memcpy(&a, row + at, sizeof a);
            std::memcpy(&b, row + at + lanes, sizeof b);
            a += cost;
            b += cost;
            low = a < low ? a : low;
            high = b < high ? b : high;
        }
        std::memcpy(&a, &floors[at], sizeof a);
        std::memcpy(&b, &floors[at + lanes], sizeof b);
        low = a > low ? a : low;
        high = b > high ? b : high;
        std::memcpy(into + at, &low, sizeof low);
        std::memcpy(into + at + lanes, &high, sizeof high);
    }
}

using FourFloats [[gnu::vector_size(16)]] = float;

#ifdef __x86_64__
using EightFloats [[gnu::vector_size(32)]] = float;

[[gnu::target("avx")]] void take_cheapest_with_avx(std::span<const RowOffer> offers,
                                                   std::span<const float> floors, float* into) {
    take_cheapest_by<EightFloats>(offers, floors, into);
}
#endif

}  // namespace

void take_cheapest(std::span<const RowOffer> offers, std::span<const float> floors, float* into) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) return take_cheapest_with_avx(offers, floors, into);
#endif
    take_cheapest_by<FourFloats>(offers, floors, into);
}

}  // namespace bezzel::roster
