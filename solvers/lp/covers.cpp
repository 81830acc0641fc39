// Lifted cover inequalities (Gu, Nemhauser and Savelsbergh, 1998). Of some items of a knapsack only
// so many fit. The other items then join that inequality one by one, each with the largest
// coefficient that keeps it true, which a table of least weights gives exactly.

#include <bezzel/solvers/lp/cuts.hpp>
#include <bezzel/solvers/lp/knapsack.hpp>

namespace bezzel::lp {

namespace {

using Item = KnapsackRow::Item;

class Lifting {
public:
    /// The items in `held` are taken until they are released.
    Lifting(Separation& separation, Wide capacity, std::span<const Item> seed,
            std::span<const Item> held)
        : separation_(separation), room_(capacity) {
        for (const Item& item : held) room_ -= item.weight;
        for (const Item& item : seed) join(item, 1);
        bound_ = most_within(room_);
    }

    [[nodiscard]] bool has_room_for(const Item& item) const { return item.weight <= room_; }
    [[nodiscard]] bool is_too_long() const { return least_weight_.size() > longest; }
    [[nodiscard]] bool is_violated() const {
        return at_point_ > static_cast<double>(bound_) + 1e-3;
    }

    void lift(const Item& item) {
        if (has_room_for(item)) join(item, bound_ - most_within(room_ - item.weight));
    }
    void release(const Item& item) {
        room_ += item.weight;
        const Value gain = most_within(room_) - bound_;
        bound_ += gain;
        join(item, gain);
    }

    [[nodiscard]] Row row() && {
        row_.bound += bound_;
        std::ranges::sort(row_.entries, {}, &Entry::column);
        return std::move(row_);
    }

private:
    static constexpr std::size_t longest = 2000;

    [[nodiscard]] Value most_within(Wide room) const {
        return std::ranges::upper_bound(least_weight_, room) - least_weight_.begin() - 1;
    }

    void join(const Item& item, Value coefficient) {
        if (coefficient <= 0) return;
        KnapsackRow::add(separation_.program, item, coefficient, row_);
        at_point_ += static_cast<double>(coefficient) * item.value;
        least_weight_.resize(least_weight_.size() + coefficient, Wide{1} << 120);
        for (Value sum = std::ssize(least_weight_) - 1; sum > 0; --sum) {
            const Wide with = least_weight_[std::max<Value>(sum - coefficient, 0)] + item.weight;
            least_weight_[sum] = std::min(least_weight_[sum], with);
        }
        separation_.store.spend(least_weight_.size() / 16);
    }

    Separation& separation_;
    Wide room_;
    Row row_;
    Value bound_ = 0;
    double at_point_ = 0;
    std::vector<Wide> least_weight_{0};  // with which the sum is at least so much
};

/// `items` has those that are held, then the seed, and then the rest by falling value.
void lift_cover(Separation& separation, Wide capacity, std::span<const Item> items,
                std::size_t held, std::size_t seed) {
    Lifting lifting(separation, capacity, items.subspan(held, seed), items.first(held));
    std::vector<Item> later;
    for (const Item& item : items.subspan(held + seed)) {
        if (lifting.is_too_long()) return;
        if (item.value > 1e-6 && lifting.has_room_for(item)) {
            lifting.lift(item);
        } else {
            later.push_back(item);
        }
    }
    for (const Item& item : items.first(held)) {
        if (lifting.is_too_long()) return;
        lifting.release(item);
    }
    for (const Item& item : later) {
        if (lifting.is_too_long()) break;
        if (item.value <= 1e-6 && !lifting.is_violated()) return;
        lifting.lift(item);
    }
    separation.offer(std::move(lifting).row());
}

}  // namespace

void cover_row(Separation& separation, const Row& row) {
    KnapsackRow knapsack(separation.program, row, separation.point);
    std::vector<Item>& items = knapsack.items;
    separation.store.spend(2 * row.entries.size());
    const auto is_whole = [](const Item& item) { return item.value > 1 - 1e-6; };
    const auto is_used = [](const Item& item) { return item.value > 1e-6; };
    const std::size_t whole = std::ranges::count_if(items, is_whole);
    const std::size_t used = std::ranges::count_if(items, is_used);
    constexpr std::size_t most_used = 1000;
    const auto differ = [](const Item& a, const Item& b) { return a.weight != b.weight; };
    if (whole == used || used > most_used ||
        std::ranges::adjacent_find(items, differ) == items.end())
        return;
    std::ranges::sort(items, {}, [&](const Item& item) {
        return std::tuple(is_whole(item)  ? -1
                          : is_used(item) ? -item.value
                                          : 0,
                          -item.weight, item.column);
    });

    std::size_t cover = 0;
    Wide excess = -knapsack.capacity;
    while (cover < used && excess <= 0) excess += items[cover++].weight;
    if (excess <= 0 || cover <= whole) return;
    lift_cover(separation, knapsack.capacity, items, 0, used);

    // The cover is made minimal, by moving out of it the items that the point has least of.
    for (std::size_t i = cover; i-- > whole;) {
        if (items[i].weight >= excess) continue;
        excess -= items[i].weight;
        std::rotate(&items[i], &items[i] + 1, items.data() + cover--);
    }
    if (cover < used) lift_cover(separation, knapsack.capacity, items, 0, cover);
    if (whole > 0) lift_cover(separation, knapsack.capacity, items, whole, cover - whole);
}

}  // namespace bezzel::lp
