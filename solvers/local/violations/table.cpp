// The violation of a table: the fewest positions in which a row differs from the values.
//
// Each row counts the positions in which it agrees. A change touches only the rows that have the
// old or the new value there, and the counts catch up only when the values are no row.

#include <numeric>

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

struct TableIndex {
    struct Column {
        std::vector<Value> values;  ///< Ascending, with one for each row.
        std::vector<int> rows;      ///< Where they stand.
    };

    explicit TableIndex(const Tuples& rows) : columns(rows.empty() ? 0 : rows[0].size()) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            Column& column = columns[i];
            column.rows.resize(rows.size());
            std::iota(column.rows.begin(), column.rows.end(), 0);
            std::ranges::stable_sort(column.rows, {}, [&](int row) { return rows[row][i]; });
            for (const int row : column.rows) column.values.push_back(rows[row][i]);
        }
    }

    [[nodiscard]] std::span<const int> rows_with(std::size_t position, Value value) const {
        const Column& column = columns[position];
        const auto [first, end] =
            std::equal_range(column.values.begin(), column.values.end(), value);
        return std::span(column.rows).subspan(first - column.values.begin(), end - first);
    }

    std::vector<Column> columns;
};

namespace {

class DistanceToARow final : public Violation {
public:
    DistanceToARow(const TableFields& rule, Tuple values, std::shared_ptr<const TableIndex> index)
        : Violation(values), rule_(rule), index_(std::move(index)) {}

    Value amount() override {
        constexpr std::size_t short_table = 64;  // its counts cost less than a search for the row
        effort_ += 8 + values_.size();
        if (rule_.rows->empty()) return 1;
        if (rule_.rows->size() > short_table && rule_.check(values_)) return 0;
        return std::ssize(values_) - most_agreement();
    }

    /// A step towards one of the nearest rows.
    std::optional<Remedy> remedy(Random& random) override {
        if (rule_.rows->empty()) return std::nullopt;
        const int most = most_agreement();
        const std::vector<Value>& row = (*rule_.rows)[*any_of(
            agreement_.size(), random, [&](std::size_t i) { return agreement_[i] == most; })];
        const std::size_t position =
            *any_of(row.size(), random, [&](std::size_t i) { return row[i] != values_[i]; });
        return Remedy{position, row[position]};
    }

private:
    void count(std::size_t position, int sign) {
        const std::span<const int> rows = index_->rows_with(position, counted_[position]);
        for (const int row : rows) {
            --rows_by_agreement_[agreement_[row]];
            ++rows_by_agreement_[agreement_[row] += sign];
        }
        effort_ += 16 + rows.size();
    }

    int most_agreement() {
        if (agreement_.empty()) {
            counted_ = values_;
            agreement_.resize(rule_.rows->size());
            rows_by_agreement_.resize(values_.size() + 1);
            rows_by_agreement_[0] = agreement_.size();
            for (std::size_t i = 0; i < values_.size(); ++i) count(i, 1);
        }
        for (std::size_t i = 0; i < values_.size(); ++i) {
            if (counted_[i] == values_[i]) continue;
            count(i, -1);
            counted_[i] = values_[i];
            count(i, 1);
        }
        int most = static_cast<int>(values_.size());
        while (rows_by_agreement_[most] == 0) --most;
        return most;
    }

    const TableFields& rule_;
    std::shared_ptr<const TableIndex> index_;
    std::vector<Value> counted_;  // the values that the counts are for
    std::vector<int> agreement_;  // by row
    std::vector<std::size_t> rows_by_agreement_;
};

}  // namespace

std::unique_ptr<Violation> violation_of(const TableFields& rule, Tuple values,
                                        TableIndexes& indexes) {
    std::shared_ptr<const TableIndex>& index = indexes[rule.rows.get()];
    if (!index) index = std::make_shared<const TableIndex>(*rule.rows);
    return std::make_unique<DistanceToARow>(rule, values, index);
}

}  // namespace bezzel::local
