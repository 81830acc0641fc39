// Propagation looks at one sum at a time, so it misses what a knapsack's weights mean for its
// profit. Any multiple of the sums, added up, is a valid sum too: a surrogate constraint (Glover,
// 1968). With the duals of the linear relaxation for multipliers it gives the relaxation's bound,
// and propagating it is reduced-cost fixing. The multipliers are found in floating point, but the
// adding is done in integers, so their quality can never affect an answer.
//
// With a cost to minimise, solvers/lp does this at every node. The row has its own dense simplex,
// because its exact numbers are part of the identity and the units of release 0.1's checkpoints.

#include <cmath>

#include <bezzel/csp/constraints/element.hpp>
#include <bezzel/solvers/presolve/passes.hpp>
#include <bezzel/solvers/presolve/relaxation.hpp>

namespace bezzel::presolve {

namespace {

/// With no cost, the aim is to leave every inequality as much room as can be, in proportion to its
/// length. The duals then pick out the rows that together leave the least.
bool aim_at_room(LinearProgram& program) {
    program.objective = static_cast<int>(program.widths.size());
    program.widths.push_back(1);
    bool weighted = false;
    for (LinearProgram::Inequality& row : program.rows) {
        if (row.equal) continue;
        Value reach = 0;
        for (const auto [column, coefficient] : row.entries) {
            reach += std::abs(coefficient) * program.widths[column];
            weighted = weighted || std::abs(coefficient) > 1;
        }
        row.entries.push_back({program.objective, -reach});
        row.bound -= reach;
    }
    return weighted;
}

/// A sum over all columns that is at most `bound`.
struct Combination {
    std::vector<Value> coefficients;
    Value bound = 0;
};

Combination combine(const Relaxation& relaxation, const std::vector<double>& duals) {
    const LinearProgram& program = relaxation.program;
    double size = 0;
    for (std::size_t r = 0; r < relaxation.first_choice_row; ++r) {
        double own = 1 + std::abs(static_cast<double>(program.rows[r].bound));
        for (const auto [column, coefficient] : program.rows[r].entries) {
            own += std::abs(static_cast<double>(coefficient * program.widths[column]));
        }
        size += std::abs(duals[r]) * own;
    }
    constexpr double room = 0x1p48;  // no number in the result is much larger
    Combination sum{std::vector<Value>(program.widths.size())};
    if (!std::isnormal(room / size)) return sum;  // 0 <= 0
    for (std::size_t r = 0; r < relaxation.first_choice_row; ++r) {
        const auto times = static_cast<Value>(duals[r] * (room / size));
        sum.bound += times * program.rows[r].bound;
        for (const auto [column, coefficient] : program.rows[r].entries) {
            sum.coefficients[column] += times * coefficient;
        }
    }
    return sum;
}

/// The combination as parts that are each at least 0, and their total at most `slack`.
struct Surrogate {
    struct Part {
        Value reach;
        Term term;
        const Relaxation::Choice* choice = nullptr;  // if set, `costs` by value replace `term`
        std::vector<Value> costs;
    };
    std::vector<Part> parts;
    Value slack = 0;

    Surrogate(const Relaxation& relaxation, const Combination& sum) : slack(sum.bound) {
        for (const auto& [x, column] : relaxation.ranges) {
            const Value coefficient = sum.coefficients[column];
            const Value width = relaxation.program.widths[column];
            if (coefficient < 0) slack -= coefficient * width;
            parts.push_back({std::abs(coefficient) * width,
                             {std::abs(coefficient), coefficient < 0 ? width - x : x}});
        }
        for (const Relaxation::Choice& choice : relaxation.choices) {
            const auto first = sum.coefficients.begin() + choice.first;
            std::vector<Value> costs(first, first + std::ssize(choice.values));
            const auto [least, most] = std::ranges::minmax(costs);
            for (Value& cost : costs) cost -= least;
            slack -= least;
            parts.push_back({most - least, {}, &choice, std::move(costs)});
        }
    }

    [[nodiscard]] Value total_reach() const {
        Value total = 0;
        for (const Part& part : parts) total += part.reach;
        return total;
    }
};

/// A new variable for what the value of a choice costs.
std::optional<Var> price_of(WorkingModel& work, const Surrogate::Part& part) {
    const std::vector<Value>& values = part.choice->values;
    constexpr Value widest = 1024;
    if (values.back() - values.front() > widest) return std::nullopt;
    Vars costs(values.back() - values.front() + 1);
    for (std::size_t k = 0; k < values.size(); ++k)
        costs[values[k] - values.front()] = part.costs[k];
    const Var price = work.variables.add(Domain::of(part.costs));
    work.globals.push_back(
        {is_element(price, std::move(costs), part.choice->var - values.front())});
    return price;
}

/// A long row is dear, so it must cut a twentieth off the range of the cost, which is the first
/// part. With no cost, it must leave its parts less than a tenth of their reach.
bool is_worth_adding(const Surrogate& surrogate, bool has_cost) {
    if (has_cost) return surrogate.slack < surrogate.parts[0].reach / 20 * 19;
    return surrogate.slack < surrogate.total_reach() / 10;
}

/// Leaves out the parts that together make up less than a hundredth of it.
Row as_row(WorkingModel& work, const Surrogate& surrogate) {
    const Value negligible = surrogate.total_reach() / 100 / std::ssize(surrogate.parts);
    Row row{.bound = surrogate.slack};
    for (const Surrogate::Part& part : surrogate.parts) {
        if (part.reach <= negligible) continue;
        if (part.choice == nullptr) {
            row.terms.push_back(part.term);
        } else if (const auto price = price_of(work, part)) {
            row.terms.push_back({1, *price});
        }
    }
    return row;
}

}  // namespace

void add_surrogate_row(WorkingModel& work) {
    const std::optional<Var> cost = work.cost;
    // Together these hold it to some ten milliseconds.
    constexpr std::size_t most_entries = 20'000;
    constexpr std::size_t most_cells = 500'000;
    constexpr std::size_t most_work = 20'000'000;
    const std::optional<Relaxation> relaxation = relax(work, cost, most_entries);
    if (!relaxation || relaxation->program.rows.size() < 2) return;
    LinearProgram program = relaxation->program;
    if (program.rows.size() * program.widths.size() > most_cells) return;
    if (!cost && !aim_at_room(program)) return;
    const Surrogate surrogate(*relaxation, combine(*relaxation, dual_values(program, most_work)));
    if (is_worth_adding(surrogate, cost.has_value())) work.rows.push_back(as_row(work, surrogate));
}

}  // namespace bezzel::presolve
