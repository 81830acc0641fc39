// A model as the pricing search sees it. Its cells are sorted into rows. Each rule is then
//
// - a part of one row's *automaton*, if it reads a few cells there or is an automaton itself;
// - a *counter*, if it limits or charges a total within one row;
// - a *tie*, if it limits or charges a sum over several rows;
// - or else a *side* rule, which is only evaluated.

#pragma once

#include <bezzel/solvers/pricing/penalty.hpp>

namespace bezzel::pricing {

/// What something adds to a counter or a tie.
struct Share {
    int total;
    int amount;
};

/// A list of shares for each of the numbers from 0.
class Shares {
public:
    Shares() = default;
    Shares(int lists, const std::vector<std::pair<int, Share>>& entries);

    std::span<const Share> operator[](int list) const {
        return {shares_.data() + starts_[list], shares_.data() + starts_[list + 1]};
    }

private:
    std::vector<int> starts_;
    std::vector<Share> shares_;
};

/// What an arc of a row's automaton does. The arc's label is the number of its effect.
struct Effect {
    double cost = 0;
    std::vector<Share> counts;
};

/// A layer of a row's automaton, also in the form in which the planner fills its table.
struct Stage {
    /// Symbols that do the same in every state form a class.
    struct Exit {
        int symbol_class, next, effect;
    };
    /// It has all the exits of `base`, if there is one, and some more.
    struct State {
        int number, base = no_state;
        std::vector<Exit> more;
    };
    std::span<const Arc> arcs;  ///< By state and symbol.
    std::vector<std::vector<int>> classes;
    std::vector<State> states;  ///< Each after its base.
    int symbols = 0;

    [[nodiscard]] const Arc& arc(Value state, Value symbol) const {
        return arcs[state * symbols + symbol];
    }
};

/// It counts from 0, and never down.
struct Counter {
    Penalty penalty;
    int most = 0;             ///< That it can reach.
    int largest = 1;          ///< That one cell adds.
    int cells = 0;            ///< That can add to it.
    int first = 0, last = 0;  ///< Of their positions.
    bool has_states = false;  ///< Whether some of it comes from the automaton.
};

/// A *slot* is a symbol at a position.
struct Row {
    std::vector<int> cells;
    std::vector<int> first_slot;  ///< By position, and one more.
    std::vector<const Stage*> stages;
    std::vector<int> effects;  ///< That its stages have.
    std::vector<Counter> counters;
    std::vector<double> costs;  ///< By slot, like the next two.
    Shares ties, counts;
    Shares room;  ///< By position: the most that it adds to each counter.
    /// Each side rule that reads the row, and the positions that it reads.
    std::vector<std::pair<int, std::vector<int>>> sides;

    [[nodiscard]] int size() const { return static_cast<int>(cells.size()); }
    [[nodiscard]] int slot(int position, Value symbol) const {
        return first_slot[position] + static_cast<int>(symbol);
    }
};

struct Tie {
    Penalty penalty;
    Interval range;
    double unit;  ///< What one cell typically adds.
};

struct Side {
    Root root;
    std::vector<int> cone;
    std::size_t size;  ///< The work of evaluating it.
};

struct Problem {
    Reading reading;
    std::vector<Row> rows;
    std::vector<Tie> ties;
    std::vector<Side> sides;
    std::deque<Stage> stages;
    std::vector<Effect> effects;
    double scale = 1;            ///< About the most that one cell can change a cost.
    bool has_exact_cost = true;  ///< Whether the costs add up to the model's.
};

/// Null if the model is not mostly rows and ties, or if the deadline passes.
[[nodiscard]] std::unique_ptr<Problem> problem_of(const Model& model, const Deadline& deadline);

}  // namespace bezzel::pricing
