// Min-cost flow by successive shortest paths (Edmonds and Karp, 1972), on a graph of the places
// alone. Each place has a price, and each item always sits where its cost plus the price is lowest.
// An item too many is passed along the cheapest chain of moves, and prices rise so that nobody
// regrets it. Any prices will do at the start, so nothing has to be undone on backtracking.

#include <algorithm>

#include <bezzel/csp/propagation/assignment/transport.hpp>

namespace bezzel {

Transport::Transport(std::shared_ptr<const Placements> placements,
                     std::vector<Interval> place_ranges)
    : ranges(std::move(place_ranges)),
      placements_(std::move(placements)),
      sink_(static_cast<int>(ranges.size())),
      choice_(placements_->size()),
      members_(sink_),
      passed_on_(sink_),
      prices_(sink_ + 1),
      surplus_(sink_ + 1),
      came_by_(sink_ + 1) {
    for (const std::vector<Placement>& offered : *placements_)
        allowed.emplace_back(offered.size(), true);
}

Value Transport::cost() const {
    Value total = 0;
    for (int item = 0; item < std::ssize(choice_); ++item) total += chosen(item).cost;
    return total;
}

void Transport::seat_everybody() {
    if (std::ranges::max(prices_) > max_value / 16)
        std::ranges::fill(prices_, 0);  // they only rise
    for (std::vector<int>& items : members_) items.clear();
    for (int item = 0; item < std::ssize(choice_); ++item) {
        const std::vector<Placement>& offered = (*placements_)[item];
        int& best = choice_[item];
        for (int k = 0; k < std::ssize(offered); ++k) {
            if (allowed[item][k] &&
                (!allowed[item][best] || priced(offered[k]) < priced(offered[best])))
                best = k;
        }
        members_[offered[best].place].push_back(item);
        effort_ += offered.size();
    }
    surplus_[sink_] = -std::ssize(choice_);
    for (int place = 0; place < sink_; ++place) {
        const auto [least, most] = ranges[place];
        const Value present = std::ssize(members_[place]);
        passed_on_[place] = price(place) > 0   ? most
                            : price(place) < 0 ? least
                                               : std::clamp(present, least, most);
        surplus_[place] = present - passed_on_[place];
        surplus_[sink_] += passed_on_[place];
    }
}

void Transport::reach(int node, Value distance, Arc arc) {
    if (distance >= distance_[node]) return;
    distance_[node] = distance;
    came_by_[node] = arc;
    // Among equals a shortage comes first, and the others as they were reached.
    frontier_.emplace_back(distance, surplus_[node] < 0 ? 0 : ++arrivals_, node);
    std::ranges::push_heap(frontier_, std::greater());
    // Ranks make many places equally near, so room is noticed without waiting for a place's turn.
    if (node != sink_ && passed_on_[node] < ranges[node].max)
        reach(sink_, distance - price(node), {node});
}

void Transport::look_around(int node) {
    const Value here = distance_[node];
    if (node == sink_) {
        for (int place = 0; place < sink_; ++place) {
            if (passed_on_[place] > ranges[place].min) reach(place, here + price(place), {node});
        }
        return;
    }
    for (const int item : members_[node]) {
        const std::vector<Placement>& offered = (*placements_)[item];
        const Value base = here - priced(chosen(item));
        for (int k = 0; k < std::ssize(offered); ++k) {
            if (allowed[item][k])
                reach(offered[k].place, base + priced(offered[k]), {node, item, k});
        }
        effort_ += offered.size();
    }
}

/// Dijkstra's algorithm.
std::optional<int> Transport::nearest_shortage(int source) {
    distance_.assign(sink_ + 1, unreached);
    effort_ += sink_ / 2;
    frontier_.clear();
    arrivals_ = 0;
    reach(source, 0, {});
    while (!frontier_.empty()) {
        std::ranges::pop_heap(frontier_, std::greater());
        const auto [distance, arrival, node] = frontier_.back();
        frontier_.pop_back();
        if (distance > distance_[node]) continue;
        if (surplus_[node] < 0) return node;
        look_around(node);
    }
    return std::nullopt;
}

void Transport::send(int source, int target) {
    for (int node = 0; node <= sink_; ++node)
        prices_[node] += std::max<Value>(distance_[target] - distance_[node], 0);
    --surplus_[source];
    ++surplus_[target];
    for (int node = target; node != source; node = came_by_[node].from) {
        const auto [from, item, choice] = came_by_[node];
        if (node == sink_) {
            ++passed_on_[from];
        } else if (from == sink_) {
            --passed_on_[node];
        } else {
            std::erase(members_[from], item);
            members_[node].push_back(item);
            choice_[item] = choice;
        }
    }
}

bool Transport::solve(const std::function<bool()>& keep_going) {
    effort_ = 0;
    seat_everybody();
    for (int source = 0; source <= sink_; ++source) {
        while (surplus_[source] > 0) {
            const std::optional<int> target = nearest_shortage(source);
            if (!target || !keep_going()) return false;
            send(source, *target);
        }
    }
    return true;
}

}  // namespace bezzel
