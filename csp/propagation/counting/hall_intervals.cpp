// When k variables lie within k adjacent values, a Hall interval, the others must keep out
// (López-Ortiz et al., 2003). Take the variables by rising maximum and give each the first free
// value from its minimum on: a run of given values that ends at a variable's maximum is such an
// interval. That raises minima, and the same on the negated variables lowers maxima.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/backoff.hpp>
#include <bezzel/csp/propagation/counting/hall_intervals.hpp>

namespace bezzel {

namespace {

class HallIntervals final : public Propagator {
public:
    HallIntervals(Engine& engine, const Vars& vars, bool rationed)
        : rationed_(rationed), bucket_of_(vars.size()), buckets_(vars.size() + 1) {
        for (const Var x : vars) {
            by_min_.push_back({0, static_cast<int>(sides_[0].size())});
            sides_[0].push_back(x);
            sides_[1].push_back(-x);
            engine.wake_on(*this, x, On::bounds);
        }
        by_negated_max_ = by_min_;
    }

    bool propagate(Store& store) override {
        bool is_sorted = false;
        for (const int side : {0, 1}) {  // often only one side finds anything
            const auto infer = [&] {
                if (!std::exchange(is_sorted, true)) {
                    sort_by_min(store, sides_[0], by_min_);
                    sort_by_min(store, sides_[1], by_negated_max_);
                }
                return side == 0 ? raise_minima(store, sides_[0], by_min_, by_negated_max_)
                                 : raise_minima(store, sides_[1], by_negated_max_, by_min_);
            };
            if (!(rationed_ ? backoffs_.at(side).run(store, infer) : infer())) return false;
        }
        return true;
    }

private:
    struct Bound {
        Value value;
        int var;
    };
    using Order = std::vector<Bound>;
    /// The values from one minimum up to the next. A full bucket joins the one after it.
    struct Bucket {
        Value min, free;
        Value run_start;  // where the run of given values that ends below `free` begins
        int joined;
    };

    /// Few bounds move between two runs, so insertion sort is fastest unless it proves otherwise.
    static void sort_by_min(const Store& store, const Vars& vars, Order& order) {
        std::size_t moves = 0;
        for (std::size_t i = 0; i < order.size(); ++i) {
            const Bound bound{store.min(vars[order[i].var]), order[i].var};
            std::size_t place = i;
            for (; place > 0 && order[place - 1].value > bound.value && moves < 32 * order.size();
                 --place, ++moves) {
                order[place] = order[place - 1];
            }
            order[place] = bound;
        }
        if (moves == 32 * order.size()) std::ranges::stable_sort(order, {}, &Bound::value);
    }

    void make_buckets(const Order& by_min) {
        int last = -1;
        for (const auto [min, var] : by_min) {
            if (last < 0 || buckets_[last].min != min) {
                ++last;
                buckets_[last] = {min, min, min, last};
            }
            bucket_of_[var] = last;
        }
        buckets_[last + 1].min = 4 * max_value;
    }

    int open_bucket(int b) {
        while (buckets_[b].joined != b)
            b = buckets_[b].joined = buckets_[buckets_[b].joined].joined;
        return b;
    }

    bool raise_minima(Store& store, const Vars& vars, const Order& by_min,
                      const Order& by_negated_max) {
        make_buckets(by_min);
        halls_.clear();
        for (auto next = by_negated_max.rbegin(); next != by_negated_max.rend(); ++next) {
            const int var = next->var;
            const Value min = buckets_[bucket_of_[var]].min;
            const Value max = -next->value;
            int b = open_bucket(bucket_of_[var]);
            const auto keep_out = [&](Value end) {
                return store.set_min(vars[var], end + 1, [&](Reason& why) {
                    explain_hall(store, vars, by_min, var, end, why);
                });
            };
            if (buckets_[b].free > max) return keep_out(max);
            if (!halls_.empty() && min <= halls_.back().max) {
                const Interval hall = *std::ranges::lower_bound(halls_, min, {}, &Interval::max);
                if (hall.min <= min && !keep_out(hall.max)) return false;
            }
            if (++buckets_[b].free == buckets_[b + 1].min) {
                const Value start = buckets_[b].run_start;
                buckets_[b].joined = b + 1;
                b = open_bucket(b);
                buckets_[b].run_start = start;
            }
            if (buckets_[b].free <= max) continue;
            while (!halls_.empty() && halls_.back().min >= buckets_[b].run_start) halls_.pop_back();
            halls_.push_back({buckets_[b].run_start, max});
        }
        return true;
    }

    /// Names the narrowest interval up to `end` that the others fill and that `pushed` starts in.
    void explain_hall(const Store& store, const Vars& vars, const Order& by_min, int pushed,
                      Value end, Reason& reason) {
        const Value from = buckets_[bucket_of_[pushed]].min;
        inside_.clear();
        Value start = end;
        for (auto next = by_min.rbegin(); start > from || std::ssize(inside_) <= end - start;
             ++next) {
            if (next->var == pushed || store.max(vars[next->var]) > end || next->value > end)
                continue;
            inside_.push_back(vars[next->var]);
            start = next->value;
        }
        reason.add(vars[pushed] >= start);
        for (const Var x : inside_) reason.add(x >= start, x <= end);
    }

    std::array<Vars, 2> sides_;  // the variables, and their negatives
    Order by_min_, by_negated_max_;
    bool rationed_;
    std::array<Backoff, 2> backoffs_;
    std::vector<int> bucket_of_;
    std::vector<Bucket> buckets_;
    std::vector<Interval> halls_;  // disjoint and ascending
    Vars inside_;
};

}  // namespace

void post_hall_intervals(Engine& engine, const Vars& vars, bool rationed) {
    if (vars.size() > 2) engine.add<HallIntervals>(vars, rationed);
}

}  // namespace bezzel
