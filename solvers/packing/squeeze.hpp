#pragma once

#include <bezzel/solvers/packing/bins.hpp>
#include <bezzel/solvers/packing/sides.hpp>

namespace bezzel::packing {

/// A packing in which bins may be too full or too empty and side constraints broken, and a local
/// search that mends it. Items go by their numbers in `Bins`.
class Squeeze {
public:
    Squeeze(const Choices& choices, const Bins& bins, Sides& sides, std::uint64_t seed);

    /// Starts from this packing. The bins with a most of -1 in `ranges` are closed, and empty.
    void load(const std::vector<int>& bin_of, const std::vector<Interval>& ranges);
    /// Tries to mend one bin or side, of which there must be one. Returns the work.
    std::uint64_t step();

    [[nodiscard]] bool fits() const { return faulty_.empty() && sides_.broken().empty(); }
    [[nodiscard]] const std::vector<int>& bin_of() const { return bin_of_; }
    [[nodiscard]] bool allows(int item, int bin) const {
        return !given_.is_restricted ||
               choices_.items[given_.items[item]].contains(given_.value_at(item, bin));
    }
    /// By item of the choices.
    [[nodiscard]] std::vector<Value> values_of(const std::vector<int>& bin_of) const;

private:
    static constexpr int no_item = -1;
    /// Up to two items of one bin.
    struct Handful {
        Value size = 0;
        int first = no_item, second = no_item;
    };
    struct Bin {
        Interval range;
        std::vector<int> items;
        std::vector<Handful> handfuls;
        Value load = 0;
        double weight = 1;
    };
    struct Exchange {
        int other = 0;
        Handful out, in;
        double change = 0;
        int ties = 0;
    };

    /// Any miss at all costs something, so that the misses gather in few bins.
    [[nodiscard]] double penalty(const Bin& bin, Value load) const {
        const Value miss = std::max(load - bin.range.max, bin.range.min - load);
        return miss > 0 ? bin.weight * (static_cast<double>(miss) + least_miss_) : 0;
    }
    Exchange best_exchange(int number, std::span<const Handful> outs, double hope);
    void consider(int number, int other, std::span<const Handful> outs, double hope,
                  Exchange& best);
    [[nodiscard]] bool allows(Handful handful, int bin) const;
    [[nodiscard]] bool rests(Handful handful) const;
    double move_sides(Handful handful, int to);
    void move(Handful handful, int from, int to);
    void refresh(int number);

    const Choices& choices_;
    const Bins& given_;
    Sides& sides_;
    Random random_;
    std::vector<int> rank_;  // by item of the choices: its number here
    double usual_size_ = 1, least_miss_ = 0;
    std::vector<Bin> bins_;
    std::vector<int> open_, faulty_, bin_of_;
    std::vector<std::int64_t> resting_until_;  // by item
    std::int64_t steps_ = 0;
    std::uint64_t looks_ = 0;  // in this step
};

}  // namespace bezzel::packing
