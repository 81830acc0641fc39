#include <cmath>

#include <bezzel/solvers/local/moves.hpp>

namespace bezzel::local {

Moves::Moves(Walk& walk)
    : walk_(walk), graph_(walk.graph), evaluator_(walk.evaluator), chains_(walk), tours_(walk) {
    for (int input = 0; input < graph_.limit(); ++input) {
        const bool is_read = std::ranges::any_of(Wiring::all_stages, [&](Wiring::Stage stage) {
            return walk.wiring->outlet(input, stage).is_used();
        });
        if ((is_read && walk.domain(input).size() > 1) || movable_.empty())
            movable_.push_back(input);
        past_.emplace_back().fill(evaluator_.value(input));
    }
    moved_at_.resize(past_.size());
    cost_has_parts_ = std::ranges::count(walk.wiring->stages, Wiring::late) > 1;
    review();
}

/// In a knapsack most items are plainly in or out, and the search is about the few that are not.
bool Moves::is_lively(int input) const {
    constexpr std::size_t memory = 4;  // in accepted changes for each input
    return accepted_ - moved_at_[input] <= memory * movable_.size();
}

void Moves::review() {
    lively_.clear();
    walk_.effort += movable_.size() / 4;
    std::ranges::copy_if(movable_, std::back_inserter(lively_),
                         [&](int input) { return is_lively(input); });
    if (lively_.empty()) lively_ = movable_;
    constexpr double floor = 0.02, memory = 0.9;
    std::vector<double> shares(on_a_tour + (tours_.empty() ? 0 : 1));
    double best = 0, total = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        shares[i] = (records_[i].gain + 1e-3) / (records_[i].effort + 1e3);
        best = std::max(best, shares[i]);
        records_[i] = {records_[i].gain * memory, records_[i].effort * memory};
    }
    for (double& share : shares) total += share = std::max(floor, std::sqrt(share / best));
    std::size_t lot = 0;
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        sum += shares[i] / total * lots_.size();
        for (; lot < lots_.size() && static_cast<double>(lot) + 0.5 < sum; ++lot) lots_[lot] = i;
    }
}

void Moves::accepted(bool mattered) {
    const std::size_t length = last_ == on_a_tour ? 3 : made_.size();  // a reversal changes little
    records_[last_].gain += mattered ? static_cast<double>(length * length) : 0;
    for (const auto [input, value] : made_) {
        moved_at_[input] = ++accepted_;
        tours_.note_change(input);
        std::array<Value, remembered>& past = past_[input];
        if (std::ranges::count(past, value) == 0 || walk_.below(4) == 0)
            past[walk_.below(remembered)] = value;
    }
}

void Moves::set(int input, Value value) {
    if (value == evaluator_.assigned(input) || !walk_.allows(input, value)) return;
    made_.push_back({input, evaluator_.value(input)});
    evaluator_.assign(input, value);
}

Value Moves::likely_value(int input) {
    if (follows_the_past()) {
        const std::size_t first = walk_.below(remembered);
        for (std::size_t i = 0; i < remembered; ++i) {
            const Value value = past_[input][(first + i) % remembered];
            if (value != evaluator_.value(input)) return value;
        }
    }
    return walk_.any_value(input);
}

/// An input that could make up for it in some sum or bucket, if the node took this value.
Change Moves::rival_of(int node, Value value) {
    const Wiring& wiring = *walk_.wiring;
    const Value step = value - evaluator_.value(node);
    const Wiring::Outlet &early = wiring.outlet(node, Wiring::early),
                         &late = wiring.outlet(node, Wiring::late);
    const bool looks_late =
        !early.is_used() || (cost_has_parts_ && late.is_used() && walk_.below(2) == 0);
    const Wiring::Outlet& outlet = looks_late ? late : early;
    const auto sums = wiring.sums(outlet), histograms = wiring.histograms(outlet);
    const auto column = wiring.column(outlet, value);
    std::size_t i = walk_.below(sums.size() + histograms.size() + column.size());
    if (i < histograms.size()) return walk_.blame(static_cast<int>(histograms[i].node + value), -1);
    i -= histograms.size();
    const auto against = [&](Wiring::Reader reader, Value factor) {
        const int sum = static_cast<int>(reader.node);
        return walk_.blame_total(sum, -reader.coefficient * factor);
    };
    if (i < column.size()) return against(column[i], 1);
    return sums.empty() ? Change{} : against(sums[i - column.size()], step);
}

/// The value that means to `input` what `like` does to its own. The options of two choices match
/// where they add to the same sum.
Value Moves::counterpart(int input, Change like) const {
    const Value options = std::ssize(graph_.inputs[input].options);
    if (options == 0) return like.value;
    const auto first_reader = [&](int of, Value value) {
        const auto column = walk_.wiring->column(walk_.wiring->outlet(of, Wiring::early), value);
        return column.empty() ? -1 : column[0].node;
    };
    const Value wanted = first_reader(like.input, like.value);
    if (first_reader(input, like.value) == wanted) return like.value;
    for (Value value = 0; value < std::min<Value>(options, 64); ++value) {
        if (first_reader(input, value) == wanted) return value;
    }
    return like.value;
}

void Moves::exchange(int a, int b) {
    const Value of_a = counterpart(a, {b, evaluator_.value(b)});
    set(b, counterpart(b, {a, evaluator_.value(a)}));
    set(a, of_a);
}

/// The value that was left by an input that has moved in on this one.
std::optional<Value> Moves::vacated_for(int input) const {
    for (const Change made : made_) {
        if (counterpart(input, {made.input, evaluator_.value(made.input)}) ==
                evaluator_.value(input) &&
            walk_.domain(input).max() == walk_.domain(made.input).max())
            return counterpart(input, made);
    }
    return std::nullopt;
}

void Moves::follow_chain(int links, bool alternates) {
    for (; links > 0; --links) {
        evaluator_.settle(Wiring::early);
        const int hurt = evaluator_.most_hurt();
        if (hurt < 0) return;
        const auto [input, wished] = walk_.blame(hurt, -evaluator_.value(hurt));
        if (input < 0 || evaluator_.has_changed(input)) return;
        std::optional<Value> value;
        if (wished != evaluator_.value(input)) {
            value = walk_.nearest(input, wished);
        } else if (alternates) {
            value = vacated_for(input);
        } else if (links == 1 && walk_.below(2) == 0) {
            value = counterpart(input, made_[0]);
        }
        set(input, value ? *value : likely_value(input));
    }
}

/// Most moves begin with a suspect: an input that was lately to blame for a cost or a broken
/// demand. Finding one takes a while, so each is tried several times.
Change Moves::first_change() {
    const std::vector<int>& inputs = follows_the_past() ? lively_ : movable_;
    int input = inputs[walk_.below(inputs.size())];
    if (cost_has_parts_ && walk_.below(4) != 0) {
        int& suspect = suspects_[walk_.below(suspects_.size())];
        if (effort_before_ >= next_blame_ && walk_.below(8) == 0) {
            const std::uint64_t before = walk_.effort;
            const std::vector<int>& broken = evaluator_.broken();
            const bool for_cost = broken.empty() || walk_.below(2) == 0;
            const auto [blamed, wished] =
                walk_.blame(for_cost ? graph_.cost : broken[walk_.below(broken.size())], -1);
            next_blame_ = effort_before_ + 16 * (walk_.effort - before);
            suspect = blamed < 0 ? input : blamed;
            if (blamed >= 0 && wished != evaluator_.value(blamed))
                return {blamed, walk_.nearest(blamed, wished)};
        }
        input = suspect;
    }
    return {input, likely_value(input)};
}

void Moves::follow_buckets(Change first, bool relocates) {
    constexpr std::size_t swap_alone = 2, longest = 8;  // longer ones are seldom accepted
    if (first.value == evaluator_.value(first.input)) return;
    for (const auto [input, value] :
         chains_.chain(first, walk_.below(2) == 0 ? swap_alone : longest, relocates))
        set(input, value);
}

void Moves::change_in_a_row(Change first) {
    const int input = first.input;
    const Value value = first.value;
    if (!chains_.covers(input)) {
        const int end = std::min(input + run_length(), graph_.limit());
        for (int next = input; next < end; ++next) set(next, value);
        return;
    }
    constexpr int reach = 4;  // to either side
    const Value now = evaluator_.value(input);
    const auto joins = [&](int other) {
        return other >= 0 && other < graph_.limit() && std::abs(other - input) <= reach &&
               evaluator_.value(other) == now && walk_.allows(other, value);
    };
    for (int next = input; joins(next); ++next) follow_buckets({next, value}, false);
    for (int next = input - 1; joins(next); --next) follow_buckets({next, value}, false);
}

void Moves::meet_a_rival(Kind kind, Change first) {
    const auto [input, value] = first;
    Change found = rival_of(input, value);
    for (int tries = follows_the_past() ? 4 : 0;
         tries > 0 && found.input >= 0 && !is_lively(found.input); --tries)
        found = rival_of(input, value);
    const auto [rival, wished] = found;
    if (rival < 0 || rival == input) return;
    if (kind == push) {
        set(input, value);
        return set(rival, wished == evaluator_.value(rival) ? likely_value(rival)
                                                            : walk_.nearest(rival, wished));
    }
    const int room = std::min(std::abs(rival - input), graph_.limit() - std::max(input, rival));
    const int length = kind == swap ? 1 : std::min(room, run_length());
    for (int i = 0; i < length; ++i) exchange(input + i, rival + i);
}

void Moves::make_kind(Kind kind) {
    const Change first = first_change();
    if (tours_.covers(first.input)) return;  // these moves would only break the tour
    if (kind == swap || kind == push || kind == swap_runs) {
        meet_a_rival(kind, first);
    } else if (kind == change_run) {
        change_in_a_row(first);
    } else if ((kind == kempe || kind == relocate) && chains_.covers(first.input)) {
        follow_buckets(first, kind == relocate);
    } else {
        set(first.input, first.value);
        if (kind == chain) follow_chain(1 + std::countr_zero(walk_.random.next() | 4), false);
        if (kind == kempe) follow_chain(6, true);
    }
}

bool Moves::make(double allowed) {
    const std::uint64_t effort = evaluator_.effort() + (walk_.effort += 6);
    records_[last_].effort += static_cast<double>(effort - std::exchange(effort_before_, effort));
    last_ = lots_[walk_.below(lots_.size())];
    made_.clear();
    if (last_ == on_a_tour) {
        for (const auto [input, value] : tours_.move(allowed)) set(input, value);
    } else {
        make_kind(static_cast<Kind>(last_ % kinds));
    }
    if (made_.empty()) return false;
    evaluator_.settle(Wiring::early);
    return true;
}

}  // namespace bezzel::local
