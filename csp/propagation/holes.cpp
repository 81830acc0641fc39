#include <bezzel/csp/propagation/holes.hpp>

namespace bezzel {

namespace {

std::size_t ring_length(Value width) { return std::bit_ceil(static_cast<std::size_t>(width)); }

}  // namespace

void Holes::make_room(int side, Value width) {
    constexpr Value widest_with_bits = 4096;
    for (const int s : {side, side ^ 1}) {
        if (width > widest_with_bits) {
            sides_[s] = {0, in_tree, static_cast<int>(trees_.size())};
            trees_.emplace_back();
        } else {
            sides_[s] = {0, static_cast<int>(ring_length(width) / 64),
                         static_cast<int>(rings_.size())};
            rings_.push_copies(sides_[s].words);
        }
    }
}

inline void Holes::flip(int side, Value value) {
    Side& up = sides_[side];
    Side& down = sides_[side ^ 1];
    const bool narrow = up.words == 0;
    (narrow ? up.word : rings_[word_of(up, value)]) ^= std::uint64_t{1} << (value & 63);
    (narrow ? down.word : rings_[word_of(down, -value)]) ^= std::uint64_t{1} << (-value & 63);
}

void Holes::insert_gap(int side, Interval gap, int event) {
    trees_[sides_[side].first].emplace(gap.max, Gap{gap.min, event});
    trees_[sides_[side ^ 1].first].emplace(-gap.min, Gap{-gap.max, at_root});
}

void Holes::note(int side, Value width, Value value, int event) {
    const std::size_t index = side / 2;
    if (index >= event_rings_.size()) event_rings_.push_copies(index + 1 - event_rings_.size());
    EventRing& ring = event_rings_[index];
    if (ring.length == 0) {
        if (event == at_root) return;
        ring = {events_.size(), ring_length(width)};
        events_.push_copies(ring.length, at_root);
    }
    events_[ring.first + (value & (ring.length - 1))] = event;
}

void Holes::insert(int side, Value width, Value value, int event) {
    if (sides_[side].words == 0 && width > 64) make_room(side, width);
    if (sides_[side].words == in_tree) return insert_gap(side, {value, value}, event);
    flip(side, value);
    if (event != at_root || events_.size() > 0) note(side, width, value, event);
}

void Holes::insert_at_root(int side, Value width, Interval gap) {
    if (sides_[side].words == 0 && width > 64) make_room(side, width);
    if (sides_[side].words == in_tree) return insert_gap(side, gap, at_root);
    for (Value value = gap.min; value <= gap.max; ++value) flip(side, value);
}

void Holes::erase(int side, Value value) {
    if (sides_[side].words != in_tree) return flip(side, value);
    trees_[sides_[side].first].erase(value);
    trees_[sides_[side ^ 1].first].erase(-value);
}

const Holes::Gaps::value_type* Holes::gap_at(const Side& side, Value value) const {
    const Gaps& gaps = trees_[side.first];
    const auto gap = gaps.lower_bound(value);
    return gap != gaps.end() && gap->second.min <= value ? &*gap : nullptr;
}

bool Holes::wide_contains(const Side& side, Value value) const {
    if (side.words == in_tree) return gap_at(side, value) != nullptr;
    return (rings_[word_of(side, value)] >> (value & 63) & 1) != 0;
}

std::uint64_t Holes::wide_word(const Side& side, Value from) const {
    if (side.words == in_tree) return word_of_gaps(side, from);
    return rings_[word_of(side, from)] >> (from & 63) | rings_[word_of(side, from + 64)]
                                                            << 1 << (63 - (from & 63));
}

[[gnu::noinline]] std::uint64_t Holes::word_of_gaps(const Side& side, Value from) const {
    const Gaps& gaps = trees_[side.first];
    std::uint64_t word = 0;
    for (auto gap = gaps.lower_bound(from); gap != gaps.end() && gap->second.min < from + 64;
         ++gap) {
        const Value first = std::max<Value>(gap->second.min - from, 0);
        const Value last = std::min<Value>(gap->first - from, 63);
        word |= ~std::uint64_t{0} >> (63 - (last - first)) << first;
    }
    return word;
}

Value Holes::wide_skip(const Side& side, Value value) const {
    if (side.words == in_tree) {
        while (const auto* gap = gap_at(side, value)) value = gap->first + 1;
    } else {
        for (int run = 64; run == 64; value += run) run = std::countr_one(wide_word(side, value));
    }
    return value;
}

Value Holes::wide_count(const Side& side, Value min, Value max) const {
    Value count = 0;
    if (side.words == in_tree) {  // neither bound is in a gap
        const Gaps& gaps = trees_[side.first];
        for (auto gap = gaps.lower_bound(min); gap != gaps.end() && gap->first <= max; ++gap)
            count += gap->first - gap->second.min + 1;
    } else {
        for (; min <= max; min += 64) count += count_in(wide_word(side, min), max - min);
    }
    return count;
}

int Holes::event(int side, Value value) const {
    if (sides_[side].words == in_tree) return gap_at(sides_[side], value)->second.event;
    const std::size_t index = side / 2;
    if (index >= event_rings_.size() || event_rings_[index].length == 0) return at_root;
    return events_[event_rings_[index].first + (value & (event_rings_[index].length - 1))];
}

void Holes::list(Var x, Value min, Value max, int end, std::vector<Atom>& atoms) const {
    const auto add = [&](Value value, int its_event) {
        if (its_event != at_root && its_event < end) atoms.push_back(x != value);
    };
    const Side& side = sides_[x.side];
    if (side.words == in_tree) {
        const Gaps& gaps = trees_[side.first];
        for (auto gap = gaps.lower_bound(min); gap != gaps.end() && gap->first <= max; ++gap)
            add(gap->first, gap->second.event);
        return;
    }
    for (; (side.word != 0 || side.words != 0) && min <= max; min += 64) {
        for (std::uint64_t rest = word(x.side, min); rest != 0; rest &= rest - 1) {
            const Value value = min + std::countr_zero(rest);
            if (value <= max) add(value, event(x.side, value));
        }
    }
}

}  // namespace bezzel
