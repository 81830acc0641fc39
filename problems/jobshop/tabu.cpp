// Tabu search for shops (Dell'Amico and Trubian, "Applying tabu search to the job-shop scheduling
// problem", 1993). The makespan is the length of a critical path, which falls into blocks of
// operations on one machine. It can shrink only if an end of a block changes, or if one of its
// operations goes to another machine. Each step takes the move that looks best, even if it is
// worse, and forbids for a while any move that would undo it. Moves are judged without being made
// (Balas and Vazacopoulos, "Guided local search with shifting bottleneck", 1998).

#include <array>

#include <bezzel/problems/jobshop/dispatch.hpp>
#include <bezzel/problems/jobshop/sequencing.hpp>
#include <bezzel/problems/jobshop/tabu.hpp>

namespace bezzel::jobshop {

namespace {

constexpr int none = Sequencing::none;
constexpr std::size_t first_population = 4;

class TabuSearch final : public scheduling::Evolution {
public:
    TabuSearch(Collector& collector, std::uint64_t seed, std::shared_ptr<const Shop> shop,
               scheduling::Encoding encoding, Schedule first)
        : Evolution(collector, seed, std::move(encoding), std::move(first), first_population),
          shop_(std::move(shop)),
          now_(*shop_),
          forbidden_until_(tabu_slots) {}

private:
    static constexpr std::size_t tabu_slots = 1 << 14;
    static constexpr std::uint64_t shortest_ban = 5, ban_spread = 7;  // in steps
    static constexpr int longest_shift = 24;
    static constexpr std::size_t most_reassigned = 48;  // operations tried elsewhere in one step

    /// Takes `path_[from]` to where `path_[to]` is, or else to another machine, behind `before`.
    struct Move {
        int from = -1, to = -1;
        int choice = 0, before = none;
    };

    void begin_afresh() override { begin_from(dispatch(*shop_, &random())); }
    void begin_from(const Schedule& rough) override {
        now_.load(rough);
        now_.save(best_);
        step_ += shop_->operations.size() + shortest_ban + ban_spread;  // lifts every ban
        improved_at_ = step_;
    }
    [[nodiscard]] const Schedule& outcome() const override { return best_; }

    bool improve(std::uint64_t& work) override {
        ++step_;
        effort_ = 2 * static_cast<std::uint64_t>(shop_->size()) + 100;
        find_critical_path();
        const Move move = choose_move();
        work += effort_ / 10;
        if (move.from < 0) {
            work += shop_->machine_end;  // the next attempt sets up every machine, idle or not
            return false;
        }
        make(move);
        if (now_.makespan() < best_.cost) {
            now_.save(best_);
            improved_at_ = step_;
        }
        const std::uint64_t patience = 8 + std::min<std::uint64_t>(attempts() / 4, 50);
        return step_ - improved_at_ < patience * shop_->operations.size();
    }

    /// One of them, at random.
    void find_critical_path() {
        int operation = none;
        int ties = 0;
        for (const int last : now_.job_ends()) {
            if (now_[last].end == now_.makespan() && random().below(++ties) == 0) operation = last;
        }
        path_.clear();
        while (operation != none) {
            path_.push_back(operation);
            const Sequencing::Node& node = now_[operation];
            const bool by_job = now_[node.job_before].end == node.start();
            const bool by_machine = now_[node.before].end == node.start();
            operation =
                by_job && (!by_machine || random().below(2) == 0) ? node.job_before : node.before;
        }
        std::ranges::reverse(path_);
    }

    Move choose_move() {
        chosen_ = fallback_ = {};
        chosen_estimate_ = 4 * max_value;
        ties_ = forbidden_moves_ = 0;
        const int length = static_cast<int>(path_.size());
        for (int first = 0, last = 0; first < length; first = ++last) {
            while (last + 1 < length && now_[path_[last]].after == path_[last + 1]) ++last;
            try_block(first, last, first > 0, last + 1 < length);
        }
        for (int i = 0; i < length; ++i) {
            if (shop_->operations[path_[i] - 1].choices.size() == 1) continue;
            if (path_.size() <= most_reassigned || random().below(path_.size()) < most_reassigned)
                try_other_machines(i);
        }
        return chosen_.from >= 0 ? chosen_ : fallback_;
    }

    void try_block(int first, int last, bool at_front, bool at_back) {
        for (int distance = 1; distance <= std::min(last - first, longest_shift); ++distance) {
            if (at_front) {
                try_shift<1>(first, first + distance);
                if (distance > 1) try_shift<-1>(first + distance, first);
            }
            if (at_back && !(at_front && distance == last - first)) {
                try_shift<1>(last - distance, last);
                if (distance > 1) try_shift<-1>(last, last - distance);
            }
        }
    }

    template <int step>
    void try_shift(int from, int to) {
        const int moved = path_[from];
        if (step > 0 ? now_.may_reach(now_[moved].job_after, path_[to])
                     : now_.may_reach(path_[to], now_[moved].job_before))
            return;
        const int first = std::min(from, to);
        const int count = std::abs(to - from) + 1;
        effort_ += 3 * static_cast<std::uint64_t>(count) + 8;
        const auto new_at = [&](int i) -> const Sequencing::Node& {
            return now_[first + i == to ? moved : path_[first + i + step]];
        };
        std::array<Value, longest_shift + 1> starts;  // NOLINT(*member-init): filled before use
        Value time = now_[now_[path_[first]].before].end;
        for (int i = 0; i < count; ++i) {
            starts[i] = std::max(time, now_[new_at(i).job_before].end);
            time = starts[i] + new_at(i).duration;
        }
        Value tail = now_[now_[path_[first + count - 1]].after].tail;
        Value estimate = 0;
        for (int i = count - 1; i >= 0; --i) {
            tail = std::max(tail, now_[new_at(i).job_after].tail) + new_at(i).duration;
            estimate = std::max(estimate, starts[i] + tail);
        }
        if (estimate > chosen_estimate_) return;
        bool forbidden = false;
        for (int i = from + step; i != to + step && !forbidden; i += step)
            forbidden =
                (step > 0 ? order_slot(path_[i], moved) : order_slot(moved, path_[i])) > step_;
        consider({from, to}, estimate, forbidden);
    }

    void try_other_machines(int from) {
        const int moved = path_[from];
        const Sequencing::Node& node = now_[moved];
        const Value ready = now_[node.job_before].end;
        const Value tail = now_[node.job_after].tail;
        const Value left_behind = now_[node.before].end + now_[node.after].tail;
        const std::vector<Choice>& choices = shop_->operations[moved - 1].choices;
        for (int choice = 0; choice < std::ssize(choices); ++choice) {
            const auto [machine, duration] = choices[choice];
            if (choice == node.choice || ready + duration + tail > chosen_estimate_) continue;
            const bool forbidden = machine_slot(moved, machine) > step_;
            int before = none;
            for (int after = now_.first_on(machine); !now_.may_reach(node.job_after, before);
                 before = std::exchange(after, now_[after].after)) {
                effort_ += 2;
                if (after != none && now_[after].end <= ready) continue;  // later is as good
                if (!now_.may_reach(after, node.job_before)) {
                    const Value through = std::max(ready, now_[before].end) + duration +
                                          std::max(tail, now_[after].tail);
                    consider({from, -1, choice, before}, std::max(through, left_behind), forbidden);
                }
                if (after == none || now_[after].tail <= tail) break;  // later is no better
            }
        }
    }

    void consider(Move move, Value estimate, bool forbidden) {
        if (forbidden && estimate >= best_.cost) {
            if (random().below(++forbidden_moves_) == 0) fallback_ = move;
        } else if (estimate <= chosen_estimate_) {
            ties_ = estimate < chosen_estimate_ ? 1 : ties_ + 1;
            chosen_estimate_ = estimate;
            if (ties_ == 1 || random().below(ties_) == 0) chosen_ = move;
        }
    }

    void make(Move move) {
        const int moved = path_[move.from];
        const std::uint64_t until = step_ + shortest_ban + random().below(ban_spread);
        if (move.to < 0) {
            machine_slot(moved, now_[moved].machine) = until + random().below(path_.size());
            return now_.move(moved, move.choice, move.before);
        }
        for (int i = move.from + 1; i <= move.to; ++i) order_slot(moved, path_[i]) = until;
        for (int i = move.to; i < move.from; ++i) order_slot(path_[i], moved) = until;
        const int passed = path_[move.to];
        now_.move(moved, now_[moved].choice, move.to > move.from ? passed : now_[passed].before);
    }

    /// Until which step `a` may not go ahead of `b`. Pairs share slots, which does little harm.
    std::uint64_t& order_slot(int a, int b) {
        const std::uint64_t key =
            static_cast<std::uint64_t>(a) << 32 | static_cast<std::uint32_t>(b);
        return forbidden_until_[(key * 0x9E3779B97F4A7C15 >> 48) % tabu_slots];
    }
    std::uint64_t& machine_slot(int operation, int machine) {
        return order_slot(operation, ~machine);
    }

    std::shared_ptr<const Shop> shop_;
    Sequencing now_;
    Schedule best_;
    std::vector<int> path_;
    std::vector<std::uint64_t> forbidden_until_;
    std::uint64_t step_ = 0, improved_at_ = 0, effort_ = 0;

    Move chosen_, fallback_;  // the best that is allowed; any that is forbidden
    Value chosen_estimate_ = 0;
    int ties_ = 0, forbidden_moves_ = 0;
};

}  // namespace

SearchFactory tabu_search(Shop shop, scheduling::Encoding encoding, Schedule first) {
    return [shop = std::make_shared<const Shop>(std::move(shop)), encoding = std::move(encoding),
            first = std::move(first)](Collector& collector, std::uint64_t seed) {
        return std::make_unique<TabuSearch>(collector, seed, shop, encoding, first);
    };
}

}  // namespace bezzel::jobshop
