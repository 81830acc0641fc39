// Ways to choose which of a solution's decisions to think about again.

#pragma once

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/lns/incidence.hpp>

namespace bezzel::lns {

class Neighbourhoods {
public:
    enum class Kind {
        near_value,        ///< Those with values near some value: for times, a window.
        constraint_graph,  ///< Spreading from one variable, by whole constraints.
        variable_graph,    ///< The same, by one variable of a constraint at a time.
        costly,            ///< The same from a term of the cost, along the constraints that bind.
        scattered,         ///< At random.
        stretch,           ///< The same stretches of each array, such as some rows.
        phases,            ///< A stretch of the arrays laid end to end, such as some days.
        column,            ///< Columns of the arrays, for a width that is guessed.
        same_value,        ///< All that take one of a few values: the items of some bins, say.
        grouped,           ///< Some of the model's own groups.
        tour,              ///< Strings of a circuit that lie near each other.
    };
    static constexpr std::size_t kinds = static_cast<std::size_t>(Kind::tour) + 1;

    /// The arrays are the model's phases, or else `decisions`. It refers to the model, the
    /// incidence and `random`.
    Neighbourhoods(const Model& model, const Incidence& incidence, std::span<const int> decisions,
                   Random& random);

    /// Whether the kind makes sense for these variables, which are given by number.
    [[nodiscard]] bool suits(Kind kind, std::span<const int> variables) const;

    /// `count` of the variables, starting with those at the heart of the neighbourhood.
    [[nodiscard]] std::vector<int> choose(Kind kind, std::span<const int> variables,
                                          std::size_t count, Tuple solution);
    /// Says that the last choice led to a better solution.
    void note_success();
    /// The work done since the last call.
    [[nodiscard]] std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    struct Place {
        int index = 0, length = 1;  // in its array
        int array = 0;
    };
    /// What a variable is the successor in, if anything.
    struct Node {
        const Vars* successors = nullptr;
        const Rule* prices = nullptr;  // an element over constants, indexed by this successor
    };

    // neighbourhoods.cpp
    void take(int variable);
    [[nodiscard]] int any_of(std::span<const int> list) { return list[random_.below(list.size())]; }
    [[nodiscard]] int any_untaken();
    void take_by_key(const std::function<double(int)>& key);
    void take_near(const std::function<double(int)>& coordinate);
    void take_column();
    void take_strings();
    [[nodiscard]] int node_near(int variable);

    // spreading.cpp
    void spread(Kind kind);
    [[nodiscard]] int costly_term();

    const Model& model_;
    const Incidence& incidence_;
    Random& random_;
    std::vector<Place> places_;  // by variable, like the next
    std::vector<Node> nodes_;
    std::vector<int> widths_;  // of arrays; each success adds its own once more
    int last_width_ = 0;
    std::uint64_t work_ = 0;

    // Of the choice in hand.
    std::span<const int> variables_;
    Tuple solution_;
    std::vector<bool> is_offered_;  // by variable: it may be taken, and has not been
    std::vector<int> taken_;
    std::size_t wanted_ = 0;
};

}  // namespace bezzel::lns
