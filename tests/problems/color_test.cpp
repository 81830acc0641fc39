#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/color/model.hpp>

#include "support/optimum.hpp"

namespace bezzel::testing {
namespace {

TEST(Color, FindsTheFewest) {
    for (int seed = 0; seed < 25; ++seed) {
        Random random(seed);
        color::Clashes clashes{{"a", "b", "c", "d", "e", "f"}};
        for (int a = 0; a < 6; ++a) {
            for (int b = 0; b < a; ++b) {
                if (random.below(2) == 0) clashes.edges.emplace_back(a, b);
            }
        }
        expect_optimum(color::make_model(clashes).model, cheapest(6, 5, [&](const auto& colors) {
                           return color::find_fault(clashes, colors, 6)
                                      ? std::nullopt
                                      : std::optional(1 + std::ranges::max(colors));
                       }));
    }
}

}  // namespace
}  // namespace bezzel::testing
