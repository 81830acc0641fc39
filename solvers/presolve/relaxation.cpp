#include <map>

#include <bezzel/solvers/presolve/relaxation.hpp>

namespace bezzel::presolve {

namespace {

/// Below this size, no sum that is formed from the program can overflow.
bool is_too_large(Variables& variables, const Term& term) {
    const Interval range = variables.bounds(term.var);
    const Wide size = 1 + Wide{std::max(range.max, -range.min)} + std::abs(term.var.offset);
    return std::abs(term.coefficient) * size > Value{1} << 36;
}

constexpr Value most_values_of_a_choice = 256;

class Relaxer {
public:
    Relaxer(WorkingModel& work, std::optional<Var> cost)
        : work_(work), variables_(work.variables), roles_(variables_.count()) {
        if (cost) {
            roles_[cost->index()].is_cost = true;
            roles_[cost->index()].form = range_form(*cost, cost->side);
        }
        find_choices();
    }

    [[nodiscard]] std::size_t entries() const { return entries_; }

    void add(const Row& row) {
        if (!row.condition.is_none() || row.relation == Relation::not_equal) return;
        const auto too_large = [&](const Term& term) { return is_too_large(variables_, term); };
        if (std::ranges::any_of(row.terms, too_large)) return;
        LinearProgram::Inequality sum{.bound = row.bound, .equal = row.relation == Relation::equal};
        for (const auto& [coefficient, x] : row.terms) {
            const Form& form = form_of(plain(x));
            const Value factor = x.is_negated() ? -coefficient : coefficient;
            sum.bound -= coefficient * x.offset + factor * form.constant;
            for (const auto [column, weight] : form.entries) {
                sum.entries.push_back({column, factor * weight});
            }
        }
        add(std::move(sum));
    }

    /// Each value goes to at most one of `vars`.
    void add_all_different(std::span<const Var> vars) {
        std::map<Value, LinearProgram::Inequality> by_value;
        for (const Var x : vars) {
            if (!roles_[x.index()].is_choice) continue;
            const Relaxation::Choice& choice = choice_of(x);
            int column = choice.first;
            for (const Value raw : choice.values) {
                by_value[x.from_raw(raw)].entries.push_back({column++, 1});
            }
        }
        for (auto& [value, takers] : by_value) add({std::move(takers.entries), 1});
    }

    Relaxation finish() {
        result_.first_choice_row = result_.program.rows.size();
        for (const Relaxation::Choice& choice : result_.choices) {
            LinearProgram::Inequality one{.bound = 1, .equal = true};
            for (int k = 0; k < std::ssize(choice.values); ++k)
                one.entries.push_back({choice.first + k, 1});
            add(std::move(one));
        }
        return std::move(result_);
    }

private:
    /// A variable as a sum of columns.
    struct Form {
        Value constant = 0;
        std::vector<LinearProgram::Entry> entries;
    };
    struct Role {
        bool is_cost = false;
        bool is_choice = false;
        int choice = -1;  // once it has columns
        const Gate* link = nullptr;
        const ElementFields* lookup = nullptr;
        std::optional<Form> form;
    };

    bool make_choice(Var x) {
        Role& role = roles_[x.index()];
        role.is_choice = !x.is_constant() && !role.is_cost &&
                         variables_.domain(x).size() <= most_values_of_a_choice;
        return role.is_choice;
    }

    void find_choices() {
        for (const Gate& gate : work_.gates) {
            const Var boolean = plain(gate.condition.atom);
            if (gate.is_link() && variables_.is_boolean(boolean) &&
                make_choice(plain(gate.atoms[0]))) {
                roles_[boolean.index()].link = &gate;
            }
        }
        for (const Global& global : work_.globals) {
            const auto* lookup = global.constraint->get_if<ElementFields>();
            if (lookup != nullptr && std::ranges::all_of(lookup->array(), &Var::is_constant) &&
                make_choice(lookup->index())) {
                roles_[lookup->result().index()].lookup = lookup;
            }
        }
    }

    const Relaxation::Choice& choice_of(Var x) {
        Role& role = roles_[x.index()];
        std::vector<Value>& widths = result_.program.widths;
        if (role.choice < 0) {
            role.choice = static_cast<int>(result_.choices.size());
            result_.choices.push_back(
                {plain(x), variables_.domain(plain(x)).values(), static_cast<int>(widths.size())});
            widths.resize(widths.size() + result_.choices.back().values.size(), 1);
        }
        return result_.choices[role.choice];
    }

    const Form& form_of(Var x) {
        Role& role = roles_[x.index()];
        if (!role.form) role.form = make_form(x, role);
        return *role.form;
    }

    Form make_form(Var x, const Role& role) {
        if (x.is_constant()) return {};
        if (role.is_choice) return function_form(x, x, [](Value raw) { return raw; });
        if (role.link != nullptr) {
            const Atom atom = role.link->atoms[0];
            const Var truth = as_number(role.link->condition.atom);
            return function_form(x, plain(atom), [&](Value raw) {
                const bool holds = variables_.resolve(substituted(atom, raw)).same_as(always);
                return truth.to_raw(holds ? 1 : 0);
            });
        }
        if (role.lookup == nullptr) return range_form(x, x.side);
        const ElementFields& lookup = *role.lookup;
        return function_form(x, lookup.index(), [&](Value raw) {
            return lookup.result().to_raw(lookup.array()[lookup.index().from_raw(raw)].offset);
        });
    }

    /// Its one column rises with `side`.
    Form range_form(Var x, int side) {
        const Var rising = Var::of_side(side);
        const Interval range = variables_.bounds(rising);
        const int column = static_cast<int>(result_.program.widths.size());
        result_.program.widths.push_back(range.max - range.min);
        result_.ranges.push_back({rising - range.min, column});
        const Value sign = x.is_negated() ? -1 : 1;
        return {sign * range.min, {{column, sign}}};
    }

    /// `x` is `function` of the choice `of`. A result that `x` cannot take is part of no solution,
    /// so any other will do for it.
    Form function_form(Var x, Var of, const auto& function) {
        const Relaxation::Choice& choice = choice_of(of);
        const Interval range = variables_.bounds(x);
        std::vector<Value> results;
        for (const Value raw : choice.values) {
            results.push_back(std::clamp<Value>(function(raw), range.min, range.max));
        }
        const bool mostly_max = 2 * std::ranges::count(results, range.max) > std::ssize(results);
        Form form{mostly_max ? range.max : range.min};
        for (int k = 0; k < std::ssize(results); ++k) {
            if (results[k] != form.constant)
                form.entries.push_back({choice.first + k, results[k] - form.constant});
        }
        return form;
    }

    void add(LinearProgram::Inequality row) {
        if (row.entries.size() < 2) return;
        entries_ += row.entries.size();
        result_.program.rows.push_back(std::move(row));
    }

    WorkingModel& work_;
    Variables& variables_;
    std::vector<Role> roles_;
    Relaxation result_;
    std::size_t entries_ = 0;
};

}  // namespace

std::optional<Relaxation> relax(WorkingModel& work, std::optional<Var> cost,
                                std::size_t most_entries) {
    if (work.rows.size() > most_entries) return std::nullopt;
    if (cost && (cost->is_constant() || is_too_large(work.variables, {1, *cost})))
        return std::nullopt;
    Relaxer relaxer(work, cost);
    for (const Row& row : work.rows) {
        relaxer.add(row);
        if (relaxer.entries() > most_entries) return std::nullopt;
    }
    for (const Global& global : work.globals) {
        if (cost) relaxer.add_all_different(different_variables(*global.constraint));
        if (relaxer.entries() > most_entries) return std::nullopt;
    }
    return relaxer.finish();
}

}  // namespace bezzel::presolve
