// A task that cannot end by another's latest start comes after it, and keeps at least the gap that
// holds whatever lies between them. Once nothing can lie between them they are neighbours, and the
// set-up time itself applies and counts towards the total.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/resources/neighbours.hpp>

namespace bezzel {

namespace {

class Neighbours final : public Propagator {
public:
    Neighbours(Engine& engine, std::shared_ptr<const SetupFields> machine, Value shortest)
        : Propagator(Cost::heavy),
          machine_(std::move(machine)),
          spans_(post_spans(engine, always, *machine_)),
          shortest_(shortest) {
        for (const Var x : machine_->scope()) {
            if (!x.is_constant()) engine.wake_on(*this, x, On::bounds);
        }
        for (const Span& span : spans_) {
            if (span.end.index() != span.start.index()) engine.wake_on(*this, span.end, On::bounds);
        }
    }

    bool propagate(Store& store) override {
        store.spend(4 * spans_.size());
        const auto is_settled = [&](const Span& span) {
            return store.is_false(span.present) ||
                   (store.is_true(span.present) && store.fixed(span.start) &&
                    store.fixed(span.duration));
        };
        if (std::ranges::all_of(spans_, is_settled)) return check_whole(store);
        return keep_gaps(store, true) && keep_gaps(store, false) && join_neighbours(store);
    }

private:
    /// A task that is not absent, with its latest start and earliest end when it was lined up.
    struct Entry {
        Span span;
        Value latest, first_end;
    };

    bool check_whole(Store& store) {
        std::vector<Value> values;
        for (const Var x : machine_->scope()) values.push_back(store.min(x));
        const std::optional<Value> sum = machine_->total_of(values);
        if (!sum) return store.fail();
        const std::optional<Var> total = machine_->total();
        return !total || (store.set_min(*total, *sum) && store.set_max(*total, *sum));
    }

    void line_up(const Store& store, bool mirrored) {
        line_.clear();
        for (const Span& given : spans_) {
            const Span span = mirrored ? given.mirrored() : given;
            if (!store.is_false(span.present))
                line_.push_back({span, store.max(span.start), store.min(span.end)});
        }
        std::ranges::sort(line_, {},
                          [](const Entry& one) { return std::pair(one.latest, one.span.task); });
    }

    /// Pushes each task by the one that ends last among those that must come before it.
    bool keep_gaps(Store& store, bool mirrored) {
        line_up(store, mirrored);
        leaders_.assign(1, nullptr);  // for each prefix of the line
        for (const Entry& one : line_) {
            const Entry* leader = leaders_.back();
            const bool leads = store.is_true(one.span.present) &&
                               (leader == nullptr || one.first_end >= leader->first_end);
            leaders_.push_back(leads ? &one : leader);
        }
        for (const Entry& next : line_) {
            auto before =
                std::ranges::lower_bound(line_, next.first_end, {}, &Entry::latest) - line_.begin();
            if (leaders_[before] == &next) before = &next - line_.data();
            const Entry* leader = leaders_[before];
            if (leader == nullptr) continue;
            const Span &a = leader->span, &b = next.span;
            const Value ready =
                leader->first_end + (mirrored ? machine_->least_gap(b.task, a.task, shortest_)
                                              : machine_->least_gap(a.task, b.task, shortest_));
            const auto why = [&](Reason& reason) {
                reason.add(a.present, a.start <= leader->latest, b.end > leader->latest,
                           a.end >= leader->first_end);
            };
            if (!delay(store, b, ready, why)) return false;
        }
        return true;
    }

    /// If it is present, the task starts at `ready` or later.
    static bool delay(Store& store, const Span& task, Value ready, const auto& why) {
        const bool is_present = store.is_true(task.present);
        if (!is_present && store.max(task.start) >= ready) return true;
        return store.enforce(is_present ? task.start >= ready : !task.present, [&](Reason& reason) {
            why(reason);
            reason.add(is_present ? task.present : task.start < ready);
        });
    }

    /// That two tasks are neighbours depends on all the others, so the reasons are the plain ones.
    bool join_neighbours(Store& store) {
        line_up(store, false);
        const SetupTimes& times = machine_->times();
        Value rest_ends = 4 * max_value;  // the earliest end among the tasks after `next`
        Value least = 0;
        Value spared = 0;  // by whichever task is first
        for (std::size_t i = line_.size(); i-- > 0;) {
            const Entry& next = line_[i];
            const bool precedes_rest = next.latest < rest_ends;
            rest_ends = std::min(rest_ends, next.first_end);
            if (!store.is_true(next.span.present)) continue;
            const int family = machine_->families()[next.span.task];
            const Value initial = times.initial().empty() ? 0 : times.initial()[family];
            if (precedes_rest && i == 0) {
                if (!times.initial().empty() && !store.set_min(next.span.start, initial))
                    return false;
                least += initial;
                spared = 0;
            } else if (precedes_rest && follows_directly(store, i)) {
                const Span& last = line_[i - 1].span;
                const Value time = machine_->setup(last.task, next.span.task);
                if (!store.set_min(next.span.start, store.min(last.end) + time) ||
                    !store.set_max(last.end, store.max(next.span.start) - time))
                    return false;
                least += time;
            } else {
                least += times.least_into(family);
                spared = std::max(spared, times.least_into(family) - initial);
            }
        }
        return !machine_->total() || store.set_min(*machine_->total(), least - spared);
    }

    /// Whether task `i - 1` of the line comes before task `i`, and after all those ahead of it.
    [[nodiscard]] bool follows_directly(const Store& store, std::size_t i) const {
        const Entry& last = line_[i - 1];
        return store.is_true(last.span.present) && last.latest < line_[i].first_end &&
               (i == 1 || line_[i - 2].latest < last.first_end);
    }

    std::shared_ptr<const SetupFields> machine_;
    std::vector<Span> spans_;
    Value shortest_;
    std::vector<Entry> line_;  // by latest start
    std::vector<const Entry*> leaders_;
};

}  // namespace

void post_neighbours(Engine& engine, std::shared_ptr<const SetupFields> machine, Value shortest) {
    engine.add<Neighbours>(std::move(machine), shortest);
}

}  // namespace bezzel
