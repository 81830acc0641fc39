#include <bit>

#include <bezzel/csp/holes.hpp>

namespace bezzel {

Holes::Holes(const Domain& domain) : base_(domain.min()), width_(domain.max() - domain.min() + 1) {
    for (const Interval gap : domain.gaps()) {
        if (width_ <= widest_with_bits) {
            for (Value value = gap.min; value <= gap.max; ++value) insert(value, at_root);
        } else {
            insert(gap.max, at_root);
            gaps_->at(gap.max).min = gap.min;
        }
    }
}

const Holes::Gaps::value_type* Holes::gap_at(Value value) const {
    if (!gaps_) return nullptr;
    const auto gap = gaps_->lower_bound(value);
    return gap != gaps_->end() && gap->second.min <= value ? &*gap : nullptr;
}

void Holes::insert(Value value, int event) {
    if (width_ > widest_with_bits) {
        if (!gaps_) gaps_ = std::make_unique<Gaps>();
        gaps_->emplace(value, Gap{value, event});
        return;
    }
    const auto bit = static_cast<std::uint64_t>(value - base_);
    if (bits_.empty()) bits_.resize(width_ / 64 + 2);  // word() reads one past the last
    bits_[bit / 64] |= std::uint64_t{1} << (bit % 64);
    if (events_.empty() && event != at_root) events_.resize(width_, at_root);
    if (!events_.empty()) events_[bit] = event;
}

void Holes::erase(Value value) {
    const auto bit = static_cast<std::uint64_t>(value - base_);
    if (gaps_) {
        gaps_->erase(value);
    } else {
        bits_[bit / 64] &= ~(std::uint64_t{1} << (bit % 64));
    }
}

int Holes::event(Value value) const {
    if (gaps_) return gap_at(value)->second.event;
    return events_.empty() ? at_root : events_[value - base_];
}

std::uint64_t Holes::word(Value from) const {
    if (!bits_.empty()) {
        const auto bit = static_cast<std::uint64_t>(from - base_);
        return bits_[bit / 64] >> (bit % 64) | bits_[bit / 64 + 1] << 1 << (63 - bit % 64);
    }
    std::uint64_t word = 0;
    for (int i = 0; gaps_ && i < 64; ++i) word |= std::uint64_t{contains(from + i)} << i;
    return word;
}

Value Holes::skip_up(Value value) const {
    while (const auto* gap = gap_at(value)) value = gap->first + 1;
    for (int run = 64; run == 64 && !bits_.empty(); value += run)
        run = std::countr_one(word(value));
    return value;
}

Value Holes::skip_down(Value value) const {
    while (const auto* gap = gap_at(value)) value = gap->second.min - 1;
    while (!bits_.empty() && contains(value)) {
        const auto bit = static_cast<std::uint64_t>(value - base_);
        value -= std::countl_one(bits_[bit / 64] << (63 - bit % 64));
    }
    return value;
}

Value Holes::count(Value min, Value max) const {
    Value count = 0;
    if (gaps_) {
        auto gap = gaps_->lower_bound(min);
        for (; gap != gaps_->end() && gap->second.min <= max; ++gap) {
            count += std::min(max, gap->first) - std::max(min, gap->second.min) + 1;
        }
    }
    for (; !bits_.empty() && min <= max; min += 64) {
        count += std::popcount(word(min) << (63 - std::min<Value>(max - min, 63)));
    }
    return count;
}

void Holes::list(Var x, Value min, Value max, int end, std::vector<Atom>& atoms) const {
    const auto add = [&](Value value, int event) {
        if (value <= max && event != at_root && event < end) atoms.push_back(x != value);
    };
    if (gaps_) {
        for (auto gap = gaps_->lower_bound(min); gap != gaps_->end() && gap->first <= max; ++gap) {
            add(gap->first, gap->second.event);
        }
    }
    for (; !events_.empty() && min <= max; min += 64) {
        for (std::uint64_t rest = word(min); rest != 0; rest &= rest - 1) {
            const Value value = min + std::countr_zero(rest);
            add(value, events_[value - base_]);
        }
    }
}

}  // namespace bezzel
