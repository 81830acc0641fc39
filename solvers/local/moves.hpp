// The moves that annealing tries. What goes with what is read from the graph: two inputs may swap
// if they add to the same sum or bucket, and a chain follows the demands that it breaks. Each kind
// is tried as often as it has lately been accepted, for the work that it takes. Long moves count
// for more.

#pragma once

#include <array>
#include <bit>

#include <bezzel/solvers/local/kempe_chains.hpp>
#include <bezzel/solvers/local/tours.hpp>

namespace bezzel::local {

class Moves {
public:
    explicit Moves(Walk& walk);

    /// Makes a move at random and settles the early stage. False if it came to nothing. One that
    /// would plainly add more than `allowed` to the cost may be passed over.
    bool make(double allowed);
    /// How many have been passed over since the last call.
    std::uint64_t take_dropped() { return tours_.take_dropped(); }
    /// Says that the last move was committed, and whether it made a difference.
    void accepted(bool mattered);
    /// Shares the tries out anew.
    void review();

private:
    enum Kind : std::uint8_t {
        change,
        swap,        // with an input that has the new value
        push,        // the same, but that one goes anywhere
        chain,       // each change mends what the one before hurt most
        kempe,       // a chain in which each takes the value that its rival has left
        swap_runs,   // a swap, and the same for the next few inputs after both
        change_run,  // a few inputs in a row, to one value; under all_different, those that are
                     // equal
        relocate,    // a Kempe chain in which those that are short of a place look for another
        kinds,
    };
    struct Record {
        double gain = 0, effort = 0;
    };
    static constexpr std::size_t remembered = 4;
    /// Each kind at random, each with inputs and values that lately moved, and then this one.
    static constexpr int on_a_tour = 2 * kinds;

    void set(int input, Value value);
    [[nodiscard]] bool follows_the_past() const { return last_ >= kinds; }
    [[nodiscard]] bool is_lively(int input) const;
    Change first_change();
    Value likely_value(int input);
    Change rival_of(int node, Value value);
    [[nodiscard]] Value counterpart(int input, Change like) const;
    void exchange(int a, int b);
    [[nodiscard]] std::optional<Value> vacated_for(int input) const;
    void follow_chain(int links, bool alternates);
    void follow_buckets(Change first, bool relocates);
    void change_in_a_row(Change first);
    void meet_a_rival(Kind kind, Change first);
    void make_kind(Kind kind);
    int run_length() { return 2 + std::countr_zero(walk_.random.next() | 64); }

    Walk& walk_;
    const Graph& graph_;
    Evaluator& evaluator_;
    KempeChains chains_;
    Tours tours_;
    std::vector<int> movable_;
    std::vector<int> lively_;              // inputs that have lately moved
    std::vector<std::uint64_t> moved_at_;  // by input, in accepted moves
    std::uint64_t accepted_ = 0;
    std::vector<std::array<Value, remembered>> past_;  // by input: values that it has lately had
    std::vector<Change> made_;                         // with the values that the inputs had
    std::array<Record, on_a_tour + 1> records_;
    std::array<std::uint8_t, 256> lots_{};
    std::array<int, 8> suspects_{};
    bool cost_has_parts_ = false;
    int last_ = 0;
    std::uint64_t effort_before_ = 0;
    std::uint64_t next_blame_ = 0;  // in effort: finding suspects gets a small part of it
};

}  // namespace bezzel::local
