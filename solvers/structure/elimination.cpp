#include <algorithm>
#include <set>
#include <unordered_map>

#include <bezzel/solvers/structure/capped.hpp>
#include <bezzel/solvers/structure/elimination.hpp>

namespace bezzel {
namespace {

/// At 16 bytes a cell, these keep the tables within about 400 MB.
constexpr double most_cells_in_a_table = 1 << 22;
constexpr double most_cells_kept = 1 << 24;

using Scope = std::set<int>;

Value size_of(const Store& store, int x) { return store.size(Var::numbered(x)); }

double tuples_over(const Store& store, const Scope& scope) {
    double tuples = 1;
    for (const int x : scope) tuples *= static_cast<double>(size_of(store, x));
    return tuples;
}

Scope open_scope(const Store& store, const Rule& rule) {
    Scope scope;
    for (const Var x : rule.scope()) {
        if (!store.fixed(x)) scope.insert(x.index());
    }
    return scope;
}

/// A number for each tuple of values. The first variable's value changes fastest.
struct CountTable {
    Scope scope;
    std::vector<Count> cells;
};

class Eliminator {
public:
    Eliminator(const Store& store, const Deadline& deadline) : store_(store), deadline_(deadline) {}

    /// A 1 where the rule holds.
    [[nodiscard]] CountTable tabulate(const Rule& rule) const {
        CountTable table = filled(open_scope(store_, rule), 0);
        // For each place in the rule's scope: its values, and after how many cells it moves on.
        std::vector<std::vector<Value>> values;
        std::vector<std::size_t> periods;
        for (const Var x : rule.scope()) {
            const Var raw = Var::numbered(x.index());
            values.emplace_back();
            store_.for_each_value(raw, [&](Value v) { values.back().push_back(x.from_raw(v)); });
            periods.push_back(std::max<std::size_t>(1, stride_of(x.index(), table.scope)));
        }
        std::vector<Value> tuple(values.size());
        for (std::size_t cell = 0; cell < table.cells.size(); ++cell) {
            if (cell % cells_between_clock_readings == 0 && deadline_.passed()) break;
            for (std::size_t i = 0; i < tuple.size(); ++i)
                tuple[i] = values[i][cell / periods[i] % values[i].size()];
            table.cells[cell] = rule.check(tuple) ? 1 : 0;
        }
        return table;
    }

    [[nodiscard]] CountTable filled(Scope scope, Count value) const {
        const auto size = static_cast<std::size_t>(tuples_over(store_, scope));
        return {std::move(scope), std::vector<Count>(size, value)};
    }

    /// `product` must have all the variables of `factor`.
    void multiply(CountTable& product, const CountTable& factor) const {
        match_cells(product, factor.scope, [&](std::size_t cell, std::size_t match) {
            product.cells[cell] = capped_product(product.cells[cell], factor.cells[match]);
        });
    }

    [[nodiscard]] CountTable sum_over(int x, const CountTable& table) const {
        Scope rest = table.scope;
        rest.erase(x);
        CountTable sums = filled(rest, 0);
        match_cells(table, rest, [&](std::size_t cell, std::size_t match) {
            sums.cells[match] = capped_sum(sums.cells[match], table.cells[cell]);
        });
        return sums;
    }

private:
    static constexpr std::size_t cells_between_clock_readings = 4096;

    /// How far apart two cells lie that differ by one step in `x`; 0 if it is not in the scope.
    [[nodiscard]] std::size_t stride_of(int x, const Scope& scope) const {
        std::size_t stride = 1;
        for (const int y : scope) {
            if (y == x) return stride;
            stride *= size_of(store_, y);
        }
        return 0;
    }

    /// Visits each cell of `table` with the cell that has the same values in a table on `part`.
    template <class Visit>
    void match_cells(const CountTable& table, const Scope& part, Visit visit) const {
        struct Wheel {
            std::size_t size, stride, at;
        };
        std::vector<Wheel> odometer;
        for (const int x : table.scope)
            odometer.push_back(
                {static_cast<std::size_t>(size_of(store_, x)), stride_of(x, part), 0});
        std::size_t match = 0;
        for (std::size_t cell = 0; cell < table.cells.size(); ++cell) {
            visit(cell, match);
            for (Wheel& wheel : odometer) {
                match += wheel.stride;
                if (++wheel.at < wheel.size) break;
                match -= wheel.size * wheel.stride;
                wheel.at = 0;
            }
        }
    }

    const Store& store_;
    const Deadline& deadline_;
};

/// What waits for one variable: all in which it is the first to be eliminated.
struct Bucket {
    Scope scope;
    std::vector<const Rule*> rules;
    std::vector<CountTable> tables;
};

}  // namespace

std::optional<EliminationPlan> plan_elimination(const Model& model, const Store& store,
                                                const Component& component) {
    // Each variable counts among its own neighbours.
    std::unordered_map<int, Scope> neighbours;
    EliminationPlan plan;
    for (const int x : component.vars) neighbours[x] = {x};
    for (const std::size_t position : component.constraints) {
        const Scope scope = open_scope(store, *model.constraints()[position]);
        if (tuples_over(store, scope) > most_cells_in_a_table) return std::nullopt;
        plan.cells += tuples_over(store, scope) * static_cast<double>(scope.size());
        for (const int x : scope) neighbours[x].insert(scope.begin(), scope.end());
    }
    std::set<std::pair<std::size_t, int>> by_degree;
    for (const int x : component.vars) by_degree.insert({neighbours[x].size(), x});

    double kept = 0;
    while (!by_degree.empty()) {
        const int x = by_degree.extract(by_degree.begin()).value().second;
        Scope scope = std::move(neighbours[x]);
        const double cells = tuples_over(store, scope);
        kept += cells / static_cast<double>(size_of(store, x));
        if (cells > most_cells_in_a_table || kept > most_cells_kept) return std::nullopt;
        plan.order.push_back(x);
        plan.cells += cells * static_cast<double>(scope.size());
        scope.erase(x);
        for (const int y : scope) {
            by_degree.erase({neighbours[y].size(), y});
            neighbours[y].erase(x);
            neighbours[y].insert(scope.begin(), scope.end());
            by_degree.insert({neighbours[y].size(), y});
        }
    }
    return plan;
}

std::optional<Count> count_by_elimination(const Model& model, const Store& store,
                                          const Component& component, const EliminationPlan& plan,
                                          const Deadline& deadline) {
    std::unordered_map<int, std::size_t> turn_of;
    for (std::size_t turn = 0; turn < plan.order.size(); ++turn) turn_of[plan.order[turn]] = turn;
    // The extra bucket at the end takes the tables that have no variable left.
    std::vector<Bucket> buckets(plan.order.size() + 1);
    const auto bucket_for = [&](const Scope& scope) -> Bucket& {
        std::size_t first = plan.order.size();
        for (const int x : scope) first = std::min(first, turn_of[x]);
        buckets[first].scope.insert(scope.begin(), scope.end());
        return buckets[first];
    };
    for (const int x : plan.order) bucket_for({x});
    for (const std::size_t position : component.constraints) {
        const Rule& rule = *model.constraints()[position];
        bucket_for(open_scope(store, rule)).rules.push_back(&rule);
    }

    const Eliminator eliminator(store, deadline);
    for (std::size_t turn = 0;; ++turn) {
        const Bucket bucket = std::move(buckets[turn]);
        CountTable product = eliminator.filled(bucket.scope, 1);
        for (const Rule* rule : bucket.rules) {
            if (!deadline.passed()) eliminator.multiply(product, eliminator.tabulate(*rule));
        }
        for (const CountTable& table : bucket.tables) eliminator.multiply(product, table);
        if (deadline.passed()) return std::nullopt;
        if (turn == plan.order.size()) return product.cells[0];
        CountTable sums = eliminator.sum_over(plan.order[turn], product);
        Bucket& later = bucket_for(sums.scope);
        later.tables.push_back(std::move(sums));
    }
}

}  // namespace bezzel
