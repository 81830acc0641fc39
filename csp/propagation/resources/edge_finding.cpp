// Three rules about sets of tasks on one machine (Vilim, "Global constraints in scheduling", 2007).
//
//   Overload: tasks that must all run within some stretch of time need no more than its length.
//   Edge finding: if one more task would overload that stretch, it goes after all of them.
//   Detectable precedences: a task that cannot end before another's latest start goes after it,
//   and so starts only when all such tasks can be done.
//
// Each is written for earliest starts, and run a second time with time mirrored. The tasks are
// first cut into runs that would follow each other without a pause if each started as early as it
// can. No rule reaches from one run into the next, and runs are short, so plain loops do well.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/resources/edge_finding.hpp>

namespace bezzel {

namespace {

class EdgeFinder final : public Propagator {
public:
    EdgeFinder(Engine& engine, const std::vector<Span>& tasks, bool has_pairs)
        : Propagator(Cost::heavy), has_pairs_(has_pairs) {
        const Store& store = engine.store();
        for (int i = 0; i < std::ssize(tasks); ++i) {
            const Span& task = tasks[i];
            tasks_[0].push_back(task);
            tasks_[1].push_back(task.mirrored());
            by_start_[0].push_back({.task = i});
            plain_ = plain_ && store.is_true(task.present) && store.fixed(task.duration) &&
                     store.min(task.duration) > 0;
            engine.wake_on(*this, task.start, On::min);
            engine.wake_on(*this, task.end, On::max);
            engine.wake_on(*this, task.duration, On::min);
            engine.wake_on(*this, Var::of_side(task.present.side), On::min);
        }
        by_start_[1] = by_start_[0];
    }

    bool propagate(Store& store) override { return filter(store, 0) && filter(store, 1); }

    void explain(const Past& /*past*/, Atom wanted, std::uint64_t data, Reason& reason) override {
        const Finding& finding = findings_[data];
        const Value slack = finding.bound - wanted.value;
        for (std::size_t i = finding.begin; i < finding.end; ++i) {
            Atom atom = atoms_[i];
            if (i >= finding.sliding) atom.value -= slack;
            reason.add(atom);
        }
    }

private:
    /// One task's bounds, as they were when this pass began.
    struct Item {
        Value start = 0, end = 0, duration = 0;
        int task;
        bool tighter = false;  // than in the pass before

        [[nodiscard]] Value latest_start() const { return end - duration; }
    };
    using Run = std::span<const Item>;
    /// Its reason lies in `atoms_`. Those from `sliding` on may be weakened as much as `bound` is.
    struct Finding {
        Value bound;
        std::size_t begin, sliding, end;
    };

    bool filter(Store& store, int direction) {
        direction_ = direction;
        std::vector<Item>& items = by_start_[direction];
        refresh(store, items);
        const std::ptrdiff_t smallest = has_pairs_ ? 3 : 2;
        for (auto first = items.begin(), last = first; first != items.end(); first = last) {
            Value run_end = first->start;
            bool has_news = false;
            do {
                run_end += last->duration;
                has_news |= last->tighter;
            } while (++last != items.end() && last->start < run_end);
            if (!has_news || last - first < smallest) continue;

            run_.assign(first, last);
            store.spend(run_.size() * run_.size() / 32);
            if (!plain_) std::erase_if(run_, [](const Item& item) { return item.duration == 0; });
            const std::size_t events = store.trail().size();
            if (!find_edges(store, run_end)) return false;
            if (store.trail().size() == events && !detect_precedences(store)) return false;
        }
        return true;
    }

    /// Reads the bounds, and sorts by insertion because little has changed.
    void refresh(const Store& store, std::vector<Item>& items) const {
        for (std::size_t i = 0; i < items.size(); ++i) {
            const Item& old = items[i];
            const Span& task = span_of(old);
            const bool present = plain_ || store.is_true(task.present);
            Item item{store.min(task.start), store.max(task.end),
                      present ? std::max<Value>(store.min(task.duration), 0) : 0, old.task};
            item.tighter =
                item.start > old.start || item.end < old.end || item.duration > old.duration;
            std::size_t place = i;
            for (; place > 0 && items[place - 1].start > item.start; --place)
                items[place] = items[place - 1];
            items[place] = item;
        }
    }

    bool detect_precedences(Store& store) {
        for (const Item& item : run_) {
            const auto goes_before = [&](const Item& other) {
                return other.latest_start() < item.start + item.duration && &other != &item;
            };
            Value done = run_[0].start;
            for (const Item& other : run_)
                done = goes_before(other) ? std::max(done, other.start) + other.duration : done;
            if (done <= item.start) continue;
            members_.clear();  // the shortest tail of them that takes until `done`
            Value last_start = -max_value;
            for (auto other = run_.rbegin(); members_.empty() || members_.back().start < done;
                 ++other) {
                if (!goes_before(*other)) continue;
                members_.push_back(*other);
                done -= other->duration;
                last_start = std::max(last_start, other->latest_start());
            }
            std::ranges::reverse(members_);
            begin_reason();
            atoms_.push_back(span_of(item).start > last_start - item.duration);
            add_size(item);
            for (const Item& other : members_) {
                atoms_.push_back(span_of(other).end <= last_start + other.duration);
                add_size(other);
            }
            if (!push_after_members(store, item)) return false;
        }
        return true;
    }

    /// Takes the tasks by rising latest end. `done_[i]` is when those taken so far can be done, of
    /// the ones from position i on, if the first begins at the earliest start of position i.
    bool find_edges(Store& store, Value run_end) {
        by_end_.clear();
        done_.clear();
        for (std::size_t i = 0; i < run_.size(); ++i) {
            if (run_[i].end < run_end) by_end_.emplace_back(run_[i].end, i);
            done_.push_back(run_[i].start);
        }
        std::ranges::sort(by_end_);
        std::size_t last = 0;
        for (const auto& [limit, taken] : by_end_) {
            last = std::max(last, taken);
            for (std::size_t i = 0; i <= taken; ++i) done_[i] += run_[taken].duration;
            const auto fullest = static_cast<std::size_t>(
                std::max_element(done_.begin(),
                                 done_.begin() + static_cast<std::ptrdiff_t>(last) + 1) -
                done_.begin());
            const Value all_done = done_[fullest];
            if (all_done > limit) return overload(store, last, limit);
            Value latest_done = done_[0];
            for (std::size_t i = 0; i < run_.size() && run_[i].start < all_done; ++i) {
                latest_done = std::max(latest_done, done_[i]);
                if (run_[i].end > limit && latest_done + run_[i].duration > limit &&
                    !push_last(store, i, fullest, limit))
                    return false;
            }
        }
        return true;
    }

    bool overload(Store& store, std::size_t from, Value limit) {
        while (done_[from] <= limit) --from;  // the smallest set will do
        begin_reason();
        add_within(run_[from].start, run_[from].start + gather(from, limit) - 1);
        return store.fail(end_reason(store, 0, atoms_.size()));
    }

    /// The task at `position` goes after all that end by `limit`, of which those from position
    /// `fullest` on take longest.
    bool push_last(Store& store, std::size_t position, std::size_t fullest, Value limit) {
        const Item& item = run_[position];
        if (store.min(span_of(item).start) >= done_[fullest]) return true;
        std::size_t from = position;
        while (done_[from] + item.duration <= limit) --from;
        const Value crowded = run_[from].start + gather(from, limit) + item.duration - 1;
        begin_reason();
        add_within(run_[from].start, crowded);
        atoms_.push_back(span_of(item).start >= run_[from].start);
        add_size(item);
        gather(fullest, limit);
        for (const Item& other : members_) {
            atoms_.push_back(span_of(other).end <= crowded);
            add_size(other);
        }
        return push_after_members(store, item);
    }

    /// Makes the members those from position `from` on that end by `limit`, and returns their work.
    Value gather(std::size_t from, Value limit) {
        members_.clear();
        Value work = 0;
        for (const Item& item : Run(run_).subspan(from)) {
            if (item.end > limit) continue;
            members_.push_back(item);
            work += item.duration;
        }
        return work;
    }

    /// The reason so far says that `item` goes after all the members.
    bool push_after_members(Store& store, const Item& item) {
        const std::size_t sliding = atoms_.size();
        Value done = members_[0].start;
        for (const Item& other : members_) {
            atoms_.push_back(span_of(other).start >= members_[0].start);
            done += other.duration;
        }
        const Atom late_enough = span_of(item).start >= done;
        return store.enforce(late_enough, end_reason(store, late_enough.value, sliding));
    }

    void add_within(Value start, Value end) {
        for (const Item& item : members_) {
            atoms_.push_back(span_of(item).start >= start);
            atoms_.push_back(span_of(item).end <= end);
            add_size(item);
        }
    }
    void add_size(const Item& item) {
        if (plain_) return;
        atoms_.push_back(span_of(item).present);
        atoms_.push_back(span_of(item).duration >= item.duration);
    }

    void begin_reason() {
        findings_.resize(finding_count_);
        atoms_.resize(findings_.empty() ? 0 : findings_.back().end);
    }
    Lazy end_reason(Store& store, Value bound, std::size_t sliding) {
        const std::size_t begin = findings_.empty() ? 0 : findings_.back().end;
        findings_.push_back({bound, begin, sliding, atoms_.size()});
        if (store.level() > 0) store.set(finding_count_, findings_.size());
        return {findings_.size() - 1};
    }

    [[nodiscard]] const Span& span_of(const Item& item) const {
        return tasks_[direction_][item.task];
    }

    std::array<std::vector<Span>, 2> tasks_;  // by direction
    std::array<std::vector<Item>, 2> by_start_;
    bool has_pairs_;
    bool plain_ = true;  // all are present, with fixed durations above zero

    int direction_ = 0;
    std::vector<Item> run_, members_;
    std::vector<std::pair<Value, std::size_t>> by_end_;
    std::vector<Value> done_;

    std::vector<Finding> findings_;
    std::size_t finding_count_ = 0;  // undone on backtracking
    std::vector<Atom> atoms_;
};

}  // namespace

void post_edge_finding(Engine& engine, const std::vector<Span>& tasks, bool has_pairs) {
    constexpr std::size_t most_tasks = 2000;  // one pass can take quadratic time
    if (tasks.size() >= 3 && tasks.size() <= most_tasks) engine.add<EdgeFinder>(tasks, has_pairs);
}

}  // namespace bezzel
