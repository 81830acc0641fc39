// Rounding a sum of a few rows (Marchand and Wolsey, 2001). A wide column that lies between its
// bounds hides the Booleans behind it, as an amount does the fixed charge that allows it. Adding a
// tight row that cancels it brings them into view. On `amount <= most * open` this gives flow
// covers.

#include <cmath>
#include <map>

#include <bezzel/solvers/lp/cuts.hpp>

namespace bezzel::lp {

namespace {

class Aggregator {
public:
    Aggregator(Separation& separation, std::span<const MeasuredRow* const> rows)
        : separation_(separation) {
        for (const MeasuredRow* row : rows) {
            separation.store.spend(1 + row->entries.size() / 8);
            const auto is_inside = [&](const Entry& entry) { return depth_of(entry.column) > 0; };
            if (row->entries.size() > separation.longest_combined() ||
                row->excess(separation.point) < -1e-6 * row->largest ||
                std::ranges::none_of(row->entries, is_inside))
                continue;
            if (!is_switch(*row)) starts_.push_back(row);
            for (const Entry& entry : row->entries) {
                if (is_inside(entry)) rows_of_[entry.column].push_back(row);
            }
        }
    }

    void run() {
        constexpr std::size_t most_starts = 200, most_rows = 4;  // besides the switches
        const std::size_t stride = 1 + starts_.size() / most_starts;
        for (std::size_t i = 0; i < starts_.size(); i += stride) {
            parts_.clear();
            sum_.clear();
            add(*starts_[i], 1);
            for (std::size_t rows = 1; rows <= most_rows; ++rows) {
                cancel_switched();
                round_both_ways();
                if (!cancel_deepest()) break;
            }
        }
    }

private:
    /// How far a wide column is from its nearer bound.
    [[nodiscard]] double depth_of(int number) const {
        const Column& column = separation_.program.columns[number];
        const double value = separation_.point[number];
        const double depth = std::min(value - static_cast<double>(column.root.min),
                                      static_cast<double>(column.root.max) - value);
        return column.is_binary() || depth < 1e-6 ? 0 : depth;
    }

    /// Whether the row bounds one column by a Boolean.
    [[nodiscard]] bool is_switch(const Row& row) const {
        return row.entries.size() == 2 && std::ranges::any_of(row.entries, [&](const Entry& entry) {
                   return separation_.program.columns[entry.column].is_binary();
               });
    }

    void add(const MeasuredRow& row, double multiplier) {
        parts_.push_back({&row, multiplier});
        for (const auto [column, coefficient] : row.entries) {
            if (depth_of(column) > 0) sum_[column] += multiplier * static_cast<double>(coefficient);
        }
        std::erase_if(sum_, [](const auto& entry) { return std::abs(entry.second) < 1e-9; });
    }

    /// Adds a row that has not been added yet, and is a switch or not, to cancel the column.
    bool cancel(int column, bool by_switch) {
        for (const MeasuredRow* row : rows_of_[column]) {
            if (is_switch(*row) != by_switch ||
                std::ranges::count(parts_, row, &RowSum::Part::row) > 0)
                continue;
            const Value own = std::ranges::find(row->entries, column, &Entry::column)->coefficient;
            add(*row, -sum_[column] / static_cast<double>(own));
            return true;
        }
        return false;
    }

    void cancel_switched() {
        for (const auto& entry : std::map(sum_)) cancel(entry.first, true);
    }

    bool cancel_deepest() {
        std::vector<std::pair<double, int>> columns;
        for (const auto& entry : sum_) columns.emplace_back(-depth_of(entry.first), entry.first);
        std::ranges::sort(columns);
        return std::ranges::any_of(columns,
                                   [&](auto entry) { return cancel(entry.second, false); });
    }

    /// With their slacks the rows are equations, so the multipliers may have either sign.
    void round_both_ways() {
        for (int way = 0; way < 2 && parts_.size() > 1; ++way) {
            round_row(separation_, sums_.of(parts_, 0x1p56), parts_);
            for (RowSum::Part& part : parts_) part.multiplier = -part.multiplier;
            separation_.store.spend(20 + separation_.point.size() / 32);
        }
    }

    Separation& separation_;
    std::vector<const MeasuredRow*> starts_;
    std::map<int, std::vector<const MeasuredRow*>> rows_of_;  // by column: the tight ones
    std::vector<RowSum::Part> parts_;
    std::map<int, double> sum_;  // by column, of those between their bounds
    RowSum sums_;
};

}  // namespace

void round_aggregates(Separation& separation, std::span<const MeasuredRow* const> rows) {
    Aggregator(separation, rows).run();
}

}  // namespace bezzel::lp
