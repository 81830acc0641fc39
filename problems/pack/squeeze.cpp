// With the number of bins fixed, exchange up to two items for up to two others so as to lower the
// weighted overflow. A bin that cannot be relieved gains weight until passing its overflow on pays
// (the breakout method of Morris, 1993), so overflow wanders until it meets free room.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <bezzel/problems/pack/squeeze.hpp>

namespace bezzel::pack {

Squeeze::Squeeze(std::vector<Value> sizes, Value capacity, const std::vector<int>& bin_of,
                 std::uint64_t seed)
    : sizes_(std::move(sizes)),
      capacity_(capacity),
      least_excess_(std::floor(static_cast<double>(capacity) / 30)),
      random_(seed),
      bins_(bin_of.empty() ? 0 : 1 + std::ranges::max(bin_of)),
      resting_until_(sizes_.size()) {
    for (int item = 0; item < std::ssize(bin_of); ++item) bins_[bin_of[item]].items.push_back(item);
    for (int bin = 0; bin < bin_count(); ++bin) refresh(bin);
}

std::vector<int> Squeeze::bin_of() const {
    std::vector<int> result(sizes_.size());
    for (int bin = 0; bin < bin_count(); ++bin) {
        for (const int item : bins_[bin].items) result[item] = bin;
    }
    return result;
}

void Squeeze::refresh(int number) {
    constexpr std::size_t most_singles = 32, most_paired = 6;
    Bin& bin = bins_[number];
    std::vector<int>& items = bin.items;
    bin.load = 0;
    for (const int item : items) bin.load += sizes_[item];
    bin.handfuls.assign(1, {});
    for (std::size_t i = 0; i < std::min(items.size(), most_singles); ++i) {
        std::swap(items[i], items[i + random_.below(items.size() - i)]);
        bin.handfuls.push_back({sizes_[items[i]], items[i]});
        for (std::size_t j = 0; j < i && i < most_paired; ++j)
            bin.handfuls.push_back({sizes_[items[i]] + sizes_[items[j]], items[i], items[j]});
    }
    std::erase(overfull_, number);
    if (bin.load > capacity_) overfull_.push_back(number);
}

void Squeeze::drop_a_bin() {
    std::swap(*std::ranges::min_element(bins_, {}, &Bin::load), bins_.back());
    const std::vector<int> items = std::move(bins_.back().items);
    bins_.pop_back();
    patience_ = 1000 + 20 * std::ssize(bins_);
    deal(items);
}

/// A search that is slow to succeed seldom does, so it starts again, from an even spread.
void Squeeze::start_over() {
    std::vector<int> items(sizes_.size());
    std::iota(items.begin(), items.end(), 0);
    std::ranges::stable_sort(items, std::greater(), [&](int item) { return sizes_[item]; });
    for (Bin& bin : bins_) bin = {};
    patience_ += patience_ / 32;
    deal(items);
}

/// Gives each item to the bin that is then the emptiest.
void Squeeze::deal(const std::vector<int>& items) {
    restart_at_ = steps_ + patience_;
    overfull_.clear();
    for (const int item : items) {
        const auto emptiest = std::ranges::min_element(bins_, {}, &Bin::load);
        emptiest->items.push_back(item);
        emptiest->load += sizes_[item];
    }
    for (int bin = 0; bin < bin_count(); ++bin) {
        bins_[bin].weight = 1;
        refresh(bin);
    }
}

void Squeeze::consider(const Bin& bin, int other, Exchange& best) {
    const Bin& partner = bins_[other];
    const double before = bin.weight * excess(bin.load) + partner.weight * excess(partner.load);
    const auto rests = [&](const Handful& handful) {
        return (handful.first != no_item && resting_until_[handful.first] > steps_) ||
               (handful.second != no_item && resting_until_[handful.second] > steps_);
    };
    for (const Handful& out : bin.handfuls) {
        for (const Handful& in : partner.handfuls) {
            const Value moved = out.size - in.size;
            if (moved <= 0) continue;
            const double change = bin.weight * excess(bin.load - moved) +
                                  partner.weight * excess(partner.load + moved) - before;
            if (change > best.change || (change == 0 && (rests(out) || rests(in)))) continue;
            const int ties = change < best.change ? 1 : best.ties + 1;
            if (random_.below(ties) == 0) best = {other, out, in, change};
            best.ties = ties;
        }
    }
}

void Squeeze::move(Handful handful, int from, int to) {
    for (const int item : {handful.first, handful.second}) {
        if (item == no_item) continue;
        std::erase(bins_[from].items, item);
        bins_[to].items.push_back(item);
        resting_until_[item] = steps_ + 2 + random_.below(5);
    }
}

std::int64_t Squeeze::step() {
    constexpr int most_partners = 256;
    if (++steps_ > restart_at_) {
        start_over();
        return std::ssize(sizes_) * bin_count();
    }
    const int number = overfull_[random_.below(overfull_.size())];
    Bin& bin = bins_[number];
    Exchange best;
    std::int64_t effort = 0;
    for (int i = 0; i < std::min(bin_count(), most_partners); ++i) {
        const int other = bin_count() > most_partners ? random_.below(bin_count()) : i;
        if (other != number) consider(bin, other, best);
        effort += std::ssize(bin.handfuls) * std::ssize(bins_[other].handfuls);
    }
    if (best.change == 0) bin.weight += 1;
    if (best.ties > 0) {
        move(best.out, number, best.other);
        move(best.in, best.other, number);
        refresh(best.other);
    }
    refresh(number);
    return effort;
}

}  // namespace bezzel::pack
