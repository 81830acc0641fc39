// Tabu search for shops (Dell'Amico and Trubian, "Applying tabu search to the job-shop scheduling
// problem", 1993). The makespan is the length of a critical path, which falls into blocks of
// operations on one machine. It can shrink only if an end of a block changes, or if one of its
// operations goes to another machine. Each step takes the move that looks best, even if it is
// worse, and forbids for a while any move that would undo it. Moves are judged without being made
// (Balas and Vazacopoulos, "Guided local search with shifting bottleneck", 1998).

#include <array>

#include <bezzel/solvers/scheduling/dispatch.hpp>
#include <bezzel/solvers/scheduling/evolution.hpp>
#include <bezzel/solvers/scheduling/sequencing.hpp>

namespace bezzel::scheduling {

namespace {

class TabuSearch final : public Evolution {
public:
    explicit TabuSearch(Setting setting)
        : Evolution(std::move(setting), first_population),
          now_(workload(), graph()),
          forbidden_until_(tabu_slots) {}

private:
    static constexpr int none = Sequencing::none;
    static constexpr std::size_t first_population = 4;
    static constexpr std::size_t tabu_slots = 1 << 14;
    static constexpr std::uint64_t shortest_ban = 5, ban_spread = 7;  // in steps
    static constexpr std::uint64_t effort_per_work = 25;
    static constexpr int longest_shift = 24;
    static constexpr std::size_t most_reassigned = 48;  // operations tried elsewhere in one step

    /// Takes `path_[from]` to where `path_[to]` is, or else to another machine, behind `before`.
    struct Move {
        int from = -1, to = -1;
        int choice = 0, before = none;
    };

    void begin_afresh() override {
        std::vector<Value> keys = graph().tails;
        for (Value& key : keys) key = -key - random().below(key + 2);
        begin_from(dispatch(workload(), graph(), keys, &random()));
    }
    void begin_from(const Schedule& rough) override {
        now_.load(rough);
        now_.save(best_);
        shortest_ = length();
        step_ += workload().tasks.size() + shortest_ban + ban_spread;  // lifts every ban
        improved_at_ = step_;
    }
    [[nodiscard]] const Schedule& outcome() const override { return best_; }

    bool improve(std::uint64_t& work) override {
        ++step_;
        effort_ = 2 * workload().tasks.size() + 100;
        find_critical_path();
        const Move move = choose_move();
        work += effort_ / effort_per_work;
        if (move.from < 0) {
            work += workload().capacities.size();  // the next attempt sets up even idle machines
            return false;
        }
        make(move);
        if (const Value reached = length(); reached < shortest_) {
            shortest_ = reached;
            now_.save(best_);
            improved_at_ = step_;
        }
        const std::uint64_t patience = 8 + std::min<std::uint64_t>(attempts() / 4, 50);
        return step_ - improved_at_ < patience * workload().tasks.size();
    }

    /// Of the critical paths. It differs from the cost by a constant.
    [[nodiscard]] Value length() const {
        Value longest = 0;
        for (const int last : now_.job_ends())
            longest = std::max(longest, now_[last].end + now_[last].trail);
        return longest;
    }

    /// One of them, at random.
    void find_critical_path() {
        const Value longest = length();
        int operation = none;
        int ties = 0;
        for (const int last : now_.job_ends()) {
            if (now_[last].end + now_[last].trail == longest && random().below(++ties) == 0)
                operation = last;
        }
        path_.clear();
        while (operation != none) {
            path_.push_back(operation);
            const Sequencing::Node& node = now_[operation];
            const bool by_job = now_.ready(node) == node.start();
            const bool by_machine = now_[node.before].end + node.changeover == node.start();
            operation =
                by_job && (!by_machine || random().below(2) == 0) ? node.job_before : node.before;
        }
        std::ranges::reverse(path_);
    }

    Move choose_move() {
        chosen_ = fallback_ = {};
        chosen_estimate_ = 4 * max_value;
        ties_ = forbidden_moves_ = 0;
        const int size = static_cast<int>(path_.size());
        const bool waits_first = now_[path_[0]].lead > 0;
        const bool waits_last = now_[path_.back()].trail > 0;
        for (int first = 0, last = 0; first < size; first = ++last) {
            while (last + 1 < size && now_[path_[last]].after == path_[last + 1]) ++last;
            if (now_.has_changeovers()) {
                try_all_of_block(first, last);
            } else {
                try_block(first, last, first > 0 || waits_first, last + 1 < size || waits_last);
            }
        }
        for (int i = 0; i < size; ++i) {
            if (workload().tasks[path_[i] - 1].modes.size() == 1) continue;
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

    /// With changeovers, the order inside a block matters too.
    void try_all_of_block(int first, int last) {
        constexpr int farthest = 6;
        for (int from = first; from < last; ++from) {
            for (int to = from + 1; to <= std::min(last, from + farthest); ++to) {
                try_shift<1>(from, to);
                if (to > from + 1) try_shift<-1>(to, from);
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
        const auto new_at = [&](int i) {
            return first + i == to ? moved : path_[first + i + step];
        };
        std::array<Value, longest_shift + 1> starts;  // NOLINT(*member-init): filled before use
        int beside = now_[path_[first]].before;
        Value time = now_[beside].end;
        for (int i = 0; i < count; beside = new_at(i++)) {
            const Sequencing::Node& node = now_[new_at(i)];
            starts[i] = std::max(time + now_.changeover(beside, new_at(i)), now_.ready(node));
            time = starts[i] + node.duration;
        }
        beside = now_[path_[first + count - 1]].after;
        Value tail = now_[beside].tail;
        Value estimate = 0;
        for (int i = count - 1; i >= 0; beside = new_at(i--)) {
            const Sequencing::Node& node = now_[new_at(i)];
            tail = std::max(tail + now_.changeover(new_at(i), beside), now_.rest(node));
            tail += node.duration;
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
        const Value ready = now_.ready(node);
        const Value tail = now_.rest(node);
        const Value left_behind = now_[node.before].end + now_[node.after].tail;
        const std::vector<Mode>& modes = workload().tasks[moved - 1].modes;
        for (int choice = 0; choice < std::ssize(modes); ++choice) {
            const int machine = modes[choice].uses[0].resource;
            const Value duration = modes[choice].duration;
            if (machine == node.machine || ready + duration + tail > chosen_estimate_) continue;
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
        if (forbidden && estimate >= shortest_) {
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

    Sequencing now_;
    Schedule best_;
    Value shortest_ = 0;  // its length
    std::vector<int> path_;
    std::vector<std::uint64_t> forbidden_until_;
    std::uint64_t step_ = 0, improved_at_ = 0, effort_ = 0;

    Move chosen_, fallback_;  // the best that is allowed; any that is forbidden
    Value chosen_estimate_ = 0;
    int ties_ = 0, forbidden_moves_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_tabu_search(Setting setting) {
    return std::make_unique<TabuSearch>(std::move(setting));
}

}  // namespace bezzel::scheduling
