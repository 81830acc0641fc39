// Counts the units of a plan on the processor.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <bezzel/csp/runtime/count.hpp>
#include <bezzel/solvers/queens/split/kernels.hpp>
#include <bezzel/solvers/queens/split/plan.hpp>

namespace bezzel::queens::split {

/// Counts one colour of a unit's tiles. The quarters on the even rows are indexed, and kept for as
/// long as units come with the same leads and columns; the quarter on the odd rows is streamed.
class ColourCounter {
public:
    /// Black has its even rows on the even columns, and white on the odd ones.
    explicit ColourCounter(int indexed_parity) : parity_(indexed_parity) {}

    void start(const Unit& unit, StopCheck& stop);
    /// The result lasts until the next call.
    PairCounts count(std::size_t lead, Scratch& scratch, StopCheck& stop);

private:
    [[nodiscard]] Index make_index(Range leads, StopCheck& stop) const;

    int parity_;
    Unit unit_;
    bool is_sparse_ = false;
    std::vector<std::optional<Index>> indexes_;
    std::optional<Stream> stream_;
    Matrix matrix_;
    const Index* counted_ = nullptr;  ///< Whose counts the matrix holds.
};

/// One thread's counter.
class UnitCounter {
public:
    /// The solutions that the unit stands for. Throws Stopped.
    Count count(const Unit& unit, StopCheck& stop);

private:
    ColourCounter black_{0};
    ColourCounter white_{1};
    std::vector<std::uint64_t> sums_;
    Scratch scratch_;
};

}  // namespace bezzel::queens::split
