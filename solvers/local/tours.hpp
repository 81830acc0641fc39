// Moves that keep a circuit whole: two stretches change places, a stretch is reversed, or a node
// joins or leaves a subcircuit. Each begins with a cheap arc. What an arc costs is measured once,
// by trying it, so a move that is plainly too dear is dropped without any evaluation.

#pragma once

#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

class Tours {
public:
    explicit Tours(Walk& walk);

    [[nodiscard]] bool empty() const { return tours_.empty(); }
    /// Whether the input is a successor in a tour that was whole when last looked at.
    [[nodiscard]] bool covers(int input) const {
        return tour_of_[input] >= 0 && !tours_[tour_of_[input]].order.empty();
    }

    /// A move whose arcs add at most `allowed` to the cost, as of the last commit. It is empty if a
    /// few tries find none. Successors that do not make one tour are joined into one instead.
    std::span<const Change> move(double allowed);
    /// How many moves it has dropped since the last call.
    std::uint64_t take_dropped() { return std::exchange(dropped_, 0); }
    /// To be called for each input that a commit has changed.
    void note_change(int input) {
        if (tour_of_[input] >= 0) tours_[tour_of_[input]].is_stale = true;
    }

private:
    struct Node {
        int input = -1;            // none, if its successor is a constant
        Value offset = 0;          // of the successor from the input
        std::vector<float> costs;  // by successor, plus any constant
        std::vector<int> nearest;
        int next = 0, place = -1;  // the latter in `order`, unless it is skipped
    };
    struct Tour {
        std::vector<Node> nodes;
        std::vector<int> order;
        std::vector<double> reversing;  // by place: what the arcs before it add if turned round
        bool may_skip = false;
        bool is_measured = false, is_stale = true, was_whole = false;

        [[nodiscard]] int length() const { return static_cast<int>(order.size()); }
        [[nodiscard]] int steps(int from, int to) const;
        /// `count` may be as low as minus the length.
        [[nodiscard]] int after(int node, int count) const;
    };
    struct Arc {
        int from, to;
    };

    void add_tour(int violation);
    void measure(Tour& tour);
    void follow(Tour& tour);
    void join(const Tour& tour);
    int near(const Node& node);
    bool take(const Tour& tour, std::initializer_list<Arc> arcs, double allowed);
    bool exchange(const Tour& tour, Arc arc, double allowed);
    bool reverse(const Tour& tour, Arc arc, double allowed);
    bool try_arc(const Tour& tour, Arc arc, double allowed);

    Walk& walk_;
    std::vector<Tour> tours_;
    std::vector<int> tour_of_;  // by input
    std::vector<Change> changes_;
    std::uint64_t dropped_ = 0;
};

}  // namespace bezzel::local
