#include <map>
#include <unordered_map>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/membership.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/local/dataflow.hpp>
#include <bezzel/solvers/local/definitions.hpp>

namespace bezzel {

namespace {

/// By variable: the packing and the bin whose load it is.
using Loads = std::unordered_map<int, std::pair<const Packing*, Value>>;

Loads loads_in(const Model& model) {
    Loads loads;
    for (const Constraint& constraint : model.constraints()) {
        const auto* packing = constraint->get_if<Packing>();
        if (packing == nullptr || !packing->is_exact()) continue;
        for (Value bin = 0; bin < std::ssize(packing->loads()); ++bin)
            loads.try_emplace(packing->loads()[bin].index(), packing, bin);
    }
    loads.erase(0);
    return loads;
}

std::vector<bool> marking(const Loads& loads, std::vector<bool> marks) {
    for (const auto& load : loads) marks[load.first] = true;
    return marks;
}

class DataflowMaker {
public:
    DataflowMaker(const Model& model, const std::vector<bool>& is_decision,
                  const Deadline& deadline)
        : model_(model),
          poll_(deadline),
          loads_(loads_in(model)),
          definitions_(model, marking(loads_, is_decision), deadline),
          is_begun_(model.variable_count()),
          known_atoms_(2 * is_begun_.size()) {
        std::erase_if(loads_, [&](const auto& load) { return is_decision[load.first]; });
    }

    Dataflow make() {
        made_.cell_of.assign(model_.variable_count(), unmade);
        cell_for(Form());
        for (int variable = 0; variable < model_.variable_count(); ++variable) cell_for(variable);
        for (const auto& [expr, relation] : definitions_.comparisons)
            demand(form_of(expr), relation);
        for (const Constraint& constraint : definitions_.others) add_other(constraint);
        if (model_.objective()) made_.cost = cell_for(form_of(model_.objective()->cost));
        return std::move(made_);
    }

private:
    using Form = Dataflow::Form;
    using Kind = Dataflow::Kind;
    static constexpr int unmade = -1;

    static Form just(int cell, Value plus = 0) { return {{{1, cell}}, plus}; }
    static void add_to(Form& form, Value factor, const Form& other) {
        form.constant = checked(form.constant + Wide{factor} * other.constant);
        for (const auto& [coefficient, cell] : other.terms)
            form.terms.emplace_back(checked(Wide{factor} * coefficient), cell);
    }
    static Form difference(Form a, const Form& b) {
        add_to(a, -1, b);
        return a;
    }

    /// Throws an Error if it could overflow.
    [[nodiscard]] Interval range_of(const Form& form) const {
        Interval range{form.constant, form.constant};
        for (const auto& [coefficient, cell] : form.terms) {
            const Value one = checked(Wide{coefficient} * ranges_[cell].min);
            const Value other = checked(Wide{coefficient} * ranges_[cell].max);
            range = {checked(range.min + std::min(one, other)),
                     checked(range.max + std::max(one, other))};
        }
        return range;
    }

    int add(Dataflow::Cell cell) {
        poll_.tick(DeadlinePoll::per_rule);
        ranges_.push_back(cell.range);
        made_.cells.push_back(std::move(cell));
        return static_cast<int>(ranges_.size()) - 1;
    }

    int cell_for(const Form& form) {
        if (form.terms.size() == 1 && form.terms[0].first == 1 && form.constant == 0)
            return form.terms[0].second;
        const auto make = [&] {
            return add({.kind = Kind::sum, .form = form, .range = range_of(form)});
        };
        if (!form.terms.empty()) return make();
        const auto [entry, is_new] = constants_.try_emplace(form.constant);
        return is_new ? entry->second = make() : entry->second;
    }

    int add_input(int variable) {
        const Domain& domain = model_.variable(variable).domain;
        if (domain.size() == 1) return cell_for(Form{{}, domain.min()});
        return add(
            {.kind = Kind::input, .subject = variable, .range = {domain.min(), domain.max()}});
    }

    /// A variable that turns out to depend on itself, or on a very long chain, is an input after
    /// all.
    int cell_for(int variable) {
        constexpr int deepest = 400;
        int& cell = made_.cell_of[variable];
        if (cell != unmade) return cell;
        const std::optional<Expr>& definition = definitions_.of_variable[variable];
        if ((!definition && !loads_.contains(variable)) || is_begun_[variable])
            return cell = add_input(variable);
        if (definition && depth_ > deepest) {
            definitions_.comparisons.push_back(
                {*definition - model_.var(variable), Relation::equal});
            return cell = add_input(variable);
        }
        is_begun_[variable] = true;
        const Form form = definition ? form_of(*definition) : form_of_load(variable);
        if (cell != unmade) {
            demand(difference(form, just(cell)), Relation::equal);
            return cell;
        }
        cell = cell_for(form);
        const Domain& domain = model_.variable(variable).domain;
        demand_within(cell, {domain.min(), domain.max()});
        if (!domain.gaps().empty() && !only_yields_values_of(cell, domain))
            add_other(is_in(model_.var(variable), domain));
        return cell;
    }

    Form form_of_load(int variable) {
        const auto [packing, bin] = loads_.at(variable);
        const std::optional<int> histogram = histogram_of(*packing);
        if (!histogram) return just(cell_for(variable));
        const Var load = packing->loads()[bin];
        const Form raw = just(bucket(*histogram, bin), -load.offset);
        return load.is_negated() ? difference({}, raw) : raw;
    }

    [[nodiscard]] bool only_yields_values_of(int cell, const Domain& domain) const {
        const auto& arguments = made_.cells[cell].form.terms;
        return made_.cells[cell].kind == Kind::element &&
               std::all_of(arguments.begin(), arguments.end() - 1, [&](const auto& term) {
                   const Interval range = ranges_[term.second];
                   return range.min == range.max && domain.contains(range.min);
               });
    }

    Form form_of(const Expr& expr) {
        ++depth_;
        Form form{{}, expr.constant()};
        for (const auto& [coefficient, x] : expr.terms()) {
            Form view{{}, x.offset};
            if (!x.is_constant()) view.terms = {{x.is_negated() ? -1 : 1, cell_for(x.index())}};
            add_to(form, coefficient, view);
        }
        for (const auto& [coefficient, call] : expr.calls()) {
            add_to(form, coefficient, known_form_of(call));
        }
        --depth_;
        return form;
    }

    /// Each clause and each count makes its own calls for its atoms, so those go by what they say.
    const Form& known_form_of(const std::shared_ptr<const Call>& call) {
        const auto known = [&](auto& forms, const auto& key) -> const Form& {
            const auto found = forms.find(key);
            return found != forms.end() ? found->second
                                        : forms.emplace(key, form_of(call)).first->second;
        };
        const std::optional<Atom> atom =
            call->statement ? (*call->statement)->as_atom() : std::nullopt;
        if (!atom) return known(known_calls_, call);
        return known(known_atoms_[atom->side], std::pair(Atom::Op{atom->op}, atom->value));
    }

    Form form_of(const std::shared_ptr<const Call>& call) {
        if (call->statement) {
            if (const auto comparison = comparison_of(*call->statement, model_))
                return test(form_of(comparison->expr), comparison->relation);
        }
        Dataflow::Cell cell{.kind = Kind::call, .range = {0, 1}};
        std::vector<Interval> ranges;
        for (const Expr& argument : call->arguments) {
            cell.form.terms.emplace_back(1, cell_for(form_of(argument)));
            ranges.push_back(ranges_[cell.form.terms.back().second]);
        }
        if (!call->statement) cell.range = call->function->range(ranges);
        if (call->function == &largest_argument) {
            cell.kind = Kind::largest;
        } else if (call->function == &array_element) {
            cell.kind = Kind::element;
            demand_within(cell.form.terms.back().second, {0, std::ssize(ranges) - 2});
        } else {
            cell.subject = static_cast<int>(made_.calls.size());
            made_.calls.push_back(call);
        }
        return just(add(std::move(cell)));
    }

    Form test(const Form& form, Relation relation) {
        constexpr Value widest_tallied = 256;
        if (relation != Relation::at_most && form.terms.size() == 1) {
            const auto [sign, cell] = form.terms[0];
            if (std::abs(sign) == 1 && ranges_[cell].max - ranges_[cell].min < widest_tallied) {
                const auto [entry, is_new] = own_histograms_.try_emplace(cell);
                if (is_new) entry->second = add_histogram({{1, cell}});
                const Form equal = just(bucket(entry->second, -sign * form.constant));
                return relation == Relation::equal ? equal : difference({{}, 1}, equal);
            }
        }
        std::ignore = range_of(form);  // refuses an overflow
        return just(add({.kind = Kind::test, .relation = relation, .form = form, .range = {0, 1}}));
    }

    void demand(const Form& form, Relation relation) {
        if (range_of(form).max <= 0 && relation == Relation::at_most) return;
        add({.kind = Kind::demand, .relation = relation, .form = form});
    }
    void demand_within(int cell, Interval range) {
        demand(just(cell, -range.max), Relation::at_most);
        demand({{{-1, cell}}, range.min}, Relation::at_most);
    }

    int add_histogram(Dataflow::Terms sources) {
        Interval all{max_value, -max_value};
        Value total = 0;
        for (const auto& [weight, cell] : sources) {
            all = {std::min(all.min, ranges_[cell].min), std::max(all.max, ranges_[cell].max)};
            total += weight;
        }
        made_.histograms.push_back(
            {std::move(sources), all.min, std::vector<int>(all.max - all.min + 1)});
        histogram_weights_.push_back(total);
        return static_cast<int>(made_.histograms.size()) - 1;
    }

    int bucket(int histogram, Value value) {
        std::vector<int>& buckets = made_.histograms[histogram].buckets;
        const Value place = value - made_.histograms[histogram].first_value;
        if (place < 0 || place >= std::ssize(buckets)) return 0;
        if (buckets[place] == 0) {
            buckets[place] = add({.kind = Kind::bucket,
                                  .subject = histogram,
                                  .form = {{}, value},
                                  .range = {0, histogram_weights_[histogram]}});
        }
        return buckets[place];
    }

    /// Nothing if the values are too far apart for a bucket each.
    std::optional<int> histogram_of(std::span<const Var> vars, std::span<const Value> weights) {
        const Value farthest = 1000 + 8 * std::ssize(vars);
        Dataflow::Terms sources;
        for (std::size_t i = 0; i < vars.size(); ++i) {
            sources.emplace_back(weights[i], cell_for(form_of(vars[i])));
            const Interval range = ranges_[sources.back().second];
            const Value centre = ranges_[sources[0].second].min;
            if (range.min < centre - farthest || range.max > centre + farthest) return std::nullopt;
        }
        return sources.empty() ? std::nullopt : std::optional(add_histogram(std::move(sources)));
    }

    std::optional<int> histogram_of(const Packing& packing) {
        if (!packings_.contains(&packing))
            packings_.emplace(&packing, histogram_of(packing.bin_of(), packing.sizes()));
        return packings_.at(&packing);
    }

    bool add_all_different(const Vars& vars, std::optional<Value> except = {}) {
        constexpr std::size_t most_cells = 600'000;  // beyond that, many buckets are not worth it
        const Interval range = vars.empty() ? Interval{} : model_.bounds(vars[0]);
        if (ranges_.size() > most_cells && range.max - range.min > 4 * std::ssize(vars))
            return false;
        const std::optional<int> histogram = histogram_of(vars, std::vector<Value>(vars.size(), 1));
        for (Value i = 0; histogram && i < std::ssize(made_.histograms[*histogram].buckets); ++i) {
            const Value value = made_.histograms[*histogram].first_value + i;
            if (value != except) demand(just(bucket(*histogram, value), -1), Relation::at_most);
        }
        return histogram.has_value();
    }

    bool add_packing(const Packing& packing) {
        const std::optional<int> histogram = histogram_of(packing);
        if (!histogram) return false;
        const std::span<const Var> loads = packing.loads();
        for (const auto& source : made_.histograms[*histogram].sources)
            demand_within(source.second, {0, std::ssize(loads) - 1});
        for (Value bin = 0; bin < std::ssize(loads); ++bin) {
            demand(difference(just(bucket(*histogram, bin)), form_of(loads[bin])),
                   packing.is_exact() ? Relation::equal : Relation::at_most);
        }
        return true;
    }

    void add_other(const Constraint& constraint) {
        constexpr std::size_t widest_tried = 8;
        const auto* packing = constraint->get_if<Packing>();
        if (packing != nullptr && add_packing(*packing)) return;
        const auto* different = constraint->get_if<AllDifferentFields>();
        if ((different != nullptr || constraint->is_all_different()) &&
            add_all_different(constraint->scope(),
                              different != nullptr ? different->except : std::nullopt))
            return;
        // This shows a move which successors it can swap.
        if (constraint->get_if<CircuitFields>() != nullptr) add_all_different(constraint->scope());
        if (constraint->scope().size() > widest_tried) return made_.unread.push_back(constraint);
        demand(difference({{}, 1}, form_of(Expr(constraint))), Relation::at_most);
    }

    const Model& model_;
    DeadlinePoll poll_;
    Loads loads_;
    Definitions definitions_;
    Dataflow made_;
    std::vector<Interval> ranges_;  // by cell
    std::vector<Value> histogram_weights_;
    std::vector<bool> is_begun_;  // by variable
    std::unordered_map<std::shared_ptr<const Call>, Form> known_calls_;
    std::vector<std::map<std::pair<Atom::Op, Value>, Form>> known_atoms_;  // by side
    std::unordered_map<Value, int> constants_;
    std::unordered_map<int, int> own_histograms_;                      // by cell
    std::unordered_map<const Packing*, std::optional<int>> packings_;  // their histograms
    int depth_ = 0;
};

}  // namespace

std::optional<Dataflow> dataflow_of(const Model& model, const std::vector<bool>& is_decision,
                                    const Deadline& deadline) {
    constexpr std::size_t largest_read = 2'000'000;  // each takes some hundreds of bytes to read
    std::size_t size = 0;
    for (const Constraint& constraint : model.constraints()) size += constraint->scope().size();
    if (size > largest_read) return std::nullopt;
    try {
        return DataflowMaker(model, is_decision, deadline).make();
    } catch (const DeadlinePoll::Expired&) {
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace bezzel
