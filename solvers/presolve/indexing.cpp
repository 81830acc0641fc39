#include <map>
#include <optional>

#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

class IndexSums {
public:
    explicit IndexSums(WorkingModel& work) : work_(work), is_index_(work.variables.count()) {
        for (const Global& global : work.globals) {
            const auto* lookup = global.constraint->get_if<ElementFields>();
            if (lookup != nullptr && global.origin != no_origin)
                is_index_[lookup->index().index()] = true;
        }
    }

    /// True if other statements now say what `row` does.
    bool replace(Row& row) {
        std::vector<Term>& terms = row.terms;
        if (row.relation != Relation::equal || !row.condition.is_none()) return false;
        if (terms.size() < 2 || terms.size() > 3) return false;
        std::ranges::sort(terms, {}, [&](const Term& term) { return size_of(term.var); });
        if (!row.domain_consistent && !is_index_[terms.back().var.index()]) return false;

        std::optional<Tuples> solutions = solve(row);
        if (!solutions) return false;
        std::ranges::sort(*solutions, {}, [](const auto& values) { return values.back(); });
        const auto same_last = [](const auto& a, const auto& b) { return a.back() == b.back(); };
        if (std::ranges::adjacent_find(*solutions, same_last) == solutions->end()) {
            add_projections(terms, *solutions);
        } else if (row.domain_consistent) {
            add_table(terms, std::move(*solutions));
        } else {
            return false;
        }
        return true;
    }

private:
    Value size_of(Var x) { return work_.variables.domain(x).size(); }

    /// Tries all values of each term but the last, unless they are too many.
    std::optional<Tuples> solve(const Row& row) {
        const std::vector<Term>& terms = row.terms;
        const Term first = terms.size() == 3 ? terms[0] : Term{0, 0};
        const Term second = terms[terms.size() - 2];
        const Term last = terms.back();
        const Wide tries = Wide{size_of(first.var)} * size_of(second.var);
        if (tries > std::min(most_tries, tries_left_)) return std::nullopt;
        tries_left_ -= static_cast<Value>(tries);

        Tuples solutions;
        const Domain allowed = work_.variables.domain(last.var);
        const std::vector<Value> second_values = work_.variables.domain(second.var).values();
        for (const Value a : work_.variables.domain(first.var).values()) {
            for (const Value b : second_values) {
                const Wide rest =
                    row.bound - Wide{first.coefficient} * a - Wide{second.coefficient} * b;
                const Value c = clamped(rest / last.coefficient);
                if (rest % last.coefficient != 0 || !allowed.contains(c)) continue;
                solutions.push_back(terms.size() == 3 ? std::vector{a, b, c} : std::vector{b, c});
            }
        }
        return solutions;
    }

    /// The last variable tells the solutions apart, so each of the others has a value exactly when
    /// the last has one of those that go with it.
    void add_projections(const std::vector<Term>& terms, const Tuples& solutions) {
        for (std::size_t column = 0; column < terms.size(); ++column) {
            std::map<Value, std::vector<Atom>> supports;
            for (const auto& values : solutions) {
                supports[values[column]].push_back(terms.back().var == values.back());
            }
            std::vector<Value> supported;
            for (auto& [value, atoms] : supports) {
                supported.push_back(value);
                if (column + 1 == terms.size()) continue;
                work_.gates.push_back({std::move(atoms), {terms[column].var == value, true}});
            }
            work_.variables.restrict(terms[column].var, Domain::of(supported));
        }
    }

    void add_table(const std::vector<Term>& terms, Tuples solutions) {
        const Vars vars =
            make_vars(static_cast<int>(terms.size()), [&](int i) { return terms[i].var; });
        work_.globals.push_back({table(vars, std::move(solutions))});
    }

    static constexpr Value most_tries = 20'000;  // for one row
    Value tries_left_ = 500'000;                 // for the model

    WorkingModel& work_;
    std::vector<bool> is_index_;
};

}  // namespace

void strengthen_index_sums(WorkingModel& work) {
    IndexSums sums(work);
    drop_done(work.rows, [&](Row& row) { return sums.replace(row); });
    work.resolve_all();
}

}  // namespace bezzel::presolve
