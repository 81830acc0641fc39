#include <bezzel/csp/propagation/holes.hpp>

namespace bezzel {

namespace {

/// Built for any processor, std::popcount is a call into a library.
int count_ones(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

}  // namespace

void Holes::make_room(Interval range) {
    constexpr Value widest_with_bits = 4096;
    base_ = range.min;
    width_ = range.max - range.min + 1;
    if (width_ > widest_with_bits) {
        gaps_ = std::make_unique<Gaps>();
    } else {
        bits_ = std::make_unique<std::uint64_t[]>(width_ / 64 + 2);  // word() reads one too many
    }
}

void Holes::note(Value value, int event) {
    if (!events_) {
        events_ = std::make_unique<int[]>(width_);
        std::fill_n(events_.get(), width_, at_root);
    }
    events_[place(value)] = event;
}

void Holes::insert_at_root(Interval gap) {
    if (gaps_) return insert_gap(gap, at_root);
    for (Value value = gap.min; value <= gap.max; ++value) insert(value, at_root);
}

void Holes::insert_gap(Interval gap, int event) { gaps_->emplace(gap.max, Gap{gap.min, event}); }
void Holes::erase_gap(Value value) { gaps_->erase(value); }

const Holes::Gaps::value_type* Holes::gap_at(Value value) const {
    const auto gap = gaps_->lower_bound(value);
    return gap != gaps_->end() && gap->second.min <= value ? &*gap : nullptr;
}

Value Holes::skip_gaps(Value value) const {
    while (const auto* gap = gap_at(value)) value = gap->first + 1;
    return value;
}

std::uint64_t Holes::word_of_gaps(Value from) const {
    std::uint64_t word = 0;
    for (auto gap = gaps_->lower_bound(from); gap != gaps_->end() && gap->second.min < from + 64;
         ++gap) {
        const Value first = std::max<Value>(gap->second.min - from, 0);
        const Value last = std::min<Value>(gap->first - from, 63);
        word |= ~std::uint64_t{0} >> (63 - (last - first)) << first;
    }
    return word;
}

Value Holes::count(Value min, Value max) const {
    Value count = 0;
    if (gaps_) {  // neither bound is in a gap
        for (auto gap = gaps_->lower_bound(min); gap != gaps_->end() && gap->first <= max; ++gap)
            count += gap->first - gap->second.min + 1;
    }
    for (; bits_ && min <= max; min += 64)
        count += count_ones(word(min) << (63 - std::min<Value>(max - min, 63)));
    return count;
}

int Holes::event(Value value) const {
    if (gaps_) return gap_at(value)->second.event;
    return events_ ? events_[place(value)] : at_root;
}

void Holes::list(Var x, Value min, Value max, int end, std::vector<Atom>& atoms) const {
    const auto add = [&](Value value, int event) {
        if (event != at_root && event < end) atoms.push_back(x != value);
    };
    if (gaps_) {
        for (auto gap = gaps_->lower_bound(min); gap != gaps_->end() && gap->first <= max; ++gap)
            add(gap->first, gap->second.event);
    }
    for (; events_ && min <= max; min += 64) {
        for (std::uint64_t rest = word(min); rest != 0; rest &= rest - 1) {
            const Value value = min + std::countr_zero(rest);
            if (value <= max) add(value, events_[place(value)]);
        }
    }
}

}  // namespace bezzel
