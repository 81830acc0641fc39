// Cells that stand side by side in a link are joined, the pairs with the most links first. Alone,
// that would join two people for one rule between them. But most cells of a sum along a row have a
// neighbour in that sum, and few of a sum across the rows do. So two rows stay apart if the sums
// across them meet both.

#include <algorithm>
#include <numeric>
#include <tuple>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/solvers/pricing/partition.hpp>

namespace bezzel::pricing {

namespace {

constexpr int shortest_row = 3;

using Pair = std::pair<int, int>;

void add_neighbours(const std::vector<int>& cells, std::vector<Pair>& pairs) {
    for (std::size_t i = 1; i < cells.size(); ++i) pairs.emplace_back(cells[i - 1], cells[i]);
}

/// Each pair once: first those that come most often, and of those the closest.
std::vector<Pair> by_strength(std::vector<Pair> pairs) {
    std::ranges::sort(pairs);
    std::vector<std::tuple<int, int, Pair>> ranked;
    for (const Pair& pair : pairs) {
        if (ranked.empty() || std::get<Pair>(ranked.back()) != pair)
            ranked.emplace_back(0, pair.second - pair.first, pair);
        --std::get<0>(ranked.back());
    }
    std::ranges::sort(ranked);
    pairs.clear();
    for (const auto& one : ranked) pairs.push_back(std::get<Pair>(one));
    return pairs;
}

bool runs_along(const std::vector<int>& sum, const std::vector<std::vector<int>>& neighbours) {
    const auto is_in_sum = [&](int cell) { return std::ranges::binary_search(sum, cell); };
    const auto has_neighbour = [&](int cell) {
        return std::ranges::any_of(neighbours[cell], is_in_sum);
    };
    return 4 * std::ranges::count_if(sum, has_neighbour) > 3 * std::ssize(sum);
}

/// A cell with no row to speak of, such as a flag for a weekend worked, joins the one row with
/// which it shares a scope.
void take_in_strays(const auto& scopes, std::vector<int>& row_of) {
    std::vector<int> sizes(row_of.size()), joins(row_of.size());
    for (const int row : row_of) ++sizes[row];
    std::iota(joins.begin(), joins.end(), 0);
    for (int i = 0; i < std::ssize(scopes); ++i) {
        std::vector<int> strays, others;
        for (const int cell : scopes[i])
            (sizes[row_of[cell]] < shortest_row ? strays : others).push_back(row_of[cell]);
        if (others.size() < strays.size() ||
            std::ranges::count(others, others[0]) < std::ssize(others))
            continue;
        for (const int stray : strays) joins[stray] = others[0];
    }
    for (int& row : row_of) row = joins[row];
}

}  // namespace

bool are_long_rows(const std::vector<int>& sizes, double part) {
    double all = 0, in_long_rows = 0;
    for (const int size : sizes) {
        all += size;
        if (size >= shortest_row) in_long_rows += size;
    }
    return in_long_rows > part * all && std::ranges::max(sizes) <= 0.8 * in_long_rows;
}

std::vector<int> find_rows(int cells, const std::vector<std::vector<int>>& links,
                           const Interner<int>& sums, DeadlinePoll& poll) {
    std::vector<Pair> pairs, along;
    for (const std::vector<int>& link : links) add_neighbours(link, pairs);
    pairs = by_strength(std::move(pairs));
    std::vector<std::vector<int>> neighbours(cells), across(cells);
    for (const auto& [first, second] : pairs) {
        neighbours[first].push_back(second);
        neighbours[second].push_back(first);
    }
    std::vector<int> others, longest_along(cells, -1);
    for (int sum = 0; sum < sums.size(); ++sum) {
        poll.tick(sums[sum].size());
        if (!runs_along(sums[sum], neighbours)) {
            others.push_back(sum);
            continue;
        }
        add_neighbours(sums[sum], along);
        if (3 * std::ssize(sums[sum]) > cells) continue;  // it runs along many rows
        for (const int cell : sums[sum]) {
            int& longest = longest_along[cell];
            if (longest < 0 || sums[longest].size() < sums[sum].size()) longest = sum;
        }
    }
    // A count of Saturdays has no neighbours either, but it lies within the count of all days.
    for (const int sum : others) {
        const int around = longest_along[sums[sum][0]];
        const auto is_within = [&](int cell) { return longest_along[cell] == around; };
        if (around >= 0 && std::ranges::all_of(sums[sum], is_within)) continue;
        for (const int cell : sums[sum]) across[cell].push_back(sum);
    }
    along = by_strength(std::move(along));
    // A link from one such sum to another waits until each is whole, and can be seen to be a row.
    const auto waiting = std::stable_partition(pairs.begin(), pairs.end(), [&](const Pair& pair) {
        return longest_along[pair.first] == longest_along[pair.second];
    });
    pairs.insert(waiting, along.begin(), along.end());

    boost::disjoint_sets_with_storage<> rows(cells);
    const auto sums_that_meet = [&](int cell, int row) {
        return std::ranges::count_if(across[cell], [&](int sum) {
            poll.tick(sums[sum].size());
            return std::ranges::any_of(sums[sum],
                                       [&](int other) { return rows.find_set(other) == row; });
        });
    };
    for (const auto& [first, second] : pairs) {
        const int one = rows.find_set(first), other = rows.find_set(second);
        if (one == other) continue;
        const auto meeting = sums_that_meet(first, other) + sums_that_meet(second, one);
        if (meeting == 0 || 2 * meeting < std::ssize(across[first]) + std::ssize(across[second]))
            rows.union_set(one, other);
    }
    std::vector<int> row_of(cells);
    for (int cell = 0; cell < cells; ++cell) row_of[cell] = rows.find_set(cell);
    take_in_strays(sums, row_of);
    take_in_strays(links, row_of);
    return row_of;
}

}  // namespace bezzel::pricing
