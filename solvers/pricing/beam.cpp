#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/pricing/beam.hpp>

namespace bezzel::pricing {

namespace {

/// What a count of 1 adds to the hash of a path.
std::uint64_t hash_of(int counter) { return Random(counter).next(); }

}  // namespace

/// What the counter is sure to cost beyond its multiplier, with so much still to come.
double Beam::at_least(int counter, int count, int room) const {
    const int end = std::clamp(relaxed_[counter].cheapest, count, count + room);
    return request_->penalty(counter, end) - request_->rates[counter] * end;
}

void Beam::add_counts(std::span<const Share> shares, std::span<int> counts, Path& path) const {
    for (const auto [counter, amount] : shares) {
        const auto [is_open, cheapest, room] = relaxed_[counter];
        if (!is_open) continue;
        int& count = counts[counter];
        if (count + amount > cheapest || count + room < cheapest)
            path.cost += at_least(counter, count + amount, room) - at_least(counter, count, room);
        count += amount;
        if (room > 0) path.hash += hash_of(counter) * amount;
    }
}

/// Offers each way on from one path. The rooms already leave this position out.
void Beam::extend(int position, int from, std::span<int> counts) {
    const Row& row = request_->row;
    const Path path = kept_[from];
    Path idle = path;  // were nothing added here
    for (const auto [counter, amount] : row.room[position]) {
        const auto [is_open, cheapest, room] = relaxed_[counter];
        if (!is_open) continue;
        const int count = counts[counter];
        if (count + room < cheapest)
            idle.cost += at_least(counter, count, room) - at_least(counter, count, room + amount);
        if (room == 0) idle.hash -= hash_of(counter) * count;
    }
    const Stage& stage = *row.stages[position];
    work_ += stage.symbols;
    for (int symbol = 0; symbol < stage.symbols; ++symbol) {
        const auto [state, effect] = stage.arc(path.state, symbol);
        if (state == no_state) continue;
        const int slot = row.slot(position, symbol);
        const auto [cost, shift] = table_->move(slot, effect);
        if (cost >= no_way) continue;
        const double to_go = table_->to_go(position + 1, state, path.index + shift);
        if (path.cost + cost + to_go >= threshold_) continue;
        Path next{idle.cost + cost,  0, idle.hash, from, symbol, static_cast<int>(state),
                  path.index + shift};
        const std::array added{row.counts[slot], std::span(problem_.effects[effect].counts)};
        for (const auto shares : added) add_counts(shares, counts, next);
        for (const auto shares : added) {
            for (const auto [counter, amount] : shares)
                counts[counter] -= relaxed_[counter].is_open ? amount : 0;
        }
        next.estimate = next.cost + to_go;
        if (next.estimate < threshold_) next_.push_back(next);
        work_ += 4;
    }
    if (next_.size() >= 2 * width_) keep_best();
}

/// Of paths with the same future, one is enough.
void Beam::keep_best() {
    std::ranges::sort(next_, {}, &Path::estimate);
    auto end = next_.begin();
    for (const Path& path : next_) {
        const auto is_alike = [&](const Path& other) {
            return other.hash == path.hash && other.state == path.state &&
                   other.index == path.index;
        };
        if (std::none_of(next_.begin(), end, is_alike)) *end++ = path;
        if (end - next_.begin() < static_cast<std::ptrdiff_t>(width_)) continue;
        threshold_ = path.estimate;
        break;
    }
    next_.erase(end, next_.end());
}

bool Beam::search(const CostTable::Request& request, const CostTable& table, std::size_t width,
                  double to_beat, Word& word) {
    const Row& row = request.row;
    request_ = &request, table_ = &table, width_ = width, to_beat_ = to_beat, work_ = 0;
    const std::size_t counters = row.counters.size();
    relaxed_.assign(counters, {});
    kept_.assign(1, {0, 0, 0, -1, 0, 0, table.origin()});
    for (int i = 0; i < std::ssize(row.counters); ++i) {
        if (table.tells_apart(i)) continue;
        const Counter& counter = row.counters[i];
        relaxed_[i] = {true, static_cast<int>(counter.penalty.cheapest(request.rates[i]).total),
                       counter.most};
        kept_[0].cost += at_least(i, 0, counter.most);
    }
    counts_.assign(counters, 0);
    int first = 0;  // of the latest position's paths
    const auto counts_of = [&](int path) {
        return std::span(counts_).subspan((path - first) * counters, counters);
    };
    for (int position = 0; position < row.size(); ++position) {
        for (const auto [counter, amount] : row.room[position]) relaxed_[counter].room -= amount;
        const int end = static_cast<int>(kept_.size());
        next_.clear();
        threshold_ = to_beat_;
        for (int path = first; path < end; ++path) extend(position, path, counts_of(path));
        if (next_.empty()) return false;
        keep_best();
        next_counts_.clear();
        for (const Path& path : next_) {
            const std::span<const int> counts = counts_of(path.parent);
            const auto own = next_counts_.insert(next_counts_.end(), counts.begin(), counts.end());
            const Value effect =
                row.stages[position]->arc(kept_[path.parent].state, path.symbol).label;
            for (const auto [counter, amount] : row.counts[row.slot(position, path.symbol)])
                own[counter] += amount;
            for (const auto [counter, amount] : problem_.effects[effect].counts)
                own[counter] += amount;
        }
        kept_.insert(kept_.end(), next_.begin(), next_.end());
        std::swap(counts_, next_counts_);
        first = end;
    }
    for (int position = row.size() - 1, path = first; position >= 0;
         --position, path = kept_[path].parent)
        word[position] = kept_[path].symbol;
    return true;
}

}  // namespace bezzel::pricing
