#include <numeric>
#include <set>

#include <bezzel/solvers/pricing/layout.hpp>
#include <bezzel/solvers/pricing/partition.hpp>

namespace bezzel::pricing {

namespace {

using Lists = std::vector<std::vector<int>>;

bool is_in_one_row(const std::vector<int>& cells, const std::vector<int>& row_of) {
    return std::ranges::all_of(cells, [&](int cell) { return row_of[cell] == row_of[cells[0]]; });
}

/// By cell: the first of those that become one with it. The cells that the most terms read together
/// are joined first.
std::vector<int> leaders(const Expressions& expressions, const std::vector<Subject>& subjects,
                         const std::vector<int>& row_of) {
    std::map<std::vector<int>, int> terms;  // how many there are, by their cells
    for (const Subject& subject : subjects) {
        // A total of much of the model, such as a part of the cost, is no tie.
        if (is_in_one_row(subject.cells, row_of) || 3 * subject.cells.size() > row_of.size())
            continue;
        for (const Operand& part : subject.operands) {
            if (!expressions.is_cell(part.node)) ++terms[cells_of(expressions, part.node)];
        }
    }
    std::vector<std::pair<std::vector<int>, int>> ranked(terms.begin(), terms.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.second; });
    std::vector<int> leader(row_of.size());
    std::iota(leader.begin(), leader.end(), 0);
    std::vector<bool> is_joined(row_of.size());
    for (const auto& term : ranked) {
        const std::vector<int>& cells = term.first;
        double symbols = 1;
        for (const int cell : cells) symbols *= expressions.symbols(cell);
        if (symbols > most_symbols || !is_in_one_row(cells, row_of) ||
            std::ranges::any_of(cells, [&](int cell) { return is_joined[cell]; }))
            continue;
        for (const int cell : cells) leader[cell] = cells[0], is_joined[cell] = true;
    }
    return leader;
}

/// How many cells of their own rows the links pass over or read, with the cells in this order.
std::size_t total_span(const Lists& links, const std::vector<int>& order,
                       const std::vector<int>& row_of) {
    std::vector<int> position(row_of.size()), length(row_of.size());
    for (const int cell : order) position[cell] = length[row_of[cell]]++;
    std::size_t span = 0;
    for (const std::vector<int>& link : links) {
        const auto [first, last] =
            std::ranges::minmax(link, {}, [&](int cell) { return position[cell]; });
        span += position[last] - position[first] + 1;
    }
    return span;
}

/// The next cell is one of the link that lacks the fewest, and of those the one that began first.
std::vector<int> order_along(const Lists& links, const std::vector<int>& given, std::size_t cells) {
    Lists links_at(cells);
    std::vector<std::tuple<std::size_t, std::size_t, int>> ranks;  // lack, beginning and link
    for (int link = 0; link < std::ssize(links); ++link) {
        for (const int cell : links[link]) links_at[cell].push_back(link);
        ranks.emplace_back(links[link].size(), cells, link);
    }
    std::set<std::tuple<std::size_t, std::size_t, int>> begun;
    std::vector<bool> is_placed(cells);
    const auto is_open = [&](int cell) { return !is_placed[cell]; };
    std::vector<int> order;
    for (auto fresh = given.begin(); order.size() < given.size();) {
        if (begun.empty()) fresh = std::find_if(fresh, given.end(), is_open);
        const int cell = begun.empty()
                             ? *fresh
                             : *std::ranges::find_if(links[std::get<int>(*begun.begin())], is_open);
        is_placed[cell] = true;
        order.push_back(cell);
        for (const int link : links_at[cell]) {
            begun.erase(ranks[link]);
            auto& [lack, beginning, number] = ranks[link];
            beginning = std::min(beginning, order.size());
            if (--lack > 0) begun.insert(ranks[link]);
        }
    }
    return order;
}

}  // namespace

Layout better_layout(const Expressions& expressions, const std::vector<Subject>& subjects,
                     const std::vector<int>& row_of) {
    const std::vector<int> leader = leaders(expressions, subjects, row_of);
    Lists members(leader.size()), links;
    std::vector<int> order;
    for (int cell = 0; cell < expressions.cells(); ++cell) {
        members[leader[cell]].push_back(cell);
        if (leader[cell] == cell) order.push_back(cell);
    }
    std::size_t places = 0;
    Lists scopes = links_of(expressions, subjects);
    for (const Subject& one : subjects) {
        if (one.penalty && !one.slides && one.cells.size() <= longest_window)
            scopes.push_back(one.cells);
    }
    for (std::vector<int>& link : scopes) {
        if (!is_in_one_row(link, row_of)) continue;
        for (int& cell : link) cell = leader[cell];
        std::ranges::sort(link);
        link.erase(std::unique(link.begin(), link.end()), link.end());
        places += link.size();
        links.push_back(std::move(link));
    }
    const std::size_t span = total_span(links, order, row_of);
    bool is_better = order.size() < leader.size();
    if (5 * span > 6 * places) {
        // An automaton must keep its order, so it counts as a chain of pairs.
        Lists short_links;
        for (const std::vector<int>& link : links) {
            if (link.size() <= longest_window) short_links.push_back(link);
            for (std::size_t i = 1; link.size() > longest_window && i < link.size(); ++i)
                short_links.push_back({link[i - 1], link[i]});
        }
        std::vector<int> other = order_along(short_links, order, leader.size());
        if (6 * total_span(short_links, other, row_of) < 5 * total_span(short_links, order, row_of))
            order = std::move(other), is_better = true;
    }
    Layout layout;
    if (is_better) {
        for (const int cell : order) layout.push_back(std::move(members[cell]));
    }
    return layout;
}

}  // namespace bezzel::pricing
