// Every equation still holds modulo 2, where even coefficients vanish. Gaussian elimination then
// finds what no bound can show, such as that an odd number of people cannot all be paired.

#include <map>

#include <bezzel/csp/constraints/parity.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

/// The variables add up to an odd number, or to an even one.
struct ParityRow {
    /// Ascending. A Boolean is its variable's number, and any other variable lies above all those.
    std::vector<int> columns;
    bool is_odd = false;
    /// It says something of parity that the search would not see as such.
    bool is_hidden = false;
};

class ParityRows {
public:
    explicit ParityRows(WorkingModel& work) : work_(work), variables_(work.variables) {}

    void run() {
        for (const Row& row : work_.rows) read(row);
        for (const Global& global : work_.globals) read(*global.constraint);
        if (variables_.failed()) return;
        drop_rows_with_a_free_column();
        for (const ParityRow& row : over_booleans_) {
            if (row.is_hidden) work_.globals.push_back({constraint_for(row)});
        }
    }

private:
    void read(const Row& row) {
        if (row.relation != Relation::equal) return;
        Vars odd;
        bool has_even_integer = false;
        for (const auto& [coefficient, x] : row.terms) {
            if (coefficient % 2 != 0) odd.push_back(x);
            has_even_integer =
                has_even_integer || (coefficient % 2 == 0 && !variables_.is_boolean(x));
        }
        if (row.condition.is_none()) return add(odd, row.bound, has_even_integer);
        if (!is_exclusive_or(row)) return;
        odd.push_back(as_number(row.condition.atom));
        add(odd, row.bound + 1, true);
    }

    /// Of the three values that two Booleans can add up to, only the middle one has its parity.
    bool is_exclusive_or(const Row& row) {
        if (!row.condition.exact || !row.is_unit_pair() || !splits_a_boolean(row.condition.atom))
            return false;
        Value least = 0;
        for (const Term& term : row.terms) {
            if (!variables_.is_boolean(term.var)) return false;
            least += variables_.bounds(upright(term).var).min;
        }
        return row.bound == least + 1;
    }

    bool splits_a_boolean(Atom atom) {
        return atom.is_bound() && variables_.is_on_boolean(atom) &&
               variables_.bounds(as_number(atom)).min == 0;
    }

    void read(const Rule& rule) {
        const Vars& x = rule.scope();
        if (rule.tag() == RuleKind::remainder && x[2].is_constant() && x[2].offset % 2 == 0)
            return add({x[0], x[1]}, 0, true);
        const auto* parity = rule.get_if<ParityFields>();
        if (parity == nullptr) return;
        Vars truths;
        for (const Atom given : parity->atoms) {
            const Atom atom = variables_.resolve(given);
            if (atom.index() != 0 && !splits_a_boolean(atom)) return;
            truths.push_back(atom.index() == 0 ? Var(atom.same_as(always) ? 1 : 0)
                                               : as_number(atom));
        }
        add(truths, 1, false);
    }

    void add(const Vars& vars, Value total, bool is_hidden) {
        std::map<int, bool> counts;
        for (const Var given : vars) {
            const Var x = variables_.resolve(given);
            total ^= x.offset;
            if (!x.is_constant())
                counts[x.index() + (variables_.is_boolean(x) ? 0 : variables_.count())] ^= true;
        }
        ParityRow row{{}, total % 2 != 0, is_hidden};
        for (const auto& [column, is_there] : counts) {
            if (is_there) row.columns.push_back(column);
        }
        work_left_ += 16 * std::ssize(vars);
        eliminate(std::move(row));
    }

    /// Adds earlier rows to it until its last column is new. The integers go first.
    void eliminate(ParityRow row) {
        for (bool is_kept = false; !row.columns.empty();) {
            if (row.columns.back() < variables_.count() && !std::exchange(is_kept, true))
                over_booleans_.push_back(row);
            const auto pivot = by_last_column_.find(row.columns.back());
            if (pivot == by_last_column_.end()) {
                by_last_column_.emplace(row.columns.back(), row);
                return;
            }
            if (work_left_ < 0) return;
            const ParityRow& other = pivot->second;
            work_left_ -= 8 + std::ssize(row.columns) + std::ssize(other.columns);
            ParityRow sum{{}, row.is_odd != other.is_odd, row.is_hidden || other.is_hidden};
            std::ranges::set_symmetric_difference(row.columns, other.columns,
                                                  std::back_inserter(sum.columns));
            row = std::move(sum);
        }
        if (row.is_odd) variables_.enforce(never);
    }

    /// Such a row can be made to hold whatever the others say, so combining it gains little.
    void drop_rows_with_a_free_column() {
        std::vector<int> uses(variables_.count());
        for (const ParityRow& row : over_booleans_) {
            for (const int column : row.columns) ++uses[column];
        }
        const auto drop_if_free = [&](const ParityRow& row) {
            if (std::ranges::all_of(row.columns, [&](int column) { return uses[column] > 1; }))
                return false;
            for (const int column : row.columns) --uses[column];
            return true;
        };
        constexpr int most_sweeps = 16;
        for (int sweep = 0; sweep < most_sweeps; ++sweep) drop_done(over_booleans_, drop_if_free);
    }

    Constraint constraint_for(const ParityRow& row) {
        std::vector<Atom> atoms;
        for (const int column : row.columns) {
            const Var x = Var::numbered(column);
            const Value max = variables_.bounds(x).max;
            atoms.push_back(max % 2 != 0 ? x >= max : x < max);
        }
        if (!row.is_odd) atoms[0] = !atoms[0];
        return odd_parity(atoms);
    }

    WorkingModel& work_;
    Variables& variables_;
    std::map<int, ParityRow> by_last_column_;
    std::vector<ParityRow> over_booleans_;
    std::ptrdiff_t work_left_ = 1'000'000;
};

}  // namespace

void combine_parities(WorkingModel& work) { ParityRows(work).run(); }

}  // namespace bezzel::presolve
