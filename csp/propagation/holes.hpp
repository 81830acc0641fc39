#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include <bezzel/csp/domain.hpp>

namespace bezzel {

/// Stands for "no event": what it describes has been so since before the first decision.
inline constexpr int at_root = -1;

/// The values that were taken from the inside of one side's range, each with the event that took
/// it. A narrow range uses a bit per value and a wide one a tree of gaps; neither allocates
/// anything before its first hole. Every value given must lie within the side's range at the root.
class Holes {
public:
    [[nodiscard]] bool has_room() const { return bits_ || gaps_; }
    /// Call before the first hole.
    void make_room(Interval range);

    void insert_at_root(Interval gap);
    void insert(Value value, int event) {
        if (!bits_) return insert_gap({value, value}, event);
        flip(value);
        if (event != at_root || events_) note(value, event);
    }
    void erase(Value value) { bits_ ? flip(value) : erase_gap(value); }

    [[nodiscard]] bool contains(Value value) const {
        if (!bits_) return gaps_ && gap_at(value) != nullptr;
        return (bits_[place(value) / 64] >> place(value) % 64 & 1) != 0;
    }
    /// Bit i tells whether `from + i` is a hole.
    [[nodiscard]] std::uint64_t word(Value from) const {
        if (!bits_) return gaps_ ? word_of_gaps(from) : 0;
        const std::uint64_t* pair = &bits_[place(from) / 64];
        return pair[0] >> place(from) % 64 | pair[1] << 1 << (63 - place(from) % 64);
    }
    /// The first value from `value` on that is not a hole.
    [[nodiscard]] Value skip(Value value) const {
        if (!bits_) return gaps_ ? skip_gaps(value) : value;
        for (int run = 64; run == 64; value += run) run = std::countr_one(word(value));
        return value;
    }
    [[nodiscard]] Value count(Value min, Value max) const;

    /// The event that made the hole at `value`.
    [[nodiscard]] int event(Value value) const;
    /// Appends `x != v` for each hole v from `min` to `max` made by an event before `end`.
    void list(Var x, Value min, Value max, int end, std::vector<Atom>& atoms) const;

private:
    struct Gap {
        Value min;
        int event;
    };
    using Gaps = std::map<Value, Gap>;  // by largest value

    [[nodiscard]] std::uint64_t place(Value value) const { return value - base_; }
    void flip(Value value) { bits_[place(value) / 64] ^= std::uint64_t{1} << place(value) % 64; }
    void note(Value value, int event);
    void insert_gap(Interval gap, int event);
    void erase_gap(Value value);
    [[nodiscard]] const Gaps::value_type* gap_at(Value value) const;
    [[nodiscard]] Value skip_gaps(Value value) const;
    [[nodiscard]] std::uint64_t word_of_gaps(Value from) const;

    std::unique_ptr<std::uint64_t[]> bits_;
    Value base_ = 0, width_ = 0;
    std::unique_ptr<int[]> events_;
    std::unique_ptr<Gaps> gaps_;
};

}  // namespace bezzel
