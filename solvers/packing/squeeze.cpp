// With the open bins fixed, exchange up to two items for up to two others so as to lower the
// weighted overflow. A bin that cannot be relieved gains weight until passing its overflow on pays
// (the breakout method of Morris, 1993), so overflow wanders until it meets free room. A broken
// side constraint is treated in the same way, through one of its items.

#include <cmath>

#include <bezzel/solvers/packing/squeeze.hpp>

namespace bezzel::packing {

Squeeze::Squeeze(const Choices& choices, const Bins& bins, Sides& sides, std::uint64_t seed)
    : choices_(choices),
      given_(bins),
      sides_(sides),
      random_(seed),
      rank_(choices.items.size()),
      bins_(bins.bins.size()),
      resting_until_(bins.items.size()) {
    for (int item = 0; item < std::ssize(bins.items); ++item) {
        rank_[bins.items[item]] = item;
        usual_size_ +=
            static_cast<double>(bins.sizes[item]) / static_cast<double>(bins.items.size());
    }
    // Whole numbers, so that an exchange that changes nothing comes to exactly 0.
    usual_size_ = std::floor(usual_size_);
    least_miss_ = std::floor(usual_size_ / 10);
}

std::vector<Value> Squeeze::values_of(const std::vector<int>& bin_of) const {
    std::vector<Value> values;
    values.reserve(choices_.items.size());
    for (const Domain& domain : choices_.items) values.push_back(domain.min());
    for (int item = 0; item < std::ssize(bin_of); ++item)
        values[given_.items[item]] = given_.value_at(item, bin_of[item]);
    return values;
}

void Squeeze::load(const std::vector<int>& bin_of, const std::vector<Interval>& ranges) {
    bin_of_ = bin_of;
    open_.clear();
    faulty_.clear();
    for (int number = 0; number < std::ssize(bins_); ++number) {
        Bin& bin = bins_[number];
        bin.range = ranges[number];
        bin.items.clear();
        bin.weight = 1;
        if (bin.range.max >= 0) open_.push_back(number);
    }
    for (int item = 0; item < std::ssize(bin_of); ++item) bins_[bin_of[item]].items.push_back(item);
    for (const int number : open_) {
        refresh(number);
        if (penalty(bins_[number], bins_[number].load) > 0) faulty_.push_back(number);
    }
    sides_.reset_weights();
    sides_.reset(values_of(bin_of));
}

void Squeeze::refresh(int number) {
    constexpr std::size_t most_singles = 32, most_paired = 6;
    const std::vector<Value>& sizes = given_.sizes;
    Bin& bin = bins_[number];
    std::vector<int>& items = bin.items;
    bin.load = 0;
    for (const int item : items) bin.load += sizes[item];
    bin.handfuls.assign(1, {});
    for (std::size_t i = 0; i < std::min(items.size(), most_singles); ++i) {
        std::swap(items[i], items[i + random_.below(items.size() - i)]);
        bin.handfuls.push_back({sizes[items[i]], items[i]});
        for (std::size_t j = 0; j < i && i < most_paired; ++j)
            bin.handfuls.push_back({sizes[items[i]] + sizes[items[j]], items[i], items[j]});
    }
}

bool Squeeze::allows(Handful handful, int bin) const {
    return (handful.first == no_item || allows(handful.first, bin)) &&
           (handful.second == no_item || allows(handful.second, bin));
}

bool Squeeze::rests(Handful handful) const {
    return (handful.first != no_item && resting_until_[handful.first] > steps_) ||
           (handful.second != no_item && resting_until_[handful.second] > steps_);
}

double Squeeze::move_sides(Handful handful, int to) {
    double change = 0;
    for (const int item : {handful.first, handful.second}) {
        if (item != no_item) change += sides_.move(given_.items[item], given_.value_at(item, to));
    }
    return usual_size_ * change;
}

/// The sides are asked only about an exchange that would be the best if they gained `hope`.
void Squeeze::consider(int number, int other, std::span<const Handful> outs, double hope,
                       Exchange& best) {
    const Bin& bin = bins_[number];
    const Bin& partner = bins_[other];
    const double before = penalty(bin, bin.load) + penalty(partner, partner.load);
    // To move less or more than this would overfill one of the two by more than it could gain.
    const auto limit = [&](const Bin& into) {
        const double beyond = (before + hope + best.change) / into.weight - least_miss_;
        return into.range.max - into.load + static_cast<Value>(std::clamp(beyond, 0.0, 0x1p60));
    };
    Interval worth{-limit(bin), limit(partner)};
    if (hope == 0 && bin.load > bin.range.max) worth.min = std::max<Value>(worth.min, 1);
    if (hope == 0 && bin.load <= bin.range.max) worth.max = std::min<Value>(worth.max, -1);
    looks_ += 24;
    if (worth.min > worth.max) return;
    looks_ += outs.size() * partner.handfuls.size();
    const auto width = static_cast<std::uint64_t>(worth.max - worth.min);
    for (const Handful& out : outs) {
        for (const Handful& in : partner.handfuls) {
            const Value moved = out.size - in.size;
            if (static_cast<std::uint64_t>(moved - worth.min) > width) continue;
            looks_ += 16;
            double change =
                penalty(bin, bin.load - moved) + penalty(partner, partner.load + moved) - before;
            if (change - hope > best.change || !allows(out, other) || !allows(in, number)) continue;
            if (!sides_.empty()) {
                change += move_sides(out, other);
                change += move_sides(in, number);
                move_sides(in, other);
                move_sides(out, number);
                change = std::round(change);
                if (change > best.change) continue;
            }
            if (change == 0 && (rests(out) || rests(in))) continue;
            const int ties = change < best.change ? 1 : best.ties + 1;
            if (random_.below(ties) == 0) best = {other, out, in, change};
            best.ties = ties;
        }
    }
}

/// It takes the first that mends the bin at no cost.
Squeeze::Exchange Squeeze::best_exchange(int number, std::span<const Handful> outs, double hope) {
    constexpr std::size_t most_partners = 256;
    Exchange best;
    const double whole = -penalty(bins_[number], bins_[number].load) - hope;
    const std::size_t first = random_.below(open_.size());
    for (std::size_t i = 0; i < std::min(open_.size(), most_partners) && best.change > whole; ++i) {
        const int other = open_[open_.size() > most_partners ? random_.below(open_.size())
                                                             : (first + i) % open_.size()];
        if (other != number) consider(number, other, outs, hope, best);
    }
    return best;
}

void Squeeze::move(Handful handful, int from, int to) {
    move_sides(handful, to);
    for (const int item : {handful.first, handful.second}) {
        if (item == no_item) continue;
        std::erase(bins_[from].items, item);
        bins_[to].items.push_back(item);
        bin_of_[item] = to;
        resting_until_[item] = steps_ + 2 + random_.below(5);
    }
}

std::uint64_t Squeeze::step() {
    ++steps_;
    looks_ = 0;
    const std::size_t fault = random_.below(faulty_.size() + sides_.broken().size());
    int number = 0;
    Exchange best;
    if (fault < faulty_.size()) {
        number = faulty_[fault];
        best = best_exchange(number, bins_[number].handfuls, 0);
        if (best.change == 0) bins_[number].weight += 1;
    } else {
        const int side = sides_.broken()[fault - faulty_.size()];
        const int item = rank_[sides_.culprit(side, random_)];
        const Handful alone{given_.sizes[item], item};
        number = bin_of_[item];
        best =
            best_exchange(number, {&alone, 1}, usual_size_ * sides_.at_stake(given_.items[item]));
        if (best.change == 0) sides_.set_weight(side, sides_[side].weight + 1);
    }
    if (best.ties > 0) {
        move(best.out, number, best.other);
        move(best.in, best.other, number);
    }
    for (const int changed : {number, best.ties > 0 ? best.other : number}) {
        refresh(changed);
        std::erase(faulty_, changed);
        if (penalty(bins_[changed], bins_[changed].load) > 0) faulty_.push_back(changed);
        looks_ += 2 * bins_[changed].items.size() + faulty_.size() / 2;
    }
    constexpr std::uint64_t looks_per_unit = 48;
    return 10 + looks_ / looks_per_unit + sides_.take_work();
}

}  // namespace bezzel::packing
