#include <cmath>

#include <bezzel/solvers/lp/cuts.hpp>

namespace bezzel::lp {

namespace {

double norm_of(const Row& row) {
    double squares = 0;
    for (const Entry& entry : row.entries) squares += std::pow(entry.coefficient, 2);
    return std::sqrt(squares);
}

}  // namespace

double Separation::efficacy(const Row& row) const { return row.excess(point) / norm_of(row); }

void Separation::offer(Row row) {
    constexpr double least_efficacy = 1e-4;
    store.spend(row.entries.size());
    if (program.simplify(row) && efficacy(row) > least_efficacy) cuts.push_back(std::move(row));
}

std::vector<Row> Separation::best(std::size_t most) && {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = 0; i < cuts.size(); ++i) ranked.emplace_back(-efficacy(cuts[i]), i);
    std::ranges::sort(ranked);

    std::vector<Row> chosen;
    std::vector<double> norms;
    std::vector<double> direction(cuts.empty() ? 0 : point.size());
    for (const auto& [score, i] : ranked) {
        if (chosen.size() == most) break;
        const double norm = norm_of(cuts[i]);
        for (const auto [column, coefficient] : cuts[i].entries)
            direction[column] = static_cast<double>(coefficient) / norm;
        bool parallel = false;
        for (std::size_t k = 0; k < chosen.size() && !parallel; ++k) {
            constexpr double largest_cosine = 0.9;
            const double product =
                chosen[k].excess(direction) + static_cast<double>(chosen[k].bound);
            parallel = product > largest_cosine * norms[k];
            store.spend(chosen[k].entries.size() / 16);
        }
        for (const Entry& entry : cuts[i].entries) direction[entry.column] = 0;
        if (parallel) continue;
        chosen.push_back(std::move(cuts[i]));
        norms.push_back(norm);
    }
    return chosen;
}

void find_chord(Separation& separation, const Square& square) {
    const double base = square.base.at(separation.point);
    if (!(std::abs(base) < 0x1p31)) return;
    const auto v = static_cast<Value>(std::floor(base));
    const Form excess = (2 * v + 1) * square.base - v * (v + 1) - square.square;
    if (std::optional<Row> row = excess.as_row()) separation.offer(*std::move(row));
}

}  // namespace bezzel::lp
