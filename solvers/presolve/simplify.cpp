// Each rewriting here keeps the set of solutions as it is. A function that returns true has dealt
// with its statement in full, and the statement is dropped.

#include <numeric>
#include <tuple>

#include <bezzel/solvers/presolve/magnitudes.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

Wide floor_quotient(Wide a, Value positive) { return a / positive - (a % positive < 0 ? 1 : 0); }

/// The least and the greatest that a sum can be.
struct Activity {
    Wide min = 0, max = 0;           // of the terms that have such a bound
    int open_min = 0, open_max = 0;  // how many have none
};

auto atom_order(Atom atom) { return std::tuple(atom.side, Atom::Op{atom.op}, atom.value); }

class Simplifier {
public:
    explicit Simplifier(WorkingModel& work) : work_(work), variables_(work.variables) {}

    void pass() {
        drop_done(work_.rows, [&](Row& row) { return simplify(row); });
        Substitution resolve = work_.resolver();
        drop_done(work_.globals, [&](Global& global) { return simplify(global, resolve); });
        drop_done(work_.gates, [&](Gate& gate) { return simplify(gate); });
        merge_links_to_one_atom();
    }

private:
    // ---- Rows ----

    bool simplify(Row& row) {
        Condition& condition = row.condition;
        condition.atom = variables_.resolve(condition.atom);
        if (condition.atom.same_as(never)) {
            if (!condition.exact) return true;
            row.negate();
        }
        if (condition.atom.index() == 0) condition = {};

        Wide bound = row.bound - collect_terms(row.terms);
        if (!divide_out(row.terms, bound) && row.relation != Relation::at_most) {
            return settle(condition, row.relation == Relation::not_equal);
        }
        Activity activity = activity_of(row.terms);
        if (activity.open_min == 0 && activity.min > bound) {
            return settle(condition, row.relation == Relation::not_equal);
        }
        if (activity.open_max == 0 && activity.max < bound) {
            return settle(condition, row.relation != Relation::equal);
        }
        row.bound = checked(bound);
        if (row.terms.size() <= 1) return becomes_atom(row);
        if (row.relation == Relation::not_equal) restate_for_booleans(row, activity);
        if (becomes_gate(row, activity)) return true;
        if (!condition.is_none() || row.relation == Relation::not_equal) return false;
        if (row.relation == Relation::equal && becomes_alias(row)) return true;
        tighten(row, activity);
        return false;
    }

    /// Leaves each root once, and returns the constant part of the sum.
    Wide collect_terms(std::vector<Term>& terms) {
        Wide constant = 0;
        for (Term& term : terms) {
            const Var x = variables_.resolve(term.var);
            constant += Wide{term.coefficient} * x.offset;
            term = {x.is_constant()  ? 0
                    : x.is_negated() ? -term.coefficient
                                     : term.coefficient,
                    plain(x)};
        }
        const auto side = [](const Term& term) { return term.var.side; };
        if (!std::ranges::is_sorted(terms, {}, side)) std::ranges::sort(terms, {}, side);
        for (std::size_t i = 1; i < terms.size(); ++i) {
            if (terms[i].var.side != terms[i - 1].var.side) continue;
            terms[i].coefficient += std::exchange(terms[i - 1].coefficient, 0);
        }
        std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
        return constant;
    }

    /// Divides by the common factor, rounding the bound down. False if that rounded.
    static bool divide_out(std::vector<Term>& terms, Wide& bound) {
        Value factor = 0;
        for (const Term& term : terms) {
            factor = std::gcd(factor, term.coefficient);
            if (factor == 1) break;
        }
        if (factor <= 1) return true;
        for (Term& term : terms) term.coefficient /= factor;
        return std::exchange(bound, floor_quotient(bound, factor)) % factor == 0;
    }

    Activity activity_of(const std::vector<Term>& terms) {
        Activity sum;
        for (const Term& term : terms) {
            const auto [coefficient, x] = upright(term);
            const auto [min, max] = variables_.bounds(x);
            sum.open_min += is_infinite(min) ? 1 : 0;
            sum.open_max += is_infinite(max) ? 1 : 0;
            sum.min += is_infinite(min) ? 0 : Wide{coefficient} * min;
            sum.max += is_infinite(max) ? 0 : Wide{coefficient} * max;
        }
        return sum;
    }

    /// For a statement that is known to be true, or known to be false.
    bool settle(Condition condition, bool truth) {
        if (!truth || condition.exact) variables_.enforce(truth ? condition.atom : !condition.atom);
        return true;
    }

    bool add_gate(Gate gate) {
        if (!simplify(gate)) work_.gates.push_back(std::move(gate));
        return true;
    }

    /// The statement is that all of `atoms` hold.
    bool add_conjunction(Condition condition, std::vector<Atom> atoms) {
        if (condition.exact) {
            for (Atom& atom : atoms) atom = !atom;
            return add_gate({std::move(atoms), {!condition.atom, true}});
        }
        for (const Atom atom : atoms) add_gate({{atom}, condition});
        return true;
    }

    bool becomes_atom(const Row& row) {
        const Var x = row.terms.empty() ? Var() : upright(row.terms[0]).var;
        if (row.relation == Relation::at_most) return add_gate({{x <= row.bound}, row.condition});
        return add_gate(
            {{row.relation == Relation::equal ? x == row.bound : x != row.bound}, row.condition});
    }

    /// Two Booleans whose sum is not the middle one of its three values rise and fall together.
    void restate_for_booleans(Row& row, Activity& sum) {
        const bool booleans = sum.open_min + sum.open_max == 0 && sum.max - sum.min == 2;
        if (!row.is_unit_pair() || !booleans || row.bound != sum.min + 1) return;
        row.terms[1].coefficient = -row.terms[1].coefficient;
        row.relation = Relation::equal;
        sum = activity_of(row.terms);
        row.bound = checked(sum.min + 1);
    }

    /// A sum may say only that some term is below its maximum, or that all are at their minimum.
    bool becomes_gate(const Row& row, const Activity& sum) {
        if (row.relation != Relation::at_most) return false;
        Value smallest = max_value;
        for (const Term& term : row.terms)
            smallest = std::min(smallest, std::abs(term.coefficient));
        if (sum.open_max == 0 && sum.max <= row.bound) return settle(row.condition, true);
        const bool any = sum.open_max == 0 && sum.max - smallest <= row.bound;
        const bool all = sum.open_min == 0 && sum.min + smallest > row.bound;
        if (!any && !all) return false;
        std::vector<Atom> atoms;
        atoms.reserve(row.terms.size());
        for (const Term& term : row.terms) {
            const Var x = upright(term).var;
            const Interval range = variables_.bounds(x);
            atoms.push_back(any ? x < range.max : x <= range.min);
        }
        return any ? add_gate({std::move(atoms), row.condition})
                   : add_conjunction(row.condition, std::move(atoms));
    }

    bool becomes_alias(const Row& row) {
        return row.is_unit_pair() &&
               variables_.merge(upright(row.terms[0]).var, row.bound - upright(row.terms[1]).var);
    }

    /// No term can be more than the bound, less the least that the others can be. `sum` is from
    /// before this row narrowed anything, which is safe because each variable stands in it once.
    void tighten(const Row& row, const Activity& sum) {
        for (const Term& term : row.terms) {
            const auto [coefficient, x] = upright(term);
            const Interval range = variables_.bounds(x);
            lower_maximum({coefficient, x}, range, row.bound - sum.min, sum.open_min);
            if (row.relation != Relation::equal) continue;
            lower_maximum({coefficient, -x}, {-range.max, -range.min}, sum.max - row.bound,
                          sum.open_max);
        }
    }

    void lower_maximum(const Term& term, Interval range, Wide room, int open) {
        if (open != (is_infinite(range.min) ? 1 : 0)) return;
        if (work_.purpose == Purpose::textbook && !is_infinite(range.max)) return;
        if (open == 0) room += Wide{term.coefficient} * range.min;
        if (room >= Wide{term.coefficient} * range.max) return;
        const Wide max = floor_quotient(room, term.coefficient);
        if (!is_infinite(max)) variables_.enforce(term.var <= static_cast<Value>(max));
    }

    // ---- Gates ----

    bool simplify(Gate& gate) {
        Condition& condition = gate.condition;
        if (!condition.exact && !condition.is_none()) {
            gate.atoms.push_back(!std::exchange(condition.atom, always));
        }
        condition.atom = variables_.resolve(condition.atom);
        if (condition.atom.same_as(never)) {
            for (const Atom atom : gate.atoms) variables_.enforce(!atom);
            return true;
        }
        if (condition.is_none()) condition = {};
        if (collect_atoms(gate.atoms)) return settle(condition, true);
        if (gate.atoms.empty()) return settle(condition, false);
        if (gate.atoms.size() == 1) return variables_.merge(condition.atom, gate.atoms[0]);
        return condition.is_none() && becomes_domain(gate.atoms);
    }

    /// A clause about one variable, such as `x == 3 \/ x >= 5`. Its atoms are sorted.
    bool becomes_domain(const std::vector<Atom>& atoms) {
        if (atoms.front().index() != atoms.back().index()) return false;
        std::vector<Interval> allowed;
        for (const Atom atom : atoms) {
            for (const Interval part : values_where(atom).intervals()) allowed.push_back(part);
        }
        variables_.restrict(plain(atoms[0]), Domain::of_intervals(std::move(allowed)));
        return true;
    }

    /// Leaves each open atom once. True if the clause is sure to hold.
    bool collect_atoms(std::vector<Atom>& atoms) {
        for (Atom& atom : atoms) {
            atom = variables_.resolve(atom);
            if (atom.same_as(always)) return true;
        }
        std::erase_if(atoms, [](Atom atom) { return atom.same_as(never); });
        std::ranges::sort(atoms, {}, atom_order);
        const auto same = [](Atom a, Atom b) { return a.same_as(b); };
        atoms.erase(std::unique(atoms.begin(), atoms.end(), same), atoms.end());
        const auto opposite = [](Atom a, Atom b) { return a.same_as(!b); };
        return std::ranges::adjacent_find(atoms, opposite) != atoms.end();
    }

    /// Booleans that are linked to the same atom are the same Boolean.
    void merge_links_to_one_atom() {
        std::vector<std::pair<Atom, Atom>> links;  // the atom, then its Boolean
        for (const Gate& gate : work_.gates) {
            if (!gate.is_link()) continue;
            const Atom atom = gate.atoms[0];
            const bool flip = atom.op == Atom::Op::not_equal || atom.side % 2 == 1;
            links.emplace_back(flip ? !atom : atom,
                               flip ? !gate.condition.atom : gate.condition.atom);
        }
        std::ranges::sort(links, {}, [](const auto& link) { return atom_order(link.first); });
        for (std::size_t i = 1; i < links.size(); ++i) {
            if (!links[i].first.same_as(links[i - 1].first)) continue;
            variables_.merge(links[i].second, links[i - 1].second);
        }
    }

    // ---- Globals ----

    bool simplify(Global& global, Substitution& resolve) {
        if (global.as_written) return false;
        global.constraint = resolve(global.constraint);
        const Rule& rule = *global.constraint;
        limit_magnitudes(variables_, rule);
        const Vars& x = rule.scope();
        switch (rule.tag()) {
            case RuleKind::product: return simplify_product(global, x[0], x[1], x[2]);
            case RuleKind::maximum:
                return simplify_maximum(x[0], rule.as<OperationFields>().operands());
            case RuleKind::element: {
                const auto& lookup = rule.as<ElementFields>();
                return simplify_element(lookup.result(), lookup.index(), lookup.array());
            }
            default: return false;
        }
    }

    bool is_zero_or_one(Var x) {
        const Interval range = variables_.bounds(x);
        return range.min >= 0 && range.max <= 1;
    }

    bool simplify_product(const Global& global, Var result, Var x, Var y) {
        if (y.is_constant()) std::swap(x, y);
        if (x.is_constant() && std::abs(x.offset) < max_value) {
            Row row{{{x.offset, y}, {-1, result}}, Relation::equal, 0, {}, global.origin};
            if (!simplify(row)) work_.rows.push_back(std::move(row));
            return true;
        }
        if (!is_zero_or_one(x) || !is_zero_or_one(y)) return false;
        variables_.restrict(result, Domain(0, 1));
        return add_conjunction({result >= 1, true}, {x >= 1, y >= 1});
    }

    /// Among Booleans, the maximum is "or".
    bool simplify_maximum(Var result, std::span<const Var> operands) {
        if (operands.empty()) return false;
        Interval range{-max_value, -max_value};
        for (const Var x : operands) {
            const Interval own = variables_.bounds(x);
            range = {std::max(range.min, own.min), std::max(range.max, own.max)};
        }
        variables_.restrict(result, Domain(range.min, range.max));
        if (range.max - range.min > 1) return false;
        Gate gate{{}, {result >= range.max, true}};
        for (const Var x : operands) gate.atoms.push_back(x >= range.max);
        return add_gate(std::move(gate));
    }

    bool simplify_element(Var result, Var index, std::span<const Var> array) {
        variables_.restrict(index, Domain(0, std::ssize(array) - 1));
        if (variables_.failed() || !index.is_constant()) return false;
        return variables_.merge(result, array[index.offset]);
    }

    WorkingModel& work_;
    Variables& variables_;
};

}  // namespace

void simplify(WorkingModel& work) {
    // A change can open the way to more, but the search's own propagation would find those too. So
    // passes go on only while they pay, and a long chain of changes cannot take quadratic time.
    constexpr int most_passes = 12;
    constexpr std::size_t statements_per_change = 200;
    Simplifier simplifier(work);
    for (int pass = 0; pass < most_passes && !work.variables.failed(); ++pass) {
        const std::size_t before = work.variables.changes();
        const std::size_t bounds_before = work.variables.bounds_found();
        simplifier.pass();
        if (work.variables.bounds_found() > bounds_before) continue;  // only presolve finds those
        const std::size_t changes = work.variables.changes() - before;
        if (changes <= (work.rows.size() + work.gates.size()) / statements_per_change) break;
    }
    work.resolve_all();
}

}  // namespace bezzel::presolve
