#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include <bezzel/csp/domain.hpp>

namespace bezzel {

/// Stands for "no event": what it describes has been so since before the first decision.
inline constexpr int at_root = -1;

/// The values that were taken from the inside of one variable's range, each with the event that
/// took it. A narrow variable uses a bit per value and a wide one a tree of gaps; neither
/// allocates anything before its first hole.
class Holes {
public:
    explicit Holes(const Domain& domain);

    /// `value` must lie within the domain's first range, here and below.
    [[nodiscard]] bool contains(Value value) const {
        if (bits_.empty()) return gaps_ && gap_at(value) != nullptr;
        const auto bit = static_cast<std::uint64_t>(value - base_);
        return (bits_[bit / 64] >> (bit % 64) & 1) != 0;
    }
    void insert(Value value, int event);
    void erase(Value value);

    /// The event that made the hole at `value`.
    [[nodiscard]] int event(Value value) const;

    /// The nearest value that is not a hole, going up or down from `value` itself.
    [[nodiscard]] Value skip_up(Value value) const;
    [[nodiscard]] Value skip_down(Value value) const;

    [[nodiscard]] Value count(Value min, Value max) const;

    /// Bit i tells whether `from + i` is a hole.
    [[nodiscard]] std::uint64_t word(Value from) const;

    /// Appends `x != v` for each hole v from `min` to `max` made by an event before `end`.
    void list(Var x, Value min, Value max, int end, std::vector<Atom>& atoms) const;

private:
    static constexpr Value widest_with_bits = 4096;
    struct Gap {
        Value min;
        int event;
    };
    using Gaps = std::map<Value, Gap>;  // by largest value
    [[nodiscard]] const Gaps::value_type* gap_at(Value value) const;

    std::vector<std::uint64_t> bits_;
    Value base_;
    std::unique_ptr<Gaps> gaps_;
    Value width_;
    std::vector<int> events_;
};

}  // namespace bezzel
