// Diving (Sadykov and others, "Primal heuristics for branch and price", 2019). The patterns that
// the linear program uses a whole time are settled, or else one that it nearly does, and the
// program is solved again for the items that are left. A dive that can no longer succeed starts
// over.

#include <numeric>

#include <bezzel/solvers/packing/dive.hpp>

namespace bezzel::packing {

Dive::Dive(const std::vector<Value>& sizes, std::uint64_t seed) : random_(seed) {
    for (const Value size : sizes) {
        if (size == 0) break;
        if (sizes_.empty() || sizes_.back() != size) {
            sizes_.push_back(size);
            demands_.push_back(0);
            unit_ = std::gcd(unit_, size);
        }
        ++demands_.back();
    }
}

bool Dive::aim_at(Supply supply) {
    constexpr Value most_rows = 300, most_cells = 4'000'000;
    const auto is_same = [](const BinClass& a, const BinClass& b) {
        return a.capacity == b.capacity && a.price == b.price;
    };
    if (!std::ranges::equal(supply.classes, supply_.classes, is_same)) program_.reset();
    supply_ = std::move(supply);
    has_begun_ = false;
    if (sizes_.empty() || supply_.classes.empty()) return false;
    const Value capacity = supply_.classes.back().capacity;
    if (sizes_[0] > capacity || std::ssize(sizes_) > most_rows ||
        std::ssize(supply_.classes) > most_rows ||
        capacity / unit_ > most_cells / std::ssize(sizes_))
        return false;
    if (!program_) program_.emplace(sizes_, unit_, supply_.classes, random_.next());
    return true;
}

void Dive::begin_again() {
    if (!settled_.empty()) program_->vary();
    settled_.clear();
    demands_left_ = demands_;
    supply_left_ = supply_;
    program_->begin(demands_left_, supply_left_.classes);
}

/// False if too few items or bins are left for it.
bool Dive::use(const Pattern& pattern) {
    BinClass& bins = supply_left_.classes[pattern.bin_class];
    const auto is_left = [&](auto entry) { return entry.second <= demands_left_[entry.first]; };
    if (bins.count == 0 || bins.price > supply_left_.budget ||
        !std::ranges::all_of(pattern.counts, is_left))
        return false;
    for (const auto& [kind, count] : pattern.counts) demands_left_[kind] -= count;
    --bins.count;
    supply_left_.budget -= bins.price;
    settled_.push_back(pattern);
    return true;
}

/// False if it has settled none.
bool Dive::settle_some() {
    const std::size_t before = settled_.size();
    const std::vector<std::pair<Pattern, double>> solution = program_->solution();
    const Pattern* likeliest = nullptr;
    double best = 0;
    for (const auto& [pattern, amount] : solution) {
        for (double left = amount + 1e-3; left >= 1 && use(pattern);) left -= 1;
        const double promise = amount * (2 + random_.fraction());
        if (promise > best) std::tie(best, likeliest) = std::pair(promise, &pattern);
    }
    return settled_.size() > before || (likeliest != nullptr && use(*likeliest));
}

void Dive::list_packing() {
    std::vector<int> next(demands_.size());  // by kind: its first item without a bin
    std::exclusive_scan(demands_.begin(), demands_.end(), next.begin(), 0);
    for (const Pattern& pattern : settled_) {
        Content& content = packing_.emplace_back(Content{supply_.classes[pattern.bin_class]});
        for (const auto& [kind, count] : pattern.counts) {
            for (int k = 0; k < count; ++k) content.items.push_back(next[kind]++);
        }
    }
}

std::uint64_t Dive::step() {
    const std::uint64_t before = program_->work();
    packing_.clear();
    if (!std::exchange(has_begun_, true)) begin_again();
    const bool is_solved = !program_->improve();
    const std::optional<Worth>& worth = program_->worth();
    worth_ = settled_.empty() ? worth : std::nullopt;
    if (!settled_.empty() && worth && worth->refutes(supply_left_)) {
        has_begun_ = false;
    } else if (is_solved) {
        has_begun_ = settle_some();
        if (std::ranges::none_of(demands_left_, std::identity())) {
            list_packing();
            has_begun_ = false;
        }
        if (has_begun_) program_->begin(demands_left_, supply_left_.classes);
    }
    return 10 + settled_.size() / 4 + program_->work() - before;
}

}  // namespace bezzel::packing
