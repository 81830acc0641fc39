// The automaton of a row is the product of the diagrams of its rules, reduced.

#pragma once

#include <bezzel/solvers/pricing/problem.hpp>

namespace bezzel::pricing {

/// The labels of the diagram are costs, or amounts for the counter if there is one.
struct Factor {
    Diagram diagram;
    int counter = -1;
};

class Products {
public:
    Products(Problem& problem, DeadlinePoll& poll)
        : problem_(problem), layers_(problem.reading.expressions.layers()), poll_(poll) {}

    /// Gives the row its stages and effects. False if they would have too many states. Throws an
    /// Error if no word is accepted.
    bool multiply(std::vector<const Factor*> factors, Row& row);

private:
    /// What a factor that has begun does at one position.
    struct Reader {
        int layer;  ///< -1 if it passes over this cell.
        int counter;
        int start;  ///< `no_state` unless it begins here.
        int ends;
    };
    struct Made {
        int layer = -1, states_after = 0;
    };

    Made make_layer(int states, const std::vector<Reader>& readers, int symbols);
    int effect_of(const std::vector<Value>& key);
    const Stage& stage_of(int layer);

    Problem& problem_;
    Layers& layers_;
    DeadlinePoll& poll_;
    /// The states of a layer: their number, and for each the state of every factor that is under
    /// way.
    Interner<int> state_lists_;
    Interner<Reader> readers_;
    Interner<Value> effects_;
    std::map<std::tuple<int, int, int>, Made> made_;
    std::map<int, std::pair<const Stage*, std::vector<int>>> stages_;  // with their effects
};

}  // namespace bezzel::pricing
