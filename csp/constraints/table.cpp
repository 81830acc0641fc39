// Tables. A forbidden row is a clause. An allowed table over two variables is a clause for each
// value; a wider one gets a Boolean for each row, which learning can speak of, or Compact-Table.

#include <map>

#include <fmt/core.h>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/csp/propagation/tables/compact_table.hpp>

namespace bezzel {

namespace {

/// Leaves each open variable once, and the rows that are still possible.
void simplify_table(const Store& store, Vars& vars, Tuples& rows) {
    std::map<int, std::size_t> first_column;  // by variable number
    std::vector<std::size_t> kept, twin;
    for (std::size_t c = 0; c < vars.size(); ++c) {
        twin.push_back(first_column.try_emplace(vars[c].index(), c).first->second);
        if (twin[c] == c && !store.fixed(vars[c])) kept.push_back(c);
    }
    std::erase_if(rows, [&](const std::vector<Value>& row) {
        for (std::size_t c = 0; c < vars.size(); ++c) {
            if (!store.contains(vars[c], row[c])) return true;
            if (vars[c].to_raw(row[c]) != vars[twin[c]].to_raw(row[twin[c]])) return true;
        }
        return false;
    });
    const auto keep_columns = [&](auto& list) {
        for (std::size_t k = 0; k < kept.size(); ++k) list[k] = list[kept[k]];
        list.resize(kept.size());
    };
    keep_columns(vars);
    for (auto& row : rows) keep_columns(row);
    if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
}

/// A chosen row fixes its values, and each value needs a row that has it.
void post_row_choices(Engine& engine, const Vars& vars, const Tuples& rows) {
    std::vector<Atom> chosen(rows.size());
    for (Atom& atom : chosen) atom = engine.new_bool();
    for (std::size_t c = 0; c < vars.size(); ++c) {
        std::map<Value, std::vector<Atom>> users;
        for (std::size_t r = 0; r < rows.size(); ++r) {
            engine.add_clause({!chosen[r], vars[c] == rows[r][c]});
            users[rows[r][c]].push_back(chosen[r]);
        }
        for (auto& [value, clause] : users) {
            clause.push_back(vars[c] != value);
            engine.add_clause(std::move(clause));
        }
    }
}

void post_allowed_rows(Engine& engine, const Vars& vars, const Tuples& rows) {
    if (rows.empty()) return engine.add_clause({});
    if (vars.size() == 2) {
        ValuePairs pairs;
        for (const auto& row : rows) pairs.emplace_back(row[0], row[1]);
        return post_pairs(engine, vars[0], vars[1], std::move(pairs));
    }
    ColumnValues values(vars.size());
    std::size_t value_count = 0;
    for (std::size_t c = 0; c < vars.size(); ++c) {
        for (const auto& row : rows) values[c].push_back(row[c]);
        std::ranges::sort(values[c]);
        values[c].erase(std::unique(values[c].begin(), values[c].end()), values[c].end());
        post_within(engine, vars[c], Domain::of(values[c]));
        value_count += values[c].size();
    }
    if (vars.size() < 2 || rows.size() == 1) return;
    constexpr std::size_t most_rows_to_learn_on = 64;
    constexpr std::size_t most_values_a_column = 4096;  // beyond this, the bit sets are the larger
    if ((engine.store().learning() && rows.size() <= most_rows_to_learn_on) ||
        value_count > most_values_a_column * vars.size()) {
        return post_row_choices(engine, vars, rows);
    }
    post_compact_table(engine, vars, rows, values);
}

class Table final : public TableFields {
public:
    Table(Vars vars, std::shared_ptr<const Tuples> sorted, bool are_allowed)
        : TableFields(std::move(vars)) {
        rows = std::move(sorted);
        allowed = are_allowed;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        const auto before = [](Tuple a, Tuple b) {
            return std::ranges::lexicographical_compare(a, b);
        };
        return std::binary_search(rows->begin(), rows->end(), values, before) == allowed;
    }
    [[nodiscard]] std::string kind() const override {
        return allowed ? "table" : "forbidden_table";
    }
    [[nodiscard]] Constraint negation() const override {
        return make_constraint<Table>(scope(), rows, !allowed);
    }

    void post(Engine& engine) const override {
        Vars vars = scope();
        Tuples left = *rows;
        engine.store().spend(2 * left.size() * vars.size());
        simplify_table(engine.store(), vars, left);
        if (allowed) return post_allowed_rows(engine, vars, left);
        for (const auto& row : left) {
            std::vector<Atom> clause;
            for (std::size_t c = 0; c < vars.size(); ++c) clause.push_back(vars[c] != row[c]);
            engine.add_clause(std::move(clause));
        }
    }
};

}  // namespace

Constraint TableFields::over(Vars vars) const {
    return make_constraint<Table>(std::move(vars), rows, allowed);
}

Constraint table(Vars vars, Tuples allowed) {
    for (std::size_t r = 0; r < allowed.size(); ++r) {
        if (allowed[r].size() == vars.size()) continue;
        throw Error(fmt::format("row {} of a table has {} values for {} variables", r,
                                allowed[r].size(), vars.size()));
    }
    std::ranges::sort(allowed);
    return make_constraint<Table>(std::move(vars),
                                  std::make_shared<const Tuples>(std::move(allowed)), true);
}

Constraint forbidden_table(Vars vars, Tuples forbidden) {
    return !table(std::move(vars), std::move(forbidden));
}

}  // namespace bezzel
