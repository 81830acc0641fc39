// From the items outwards. An equation with one unknown variable gives that variable a meaning, and
// what is left over limits the totals, becomes a floor of a peak, or is kept as a check.

#include <map>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/packing/items.hpp>
#include <bezzel/solvers/packing/limits.hpp>

namespace bezzel::packing {
namespace {

class Reader {
public:
    Reader(const Model& model, const Deadline& deadline)
        : model_(model),
          constraints_(model.constraints()),
          is_read_(constraints_.size()),
          is_tried_(constraints_.size()),
          forms_(model, made_, deadline),
          limits_(made_, forms_) {}

    std::optional<Choices> read() {
        const Packing* packing = find_items(model_, made_, is_read_);
        if (made_.items.empty() || std::ranges::any_of(made_.items, &Domain::empty))
            return std::nullopt;
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            if (constraints_[i]->tag() != RuleKind::all_different && !is_read_[i])
                is_read_[i] = read_global(*constraints_[i], packing);
        }
        define_variables();
        if (add_peaks_of_cost(model_, made_, is_read_)) define_variables();
        if (add_leftover_items(model_, made_, is_read_)) define_variables();
        if (model_.objective()) made_.cost = forms_.of(model_.objective()->cost);
        if (made_.cost && made_.cost->has(Kind::unknown)) made_.cost.reset();
        if (model_.objective() && !made_.cost && packing == nullptr) return std::nullopt;
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            if (!is_read_[i]) read_rule(constraints_[i]);
        }
        limits_.settle_peaks();
        return std::move(made_);
    }

private:
    using Kind = Form::Kind;

    [[nodiscard]] bool is_known(Var x) const { return made_.meanings[x.index()].has_value(); }

    // ---- Global constraints ----

    /// The sum is `amount` plus something within `leeway`.
    void relate(Form sum, Var amount, Interval leeway) {
        sum.add(-1, forms_.of(amount)).tidy();
        if (!sum.has(Kind::unknown)) return limits_.limit(sum, leeway);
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
                if (is_known(x)) limits_.limit(forms_.of(x), {0, std::ssize(packing->loads()) - 1});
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
            if (std::ssize(places) < domain.size())
                limits_.keep_within(forms_.of(x), Domain::of(places));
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
            limits_.limit(lack, {-max_value, 0});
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
        if (!is_cost) limits_.keep_within(meaning, model_.variable(own.index).domain);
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

    // ---- The other constraints ----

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
        if (const auto* lookup = constraint->get_if<ElementFields>();
            lookup != nullptr && !is_of_items) {
            const std::optional<int> item = forms_.of(lookup->index()).sole_item();
            if (item && lookup->result().is_constant()) read_lookup(*lookup, *item);
            return;
        }
        const bool may_check = is_of_items && !items.empty() && items.size() <= widest_check;
        const auto found = forms_.compared(*constraint, !may_check);
        if (found && found->relation == Relation::not_equal && found->form.sole_item())
            return limits_.keep_within(found->form,
                                       Domain::of_intervals({{-max_value, -1}, {1, max_value}}));
        const bool is_row = found && found->relation != Relation::not_equal &&
                            !(may_check && items.size() > 1 && made_.has_place_number(found->form));
        if (is_row)
            return limits_.limit(found->form,
                                 {found->relation == Relation::equal ? 0 : -max_value, 0});
        if (may_check) made_.checks.push_back({constraint, std::move(items)});
    }

    const Model& model_;
    const std::vector<Constraint>& constraints_;
    std::vector<bool> is_read_, is_tried_;  // the latter as a definition
    Choices made_;
    Translator forms_;
    Limits limits_;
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
