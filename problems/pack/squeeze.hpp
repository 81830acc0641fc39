#pragma once

#include <cstdint>
#include <vector>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/csp/variable.hpp>

namespace bezzel::pack {

/// A packing in which bins may be too full, and a local search that relieves them.
class Squeeze {
public:
    /// `bin_of` is a packing into the bins 0, 1, ...
    Squeeze(std::vector<Value> sizes, Value capacity, const std::vector<int>& bin_of,
            std::uint64_t seed);

    [[nodiscard]] bool fits() const { return overfull_.empty(); }
    [[nodiscard]] int bin_count() const { return static_cast<int>(bins_.size()); }
    [[nodiscard]] std::vector<int> bin_of() const;

    /// Shares out the emptiest bin among the others, of which there must be one.
    void drop_a_bin();
    /// Tries to relieve one bin that is too full. Returns how many exchanges it looked at.
    std::int64_t step();

private:
    static constexpr int no_item = -1;
    /// Up to two items of one bin.
    struct Handful {
        Value size = 0;
        int first = no_item, second = no_item;
    };
    struct Bin {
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

    /// Any overflow at all costs something, so that it gathers in few bins.
    [[nodiscard]] double excess(Value load) const {
        return load > capacity_ ? static_cast<double>(load - capacity_) + least_excess_ : 0;
    }
    void deal(const std::vector<int>& items);
    void start_over();
    void consider(const Bin& bin, int other, Exchange& best);
    void move(Handful handful, int from, int to);
    void refresh(int number);

    std::vector<Value> sizes_;
    Value capacity_;
    double least_excess_;
    Random random_;
    std::vector<Bin> bins_;
    std::vector<int> overfull_;
    std::vector<std::int64_t> resting_until_;  // by item
    std::int64_t steps_ = 0, restart_at_ = 0, patience_ = 0;
};

}  // namespace bezzel::pack
