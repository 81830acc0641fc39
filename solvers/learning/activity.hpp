// Which atom to decide next: the one that has taken part in the most recent conflicts
// (Moskewicz et al., "Chaff", 2001).

#pragma once

#include <optional>
#include <vector>

#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

class Activity {
public:
    explicit Activity(const Store& store);

    /// Makes `atom` a candidate, and raises its score by `share` of what a conflict is now worth.
    void bump(Atom atom, double share = 1);
    /// Makes all that came before count for less.
    void decay(double factor) { increment_ /= factor; }

    /// The open atom with the highest score, in the form in which it was last bumped.
    [[nodiscard]] std::optional<Atom> best_open();
    /// Call after backtracking.
    void reopen();

private:
    static constexpr int absent = -1;
    // An atom and its negation share an entry. So do neighbouring atoms of a wide variable, of
    // which the entry holds the latest.
    struct Entry {
        Atom atom;
        double score = 0;
        int place = absent;  // in the heap
    };
    struct Slots {
        Value base = 0;
        int first = absent;
        int shift = 0;
    };
    struct Node {
        double score;  // the entry's, kept here too so that sifting reads the heap alone
        int entry;
    };
    int entry_of(Atom atom);
    void insert(int entry);
    void sift_up(Node node, int place);
    void pop();

    const Store& store_;
    std::vector<Slots> slots_;     // two a variable: for bounds and for equalities
    std::vector<int> slot_entry_;  // entries are made when first bumped
    std::vector<Entry> entries_;
    std::vector<Node> heap_;
    std::vector<std::vector<int>>
        closed_;  // entries out of the heap, by the level that closed them
    int top_closed_level_ = 0;
    double increment_ = 1;
};

}  // namespace bezzel
