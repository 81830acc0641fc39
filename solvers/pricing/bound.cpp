#include <cmath>

#include <bezzel/solvers/pricing/bound.hpp>

namespace bezzel::pricing {

std::optional<Value> lower_bound(const Problem& problem, Sweeps::Duals duals, Planner& planner,
                                 const Deadline& deadline) {
    double bound = 0, magnitude = problem.reading.magnitude;
    const auto add = [&](double part) {
        bound += part;
        magnitude += std::abs(part);
    };
    add(problem.reading.constant);
    for (std::size_t tie = 0; tie < problem.ties.size(); ++tie) {
        const auto [min, max] = problem.ties[tie].range;
        add(problem.ties[tie].penalty.least(duals.rates[tie]));
        magnitude += std::abs(duals.rates[tie]) * static_cast<double>(max - min);
    }
    for (const Side& side : problem.sides)
        add(static_cast<double>(
            problem.reading.expressions.range({{side.root.weight, side.root.node}}).min));
    for (int number = 0; number < std::ssize(problem.rows); ++number) {
        if (deadline.passed()) return std::nullopt;
        const Row& row = problem.rows[number];
        Job job{number, row.costs, std::move(duals.multipliers[number])};
        for (int slot = 0; slot < std::ssize(job.prices); ++slot) {
            for (const auto [tie, amount] : row.ties[slot])
                job.prices[slot] += duals.rates[tie] * amount;
        }
        add(planner.bound(job));
    }
    constexpr double largest = 1e15, error = 1e-10;  // far more than doubles can have lost
    if (magnitude > largest) return std::nullopt;
    return static_cast<Value>(std::ceil(bound - error * (magnitude + 1)));
}

}  // namespace bezzel::pricing
