// The compiler's first half: it reads a model as *choices* (one variable with one value) and says
// which choices cannot be made together.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::bit_matrix {

inline constexpr int most_values = 64;   ///< A domain is one machine word.
inline constexpr int most_lanes = 2048;  ///< The search numbers its domains with 11 bits.

/// Why a model cannot be compiled, worded to follow "the bit-matrix solver".
using Misfit = std::optional<std::string>;

/// What compiling may cost.
struct Budget {
    std::uint64_t checks;  ///< Calls of Rule::check on pairs of values.
    std::size_t bytes;
    /// Declines a model on which the store's propagators would prune much more.
    bool match_the_store = false;
};

/// Many short lists of numbers in one array.
class Lists {
public:
    [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
    [[nodiscard]] std::span<const int> operator[](int list) const {
        return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
    }
    /// Adds to the list that the next `end_list` completes.
    void add(int item) { items_.push_back(item); }
    void end_list() { starts_.push_back(static_cast<int>(items_.size())); }

private:
    std::vector<int> items_;
    std::vector<int> starts_{0};
};

struct Choice {
    int variable;
    Value value;
};

/// One choice rules out the choices `first + i` for each bit i of `others`.
struct Clash {
    int choice;
    int first;
    std::uint64_t others;
};

struct ConflictGraph {
    /// By variable: its value, if it was given one from the start. It then has no choices.
    std::vector<Value> given;
    std::vector<Choice> choices;    ///< By variable, then by value.
    std::vector<int> first_choice;  ///< By variable, and one more for the end.

    Lists rivals;  ///< Sets of choices of which at most one can be made.
    /// Sets of which exactly one must be made: the takers of one value, in an all-different that
    /// has no value to spare.
    Lists covers;
    std::vector<Clash> clashes;
    std::vector<int> ruled_out;  ///< Choices that can never be made.
    /// Pairs of choices that each force the other, such as x = 3 and y = 4 under x + 1 = y.
    std::vector<std::pair<int, int>> twins;

    bool impossible = false;   ///< There is plainly no solution; the rest is not filled in.
    bool interrupted = false;  ///< The deadline passed; nor is it then.

    [[nodiscard]] int choice_count(int variable) const {
        return first_choice[variable + 1] - first_choice[variable];
    }
};

Misfit read_graph(const Collector& collector, const Budget& budget, ConflictGraph& graph);

}  // namespace bezzel::bit_matrix
