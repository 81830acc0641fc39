// From the items outwards. An equation with one unknown variable gives that variable a meaning, and
// what is left over limits the totals, becomes a floor of a peak, or is kept as a check.

#include <map>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/packing/items.hpp>
#include <bezzel/solvers/packing/translator.hpp>
#include <bezzel/solvers/presolve/variables.hpp>

namespace bezzel::packing {
namespace {

class Reader {
public:
    Reader(const Model& model, const Deadline& deadline)
        : model_(model),
          constraints_(model.constraints()),
          is_read_(constraints_.size()),
          is_tried_(constraints_.size()),
          forms_(model, made_, deadline) {}

    std::optional<Choices> read() {
        const Packing* packing = find_items(model_, made_, is_read_);
        if (made_.items.empty() || std::ranges::any_of(made_.items, &Domain::empty))
            return std::nullopt;
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            if (constraints_[i]->tag() != RuleKind::all_different && !is_read_[i])
                is_read_[i] = read_global(*constraints_[i], packing);
        }
        define_variables();
        if (add_peaks_of_cost()) define_variables();
        if (add_leftover_items()) define_variables();
        if (model_.objective()) made_.cost = forms_.of(model_.objective()->cost);
        if (made_.cost && made_.cost->has(Kind::unknown)) made_.cost.reset();
        if (model_.objective() && !made_.cost && packing == nullptr) return std::nullopt;
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            if (!is_read_[i]) read_rule(constraints_[i]);
        }
        settle_peaks();
        return std::move(made_);
    }

private:
    using Kind = Form::Kind;

    [[nodiscard]] bool is_known(Var x) const { return made_.meanings[x.index()].has_value(); }
    [[nodiscard]] bool is_two_valued(Var x) const {
        return model_.bounds(x).max - model_.bounds(x).min == 1;
    }

    // ---- Global constraints ----

    /// The sum is `amount` plus something within `leeway`.
    void relate(Form sum, Var amount, Interval leeway) {
        sum.add(-1, forms_.of(amount)).tidy();
        if (!sum.has(Kind::unknown)) return limit(sum, leeway);
        if (leeway.min == 0 && leeway.max == 0) define(std::move(sum));
    }

    /// The weight of those of `vars` that take `value`.
    std::optional<Form> weight_at(std::span<const Var> vars, Tuple weights, Value value) {
        Form sum;
        for (std::size_t i = 0; i < vars.size(); ++i) {
            if (!forms_.add_choice(sum, weights.empty() ? 1 : weights[i], vars[i], value))
                return std::nullopt;
        }
        return sum;
    }

    bool read_global(const Rule& rule, const Packing* main) {
        if (const auto* packing = rule.get_if<Packing>()) {
            for (int bin = 0; bin < std::ssize(packing->loads()); ++bin) {
                const auto load = packing == main
                                      ? Form::of(Kind::total, bin)
                                      : weight_at(packing->bin_of(), packing->sizes(), bin);
                if (load)
                    relate(*load, packing->loads()[bin], {packing->is_exact() ? 0 : -max_value, 0});
            }
            for (const Var x : packing->bin_of()) {
                if (is_known(x)) limit(forms_.of(x), {0, std::ssize(packing->loads()) - 1});
            }
        } else if (const auto* counts = rule.get_if<CardinalityFields>()) {
            for (std::size_t k = 0; k < counts->values.size(); ++k) {
                if (const auto count = weight_at(counts->counted(), {}, counts->values[k]))
                    relate(*count, counts->counts()[k], {0, counts->leeway[k]});
            }
        } else if (const auto* listed = rule.get_if<AssignmentFields>()) {
            read_assignment(*listed);
        } else {
            return false;
        }
        return true;
    }

    void read_assignment(const AssignmentFields& rule) {
        std::vector<Form> loads(rule.loads().size());
        Form cost;
        std::vector<Value> places;
        for (std::size_t item = 0; item < rule.place_of().size(); ++item) {
            const Var x = rule.place_of()[item];
            const Domain& domain = model_.variable(x.index()).domain;
            places.clear();
            for (const auto& [place, price, size] : (*rule.placements)[item]) {
                if (!domain.contains(x.to_raw(place))) continue;
                places.push_back(place);
                if (!forms_.add_choice(loads[place], size, x, place) ||
                    !forms_.add_choice(cost, price, x, place))
                    return;
            }
            if (std::ssize(places) < domain.size()) keep_within(forms_.of(x), Domain::of(places));
        }
        for (std::size_t place = 0; place < loads.size(); ++place)
            relate(std::move(loads[place]), rule.loads()[place], {0, 0});
        relate(std::move(cost), rule.cost(), {0, 0});
    }

    void read_all_different(const Vars& vars) {
        std::map<Value, Form> takers;
        for (const Var x : vars) {
            forms_.spend(model_.domain(x).size());
            for (const Value value : model_.domain(x).values()) {
                if (!forms_.add_choice(takers[value], 1, x, value)) return;
            }
        }
        for (auto& [value, count] : takers) relate(std::move(count), 1, {-max_value, 0});
    }

    /// `is_open[bin_of[i]]` and the like: each choice of the item settles one of the array.
    void read_lookup(const ElementFields& rule, int item) {
        const Form index = forms_.of(rule.index());
        for (const Value value : made_.items[item].values()) {
            const Value at = index.at(value);
            Form lack = Form::of(Kind::choice, item, value);
            if (at < 0 || at >= std::ssize(rule.array()) ||
                !forms_.add_choice(lack, -1, rule.array()[at], rule.result().offset))
                continue;
            lack.tidy();
            limit(lack, {-max_value, 0});
        }
    }

    // ---- Meanings ----

    /// Solves `zero == 0` for its one unknown variable, if that takes no division.
    bool define(Form zero) {
        if (!zero.has(Kind::unknown)) return false;
        const Form::Term own = zero.terms.back();
        zero.terms.pop_back();
        if (std::abs(own.coefficient) != 1 || zero.has(Kind::unknown)) return false;
        Form meaning = zero.scaled(-own.coefficient);
        const bool is_cost = model_.objective() && model_.objective()->cost.index() == own.index;
        if (!is_cost && !meaning.has(Kind::peak)) meaning = forms_.gathered(meaning);
        if (!is_cost) keep_within(meaning, model_.variable(own.index).domain);
        made_.meanings[own.index] = std::move(meaning);
        return true;
    }

    [[nodiscard]] bool has_one_unknown(const Rule& rule) const {
        int unknown = 0;
        for (const Var x : rule.scope()) {
            if (is_known(x) || x.index() == unknown) continue;
            if (std::exchange(unknown, x.index()) != 0) return false;
        }
        return unknown != 0;
    }

    [[nodiscard]] static bool may_define(const Rule& rule) {
        if (const auto* row = rule.get_if<LinearFields>()) return row->relation == Relation::equal;
        if (const auto* switched = rule.get_if<ConditionalFields>()) return switched->exact;
        const RuleKind tag = rule.tag();
        return tag == RuleKind::or_gate || tag == RuleKind::nonlinear || tag == RuleKind::element ||
               tag == RuleKind::count || OperationFields::covers(tag);
    }

    void define_variables() {
        constexpr int most_passes = 8;  // a definition mostly comes after those that it needs
        bool has_grown = true;
        for (int pass = 0; pass < most_passes && std::exchange(has_grown, false); ++pass) {
            for (std::size_t i = 0; i < constraints_.size(); ++i) {
                if (is_read_[i] || is_tried_[i]) continue;
                const Rule& rule = *constraints_[i];
                if (!may_define(rule) || !has_one_unknown(rule)) continue;
                is_tried_[i] = true;
                auto found = forms_.compared(rule, true);
                if (found && found->relation == Relation::equal && define(std::move(found->form)))
                    is_read_[i] = has_grown = true;
            }
        }
    }

    /// Where the cost is a sum of variables that are no function of the items, they are peaks.
    bool add_peaks_of_cost() {
        if (!model_.objective() || is_known(model_.objective()->cost)) return false;
        std::multimap<int, std::size_t> equations;  // by a variable that they can be solved for
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            const auto* row = constraints_[i]->get_if<LinearFields>();
            if (is_read_[i] || row == nullptr || row->relation != Relation::equal) continue;
            for (const auto& [coefficient, x] : row->terms()) {
                const bool is_cost = x.index() == model_.objective()->cost.index();
                if (std::abs(coefficient) == 1 && (is_cost || !is_two_valued(x)))
                    equations.emplace(x.index(), i);
            }
        }
        std::vector<bool> is_used(constraints_.size());
        Vars open{model_.objective()->cost}, peaks;  // each seen so that it is best when low
        while (!open.empty()) {
            const Var x = open.back();
            open.pop_back();
            if (const std::optional<Form>& meaning = made_.meanings[x.index()]) {
                if (!meaning->terms.empty() && !meaning->has(Kind::peak)) return false;
                continue;
            }
            auto [one, end] = equations.equal_range(x.index());
            while (one != end && is_used[one->second]) ++one;
            if (one == end) {
                peaks.push_back(x);
                continue;
            }
            is_used[one->second] = true;
            const std::vector<Term> terms = constraints_[one->second]->as<LinearFields>().terms();
            const Term own =
                *std::ranges::find(terms, x.index(), [](Term term) { return term.var.index(); });
            const bool is_positive = (own.coefficient > 0) == (own.var.side == x.side);
            for (const auto& [coefficient, part] : terms) {
                if (part.index() != x.index())
                    open.push_back((coefficient > 0) == is_positive ? -part : part);
            }
        }
        for (const Var x : peaks) {
            if (is_known(x)) continue;
            made_.meanings[x.index()] = Form::of(Kind::peak, static_cast<int>(made_.peaks.size()))
                                            .scaled(x.is_negated() ? -1 : 1, x.to_raw(0));
            made_.peaks.push_back({.range = model_.bounds(x), .is_variable = true});
        }
        return true;
    }

    /// An item with two places left may be a bare Boolean in the sums.
    bool add_leftover_items() {
        const std::size_t before = made_.items.size();
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            if (is_read_[i] || constraints_[i]->tag() != RuleKind::linear) continue;
            const Vars& scope = constraints_[i]->scope();
            const auto known = std::ranges::count_if(scope, [&](Var x) {
                return is_known(x) && made_.meanings[x.index()]->sole_item();
            });
            if (known < 2 || 2 * known < std::ssize(scope)) continue;
            for (const Var x : scope) {
                if (is_two_valued(x)) add_item(model_, made_, x);
            }
        }
        return made_.items.size() > before;
    }

    // ---- Limits ----

    void keep_within(const Form& form, const Domain& domain) {
        const std::optional<int> item = form.sole_item();
        if (!item) return limit(form, {domain.min(), domain.max()});
        Domain& values = made_.items[*item];
        if (const auto [min, max] = forms_.range_of(form);
            domain.gaps().empty() && domain.min() <= min && max <= domain.max())
            return;
        if (form.is_one(Kind::item) && form.terms[0].coefficient == 1) {
            const auto [min, max] = forms_.range_of(form);
            const Domain seen = presolve::intersection(domain, {min, max});
            values =
                presolve::intersection(values, seen.seen_through(Var::numbered(1) - form.constant));
        } else {
            forms_.spend(values.size() * (1 + form.terms.size() / 16));
            std::vector<Value> left = values.values();
            std::erase_if(left, [&](Value value) { return !domain.contains(form.at(value)); });
            values = Domain::of(left);
        }
        if (values.empty()) throw Error("an item has no place");
    }

    void limit(const Form& given, Interval allowed) {
        const Interval range = forms_.range_of(given);
        if (given.terms.empty() || (allowed.min <= range.min && range.max <= allowed.max)) return;
        if (given.has(Kind::peak)) {
            if (allowed.max < range.max) add_floor(given.scaled(1, -allowed.max));
            if (allowed.min > range.min) add_floor(given.scaled(-1, allowed.min));
            return;
        }
        if (compares_totals(given)) return;
        const Form form = forms_.gathered(given);
        if (form.sole_item()) return keep_within(form, {allowed.min, allowed.max});
        if (form.terms.empty()) return;
        const Value slope = form.terms[0].coefficient;
        Interval span{allowed.min - form.constant, allowed.max - form.constant};
        if (slope < 0) span = {-span.max, -span.min};
        Interval& kept = made_.totals[form.terms[0].index].allowed;
        kept = {std::max(kept.min, clamped(ceiling_of(span.min, std::abs(slope)))),
                std::min(kept.max, clamped(floor_of(span.max, std::abs(slope))))};
        if (kept.min > kept.max) throw Error("a total has no value");
    }

    /// Such a row mostly just puts equal bins in order, which renumbering them does better.
    [[nodiscard]] static bool compares_totals(const Form& form) {
        return form.terms.size() == 2 && form.terms[0].kind == Kind::total &&
               form.terms[0].coefficient == -form.terms[1].coefficient;
    }

    /// For a form with a peak, which is at most 0.
    void add_floor(Form form) {
        const auto is_above = [](const Form::Term& term) {
            return term.kind == Kind::peak && term.coefficient < 0;
        };
        const auto above = std::ranges::find_if(form.terms, is_above);
        if (above == form.terms.end()) {
            if (form.terms.size() > 1) return;
            Interval& range = made_.peaks[form.terms[0].index].range;
            range.max =
                std::min(range.max, clamped(floor_of(-form.constant, form.terms[0].coefficient)));
            if (range.min > range.max) throw Error("a peak has no value");
            return;
        }
        const auto [kind, peak, value, coefficient] = *above;
        form.terms.erase(above);
        if (!form.has(Kind::peak)) {
            // That a function is high enough is no reason for a search to make it so.
            if (!form.terms.empty() || made_.peaks[peak].is_variable)
                made_.peaks[peak].floors.push_back({forms_.gathered(form), -coefficient});
            return;
        }
        const Choices::Peak& below = made_.peaks[form.terms[0].index];
        if (form.terms.size() > 1 || form.terms[0].coefficient != 1 || coefficient != -1 ||
            below.is_variable)
            return;
        for (const auto& [part, divisor] : below.floors) {
            const Form raised = part.scaled(1, checked(Wide{divisor} * form.constant));
            made_.peaks[peak].floors.push_back({raised, divisor});
        }
    }

    /// A peak is at least what its floors always are, and they are at most what it can be.
    void settle_peaks() {
        for (Choices::Peak& peak : made_.peaks) {
            for (const auto& [form, divisor] : peak.floors) {
                if (form.has(Kind::peak)) continue;
                limit(form, {-max_value, checked(Wide{divisor} * peak.range.max)});
                const Value least = clamped(ceiling_of(forms_.range_of(form).min, divisor));
                peak.range.min = std::max(peak.range.min, least);
            }
        }
    }

    void read_rule(const Constraint& constraint) {
        constexpr std::size_t widest_check = 32;  // a search tests it whole after a move
        std::vector<int> items;
        bool is_of_items = true;
        for (const Var x : constraint->scope()) {
            if (!is_known(x)) return;
            const Form& meaning = *made_.meanings[x.index()];
            if (const std::optional<int> item = meaning.sole_item()) items.push_back(*item);
            is_of_items = is_of_items && (meaning.sole_item() || meaning.terms.empty());
        }
        std::ranges::sort(items);
        items.erase(std::unique(items.begin(), items.end()), items.end());
        if (constraint->tag() == RuleKind::all_different && constraint->is_all_different() &&
            is_of_items && made_.bins == 0)
            return read_all_different(constraint->scope());
        if (const auto* lookup = constraint->get_if<ElementFields>(); lookup != nullptr && !is_of_items) {
            const std::optional<int> item = forms_.of(lookup->index()).sole_item();
            if (item && lookup->result().is_constant()) read_lookup(*lookup, *item);
            return;
        }
        const bool may_check = is_of_items && !items.empty() && items.size() <= widest_check;
        const auto found = forms_.compared(*constraint, !may_check);
        if (found && found->relation == Relation::not_equal && found->form.sole_item())
            return keep_within(found->form,
                               Domain::of_intervals({{-max_value, -1}, {1, max_value}}));
        const bool is_row = found && found->relation != Relation::not_equal &&
                            !(may_check && items.size() > 1 && made_.has_place_number(found->form));
        if (is_row)
            return limit(found->form, {found->relation == Relation::equal ? 0 : -max_value, 0});
        if (may_check) made_.checks.push_back({constraint, std::move(items)});
    }

    const Model& model_;
    const std::vector<Constraint>& constraints_;
    std::vector<bool> is_read_, is_tried_;  // the latter as a definition
    Choices made_;
    Translator forms_;
};

}  // namespace

std::optional<Choices> read_choices(const Model& model, const Deadline& deadline) {
    try {
        return Reader(model, deadline).read();
    } catch (const Error&) {
        return std::nullopt;
    } catch (const DeadlinePoll::Expired&) {
        return std::nullopt;
    }
}

}  // namespace bezzel::packing
