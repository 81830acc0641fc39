// One table holds the best profit of the first k items for each room, and another that of the last
// k. Joining the two on either side of an item gives the best without it (Karabakal, Bean and
// Lohmann, 1992).

#include <algorithm>

#include <bezzel/csp/propagation/assignment/knapsack.hpp>

namespace bezzel {

void Knapsack::fill(std::vector<double>& table) const {
    table.resize(std::max(table.size(), effort()));
    double* row = table.data();
    std::fill_n(row, width_, 0.0);
    for (const Item* item : gainful_) {
        const auto weight = static_cast<std::size_t>(item->weight);
        const double profit = item->profit;
        double* next = row + width_;
        std::copy_n(row, weight, next);
        for (std::size_t room = weight; room < width_; ++room)
            next[room] = std::max(row[room], row[room - weight] + profit);
        row = next;
    }
}

double Knapsack::solve(std::vector<Item>& items, int room) {
    width_ = room + 1;
    gainful_.clear();
    for (Item& item : items) {
        item.taken = false;
        if (item.profit > 0) gainful_.push_back(&item);
    }
    fill(first_);
    take_within(room);
    return by_room().back();
}

void Knapsack::take_within(int room) {
    for (std::size_t k = gainful_.size(); k-- > 0;) {
        gainful_[k]->taken = first_[(k + 1) * width_ + room] > first_[k * width_ + room];
        if (gainful_[k]->taken) room -= gainful_[k]->weight;
    }
}

double Knapsack::solve_with_losses(std::vector<Item>& items, int room) {
    const double best = solve(items, room);
    const std::size_t count = gainful_.size();
    for (Item& item : items) {
        item.loss_if_in = best - item.profit - first_[count * width_ + room - item.weight];
        item.loss_if_out = 0;
    }
    std::reverse(gainful_.begin(), gainful_.end());
    fill(last_);
    for (std::size_t after = 0; after < count; ++after) {
        const auto others_within = [&](int left) {
            const double* before = &first_[(count - 1 - after) * width_];
            double most = 0;
            for (int used = 0; used <= left; ++used)
                most = std::max(most, before[used] + last_[after * width_ + left - used]);
            return most;
        };
        Item& item = *gainful_[after];
        item.loss_if_in = best - item.profit - others_within(room - item.weight);
        item.loss_if_out = best - others_within(room);
    }
    return best;
}

}  // namespace bezzel
