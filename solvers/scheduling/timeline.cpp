// Setting up a Timeline, and the books of a trial. placing.cpp computes the times.

#include <bezzel/solvers/scheduling/timeline.hpp>

namespace bezzel::scheduling {

Timeline::Timeline(const Problem& problem)
    : problem_(problem),
      list_(problem),
      facts_(problem.size()),
      spendings_(problem.choices.size()),
      holds_(problem.size(), -far),
      spent_(problem.budgets.size()),
      slots_(problem.size()),
      machines_(problem.resources.size()),
      profiles_(problem.resources.size()) {
    for (const Choice& choice : problem.choices) {
        options_.push_back(choice.usable[0]);
        swayed_.push_back(choice.tasks);
    }
    for (const Tie& tie : problem.ties) {
        facts_[tie.to].ties_in.push_back(tie);
        for (const ByOption& extra : tie.extras) swayed_[extra.choice].push_back(tie.to);
        if (list_.keeps_order_of(tie)) continue;
        facts_[tie.from].ties_back.push_back(&tie);
        looks_back_ = true;
    }
    for (const Charge& charge : problem.charges) {
        const int task = charge.pieces[0].task;
        if (std::ranges::count(charge.pieces, task, &Charge::Piece::task) ==
            std::ssize(charge.pieces)) {
            facts_[task].charges.push_back(charge);
        } else {
            joint_charges_.push_back(&charge);
        }
    }
    for (int budget = 0; budget < std::ssize(spent_); ++budget) {
        excess_ += std::max<Value>(-problem.budgets[budget].limit, 0);
        for (const ByOption& amounts : problem.budgets[budget].amounts)
            spendings_[amounts.choice].emplace_back(budget, &amounts);
    }
    for (int choice = 0; choice < std::ssize(options_); ++choice) spend(choice, 1);

    Value total = 0;
    for (int task = 0; task < problem.size(); ++task) {
        ways_.push_back(&problem.tasks[task].ways[problem.usable(task)[0]]);
        if (problem.is_fixture(task)) continue;
        total += ways_[task]->duration;
        for (const Booking& booking : ways_[task]->machines) {
            const std::shared_ptr<const Table>& gaps = problem.resources[booking.resource].gaps;
            if (gaps) total += std::max<Value>(std::ranges::max((*gaps)[booking.family]) / 2, 0);
        }
        for (const Way& way : problem.tasks[task].ways) {
            for (const Booking& booking : way.pools) used_pools_.push_back(booking.resource);
            for (const Booking& booking : way.machines) {
                used_machines_.push_back(booking.resource);
                looks_back_ = looks_back_ || booking.until != none;
            }
        }
    }
    for (std::vector<int>* used : {&used_machines_, &used_pools_}) {
        std::ranges::sort(*used);
        used->erase(std::unique(used->begin(), used->end()), used->end());
    }
    typical_ = 1 + total / std::max(list_.size(), 1);
    if (looks_back_) kept_delays_ = delays_ = std::vector<Delay>(slots_.size());
    book_fixtures();
    find_tails();
    kept_slots_ = slots_;
}

void Timeline::book_fixtures() {
    std::vector<std::vector<TimeSpan>> taken(machines_.size());
    for (int task = 0; task < problem_.size(); ++task) {
        if (!problem_.is_fixture(task)) continue;
        const Value start = slots_[task].start = way(task).earliest;
        for (const Booking& one : way(task).machines)
            taken[one.resource].push_back({start, start + one.release});
        for (const Booking& one : way(task).pools)
            profiles_[one.resource].add({start, start + one.release, one.amount, one.amount, none});
    }
    for (std::size_t number = 0; number < machines_.size(); ++number) {
        const Facility& facility = problem_.resources[number];
        has_fixtures_ = has_fixtures_ || !taken[number].empty();
        machines_[number] = {.gaps = facility.gaps.get(),
                             .facility = &facility,
                             .fixtures = WorkCalendar::with_breaks(taken[number])};
    }
}

/// Only if the whole cost is one makespan.
void Timeline::find_tails() {
    const auto is_priced = [](const Facility& one) {
        return one.price != 0 || !one.successors.empty();
    };
    if (problem_.charges.size() != 1 || problem_.charges[0].is_step ||
        std::ranges::any_of(problem_.resources, is_priced))
        return;
    for (const auto [task, at_end, slope, constant] : problem_.charges[0].pieces) {
        if (slope != 1) return;
    }
    constexpr double mean_end_counts = 2;  // times the makespan
    pull_ = mean_end_counts * problem_.charges[0].weight / list_.size();
    for (const auto [task, at_end, slope, constant] : problem_.charges[0].pieces) {
        const Tie own{.from = task, .lag = constant, .from_start = !at_end};
        facts_[task].tail = std::max(facts_[task].tail, least_distance(problem_, own));
    }
    for (int at = list_.size() - 1; at >= 0; --at) {
        const Facts& later = facts_[list_[at]];
        for (const Tie& tie : later.ties_in) {
            Value& tail = facts_[tie.from].tail;
            if (tie.extras.empty())
                tail = std::max(tail, later.tail + least_distance(problem_, tie));
        }
    }
}

void Timeline::spend(int choice, Value sign) {
    const int option = options_[choice];
    option_costs_ += static_cast<double>(sign) * problem_.choices[choice].costs[option];
    for (const auto& [budget, amounts] : spendings_[choice]) {
        const auto excess = [&, number = budget] {
            return std::max<Value>(spent_[number] - problem_.budgets[number].limit, 0);
        };
        excess_ -= excess();
        spent_[budget] += sign * amounts->values[option];
        excess_ += excess();
    }
}

void Timeline::touch(int task) {
    first_stale_ = std::min(first_stale_, list_.position(task));
    last_changed_ = std::max(last_changed_, list_.position(task));
}

void Timeline::set_option(int choice, int option) {
    old_options_.emplace_back(choice, options_[choice]);
    spend(choice, -1);
    options_[choice] = option;
    spend(choice, 1);
    for (const int task : problem_.choices[choice].tasks)
        ways_[task] = &problem_.tasks[task].ways[option];
    for (const int task : swayed_[choice]) touch(task);
}

void Timeline::set_hold(int task, Value time) {
    old_holds_.emplace_back(task, std::exchange(holds_[task], time));
    touch(task);
}

/// A delay goes when the task that asked for it is redone.
int Timeline::first_to_redo() {
    int first = std::min(first_stale_, list_.take_first_change());
    if (!looks_back_) return first;
    for (int at = first - 1; at >= 0; --at) {
        const int cause = delays_[list_[at]].cause;
        if (cause != none && list_.position(cause) >= first) first = at;
    }
    for (int at = first; at < list_.size(); ++at) {
        Delay& delay = delays_[list_[at]];
        delay.floor = -far;
        delay.cause = none;
    }
    end_touched_ = list_.size();
    effort_ += list_.size() / 2;
    return first;
}

Timeline::Verdict Timeline::update(Penalties penalties, double allowed, bool stop_at_cycle) {
    const int first = first_to_redo();
    const int last_changed = std::max(last_changed_, list_.last_change());
    first_touched_ = std::min(first_touched_, first);
    rewind(first);
    constexpr int delays_per_task = 16;
    delays_left_ = std::int64_t{delays_per_task} * list_.size();

    // Once nothing near has moved earlier, what lies further on is unlikely to make up for a loss.
    const int near =
        used_pools_.empty() ? 2 * static_cast<int>(used_machines_.size() - 1) + 1 : list_.size();
    int last_gain = last_changed;
    allowed -=
        option_costs_ - kept_option_costs_ + penalties.excess * (excess() - kept_score_.excess);
    const double longest =
        pull_ == 0 || kept_score_.overrun > 0
            ? no_limit
            : (kept_score_.cost - kept_option_costs_ + allowed) / problem_.charges[0].weight + 1;
    for (int at = first; at < list_.size(); ++at) {
        const int task = list_[at];
        place(task, at);
        end_touched_ = std::max(end_touched_, at + 1);
        const Slot &now = slots_[task], &before = kept_slots_[task];
        if (looks_back_) {
            const int back = delay_earlier_tasks(task, stop_at_cycle);
            first_stale_ = at;
            if (back == none) return Verdict::cycle;
            if (back < at) {
                first_touched_ = std::min(first_touched_, back);
                rewind(back);
                at = back - 1;
            }
        } else if (at > last_changed) {
            if (now.start < before.start) last_gain = at;
            if (at - last_gain >= near &&
                now.cost - before.cost + penalties.overrun * (now.overrun - before.overrun) >
                    allowed)
                return Verdict::too_bad;
        }
        if (static_cast<double>(now.start + facts_[task].tail) > longest) return Verdict::too_bad;
    }
    first_stale_ = list_.size();
    finish_score();
    return Verdict::done;
}

void Timeline::finish_score() {
    const Slot& last = slots_[list_.order().back()];
    score_ = {last.cost + option_costs_, last.overrun, excess(), last.drift};
    double largest = -no_limit;
    for (const Charge* charge : joint_charges_) {
        int decider = none;
        const double price = price_of(*charge, &decider);
        score_.cost += price;
        if (price > std::exchange(largest, std::max(largest, price))) last_to_end_ = decider;
        effort_ += charge->pieces.size() / 2;
    }
}

void Timeline::keep() {
    for (int at = first_touched_; at < end_touched_; ++at) {
        kept_slots_[list_[at]] = slots_[list_[at]];
        if (looks_back_) kept_delays_[list_[at]] = delays_[list_[at]];
    }
    kept_score_ = score_;
    kept_option_costs_ = option_costs_;
    kept_last_to_end_ = last_to_end_;
    list_.keep();
    end_trial();
}

void Timeline::undo() {
    for (int at = first_touched_; at < end_touched_; ++at) {
        slots_[list_[at]] = kept_slots_[list_[at]];
        if (looks_back_) delays_[list_[at]] = kept_delays_[list_[at]];
    }
    for (std::size_t i = old_options_.size(); i-- > 0;)
        set_option(old_options_[i].first, old_options_[i].second);
    for (std::size_t i = old_holds_.size(); i-- > 0;)
        holds_[old_holds_[i].first] = old_holds_[i].second;
    score_ = kept_score_;
    option_costs_ = kept_option_costs_;
    last_to_end_ = kept_last_to_end_;
    booked_ = std::min(booked_, first_touched_);
    list_.undo();
    end_trial();
}

void Timeline::end_trial() {
    old_options_.clear();
    old_holds_.clear();
    first_stale_ = first_touched_ = list_.size();
    last_changed_ = -1;
    end_touched_ = 0;
}

double Timeline::blame(int task, Penalties penalties) const {
    const auto total = [&](const Slot& slot) {
        return slot.cost + penalties.overrun * slot.overrun;
    };
    const int at = list_.position(task);
    return total(slots_[task]) - (at > 0 ? total(slots_[list_[at - 1]]) : 0);
}

Plan Timeline::plan() const {
    Plan made{.options = options_, .order = list_.order()};
    for (const Slot& slot : slots_) made.starts.push_back(slot.start);
    return made;
}

}  // namespace bezzel::scheduling
