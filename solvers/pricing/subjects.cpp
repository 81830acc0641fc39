#include <numeric>
#include <unordered_set>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/pricing/partition.hpp>
#include <bezzel/solvers/pricing/subjects.hpp>
#include <bezzel/solvers/pricing/windows.hpp>

namespace bezzel::pricing {

namespace {

bool is_total(const Expressions& expressions, const Subject& subject) {
    const auto needs_no_count = [&](const Root& root) {
        return root.node == subject.base && (!root.allowed || root.allowed->max == 0);
    };
    const Node::Kind kind = expressions[subject.base].kind;
    return kind == Node::Kind::sum ||
           (kind == Node::Kind::path && !std::ranges::all_of(subject.roots, needs_no_count));
}

/// False unless the penalty is a linear cost and no limit.
bool spread_cost(Reading& reading, int base, const Penalty& penalty) {
    const Interval range = reading.expressions[base].range;
    const auto [total, cost, slope] = penalty.corners[0];
    if (!penalty.is_exact || penalty.corners.size() != 2 || penalty.violation(range.min) > 0 ||
        penalty.violation(range.max) > 0)
        return false;
    reading.add_constant(cost);
    reading.add_constant(-slope * static_cast<double>(total));
    reading.add_cost({checked(static_cast<Wide>(slope)), base});
    return true;
}

bool is_link(const Expressions& expressions, const Subject& subject) {
    return subject.cells.size() <= (subject.penalty ? 2 : longest_window) || subject.slides ||
           expressions[subject.base].kind == Node::Kind::path;
}

std::uint64_t hash_of(std::span<const int> cells, int shift = 0) {
    std::uint64_t hash = 0;
    for (const int cell : cells) hash += Random(cell + shift).next();
    return hash;
}

/// A window slides if another has the same cells but for the first and the last, or has them all
/// one step on. A running total is one of three that each have one more cell.
void mark_sliding(std::vector<Subject>& subjects) {
    std::unordered_set<std::uint64_t> wholes, heads, tails, short_heads;
    const auto head = [](const Subject& one, int less = 1) {
        return hash_of(std::span(one.cells).first(one.cells.size() - less));
    };
    const auto tail = [](const Subject& one) { return hash_of(std::span(one.cells).subspan(1)); };
    const auto is_short = [](const Subject& one) {
        return one.cells.size() <= Windows::most_cells;
    };
    for (const Subject& one : subjects) {
        if (!is_short(one)) continue;
        wholes.insert(hash_of(one.cells));
        heads.insert(head(one));
        tails.insert(tail(one));
        short_heads.insert(head(one, 2));
    }
    for (Subject& one : subjects) {
        if (one.cells.size() <= 2 || !is_short(one)) continue;
        int step = one.cells.back();
        for (std::size_t i = 1; i < one.cells.size(); ++i)
            step = std::min(step, one.cells[i] - one.cells[i - 1]);
        const std::uint64_t whole = hash_of(one.cells);
        const bool runs = (wholes.contains(head(one)) &&
                           (wholes.contains(head(one, 2)) || heads.contains(whole))) ||
                          (heads.contains(whole) && short_heads.contains(whole));
        one.slides = runs || heads.contains(tail(one)) || tails.contains(head(one)) ||
                     wholes.contains(hash_of(one.cells, step)) ||
                     wholes.contains(hash_of(one.cells, -step));
    }
}

}  // namespace

std::vector<int> cells_of(const Expressions& expressions, int node) {
    if (expressions.is_cell(node)) return {node};
    std::vector<int> cone = expressions.cone(node);
    cone.erase(std::ranges::lower_bound(cone, expressions.cells()), cone.end());
    return cone;
}

std::vector<Subject> gather_subjects(Reading& reading, std::span<Value> values,
                                     DeadlinePoll& poll) {
    const Expressions& expressions = reading.expressions;
    std::map<int, std::vector<Root>> open;  // by base
    std::vector<Subject> subjects;
    // Totals that build on each other could take quadratic room.
    std::size_t room = 1'000'000 + 300 * static_cast<std::size_t>(expressions.size());
    while (!open.empty() || !reading.roots.empty()) {
        for (const Root& root : std::exchange(reading.roots, {}))
            open[expressions[root.node].base].push_back(root);
        auto last = open.extract(std::prev(open.end()));
        Subject subject{last.key(), std::move(last.mapped())};
        if (is_total(expressions, subject))
            subject.penalty = penalty_of(expressions, subject.base, subject.roots, values);
        if (subject.penalty && spread_cost(reading, subject.base, *subject.penalty)) continue;
        if (subject.penalty) subject.operands = expressions.flattened({Operand{1, subject.base}});
        subject.cells = cells_of(expressions, subject.base);
        poll.tick(DeadlinePoll::per_rule * subject.cells.size());
        if (subject.cells.size() > room) throw Error("too many long totals");
        room -= subject.cells.size();
        subjects.push_back(std::move(subject));
    }
    std::ranges::reverse(subjects);
    mark_sliding(subjects);
    return subjects;
}

std::vector<std::vector<int>> links_of(const Expressions& expressions,
                                       const std::vector<Subject>& subjects) {
    std::vector<std::vector<int>> links;
    for (const Subject& one : subjects) {
        if (is_link(expressions, one)) {
            links.push_back(one.cells);
            continue;
        }
        for (const Operand& part : one.operands) {
            if (!expressions.is_cell(part.node)) links.push_back(cells_of(expressions, part.node));
        }
    }
    return links;
}

std::vector<int> rows_by_groups(const Model& model, const Reading& reading,
                                const std::vector<Subject>& subjects) {
    std::vector<int> group_of(reading.expressions.cells(), -1), row_of(group_of.size());
    std::iota(row_of.begin(), row_of.end(), 0);
    for (int group = 0; group < std::ssize(model.groups()); ++group) {
        int first = -1;
        for (const Var x : model.groups()[group]) {
            const int cell = reading.cell_of[x.index()];
            if (cell < 0 || group_of[cell] == group) continue;
            if (std::exchange(group_of[cell], group) >= 0) return {};
            row_of[cell] = first = first < 0 ? cell : first;
        }
    }
    std::ptrdiff_t lead = 0;  // of those within a group over the others
    for (const Subject& one : subjects) {
        const auto is_within = [&](int cell) { return row_of[cell] == row_of[one.cells[0]]; };
        if (!one.penalty || one.slides) lead += std::ranges::all_of(one.cells, is_within) ? 1 : -1;
    }
    const bool are_rows = lead >= 0 && 2 * std::ranges::count(group_of, -1) < std::ssize(group_of);
    return are_rows ? row_of : std::vector<int>();
}

std::vector<int> rows_by_links(const Reading& reading, const std::vector<Subject>& subjects,
                               DeadlinePoll& poll) {
    Interner<int> sums;
    for (const Subject& one : subjects) {
        if (!one.penalty || is_link(reading.expressions, one)) continue;
        std::vector<int> cells;  // one for each term, whose others are linked to it anyway
        for (const Operand& part : one.operands)
            cells.push_back(cells_of(reading.expressions, part.node)[0]);
        std::ranges::sort(cells);
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        sums.number_of(cells);
    }
    return find_rows(reading.expressions.cells(), links_of(reading.expressions, subjects), sums,
                     poll);
}

}  // namespace bezzel::pricing
