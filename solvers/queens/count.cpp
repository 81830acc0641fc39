#include <cstdint>
#include <string>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/queens/count.hpp>

namespace bezzel::queens {
namespace {

/// Backtracks row by row. For fundamental solutions each board adds the number of turns that
/// leave it unchanged, and the sum is divided by 8 (Burnside's lemma).
class RowCountWorker final : public UnitWorker {
public:
    RowCountWorker(int n, Counted what) : n_(n), what_(what) {}

    std::optional<Count> run(UnitIndex /*unit*/, const Deadline& deadline) override {
        if (!place(0, 0, 0, 0, deadline)) return std::nullopt;
        return sum_;
    }

private:
    bool place(int row, std::uint64_t columns, std::uint64_t left, std::uint64_t right,
               const Deadline& deadline) {
        if (row == n_) sum_ += what_ == Counted::all ? 1 : fixing_turns();
        if (row == n_ - 10 && deadline.passed()) return false;
        auto free = ~(columns | left | right) & ((std::uint64_t{1} << n_) - 1);
        for (; free != 0; free &= free - 1) {
            const auto bit = free & -free;
            column_[row] = __builtin_ctzll(bit);
            if (!place(row + 1, columns | bit, (left | bit) << 1, (right | bit) >> 1, deadline)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] int fixing_turns() const {
        bool half = true;
        bool quarter = true;
        for (int row = 0; row < n_; ++row) {
            half = half && column_[n_ - 1 - row] == n_ - 1 - column_[row];
            quarter = quarter && column_[column_[row]] == n_ - 1 - row;
        }
        return n_ <= 1 ? 8 : 1 + (half ? 1 : 0) + (quarter ? 2 : 0);
    }

    int n_;
    Counted what_;
    int column_[max_count_size] = {};
    Count sum_ = 0;
};

class RowCountJob final : public UnitJob {
public:
    RowCountJob(int n, Counted what) : n_(n), what_(what) {}

    [[nodiscard]] UnitIndex unit_count() const override { return 1; }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override {
        return std::make_unique<RowCountWorker>(n_, what_);
    }
    [[nodiscard]] Count finish(Count sum) const override {
        return what_ == Counted::all ? sum : sum / 8;
    }

private:
    int n_;
    Counted what_;
};

}  // namespace

std::unique_ptr<UnitJob> make_count_job(int n, Counted what) {
    if (n < 0 || n > max_count_size) {
        throw Error("cannot count a board of size " + std::to_string(n) + ": the limit is " +
                    std::to_string(max_count_size));
    }
    return std::make_unique<RowCountJob>(n, what);
}

}  // namespace bezzel::queens
