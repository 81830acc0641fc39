#include <cmath>
#include <memory>

#include <bezzel/solvers/pricing/cost_table.hpp>

namespace bezzel::pricing {

namespace {

float as_entry(double cost) { return static_cast<float>(std::min(cost, double{no_way})); }

}  // namespace

/// The first digit is the highest. Each lower one has spare values, in which a count that leaves
/// its range ends up and finds no way on.
void CostTable::choose_digits(const Request& request) {
    constexpr std::ptrdiff_t most_entries = 1 << 24;
    first_list_.assign(1, 1);
    for (const Stage* stage : request.row.stages)
        first_list_.push_back(first_list_.back() + std::ssize(stage->states) + 1);
    const std::int64_t budget =
        std::min<std::int64_t>(request.budget, most_entries / first_list_.back());
    digits_.clear();
    std::int64_t combinations = 1;
    for (Wish wish : request.wishes) {
        const Counter& counter = request.row.counters[wish.counter];
        const auto most = std::clamp<Value>(counter.penalty.allowed().max, 0, counter.most);
        if (2 * Value{wish.band} >= most) wish.band = 0;
        const int values = 1 + (wish.band > 0 ? 2 * wish.band : static_cast<int>(most));
        const int spare = digits_.empty() ? 0 : counter.largest;
        if (combinations * std::max(values + spare, counter.largest) > budget) continue;
        combinations *= values + spare;
        digits_.push_back({wish, values, spare});
    }
}

/// Adds to the drift, and returns the count at which the middle of the band ends.
int CostTable::follow_band(const Request& request, const Wish& wish) {
    const Row& row = request.row;
    const auto own = [&](std::span<const Share> shares) {
        int amount = 0;
        for (const Share share : shares) amount += share.total == wish.counter ? share.amount : 0;
        return amount;
    };
    const double pace = static_cast<double>(wish.pull) / row.size();
    int count = 0, middle = 0;
    walk(problem_, row, request.word, [&](int position, int slot, const Effect& effect) {
        int step = own(row.counts[slot]) + own(effect.counts);
        if (wish.pull != 0) {
            count += step;
            step = std::clamp(count + static_cast<int>(std::lround(pace * (position + 1))) - middle,
                              0, own(row.room[position]));
        }
        middle += step;
        drift_[position] += step * strides_[wish.counter];
    });
    return middle;
}

/// Puts a digit above those so far, and works out what its counts cost in the end.
void CostTable::add_digit(const Request& request, const Digit& digit) {
    const auto [counter, band, pull] = digit.wish;
    const int stride = strides_[counter] = static_cast<int>(ending_.size());
    origin_ += band * stride;
    const int lowest = band > 0 ? follow_band(request, digit.wish) - band : 0;
    ending_.resize(ending_.size() * (digit.values + digit.spare), no_way);
    floors_.resize(ending_.size(), no_way);
    for (int value = digit.values - 1; value >= 0; --value) {
        const float cost = as_entry(request.penalty(counter, lowest + value));
        for (int i = 0; i < stride; ++i) {
            ending_[value * stride + i] = ending_[i] + cost;
            floors_[value * stride + i] = floors_[i];
        }
    }
}

CostTable::Move CostTable::move_for(const Request& request, double cost,
                                    std::span<const Share> counts) const {
    int shift = 0;
    for (const auto [counter, amount] : counts) {
        shift += strides_[counter] * amount;
        if (!tells_apart(counter)) cost += request.rates[counter] * amount;
    }
    return {as_entry(cost), shift};
}

void CostTable::price_moves(const Request& request) {
    const Row& row = request.row;
    of_slot_.resize(row.costs.size());
    for (int position = 0; position < row.size(); ++position) {
        for (int slot = row.first_slot[position]; slot < row.first_slot[position + 1]; ++slot) {
            of_slot_[slot] = move_for(request, request.prices[slot], row.counts[slot]);
            of_slot_[slot].shift -= drift_[position];
        }
    }
    for (const int effect : row.effects)
        of_effect_[effect] =
            move_for(request, problem_.effects[effect].cost, problem_.effects[effect].counts);
}

/// An index that runs off either end of its list must find no way on, so lists are padded. Before
/// the first list of each position stands one that is all padding.
void CostTable::make_room(const Row& row) {
    int widest_shift = 0;
    for (const Digit& digit : digits_)
        widest_shift += strides_[digit.wish.counter] * row.counters[digit.wish.counter].largest;
    const int size = static_cast<int>(ending_.size());
    floors_.resize(whole_blocks(size), no_way);
    width_ = whole_blocks(size + widest_shift);
    ending_.resize(width_, no_way);
    // Whole blocks are read, so the last list needs one more behind it, and alignment one too.
    const auto entries = static_cast<std::size_t>((first_list_.back() + 1) * width_ + 2 * block);
    if (memory_.size() < entries) memory_.resize(entries);
    void* start = memory_.data();
    std::size_t bytes = entries * sizeof(float);
    entries_ = static_cast<float*>(std::align(block * sizeof(float), sizeof(float), start, bytes));
    std::ranges::copy(ending_, list(row.size(), 0));
    for (int position = 1; position <= row.size(); ++position)
        std::fill_n(list(position, 0) - widest_shift, widest_shift, no_way);
}

/// Of the symbols in a class that shift the index alike, only the cheapest matters.
void CostTable::pick_symbols(const Stage& stage, int first_slot) {
    picked_.clear();
    first_picked_.assign(1, 0);
    for (const std::vector<int>& symbols : stage.classes) {
        for (const int symbol : symbols) {
            const Move move = of_slot_[first_slot + symbol];
            if (move.cost >= no_way) continue;
            const auto rival = std::ranges::find(picked_.begin() + first_picked_.back(),
                                                 picked_.end(), move.shift, &Move::shift);
            if (rival == picked_.end()) {
                picked_.push_back(move);
            } else {
                rival->cost = std::min(rival->cost, move.cost);
            }
        }
        first_picked_.push_back(static_cast<int>(picked_.size()));
    }
}

std::size_t CostTable::fill_position(const Row& row, int position) {
    const Stage& stage = *row.stages[position];
    pick_symbols(stage, row.first_slot[position]);
    if (offers_.size() < 2 * stage.arcs.size()) offers_.resize(2 * stage.arcs.size());
    targets_.resize(stage.states.size());
    Offer* offer = offers_.data();
    Target* target = targets_.data();
    float* const here = list(position, 0);
    const float* const after = list(position + 1, 0);
    const std::ptrdiff_t width = width_;
    for (const Stage::State& state : stage.states) {
        if (state.base != no_state) *offer++ = {here + state.base * width, 0};
        for (const auto [symbol_class, next, effect] : state.more) {
            const auto [cost, shift] = of_effect_[effect];
            const float* const reached = after + next * width + shift;
            for (int i = first_picked_[symbol_class]; i < first_picked_[symbol_class + 1]; ++i)
                *offer++ = {reached + picked_[i].shift, cost + picked_[i].cost};
        }
        *target++ = {here + state.number * width, offer};
    }
    take_cheapest(offers_.data(), targets_, floors_, width_);
    return (offer - offers_.data() + 2 * targets_.size()) * (floors_.size() / block + 3);
}

std::size_t CostTable::fill(const Request& request) {
    const Row& row = request.row;
    choose_digits(request);
    strides_.assign(row.counters.size(), 0);
    drift_.assign(row.size(), 0);
    ending_.assign(1, 0);
    floors_.assign(1, -no_way);
    origin_ = 0;
    for (auto digit = digits_.rbegin(); digit != digits_.rend(); ++digit)
        add_digit(request, *digit);
    price_moves(request);
    make_room(row);
    std::size_t work = 16 * row.costs.size();
    for (int position = row.size() - 1; position >= 0; --position)
        work += fill_position(row, position);
    return work;
}

double CostTable::magnitude(const Row& row) const {
    const auto size_of = [](const Move& move) {
        return move.cost < no_way ? std::abs(move.cost) : 0;
    };
    float of_effects = 0;
    for (const int effect : row.effects)
        of_effects = std::max(of_effects, size_of(of_effect_[effect]));
    double total = 0;
    for (int position = 0; position < row.size(); ++position) {
        const auto moves =
            std::span(of_slot_).subspan(row.first_slot[position], row.stages[position]->symbols);
        total += of_effects + size_of(std::ranges::max(moves, {}, size_of));
    }
    return total;
}

}  // namespace bezzel::pricing
