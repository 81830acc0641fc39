// Depth-first search with propagation: decide an atom, propagate, and on a conflict take the last
// decision back and assert its opposite. With an objective this is branch and bound.

#pragma once

#include <limits>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/ordering.hpp>
#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel {

/// How a stretch of search ended.
enum class Outcome {
    exhausted,  ///< There is nothing more to find.
    paused,     ///< Its share of work is used up; it can go on from here.
    stopped,    ///< The deadline has passed, or the collector has all that it wants.
};

inline constexpr std::uint64_t unlimited_work = std::numeric_limits<std::uint64_t>::max() / 2;

/// A search that can pause, so that several can take turns on one thread. It hands what it finds
/// to a Collector. One that cannot prove anything, such as a local search, is never `exhausted`.
class Search {
public:
    Search() = default;
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    virtual ~Search() = default;

    /// Searches on for about `work` units of Engine::work, each of which is some 30 ns.
    virtual Outcome run(std::uint64_t work) = 0;
    [[nodiscard]] virtual Stats stats() const = 0;
    /// A guess at the share of the search space that is done, if this search can make one.
    [[nodiscard]] virtual double explored() const { return 0; }
    /// Whether its own solutions come so close to the best that a longer try may well beat it.
    [[nodiscard]] virtual bool is_close() const { return false; }
    /// All the work that it has done, if it keeps count. If not, it is charged what it was offered.
    [[nodiscard]] virtual std::optional<std::uint64_t> work() const { return std::nullopt; }
};

/// Offers the solution in a store where every variable of the model is fixed.
inline bool offer_fixed(Collector& collector, const Store& store) {
    return collector.offer_by([&](int index) { return store.lower(2 * index); });
}

class DepthFirst final : public Search {
public:
    explicit DepthFirst(Collector& collector, VarOrder fallback = VarOrder::mrv);

    Outcome run(std::uint64_t work) override;

    /// Starts again, and searches only the part of the tree in which all of `atoms` hold.
    void restart_under(std::span<const Atom> atoms);

    [[nodiscard]] Engine& engine() { return engine_; }
    [[nodiscard]] Stats stats() const override;
    [[nodiscard]] double explored() const override;
    [[nodiscard]] std::optional<std::uint64_t> work() const override { return engine_.work(); }

private:
    struct Branch {
        Atom atom;
        bool distinguishes;      // as in Decision
        double share_left_over;  // of the whole tree, for the opposite decision
    };
    bool branch(Atom atom, bool distinguishes);
    bool propagate();
    [[nodiscard]] bool is_helper(Atom atom) const {
        return atom.index() >= collector_.model().variable_count();
    }
    [[nodiscard]] bool holds_by_definition() const;

    Collector& collector_;
    Engine engine_;
    Brancher brancher_;
    std::vector<Branch> path_;
    double share_ = 1;  // of the whole tree, below the current node
    bool consistent_;
    Stats stats_;
};

}  // namespace bezzel
