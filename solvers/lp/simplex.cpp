// Every column and every row gets two finite bounds, so that any basis suits the dual method once
// its columns are at the right ones. The primal method is then never needed.

#include <cmath>

#include <ClpDualRowSteepest.hpp>
#include <ClpEventHandler.hpp>
#include <ClpFactorization.hpp>
#include <ClpSimplexDual.hpp>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/lp/simplex.hpp>

namespace bezzel::lp {

namespace {

/// Scaling by a power of two loses no digit.
double power_of_two_near(double size) { return size > 0 ? std::ldexp(1, std::ilogb(size)) : 1; }

/// Clp is shown nothing larger. If that changes the program, its multipliers just prove less.
double within_reach(double value) { return std::clamp(value, -1e9, 1e9); }

/// The most by which the costs that Clp sees can change the objective.
constexpr double perturbation = 0.02;

// Clp names its options by number alone.
constexpr int keep_work_areas = 1, keep_factorisation = 2, skip_setting_up = 4;
constexpr unsigned always_make_ray = 32 | 2097152, skip_matrix_checks = 128, in_a_search = 1024,
                   refactorise_seldom = 2048;

bool is_between_bounds(ClpSimplex::Status status) {
    return status == ClpSimplex::superBasic || status == ClpSimplex::isFree;
}

/// Guards against two things that Clp does on bad numbers. It is called before each run of pivots.
struct Watchdog final : ClpEventHandler {
    [[nodiscard]] ClpEventHandler* clone() const override { return new Watchdog(*this); }

    int event(Event which) override {
        constexpr int all_at_bounds = 8, carry_on = -1, stop = 0;
        if (which != endOfFactorization) return carry_on;
        // It can factorise for ever, with no pivot that would count against its limit.
        if (++factorisations > 30 + model_->numberIterations() / 5) return stop;
        // Mending a basis can leave a column between its bounds. If Clp then believes that there
        // is none, it aborts.
        bool found = false;
        for (int i = model_->numberColumns() + model_->numberRows(); i-- > 0;)
            found |= is_between_bounds(model_->getStatus(i));
        if (found) model_->setMoreSpecialOptions(model_->moreSpecialOptions() & ~all_at_bounds);
        return carry_on;
    }

    int factorisations = 0;  // in this solve
};

/// Clp's own pricing, which also counts the entries of each pivot's row and column. On a sparse
/// program they decide what the pivot costs, and they differ a hundredfold between programs.
struct CountingPricing final : ClpDualRowSteepest {
    [[nodiscard]] ClpDualRowPivot* clone(bool /*with_data*/) const override {
        return new CountingPricing(*this);
    }

    double updateWeights(CoinIndexedVector* row, CoinIndexedVector* spare,
                         CoinIndexedVector* second_spare, CoinIndexedVector* column) override {
        in_rows += row->getNumElements();
        const double pivot = ClpDualRowSteepest::updateWeights(row, spare, second_spare, column);
        in_columns += column->getNumElements();
        return pivot;
    }

    double in_rows = 0, in_columns = 0;  // in this solve
};

}  // namespace

Simplex::Simplex(const Program& program, const Store& store, std::span<const int> columns)
    : program_(program),
      store_(store),
      clp_(std::make_unique<ClpSimplexDual>()),
      columns_(columns.begin(), columns.end()),
      place_(program.columns.size(), -1) {
    std::vector<double> lower;
    std::vector<double> upper;
    for (const int column : columns) {
        // Any wider, and the tolerance would blur the difference between whole numbers.
        constexpr double widest_scale = 4096;
        const auto [min, max] = program.columns[column].root;
        place_[column] = static_cast<int>(column_scale_.size());
        column_scale_.push_back(
            power_of_two_near(std::min(static_cast<double>(max - min), widest_scale)));
        origin_.push_back(std::clamp<Value>(0, min, max));
        lower.push_back(scaled(column, min));
        upper.push_back(scaled(column, max));
    }
    // Equal costs make the dual method stall, so each is a little off. Clp would do that anew in
    // every solve, and need the primal method to undo it.
    std::vector<double> costs;
    for (const int column : columns) {
        const auto [min, max] = program.columns[column].root;
        const double share =
            (1 + Random(column).fraction()) / 2 / static_cast<double>(columns.size());
        costs.push_back(perturbation * share * scale(column) / static_cast<double>(max - min));
    }
    for (const auto [column, coefficient] : program.objective.entries)
        costs[place_[column]] += static_cast<double>(coefficient) * scale(column);
    double largest = 0;
    for (const double cost : costs) largest = std::max(largest, std::abs(cost));
    constexpr double largest_cost = 1024;
    objective_scale_ = power_of_two_near(largest / largest_cost);
    for (double& cost : costs) cost /= objective_scale_;
    objective_at_origin_ = static_cast<double>(at_origin(program.objective));

    const std::vector<CoinBigIndex> starts(columns.size() + 1);
    clp_->setLogLevel(0);
    clp_->loadProblem(static_cast<int>(columns.size()), 0, starts.data(), nullptr, nullptr,
                      lower.data(), upper.data(), costs.data(), nullptr, nullptr);
    clp_->scaling(0);
    clp_->createStatus();
    const Watchdog watchdog;
    clp_->passInEventHandler(&watchdog);
    CountingPricing pricing;
    clp_->setDualRowPivotAlgorithm(pricing);

    clp_->setSpecialOptions(always_make_ray | skip_matrix_checks | in_a_search |
                            refactorise_seldom);
    store_.spend(3000 + 4 * columns.size());
}

Simplex::~Simplex() = default;

double Simplex::scaled(int column, Value value) const {
    return within_reach(static_cast<double>(value - origin_[place_[column]]) / scale(column));
}

Wide Simplex::at_origin(const Row& row) const {
    Wide total = 0;
    for (const auto [column, coefficient] : row.entries)
        total += Wide{coefficient} * origin_[place_[column]];
    return total;
}

void Simplex::add_rows(std::span<const Row* const> rows) {
    if (rows.empty()) return;
    std::vector<double> lower;
    std::vector<double> upper;
    std::vector<CoinBigIndex> starts{0};
    std::vector<int> places;
    std::vector<double> elements;
    for (const Row* row : rows) {
        double largest = 0;
        for (const auto [column, coefficient] : row->entries)
            largest = std::max(largest, std::abs(static_cast<double>(coefficient)) * scale(column));
        row_scale_.push_back(power_of_two_near(largest));
        for (const auto [column, coefficient] : row->entries) {
            constexpr double negligible = 1e-11;
            const double element =
                static_cast<double>(coefficient) * scale(column) / row_scale_.back();
            if (std::abs(element) < negligible) continue;
            places.push_back(place_[column]);
            elements.push_back(element);
        }
        starts.push_back(static_cast<CoinBigIndex>(places.size()));
        const Wide shift = at_origin(*row);
        const auto side = [&](Wide sum) {
            return within_reach(static_cast<double>(sum - shift) / row_scale_.back());
        };
        upper.push_back(side(row->bound));
        lower.push_back(row->equality
                            ? upper.back()
                            : std::min(side(program_.range(*row).first), upper.back()) - 1);
    }
    clp_->addRows(static_cast<int>(rows.size()), lower.data(), upper.data(), starts.data(),
                  places.data(), elements.data());
    warm_ = false;
    store_.spend(places.size());
}

void Simplex::remove_rows(std::span<const int> positions) {
    if (positions.empty()) return;
    clp_->deleteRows(static_cast<int>(positions.size()), positions.data());
    for (const int position : positions) row_scale_[position] = 0;
    std::erase(row_scale_, 0);
    warm_ = false;
}

void Simplex::set_bounds(int column, Interval bounds) {
    const int place = place_[column];
    clp_->setColumnBounds(place, scaled(column, bounds.min), scaled(column, bounds.max));
    if (clp_->getColumnStatus(place) == ClpSimplex::basic) return;
    const bool dear = clp_->dualColumnSolution()[place] >= 0;
    clp_->setColumnStatus(place, dear ? ClpSimplex::atLowerBound : ClpSimplex::atUpperBound);
}

void Simplex::copy_basis(const Simplex& other, std::span<const int> positions) {
    for (int place = 0; place < std::ssize(columns_); ++place) {
        if (const int old = other.place_[columns_[place]]; old >= 0)
            clp_->setColumnStatus(place, other.clp_->getColumnStatus(old));
    }
    for (int row = 0; row < std::ssize(positions); ++row)
        clp_->setRowStatus(row, other.clp_->getRowStatus(positions[row]));
}

Simplex::Status Simplex::run(double limit, int pivots) {
    clp_->setDualObjectiveLimit(
        std::min((limit + perturbation - objective_at_origin_) / objective_scale_, COIN_DBL_MAX));
    clp_->setMaximumIterations(pivots);
    auto& watchdog = *static_cast<Watchdog*>(clp_->eventHandler());
    auto& pricing = *static_cast<CountingPricing*>(clp_->dualRowPivot());
    watchdog.factorisations = 0;
    pricing.in_rows = pricing.in_columns = 0;
    clp_->dual(0, warm_ ? keep_work_areas | keep_factorisation | skip_setting_up : keep_work_areas);

    // The weights are a least-squares fit to the times of eighteen programs of different shapes.
    const double rows = clp_->numberRows();
    const double factors =
        clp_->factorization()->numberElementsL() + clp_->factorization()->numberElementsU();
    const double pivoting = 1.3 * (pricing.in_rows + pricing.in_columns) +
                            pricing.in_rows * clp_->getNumElements() / (40 * (rows + 1));
    if (const int made = clp_->numberIterations(); made > 0)
        work_of_a_pivot_ = (work_of_a_pivot_ + 40 + pivoting / made) / 2;
    store_.spend(static_cast<std::uint64_t>(100 + rows + clp_->numberColumns() +
                                            2.4 * watchdog.factorisations * factors + pivoting));
    constexpr int wants_primal = 10;  // for reduced costs that are slightly off
    const bool nearly_optimal =
        clp_->status() == wants_primal && clp_->numberPrimalInfeasibilities() == 0;
    const int status = nearly_optimal ? 0 : clp_->status();
    warm_ = status == 0 || status == 1 || status == 3;
    if (!warm_) return Status::failed;
    return status == 0 ? Status::optimal : status == 1 ? Status::refuted : Status::unfinished;
}

Simplex::Status Simplex::solve(double limit, double work) {
    constexpr double fewest_pivots = 50;
    // Any more, and it is going round in circles.
    const double most_pivots = 200 + 20.0 * (clp_->numberRows() + clp_->numberColumns());
    Status status = run(
        limit, static_cast<int>(std::clamp(work / work_of_a_pivot_, fewest_pivots, most_pivots)));
    unfinished_pivots_ += std::max<double>(clp_->numberIterations(), fewest_pivots);
    if (status == Status::unfinished && unfinished_pivots_ >= most_pivots) status = Status::failed;
    if (status != Status::unfinished) unfinished_pivots_ = 0;
    if (status == Status::failed) {
        clp_->allSlackBasis(true);
        warm_ = false;
    }
    return status;
}

Simplex::Probe Simplex::probe(int column, Interval bounds, double limit, int pivots) {
    const int place = place_[column];
    const double lower = clp_->columnLower()[place];
    const double upper = clp_->columnUpper()[place];
    const std::vector<unsigned char> basis(
        clp_->statusArray(), clp_->statusArray() + clp_->numberRows() + clp_->numberColumns());
    set_bounds(column, bounds);
    const Probe result{run(limit, pivots) == Status::refuted, objective()};
    clp_->setColumnBounds(place, lower, upper);
    std::ranges::copy(basis, clp_->statusArray());
    warm_ = false;
    return result;
}

double Simplex::objective() const {
    return clp_->objectiveValue() * objective_scale_ + objective_at_origin_;
}

void Simplex::read_point(std::span<double> point) const {
    const double* values = clp_->primalColumnSolution();
    for (std::size_t place = 0; place < columns_.size(); ++place)
        point[columns_[place]] =
            values[place] * column_scale_[place] + static_cast<double>(origin_[place]);
}

double Simplex::reduced_cost(int column) const {
    return clp_->dualColumnSolution()[place_[column]] * objective_scale_ / scale(column);
}

bool Simplex::is_slack(int position) const {
    return clp_->getRowStatus(position) == ClpSimplex::basic;
}

std::vector<double> Simplex::unscaled(const double* multipliers, double factor) const {
    std::vector<double> result(row_scale_.size());
    for (std::size_t row = 0; row < result.size(); ++row)
        result[row] = factor * multipliers[row] / row_scale_[row];
    return result;
}

std::vector<double> Simplex::duals() const {
    return unscaled(clp_->dualRowSolution(), -objective_scale_);
}

std::vector<double> Simplex::ray() const {
    return clp_->rayExists() ? unscaled(clp_->internalRay(), 1) : std::vector<double>();
}

std::vector<double> Simplex::tableau_row(int column) const {
    if (!warm_ || clp_->pivotVariable() == nullptr || clp_->rowArray(0) == nullptr) return {};
    const std::span<const int> basic(clp_->pivotVariable(), row_scale_.size());
    const auto row = std::ranges::find(basic, place_[column]);
    if (row == basic.end()) return {};
    std::vector<double> inverse(basic.size());
    clp_->getBInvRow(static_cast<int>(row - basic.begin()), inverse.data());
    store_.spend(static_cast<std::uint64_t>(work_of_a_pivot_));
    return unscaled(inverse.data(), 1);
}

}  // namespace bezzel::lp
