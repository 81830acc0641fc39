// Diving (Sadykov and others, "Primal heuristics for branch and price", 2019). The patterns that
// the linear program uses a whole time are settled, or else one that it nearly does, and the
// program is solved again for the items that are left. A dive that can no longer succeed starts
// over.

#include <numeric>
#include <tuple>

#include <bezzel/problems/pack/dive.hpp>

namespace bezzel::pack {

std::optional<Dive> Dive::make(const std::vector<Value>& sizes, Value capacity,
                               std::uint64_t seed) {
    constexpr Value most_kinds = 300, most_cells = 4'000'000;
    if (sizes.empty() || sizes.back() == 0) return std::nullopt;
    const Value unit = std::reduce(sizes.begin(), sizes.end(), Value{0}, std::gcd<Value, Value>);
    if (capacity / unit > most_cells) return std::nullopt;
    std::vector<int> kinds, demands;
    for (const Value size : sizes) {
        if (kinds.empty() || kinds.back() != size / unit) {
            kinds.push_back(static_cast<int>(size / unit));
            demands.push_back(0);
        }
        ++demands.back();
    }
    if (std::ssize(kinds) > std::min(most_kinds, most_cells / (capacity / unit)))
        return std::nullopt;
    return Dive({std::move(kinds), static_cast<int>(capacity / unit)}, std::move(demands), seed);
}

Dive::Dive(PatternProgram program, std::vector<int> demands, std::uint64_t seed)
    : program_(std::move(program)), demands_(std::move(demands)), random_(seed) {
    begin_again();
}

void Dive::begin_again() {
    settled_.clear();
    left_ = demands_;
    program_.begin(left_);
}

/// False if too few items are left for it.
bool Dive::use(const Pattern& pattern) {
    const auto is_left = [&](auto entry) { return entry.second <= left_[entry.first]; };
    if (!std::ranges::all_of(pattern, is_left)) return false;
    for (const auto& [kind, count] : pattern) left_[kind] -= count;
    settled_.push_back(pattern);
    return true;
}

void Dive::settle_some() {
    const std::vector<double>& amounts = program_.amounts();
    const std::size_t before = settled_.size();
    std::size_t likeliest = 0;
    double best = 0;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        auto whole = static_cast<int>(amounts[i] + 1e-3);
        while (whole > 0 && use(program_.patterns()[i])) --whole;
        const double promise = amounts[i] * (2 + random_.fraction());
        if (promise > best) std::tie(best, likeliest) = std::pair(promise, i);
    }
    if (settled_.size() == before) use(program_.patterns()[likeliest]);
}

std::int64_t Dive::step(Value most_bins) {
    const bool is_solved = !program_.improve();
    if (settled_.empty()) least_bins_ = std::max(least_bins_, program_.least_bins());
    if (std::ssize(settled_) + program_.least_bins() > most_bins && !settled_.empty()) {
        begin_again();
    } else if (is_solved) {
        settle_some();
        program_.begin(left_);
    }
    if (program_.patterns().empty()) {
        std::vector<int> next(demands_.size());  // by kind: its first item without a bin
        std::exclusive_scan(demands_.begin(), demands_.end(), next.begin(), 0);
        packing_.resize(next.back() + demands_.back());
        for (int bin = 0; bin < std::ssize(settled_); ++bin) {
            for (const auto& [kind, count] : settled_[bin])
                std::fill_n(packing_.begin() + std::exchange(next[kind], next[kind] + count), count,
                            bin);
        }
        if (std::ssize(settled_) > most_bins) packing_.clear();
        begin_again();
    }
    return program_.take_effort();
}

}  // namespace bezzel::pack
