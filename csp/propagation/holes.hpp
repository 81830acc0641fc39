#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <vector>

#include <bezzel/csp/domain.hpp>
#include <bezzel/csp/propagation/stack.hpp>

namespace bezzel {

/// Stands for "no event": what it describes has been so since before the first decision.
inline constexpr int at_root = -1;

/// The values that were taken from the inside of each side's range, with the events that took them.
///
/// A side has a *ring* of bits, in which a value's place is its remainder by the ring's length. Up
/// to 64 values the ring is one word that is always there. At its first hole, a wider side gets a
/// longer ring, and a very wide one a tree of gaps. What is said of a value outside the side's
/// range at the root means nothing.
class Holes {
public:
    void add_variable() { sides_.push_copies(2); }

    // These change both sides of a variable, given the even one and the width of its range at the
    // root.
    void insert_at_root(int side, Value width, Interval gap);
    void insert(int side, Value width, Value value, int event);
    void erase(int side, Value value);

    [[nodiscard]] bool contains(int side, Value value) const {
        const Side& its = sides_[side];
        return its.words == 0 ? (its.word >> (value & 63) & 1) != 0 : wide_contains(its, value);
    }
    /// Bit i tells whether `from + i` is a hole.
    [[nodiscard]] std::uint64_t word(int side, Value from) const {
        const Side& its = sides_[side];
        return its.words == 0 ? std::rotr(its.word, static_cast<int>(from & 63))
                              : wide_word(its, from);
    }
    /// The first value from `value` on that is not a hole. The range must have one.
    [[nodiscard]] Value skip(int side, Value value) const {
        return sides_[side].words == 0 ? value + std::countr_one(word(side, value))
                                       : wide_skip(sides_[side], value);
    }
    [[nodiscard]] Value count(int side, Value min, Value max) const {
        return sides_[side].words == 0 ? count_in(word(side, min), max - min)
                                       : wide_count(sides_[side], min, max);
    }

    /// The event that made the hole at `value` of an even side.
    [[nodiscard]] int event(int side, Value value) const;
    /// Appends `x != v` for each hole v from `min` to `max` made by an event before `end`.
    void list(Var x, Value min, Value max, int end, std::vector<Atom>& atoms) const;

private:
    static constexpr int in_tree = -1;
    struct Side {
        std::uint64_t word = 0;
        int words = 0;  // of a longer ring, which is a power of two; or `in_tree`
        int first = 0;  // in `rings_`, or in `trees_`
    };
    struct EventRing {
        std::size_t first = 0, length = 0;  // in `events_`
    };
    struct Gap {
        Value min;
        int event;
    };
    using Gaps = std::map<Value, Gap>;  // by largest value

    static std::size_t word_of(const Side& side, Value value) {
        return side.first + (value >> 6 & (side.words - 1));
    }
    /// The ones up to bit `last`. Built for any processor, std::popcount is a call into a library.
    static int count_in(std::uint64_t word, Value last) {
        word <<= 63 - std::min<Value>(last, 63);
        word -= word >> 1 & 0x5555555555555555;
        word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
        word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
        return static_cast<int>(word * 0x0101010101010101 >> 56);
    }
    void make_room(int side, Value width);
    void flip(int side, Value value);
    void insert_gap(int side, Interval gap, int event);
    void note(int side, Value width, Value value, int event);
    [[nodiscard]] const Gaps::value_type* gap_at(const Side& side, Value value) const;
    [[nodiscard]] std::uint64_t word_of_gaps(const Side& side, Value from) const;
    [[nodiscard]] bool wide_contains(const Side& side, Value value) const;
    [[nodiscard]] std::uint64_t wide_word(const Side& side, Value from) const;
    [[nodiscard]] Value wide_skip(const Side& side, Value value) const;
    [[nodiscard]] Value wide_count(const Side& side, Value min, Value max) const;

    Stack<Side> sides_;
    Stack<std::uint64_t> rings_;
    std::vector<Gaps> trees_;
    Stack<EventRing> event_rings_;  // by variable, up to the last that has one
    Stack<int> events_;
};

}  // namespace bezzel
