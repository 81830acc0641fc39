#include <cmath>
#include <numeric>

#include <bezzel/solvers/lp/program.hpp>

namespace bezzel::lp {

namespace {

constexpr Wide largest_constant = Wide{1} << 118;

bool multiply_within(Wide a, Wide b, Wide limit, Wide& product) {
    // Checked in floating point first, so that the exact product cannot overflow.
    if (std::abs(static_cast<double>(a) * static_cast<double>(b)) > 0x1p120) return false;
    product = a * b;
    return product <= limit && product >= -limit;
}

/// A coefficient larger than the most by which the row can be broken is as good as that amount.
void tighten(const Program& program, Row& row, Wide excess) {
    for (auto& [column, coefficient] : row.entries) {
        if (std::abs(coefficient) <= excess) continue;
        const Interval range = program.columns[column].root;
        const auto smaller = static_cast<Value>(coefficient > 0 ? excess : -excess);
        row.bound -= Wide{coefficient - smaller} * (coefficient > 0 ? range.max : range.min);
        coefficient = smaller;
    }
}

void divide_by_common_factor(Row& row) {
    Value factor = 0;
    for (const Entry& entry : row.entries) {
        factor = std::gcd(factor, entry.coefficient);
        if (factor == 1) return;
    }
    if (factor == 0 || (row.equality && row.bound % factor != 0)) return;
    for (Entry& entry : row.entries) entry.coefficient /= factor;
    row.bound = floor_div(row.bound, factor);
}

}  // namespace

Form Form::of_column(int column) {
    Form form;
    form.entries_.push_back({column, 1});
    return form;
}

Form& Form::add(Wide factor, const Form& other) {
    if (factor == 0) return *this;
    Wide product = 0;
    overflowed_ = overflowed_ || other.overflowed_ ||
                  !multiply_within(factor, other.constant_, largest_constant, product) ||
                  !multiply_within(1, constant_ + product, largest_constant, product);
    if (!overflowed_) constant_ = product;
    return add(factor, other.entries_);
}

Form& Form::add(Wide factor, std::span<const Entry> entries) {
    for (const auto [column, coefficient] : entries) {
        Wide product = 0;
        overflowed_ = overflowed_ || !multiply_within(factor, coefficient, max_value, product);
        if (!overflowed_) entries_.push_back({column, static_cast<Value>(product)});
    }
    return *this;
}

double Form::at(std::span<const double> point) const {
    auto total = static_cast<double>(constant_);
    for (const auto [column, coefficient] : entries_)
        total += static_cast<double>(coefficient) * point[column];
    return total;
}

std::optional<Row> Form::as_row() const {
    if (overflowed_) return std::nullopt;
    Row row{entries_, -constant_};
    std::vector<Entry>& entries = row.entries;
    std::ranges::sort(entries, {}, &Entry::column);
    for (std::size_t i = 1; i < entries.size(); ++i) {
        if (entries[i].column != entries[i - 1].column) continue;
        entries[i].coefficient += std::exchange(entries[i - 1].coefficient, 0);
        if (std::abs(entries[i].coefficient) > max_value) return std::nullopt;
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.coefficient == 0; });
    return row;
}

double Program::magnitude(const Row& row) const {
    double total = std::abs(static_cast<double>(row.bound));
    for (const auto [column, coefficient] : row.entries) {
        const auto [min, max] = columns[column].root;
        total += static_cast<double>(std::abs(coefficient)) *
                 static_cast<double>(1 + std::max(max, -min));
    }
    return total;
}

std::pair<Wide, Wide> Program::range(const Row& row) const {
    Wide least = 0;
    Wide greatest = 0;
    for (const auto [column, coefficient] : row.entries) {
        const auto [min, max] = columns[column].root;
        least += Wide{coefficient} * (coefficient > 0 ? min : max);
        greatest += Wide{coefficient} * (coefficient > 0 ? max : min);
    }
    return {least, greatest};
}

void Program::remove_fixed(Row& row) const {
    std::erase_if(row.entries, [&](const Entry& entry) {
        const auto [min, max] = columns[entry.column].root;
        if (min == max) row.bound -= Wide{entry.coefficient} * min;
        return min == max;
    });
}

bool Program::simplify(Row& row) const {
    if (magnitude(row) > safe_magnitude) return false;
    remove_fixed(row);
    if (row.entries.empty()) return false;
    if (!row.equality) {
        const Wide excess = range(row).second - row.bound;
        if (excess <= 0) return false;
        tighten(*this, row, excess);
    }
    divide_by_common_factor(row);
    return true;
}

}  // namespace bezzel::lp
