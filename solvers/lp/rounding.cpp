// Mixed-integer rounding (Marchand and Wolsey, 2001). Each column is measured from its nearer
// bound, so that it is a whole number that is never negative, as the slack of a row is. The row is
// divided by one of its coefficients and rounded. On a row of the simplex tableau this is Gomory's
// cut.

#include <cmath>

#include <bezzel/solvers/lp/cuts.hpp>

namespace bezzel::lp {

namespace {

/// A column or a slack as the distance from a bound.
struct Distance {
    Value coefficient;
    double value;  // at the point
    int column;
    bool from_max;
    const Row* slack_of = nullptr;
};

/// The rounding function for one divisor, times `steps`, and itself rounded down.
struct Rounding {
    Rounding(Value by, Wide bound, Value finest)
        : divisor(by),
          remainder(static_cast<Value>(bound - floor_div(bound, by) * by)),
          steps(std::min(divisor - remainder, finest)) {}

    [[nodiscard]] Wide operator()(Wide a) const {
        const Wide whole = floor_div(a, divisor);
        const Wide above = std::max<Wide>(a - whole * divisor - remainder, 0);
        return steps * whole + steps * above / (divisor - remainder);
    }

    Value divisor, remainder, steps;
};

/// How far the rounded row would be from the point, among the distances that are not 0 there.
double promise_of(std::span<const Distance> moved, Wide bound, Value divisor) {
    const double quotient = static_cast<double>(bound) / static_cast<double>(divisor);
    const double fraction = quotient - std::floor(quotient);
    if (fraction < 0.02 || fraction > 0.98) return 0;
    double excess = -std::floor(quotient);
    double squares = 0;
    for (const Distance& term : moved) {
        const double a = static_cast<double>(term.coefficient) / static_cast<double>(divisor);
        const double rounded =
            std::floor(a) + std::max(a - std::floor(a) - fraction, 0.0) / (1 - fraction);
        excess += rounded * term.value;
        squares += rounded * rounded;
    }
    return excess / std::sqrt(squares + 1e-9);
}

/// One of the coefficients of the columns that are off their bounds, or a small fraction of it.
std::optional<Value> best_divisor(std::span<const Distance> terms, Wide bound) {
    std::vector<Distance> moved;
    std::vector<Value> divisors;
    for (const Distance& term : terms) {
        if (term.value < 1e-6) continue;
        moved.push_back(term);
        if (term.slack_of == nullptr) divisors.push_back(std::abs(term.coefficient));
    }
    std::ranges::sort(divisors, std::greater());
    divisors.erase(std::unique(divisors.begin(), divisors.end()), divisors.end());
    constexpr std::size_t most_tried = 8;
    divisors.resize(std::min(divisors.size(), most_tried));

    std::optional<Value> best;
    double most = 1e-3;
    const auto attempt = [&](Value divisor) {
        const double promise = divisor > 1 ? promise_of(moved, bound, divisor) : 0;
        if (promise > most) std::tie(most, best) = std::pair(promise + 1e-9, divisor);
    };
    for (const Value divisor : divisors) attempt(divisor);
    const Value whole = best.value_or(0);
    for (const Value part : {2, 4, 8}) attempt(whole / part);
    return best;
}

/// Brings the coefficients down to a size that the simplex method can tell apart.
void shorten(const Program& program, Row& row) {
    constexpr int most_bits = 16;
    std::uint64_t largest = 0;
    for (const Entry& entry : row.entries)
        largest = std::max<std::uint64_t>(largest, std::abs(entry.coefficient));
    const int shift = static_cast<int>(std::bit_width(largest)) - most_bits;
    if (shift <= 0) return;
    const Value divisor = Value{1} << shift;
    for (auto& [column, coefficient] : row.entries) {
        const Value nearest = (coefficient + divisor / 2) >> shift;
        const Value error = nearest * divisor - coefficient;
        const auto [min, max] = program.columns[column].root;
        row.bound += Wide{error} * (error > 0 ? max : min);
        coefficient = nearest;
    }
    row.bound = floor_div(row.bound, divisor);
    std::erase_if(row.entries, [](const Entry& entry) { return entry.coefficient == 0; });
}

}  // namespace

void round_row(Separation& separation, const Row& sum, std::span<const RowSum::Part> parts) {
    const Program& program = separation.program;
    double largest = 0;
    for (const Entry& entry : sum.entries)
        largest = std::max(largest, std::abs(static_cast<double>(entry.coefficient)));

    std::vector<Distance> terms;
    Wide bound = sum.bound;
    for (const auto [column, coefficient] : sum.entries) {
        const auto [min, max] = program.columns[column].root;
        const double above = separation.point[column] - static_cast<double>(min);
        const double below = static_cast<double>(max) - separation.point[column];
        // What the rounding of the multipliers left behind goes, at the bound that is safe.
        const bool is_noise =
            std::abs(static_cast<double>(coefficient)) * (above + below) < 1e-7 * largest;
        const bool from_max = is_noise ? coefficient < 0 : below < above;
        bound -= Wide{coefficient} * (from_max ? max : min);
        if (!is_noise)
            terms.push_back({from_max ? -coefficient : coefficient, from_max ? below : above,
                             column, from_max});
    }
    if (!parts.empty() && terms.size() > 2 * separation.longest_combined()) return;
    for (const RowSum::Part& part : parts) {
        if (part.whole != 0 && !part.row->equality)
            terms.push_back({part.whole, -part.row->excess(separation.point), 0, false, part.row});
    }
    separation.store.spend(terms.size());
    const std::optional<Value> divisor = best_divisor(terms, bound);
    if (!divisor) return;

    // A slack's coefficient is multiplied by those of its row, so it needs the finer steps.
    const Rounding round(*divisor, bound, parts.empty() ? 1 << 10 : 1 << 30);
    if (std::abs(static_cast<double>(bound)) > 0x1p60 * static_cast<double>(*divisor)) return;
    Form excess = -round(bound);
    for (const Distance& term : terms) {
        const Wide factor = round(term.coefficient);
        if (factor == 0) continue;
        if (term.slack_of != nullptr) {
            excess.add(factor, term.slack_of->bound);
            excess.add(-factor, term.slack_of->entries);
        } else {
            const auto [min, max] = program.columns[term.column].root;
            excess.add(factor, term.from_max ? max : -min);
            excess.add(factor, std::array{Entry{term.column, term.from_max ? -1 : 1}});
        }
    }
    separation.store.spend(2 * excess.entries().size());
    std::optional<Row> cut = excess.as_row();
    if (!cut || !program.simplify(*cut)) return;
    shorten(program, *cut);
    if (parts.empty() || cut->entries.size() <= separation.longest_combined())
        separation.offer(*std::move(cut));
}

}  // namespace bezzel::lp
