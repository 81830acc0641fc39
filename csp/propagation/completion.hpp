// For a heuristic that knows only the decisions: the other variables, such as loads and the cost,
// get their values by propagation and a short search.

#pragma once

#include <bezzel/csp/propagation/search.hpp>

namespace bezzel {

class Completion {
public:
    /// It sets up an engine, so a heuristic keeps one for all its offers.
    Completion(Collector& collector, Vars decisions)
        : decisions_(std::move(decisions)), search_(collector) {}

    /// Offers the best solution that it soon finds in which the decisions have these values. If
    /// there is none, or a better one is known, nothing happens. False if the search should end.
    bool offer(Tuple values);
    /// The same where the decisions are these atoms.
    bool offer_under(std::span<const Atom> atoms);

    [[nodiscard]] std::uint64_t work() const { return search_.work().value_or(0); }

private:
    Vars decisions_;
    DepthFirst search_;
};

}  // namespace bezzel
