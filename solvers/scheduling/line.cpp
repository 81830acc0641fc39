#include <bezzel/solvers/scheduling/line.hpp>

namespace bezzel::scheduling {

std::optional<Line> Line::of(const Problem& problem, Timeline& timeline) {
    constexpr int fewest_tasks = 6;
    const std::vector<int>& order = timeline.list().order();
    if (std::ssize(order) < fewest_tasks) return std::nullopt;
    for (const Booking& booking : timeline.way(order[0]).machines) {
        const auto is_on_it = [&](int task) {
            return problem.usable(task).size() == 1 &&
                   std::ranges::count(timeline.way(task).machines, booking.resource,
                                      &Booking::resource) == 1;
        };
        if (problem.resources[booking.resource].gaps && std::ranges::all_of(order, is_on_it))
            return Line(problem, timeline, booking.resource);
    }
    return std::nullopt;
}

Line::Line(const Problem& problem, Timeline& timeline, int resource)
    : timeline_(timeline),
      machine_(problem.resources[resource]),
      tasks_(problem.size()),
      is_exact_(problem.ties.empty()),
      has_arc_costs_(machine_.price != 0),
      end_(timeline.list().size() + 1) {
    if (!machine_.successors.empty()) {  // the depot stays at both ends
        ++first_;
        --end_;
        for (std::size_t from = 0; from < machine_.costs.size(); ++from) {
            for (std::size_t to = 0; to < machine_.costs.size(); ++to) {
                has_arc_costs_ = has_arc_costs_ || machine_.costs[from][to] != 0 ||
                                 (from != to && machine_.banned[from][to] != 0);
            }
        }
    }
    for (const int task : timeline.list().order()) {
        const Way& way = timeline.way(task);
        const Booking& booking = *std::ranges::find(way.machines, resource, &Booking::resource);
        tasks_[task] = {(*machine_.gaps)[booking.family].data(),
                        booking.family,
                        booking.release,
                        booking.offset,
                        way.earliest,
                        way.latest};
        is_exact_ =
            is_exact_ && way.openings.empty() && way.pools.empty() && way.machines.size() == 1;
    }
    for (const Charge& charge : problem.charges) add_charge(charge);
}

void Line::add_charge(const Charge& charge) {
    const auto [task, at_end, slope, constant] = charge.pieces[0];
    const bool is_joint = charge.pieces.back().task != task;
    Visit& visit = is_joint ? finish_ : tasks_[task];
    const bool is_known = slope > 0 && !charge.is_step && visit.weight == 0;
    is_exact_ = is_exact_ && is_known && (is_joint || charge.pieces.size() == 1);
    if (!is_known) return;
    visit.weight = charge.weight * static_cast<double>(slope);
    visit.due = is_joint || charge.floor == -far ? std::min<Value>(tasks_[task].earliest, 0) - 1
                                                 : (charge.floor - constant) / slope -
                                                       (at_end ? timeline_.way(task).duration : 0);
}

/// From start to start.
inline Value Line::distance(int from, int to) const {
    const Visit &a = visits_[from], &b = visits_[to];
    const Value gap = b.family == none || a.gaps == nullptr ? 0 : a.gaps[b.family];
    return std::max<Value>(a.length + gap - b.offset, 0);
}

inline double Line::arc_cost(int from, int to) const {
    const Visit &a = visits_[from], &b = visits_[to];
    if (b.family == none || a.gaps == nullptr) return 0;
    const double cost = machine_.price * static_cast<double>(a.gaps[b.family]);
    if (machine_.costs.empty()) return cost;
    return cost + static_cast<double>(machine_.costs[a.family][b.family]) +
           overrun_price_ * static_cast<double>(machine_.banned[a.family][b.family]);
}

inline double Line::cost_at(const Visit& visit, Value start) const {
    return visit.weight * static_cast<double>(std::max<Value>(start - visit.due, 0)) +
           overrun_price_ * static_cast<double>(std::max<Value>(start - visit.latest, 0));
}

/// How far `to` moves if it comes straight after `from`, and that one moves by `shift`.
inline Value Line::shift_after(int from, Value shift, int to) const {
    return std::max(visits_[from].start + shift + distance(from, to), visits_[to].earliest) -
           visits_[to].start;
}

void Line::look(Penalties penalties) {
    overrun_price_ = penalties.overrun;
    may_wait_ = false;
    visits_.assign(1, {.gaps = machine_.initial.empty() ? nullptr : machine_.initial.data()});
    for (const int task : timeline_.list().order()) {
        Visit& visit = visits_.emplace_back(tasks_[task]);
        visit.earliest = std::max(visit.earliest, std::min(timeline_.holds()[task], visit.latest));
    }
    visits_.push_back(finish_);
    for (int at = 1; at < std::ssize(visits_); ++at) {
        Visit& visit = visits_[at];
        visit.arrival = visits_[at - 1].start + distance(at - 1, at);
        visit.start = std::max(visit.arrival, visit.earliest);
        visit.cost = cost_at(visit, visit.start);
        visit.slopes = visits_[at - 1].slopes + (visit.start > visit.due ? visit.weight : 0) +
                       (visit.start > visit.latest ? overrun_price_ : 0);
        may_wait_ = may_wait_ || visit.start > visit.arrival;
    }
    effort_ += 2 * visits_.size();
}

/// Once it reaches `limit`, the result is only a lower bound.
inline double Line::rise_of(Exchange exchange, double limit) {
    const auto [first, middle, end] = exchange;
    const auto last = static_cast<int>(visits_.size());
    const auto by_slopes = [&](int from, int to, Value shift) {
        return static_cast<double>(shift) * (visits_[to - 1].slopes - visits_[from - 1].slopes);
    };
    const Value ahead = shift_after(first - 1, 0, middle);
    const Value behind = shift_after(end - 1, ahead, first);
    const Value rest = shift_after(middle - 1, behind, end);
    double rise = by_slopes(middle, end, ahead) + by_slopes(first, middle, behind) +
                  by_slopes(end, last, rest);
    if (has_arc_costs_)
        rise += arc_cost(first - 1, middle) + arc_cost(end - 1, first) + arc_cost(middle - 1, end) -
                arc_cost(first - 1, first) - arc_cost(middle - 1, middle) - arc_cost(end - 1, end);
    if (rise >= limit) return rise;

    // Replaces the slopes of a stretch by its true costs, and returns how far its last visit moves.
    const auto correct = [&](int from, int to, Value assumed, Value shift) {
        int at = from;
        for (; at < to && rise < limit; ++at) {
            const Visit& visit = visits_[at];
            if (at > from) shift = std::max(visit.arrival + shift, visit.earliest) - visit.start;
            if (shift == 0) {
                rise -= by_slopes(at, to, assumed);
                break;
            }
            rise +=
                cost_at(visit, visit.start + shift) - visit.cost - by_slopes(at, at + 1, assumed);
        }
        effort_ += static_cast<std::uint64_t>(at - from + 1) / 2;
        return shift;
    };
    if (may_wait_) {
        const Value second = shift_after(end - 1, correct(middle, end, ahead, ahead), first);
        correct(end, last, rest,
                shift_after(middle - 1, correct(first, middle, behind, second), end));
    } else {  // what goes later is the likeliest to break the limit
        correct(first, middle, behind, behind);
        correct(end, last, rest, rest);
        correct(middle, end, ahead, ahead);
    }
    return rise;
}

/// Of several blocks, the one whose going saves most set-up time. Returns where it begins.
int Line::block_to_move(int length, Random& random) {
    std::pair<Value, int> best{far, first_};
    for (int tries = 4 << random.below(4); tries > 0; --tries, ++effort_) {
        const int from =
            first_ + static_cast<int>(random.fraction() * (end_ - first_ - length + 1));
        const int to = from + length;
        const Value added = distance(from - 1, to) - distance(from - 1, from) -
                            distance(to - 1, to) + visits_[to - 1].length;
        if (added < best.first) best = {added, from};
    }
    return best.second;
}

bool Line::move(Random& random, Penalties penalties, double allowed) {
    constexpr int longest_block = 20, farthest = 100;
    if (visits_.empty() || penalties.overrun != overrun_price_) look(penalties);
    const int length =
        1 + random.below(1 + random.below(std::min(longest_block, end_ - first_ - 1)));
    const int from = block_to_move(length, random), to = from + length;
    Exchange best;
    double limit = allowed + 1e-9;
    const auto consider = [&](Exchange exchange) {
        const double rise = rise_of(exchange, limit);
        effort_ += 2;
        if (rise >= limit) return;
        limit = rise;
        best = exchange;
    };
    // Of places that are as good, the farthest is taken: it changes most.
    for (int end = std::min(end_, to + farthest); end > to; --end) consider({from, to, end});
    for (int first = std::max(first_, from - farthest); first < from; ++first)
        consider({first, from, to});
    if (best.first == 0) return false;
    TaskList& list = timeline_.list();
    const std::vector<int> block(list.order().begin() + best.first - 1,
                                 list.order().begin() + best.middle - 1);
    list.move_past(block, list[best.end - 2]);
    return true;
}

}  // namespace bezzel::scheduling
