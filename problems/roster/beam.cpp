// A limit on each week makes too many totals for the planner's table, which then only charges a
// multiplier for them. But the table still says what the rest of a line costs at least. So a beam
// search follows the most promising paths through it, and counts those totals exactly on the way.

#include <bezzel/problems/roster/planner.hpp>

namespace bezzel::roster {
namespace {

constexpr std::size_t beam_width = 24;

/// What one step of a total adds to the hash of a path.
std::uint64_t hash_step(std::size_t total) {
    const std::uint64_t mixed = (total + 1) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9;
}

/// Moves the best of `beam.next` to `beam.kept`. Of paths with the same future, one is enough.
void keep_best(Beam& beam) {
    const auto first = std::ssize(beam.kept);
    std::ranges::sort(beam.next, {}, &Beam::Path::estimate);
    for (const Beam::Path& path : beam.next) {
        const auto is_alike = [&](const Beam::Path& other) {
            return other.totals == path.totals && other.state == path.state &&
                   other.index == path.index;
        };
        if (std::none_of(beam.kept.begin() + first, beam.kept.end(), is_alike))
            beam.kept.push_back(path);
        if (beam.kept.size() == first + beam_width) break;
    }
    beam.next.clear();
}

}  // namespace

void Planner::list_totals(const Job& job) {
    beam_.totals.clear();
    for (int i = 0; i < std::ssize(counters_); ++i) {
        const Counter& counter = counters_[i];
        if (counter.stride != 0) continue;
        Beam::Total& total = beam_.totals.emplace_back(Beam::Total{i});
        for (int count = 0; count <= counter.most; ++count) {
            const Penalty penalty = counter.penalty(count);
            total.excess.push_back(
                (penalty < forbidden ? penalty : penalty / forbidden * job.broken) -
                Penalty{counter.rate()} * count);
        }
        total.cheapest =
            static_cast<int>(std::ranges::min_element(total.excess) - total.excess.begin());
        for (int day = job.begin; day < job.end; ++day) total.room += room_on(job, counter, day);
    }
}

int Planner::room_on(const Job& job, const Counter& counter, int day) {
    if (!job.contract.counts(*counter.quota, day)) return 0;
    if (!counter.steps.empty()) return counter.largest;
    return job.contract.ward().weekday(day) >= 5 ? 1 : 0;
}

/// Offers each way on from one path. `open` has the totals to which this day can add.
void Planner::extend(const Job& job, int day, int from, std::span<const int> counts,
                     std::span<const int> open) {
    const Contract& contract = job.contract;
    const Beam::Path& path = beam_.kept[from];
    const bool opens = contract.opens_weekend(path.state, day);
    Penalty settled = path.cost;
    for (const int i : open) {
        const Beam::Total& total = beam_.totals[i];
        settled -= total.at_least(counts[i], total.room + counters_[total.counter].largest);
    }
    for (const Duty duty : contract.duties()) {
        const auto [state, step_penalty] = contract.step(path.state, day, duty);
        const Penalty penalty = step_penalty + contract.wish_penalty(day, duty);
        if (penalty >= forbidden) continue;
        const bool adds_weekend = opens && duty != off;
        const int index = path.index + shift_by_[duty] - drift_[day - job.begin] +
                          (adds_weekend ? weekend_shift_ : 0);
        Penalty cost = settled + penalty + job.prices[day * shift_by_.size() + duty] +
                       multiplier_by_[duty] + (adds_weekend ? weekend_multiplier_ : 0);
        std::uint64_t hash = path.totals;
        for (const int i : open) {
            const Beam::Total& total = beam_.totals[i];
            const int more = counters_[total.counter].steps_of(duty, opens);
            cost += total.at_least(counts[i] + more, total.room);
            hash += hash_step(i) * (total.room > 0 ? more : -counts[i]);
        }
        const Penalty estimate = cost + row(day + 1 - job.begin, state)[index];
        if (estimate < forbidden / 2)
            beam_.next.push_back({cost, estimate, hash, from, duty, state, index});
    }
}

bool Planner::follow_in_beam(const Job& job, int start, Line& line) {
    list_totals(job);
    const std::size_t totals = beam_.totals.size();
    beam_.kept.assign(1, {0, 0, 0, -1, off, start, origin_});
    beam_.counts.assign(totals, 0);
    std::vector<int> open;
    int first = 0;  // of the latest day's paths
    const auto counts_of = [&](int path) {
        return std::span(beam_.counts).subspan((path - first) * totals, totals);
    };
    for (int day = job.begin; day < job.end; ++day) {
        turn_to(job, day);
        open.clear();
        for (int i = 0; i < std::ssize(beam_.totals); ++i) {
            const int room = room_on(job, counters_[beam_.totals[i].counter], day);
            beam_.totals[i].room -= room;
            if (room > 0) open.push_back(i);
        }
        const int end = static_cast<int>(beam_.kept.size());
        for (int path = first; path < end; ++path) extend(job, day, path, counts_of(path), open);
        if (beam_.next.empty()) return false;
        effort_ += 100 * std::ssize(beam_.next);
        keep_best(beam_);
        beam_.next_counts.clear();
        for (const Beam::Path& path : std::span(beam_.kept).subspan(end)) {
            const std::span<const int> counts = counts_of(path.parent);
            const auto own =
                beam_.next_counts.insert(beam_.next_counts.end(), counts.begin(), counts.end());
            const bool opens = job.contract.opens_weekend(beam_.kept[path.parent].state, day);
            for (const int i : open)
                own[i] += counters_[beam_.totals[i].counter].steps_of(path.duty, opens);
        }
        std::swap(beam_.counts, beam_.next_counts);
        first = end;
    }
    for (int day = job.end - 1, path = first; day >= job.begin;
         --day, path = beam_.kept[path].parent)
        line[day] = beam_.kept[path].duty;
    return true;
}

}  // namespace bezzel::roster
