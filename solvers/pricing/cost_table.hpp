// A shortest path through a row, by dynamic programming from its last cell back. A node is a
// position, a state of the automaton, and the counts so far. The counts are the digits of one
// index, so a symbol just shifts a whole list of the table, which vector instructions do well. A
// counter for which there is no room is charged a multiplier instead.
//
// A long row has too many counts to tell apart. But a better plan seldom runs far ahead of the
// present one, or far behind it, so it is enough to count the difference, within a narrow band.

#pragma once

#include <bezzel/solvers/pricing/min_plus.hpp>
#include <bezzel/solvers/pricing/problem.hpp>

namespace bezzel::pricing {

/// A symbol for each position of a row.
using Word = std::vector<Value>;

/// Calls `visit(position, slot, effect)` along the word. False if the automaton rejects it.
bool walk(const Problem& problem, const Row& row, const Word& word, auto visit) {
    Arc arc{0};
    for (int position = 0; position < row.size(); ++position) {
        arc = row.stages[position]->arc(arc.next, word[position]);
        if (arc.next == no_state) return false;
        visit(position, row.slot(position, word[position]), problem.effects[arc.label]);
    }
    return true;
}

class CostTable {
public:
    /// A counter that the table should tell apart if it has room.
    struct Wish {
        int counter;
        int band;  ///< How far the count may be from the word's own. With 0, any distance.
        int pull;  ///< By how much the middle of the band leaves the word, from first to last.
    };
    struct Request {
        const Row& row;
        std::span<const double> prices;  ///< By slot. They include the row's own costs.
        std::span<const double> rates;   ///< By counter: the multiplier, for a count of 1.
        std::span<const Wish> wishes;    ///< The most important first.
        const Word& word;                ///< The automaton accepts it, if any wish has a band.
        int budget;                      ///< The most combinations of counts.
        double broken;                   ///< What it costs to pass a hard limit by 1.

        [[nodiscard]] double penalty(int counter, Value count) const {
            const Penalty& own = row.counters[counter].penalty;
            return own.cost(count) + broken * static_cast<double>(own.violation(count));
        }
    };
    struct Move {
        float cost;  ///< With the multipliers.
        int shift;   ///< Of the index.
    };

    explicit CostTable(const Problem& problem)
        : problem_(problem), of_effect_(problem.effects.size()) {}

    /// Returns the work that it took, in additions of blocks.
    std::size_t fill(const Request& request);

    [[nodiscard]] bool tells_apart(int counter) const { return strides_[counter] != 0; }
    /// The index before the first position.
    [[nodiscard]] int origin() const { return origin_; }
    [[nodiscard]] Move move(int slot, Value effect) const {
        return {of_slot_[slot].cost + of_effect_[effect].cost,
                of_slot_[slot].shift + of_effect_[effect].shift};
    }
    /// The least cost from this position on.
    [[nodiscard]] float to_go(int position, Value state, int index) const {
        return entries_[(first_list_[position] + state) * width_ + index];
    }
    /// At least the size of any sum of moves.
    [[nodiscard]] double magnitude(const Row& row) const;

private:
    struct Digit {
        Wish wish;
        int values, spare;
    };

    void choose_digits(const Request& request);
    [[nodiscard]] int follow_band(const Request& request, const Wish& wish);
    void add_digit(const Request& request, const Digit& digit);
    [[nodiscard]] Move move_for(const Request& request, double cost,
                                std::span<const Share> counts) const;
    void price_moves(const Request& request);
    void make_room(const Row& row);
    void pick_symbols(const Stage& stage, int first_slot);
    std::size_t fill_position(const Row& row, int position);
    [[nodiscard]] float* list(int position, int state) {
        return entries_ + (first_list_[position] + state) * width_;
    }

    const Problem& problem_;
    std::vector<Digit> digits_;
    std::vector<int> strides_;  // by counter; 0 for one that is charged a multiplier
    std::vector<int> drift_;    // by position: how far the bands move there
    int origin_ = 0, width_ = 0;
    std::vector<float> ending_, floors_;  // by index
    std::vector<Move> of_slot_, of_effect_;
    std::vector<std::ptrdiff_t> first_list_;  // by position
    std::vector<float> memory_;
    float* entries_ = nullptr;
    std::vector<Move> picked_;
    std::vector<int> first_picked_;  // by class of symbols
    std::vector<Offer> offers_;
    std::vector<Target> targets_;
};

}  // namespace bezzel::pricing
