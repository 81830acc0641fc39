// Highway compiles this file once for each instruction set, by including it again.
#include <bezzel/solvers/pricing/min_plus.hpp>
#include <bezzel/solvers/simd.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bezzel/solvers/pricing/min_plus.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace bezzel::pricing::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// So many blocks stay in registers while the offers go by.
template <int Blocks>
HWY_INLINE void fill_blocks(std::span<const Offer> offers, const float* floors, int at,
                            float* into) {
    const hn::CappedTag<float, block> d;
    constexpr int lanes = hn::MaxLanes(d), vectors = Blocks * block / lanes;
    hn::Vec<decltype(d)> least[vectors];
    for (auto& one : least) one = hn::Set(d, no_way);
    for (const Offer& offer : offers) {
        const auto cost = hn::Set(d, offer.cost);
#pragma GCC unroll 16
        for (int i = 0; i < vectors; ++i)
            least[i] = hn::Min(least[i], hn::Add(hn::LoadU(d, offer.list + at + i * lanes), cost));
    }
#pragma GCC unroll 16
    for (int i = 0; i < vectors; ++i) {
        const int place = at + i * lanes;
        hn::StoreU(hn::Max(least[i], hn::LoadU(d, floors + place)), d, into + place);
    }
}

void fill_targets(const Offer* offers, std::span<const Target> targets,
                  std::span<const float> floors, int width) {
    const hn::CappedTag<float, block> d;
    const int size = static_cast<int>(floors.size());
    for (const Target& target : targets) {
        const std::span<const Offer> own(offers, target.end);
        int at = 0;
        for (; at + 3 * block <= size; at += 3 * block)
            fill_blocks<3>(own, floors.data(), at, target.list);
        if (at + 2 * block == size) fill_blocks<2>(own, floors.data(), at, target.list);
        if (at + block == size) fill_blocks<1>(own, floors.data(), at, target.list);
        for (at = size; at < width; at += static_cast<int>(hn::Lanes(d)))
            hn::StoreU(hn::Set(d, no_way), d, target.list + at);
        offers = target.end;
    }
}

}  // namespace bezzel::pricing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bezzel::pricing {

HWY_EXPORT(fill_targets);

void take_cheapest(const Offer* offers, std::span<const Target> targets,
                   std::span<const float> floors, int width) {
    HWY_DYNAMIC_DISPATCH(fill_targets)(offers, targets, floors, width);
}

}  // namespace bezzel::pricing
#endif
