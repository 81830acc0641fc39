#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/packing/patterns.hpp>

namespace bezzel::packing {

/// Packs by rounding the linear program of the patterns, and proves a bound with it. It knows the
/// sizes and the supply, and no other rule.
class Dive {
public:
    /// What one bin holds.
    struct Content {
        BinClass bin_class;
        std::vector<int> items;
    };

    /// `sizes` are in descending order.
    Dive(const std::vector<Value>& sizes, std::uint64_t seed);

    /// False if the sizes are of too many kinds, or too finely measured, for the program to be
    /// quick. Then `step` must not be called.
    bool aim_at(Supply supply);
    /// Works a little towards a packing within that supply. Returns the work.
    std::uint64_t step();

    /// If the last step has found a packing: its bins, without the items of size 0.
    [[nodiscard]] const std::vector<Content>& packing() const { return packing_; }
    /// If the last step has found one for all the items. It holds for this supply and any smaller.
    [[nodiscard]] const std::optional<Worth>& worth() const { return worth_; }

private:
    void begin_again();
    bool settle_some();
    bool use(const Pattern& pattern);
    void list_packing();

    std::vector<Value> sizes_;  // by kind, like the next two
    std::vector<int> demands_, demands_left_;
    Value unit_ = 0;
    Supply supply_{}, supply_left_{};
    std::optional<PatternProgram> program_;
    std::vector<Pattern> settled_;
    bool has_begun_ = false;
    std::vector<Content> packing_;
    std::optional<Worth> worth_;
    Random random_;
};

}  // namespace bezzel::packing
