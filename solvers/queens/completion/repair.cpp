// Deal the open columns to the open rows at random, so that only diagonals can clash. A queen on
// two free diagonals settles; the columns of the others are dealt again. That settles all but a few
// dozen, and each of those then trades columns with settled queens until it fits. After Sosic and
// Gu, "Efficient Local Search with Conflict Minimization", 1994. Sweeping over all the rows, rather
// than retrying one until it fits, lets the cache misses of a huge board overlap.
#include <numeric>
#include <utility>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/queens/completion/repair.hpp>

namespace bezzel::queens::completion {
namespace {

/// One attempt. A queen is named by the index of its open row.
class Repair {
public:
    Repair(const Remainder& remainder, Random& random, const Deadline& deadline)
        : remainder_(remainder),
          random_(random),
          deadline_(deadline),
          size_(remainder.size()),
          columns_(remainder.open_columns()),
          diagonals_(remainder.diagonals()),
          waiting_(size_) {
        std::iota(waiting_.begin(), waiting_.end(), 0);
    }

    std::optional<std::vector<int>> run() {
        constexpr int idle_sweeps = 8;
        shuffle();
        for (int idle = 0; idle < idle_sweeps && !waiting_.empty();) {
            idle = sweep() ? 0 : idle + 1;
            if (deadline_.passed()) return std::nullopt;
            redeal();
        }
        if (!trade_until_settled()) return std::nullopt;
        return std::move(columns_);
    }

private:
    [[nodiscard]] bool out_of_time(std::size_t step) const {
        constexpr std::size_t steps_per_look = 1 << 12;
        return step % steps_per_look == 0 && deadline_.passed();
    }

    [[nodiscard]] Cell cell_of(int queen) const { return {remainder_.row(queen), columns_[queen]}; }

    bool try_to_settle(int queen) {
        const Cell cell = cell_of(queen);
        const bool fits = !remainder_.is_blocked(cell) && diagonals_.are_free(cell);
        diagonals_.flip(cell, fits);
        return fits;
    }

    void shuffle() {
        for (std::size_t queen = 1; queen < size_ && !out_of_time(queen); ++queen) {
            std::swap(columns_[queen], columns_[random_.below(queen + 1)]);
        }
    }

    /// Each waiting queen tries its column. True if any settled.
    bool sweep() {
        constexpr std::size_t look_ahead = 16;
        const std::size_t before = waiting_.size();
        std::size_t kept = 0;
        for (std::size_t at = 0; at < before; ++at) {
            if (out_of_time(at)) return false;
            if (at + look_ahead < before) diagonals_.prefetch(cell_of(waiting_[at + look_ahead]));
            const int queen = waiting_[at];
            waiting_[kept] = queen;
            kept += static_cast<std::size_t>(!try_to_settle(queen));
        }
        waiting_.resize(kept);
        return kept < before;
    }

    /// The columns are in random order already, so reversing them on either side of a random cut
    /// does as well as a shuffle, and reads the memory in order.
    void redeal() {
        const auto reverse = [&](std::size_t begin, std::size_t end) {
            while (begin + 1 < end)
                std::swap(columns_[waiting_[begin++]], columns_[waiting_[--end]]);
        };
        const std::size_t cut = random_.below(waiting_.size() + 1);
        reverse(0, cut);
        reverse(cut, waiting_.size());
    }

    /// Swaps the columns of a waiting queen and a settled one, unless neither would then fit.
    /// Returns the one that is left waiting, if any.
    std::optional<int> trade(int queen, int partner) {
        diagonals_.flip(cell_of(partner));
        std::swap(columns_[queen], columns_[partner]);
        const bool queen_fits = try_to_settle(queen);
        const bool partner_fits = try_to_settle(partner);
        if (queen_fits) return partner_fits ? std::nullopt : std::optional(partner);
        if (!partner_fits) {
            std::swap(columns_[queen], columns_[partner]);
            diagonals_.flip(cell_of(partner));
        }
        return queen;
    }

    bool trade_until_settled() {
        constexpr std::size_t trades_per_queen = 100;
        std::vector<bool> is_waiting(size_);
        for (const int queen : waiting_) is_waiting[queen] = true;
        for (std::size_t trades = 0; !waiting_.empty(); ++trades) {
            if (trades == trades_per_queen * size_ || out_of_time(trades)) return false;
            std::swap(waiting_[random_.below(waiting_.size())], waiting_.back());
            const int queen = waiting_.back();
            const auto partner = static_cast<int>(random_.below(size_));
            if (is_waiting[partner]) continue;
            is_waiting[queen] = false;
            waiting_.pop_back();
            if (const std::optional<int> left = trade(queen, partner)) {
                is_waiting[*left] = true;
                waiting_.push_back(*left);
            }
        }
        return true;
    }

    const Remainder& remainder_;
    Random& random_;
    const Deadline& deadline_;
    std::size_t size_;
    std::vector<int> columns_;
    Diagonals diagonals_;  ///< Those that were taken before, and those of the settled queens.
    std::vector<int> waiting_;
};

}  // namespace

std::optional<std::vector<int>> search_by_repair(const Remainder& remainder, std::uint64_t seed,
                                                 const Deadline& deadline) {
    constexpr int attempts = 10;
    Random random(seed);
    for (int attempt = 0; attempt < attempts && !deadline.passed(); ++attempt) {
        if (auto columns = Repair(remainder, random, deadline).run()) return columns;
    }
    return std::nullopt;
}

}  // namespace bezzel::queens::completion
