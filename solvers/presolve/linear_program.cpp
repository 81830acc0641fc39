// The dual simplex method (Lemke, 1954) on a dense tableau. Every column has two bounds, so it can
// start at once, and it may stop at any step with multipliers that are valid, if not the best.

#include <cmath>
#include <limits>
#include <tuple>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/presolve/linear_program.hpp>

namespace bezzel::presolve {

namespace {

using Reals = std::vector<double>;

/// Each row is `basic variable + sum of the nonbasic ones = constant`, and at first its basic
/// variable is its slack. Columns are scaled to range from 0 to 1, and rows to entries up to 1.
class DualSimplex {
public:
    explicit DualSimplex(const LinearProgram& program)
        : columns_(static_cast<int>(program.widths.size())), costs_(columns_) {
        Random random(1);  // slightly different costs keep it from stalling
        for (int j = 0; j < columns_; ++j) {
            nonbasic_.push_back({j, 0, 1});
            costs_[j] = j == program.objective ? 1 : tolerance * (1 + random.fraction());
        }
        for (const LinearProgram::Inequality& row : program.rows) add_row(row, program.widths);
    }

    /// Brings the basic variable that is furthest out of its range to its bound. False if there is
    /// none, or if no move can do that.
    bool step() {
        const auto excess = [](const Unknown& x) {
            return x.value - std::clamp(x.value, 0.0, x.max);
        };
        const auto worst = std::ranges::max_element(
            basic_, {}, [&](const Unknown& x) { return std::abs(excess(x)); });
        if (worst == basic_.end() || !(std::abs(excess(*worst)) > tolerance)) return false;
        const std::size_t row = worst - basic_.begin();
        const int column = cheapest_repair(rows_[row], excess(*worst));
        if (column < 0) return false;
        const double move = excess(*worst) / rows_[row][column];
        for (std::size_t i = 0; i < rows_.size(); ++i) basic_[i].value -= move * rows_[i][column];
        nonbasic_[column].value += move;
        pivot(row, column);
        return true;
    }

    /// The reduced costs of the slacks.
    [[nodiscard]] Reals duals() const {
        Reals duals(rows_.size());
        for (int j = 0; j < columns_; ++j) {
            const int row = nonbasic_[j].number - columns_;
            if (row < 0) continue;
            duals[row] =
                (nonbasic_[j].max > 0 ? std::max(costs_[j], 0.0) : costs_[j]) / scales_[row];
        }
        return duals;
    }

    [[nodiscard]] std::size_t work() const { return work_; }

private:
    struct Unknown {
        int number;  // the columns, then the slacks
        double value;
        double max;
    };

    void add_row(const LinearProgram::Inequality& given, const std::vector<Value>& widths) {
        Reals& row = rows_.emplace_back(columns_);
        double& scale = scales_.emplace_back(1);
        for (const auto [column, coefficient] : given.entries) {
            row[column] += static_cast<double>(coefficient * widths[column]);
            scale = std::max(scale, std::abs(row[column]));
        }
        for (double& entry : row) entry /= scale;
        basic_.push_back({columns_ + static_cast<int>(basic_.size()),
                          static_cast<double>(given.bound) / scale,
                          given.equal ? 0 : std::numeric_limits<double>::infinity()});
    }

    /// The nonbasic variable that takes `excess` from the row at the least cost, or -1.
    [[nodiscard]] int cheapest_repair(const Reals& row, double excess) const {
        int best = -1;
        double least = std::numeric_limits<double>::infinity();
        for (int j = 0; j < columns_; ++j) {
            const bool can_rise = 2 * nonbasic_[j].value < nonbasic_[j].max;
            const double effect = can_rise == (excess > 0) ? row[j] : -row[j];
            if (effect <= tolerance || nonbasic_[j].max == 0) continue;
            const double price = (std::abs(costs_[j]) + tolerance * tolerance) / effect;
            if (price < least) std::tie(least, best) = std::pair(price, j);
        }
        return best;
    }

    void pivot(std::size_t row, int column) {
        std::swap(basic_[row], nonbasic_[column]);
        Reals& source = rows_[row];
        const double inverse = 1 / std::exchange(source[column], 1);
        for (double& entry : source) entry *= inverse;
        const auto eliminate = [&](Reals& target) {
            const double times = std::exchange(target[column], 0);
            if (std::abs(times) < tolerance * tolerance) return;
            for (int j = 0; j < columns_; ++j) target[j] -= times * source[j];
            work_ += columns_;
        };
        for (Reals& other : rows_) {
            if (&other != &source) eliminate(other);
        }
        eliminate(costs_);
        work_ += 8 * (columns_ + rows_.size());  // the rest of a step
    }

    static constexpr double tolerance = 1e-7;

    int columns_;
    std::vector<Reals> rows_;
    Reals costs_, scales_;
    std::vector<Unknown> basic_, nonbasic_;
    std::size_t work_ = 0;
};

}  // namespace

std::vector<double> dual_values(const LinearProgram& program, std::size_t most_work) {
    DualSimplex simplex(program);
    for (bool moved = true; moved && simplex.work() < most_work;) moved = simplex.step();
    return simplex.duals();
}

}  // namespace bezzel::presolve
