// A square's chance is the product of a weight for each of its four lines. The weights are scaled,
// one direction after another, until the chances on every row and column add up to one, and those
// on every diagonal do so together with the chance that it stays empty. Crowded diagonals get small
// weights, which steers queens to the corners while there is still room there.
// This is iterative proportional fitting, or Sinkhorn scaling.
#include <algorithm>
#include <utility>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/queens/completion/guide.hpp>

namespace bezzel::queens::completion {

float Guide::chance(const FreeSquare& square) const {
    const auto& lines = square.lines;
    return weights_[lines[0]] * weights_[lines[1]] * weights_[lines[2]] * weights_[lines[3]];
}

void Guide::refine(std::span<const FreeSquare> squares) {
    // Without a solution the weights would run away.
    constexpr float least = 1e-6F;
    constexpr float most = 1e6F;
    std::vector<float> totals(weights_.size());
    for (const int direction : {0, 2, 3, 1}) {
        for (const FreeSquare& square : squares) totals[square.lines[direction]] += chance(square);
        for (std::size_t line = 0; line < totals.size(); ++line) {
            if (totals[line] == 0) continue;
            const float stays_empty = direction >= 2 ? weights_[line] : 0;
            const float total = std::exchange(totals[line], 0) + stays_empty;
            weights_[line] = std::clamp(weights_[line] / total, least, most);
        }
    }
}

void Guide::sort_likeliest_first(std::span<FreeSquare> squares) const {
    std::vector<std::pair<float, FreeSquare>> ranked;
    ranked.reserve(squares.size());
    for (const FreeSquare& square : squares) ranked.emplace_back(chance(square), square);
    if (seed_) {
        Random random(*seed_);
        for (auto& entry : ranked) entry.first *= static_cast<float>(random.fraction());
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    std::transform(ranked.begin(), ranked.end(), squares.begin(),
                   [](const auto& entry) { return entry.second; });
}

}  // namespace bezzel::queens::completion
