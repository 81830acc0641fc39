#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/packing/translator.hpp>

namespace bezzel::packing {
namespace {

using Kind = Form::Kind;
using Terms = std::span<const Form::Term>;

/// Calls `visit` with each run of terms that are about the same thing.
void for_each_run(Terms terms, auto visit) {
    for (auto first = terms.begin(), last = first; first != terms.end(); first = last) {
        while (last != terms.end() && last->kind == first->kind && last->index == first->index)
            ++last;
        visit(Terms(first, last));
    }
}

/// Of the sum of one item's choices, which is 0 at the values that they do not name.
Interval range_of_choices(Terms run, const Domain& domain) {
    Interval range{max_value, -max_value};
    if (run.size() == 1 && domain.min() < domain.max())
        return {std::min<Value>(run[0].coefficient, 0), std::max<Value>(run[0].coefficient, 0)};
    Value named = 0;
    for (const Form::Term& term : run) {
        if (!domain.contains(term.value)) continue;
        range = {std::min(range.min, term.coefficient), std::max(range.max, term.coefficient)};
        ++named;
    }
    if (named == domain.size()) return range;
    return {std::min<Value>(range.min, 0), std::max<Value>(range.max, 0)};
}

bool holds(Value value, Relation relation) {
    return relation == Relation::at_most ? value <= 0
                                         : (value == 0) == (relation == Relation::equal);
}

}  // namespace

Translator::Translator(const Model& model, Choices& choices, const Deadline& deadline)
    : model_(model), choices_(choices), poll_(deadline), terms_left_(6'000'000) {
    for (const Constraint& constraint : model.constraints()) {
        const auto* listed = constraint->get_if<AssignmentFields>();
        if (listed == nullptr) continue;
        for (const auto& offered : *listed->placements) terms_left_ += 4 * offered.size();
    }
}

void Translator::spend(std::size_t terms) {
    poll_.tick(4 * terms);
    if (terms > terms_left_) throw Error("too many terms");
    terms_left_ -= terms;
}

Form Translator::of(Var x) const {
    const std::optional<Form>& meaning = choices_.meanings[x.index()];
    const Value sign = x.is_negated() ? -1 : 1;
    if (meaning) return meaning->scaled(sign, x.offset);
    return {{{Kind::unknown, x.index(), 0, sign}}, x.offset};
}

bool Translator::add_choice(Form& sum, Value coefficient, Var x, Value value) {
    spend(1);
    const std::optional<Form>& meaning = choices_.meanings[x.index()];
    if (meaning && meaning->is_one(Kind::item) && meaning->terms[0].coefficient == 1) {
        const int item = meaning->terms[0].index;
        value = x.to_raw(value) - meaning->constant;
        if (choices_.items[item].contains(value))
            sum.terms.push_back({Kind::choice, item, value, coefficient});
        return true;
    }
    with_peaks_ = false;
    const std::optional<Form> there = of(x == value);
    if (there) sum.add(coefficient, *there);
    return there.has_value();
}

Interval Translator::range_of(const Form& form) const {
    Wide min = form.constant;
    Wide max = min;
    for_each_run(form.terms, [&](Terms run) {
        const auto [kind, index, value, coefficient] = run[0];
        Interval range{};
        switch (kind) {
            case Kind::choice: range = range_of_choices(run, choices_.items[index]); break;
            case Kind::item:
                range = {choices_.items[index].min(), choices_.items[index].max()};
                break;
            case Kind::total: range = {0, choices_.totals[index].most}; break;
            case Kind::peak: range = choices_.peaks[index].range; break;
            case Kind::unknown: range = model_.bounds(model_.var(index)); break;
        }
        const Wide factor = kind == Kind::choice ? 1 : coefficient;
        min += checked(factor * (factor > 0 ? range.min : range.max));
        max += checked(factor * (factor > 0 ? range.max : range.min));
    });
    return {checked(min), checked(max)};
}

// ---- Totals and peaks ----

/// The least that each item adds is taken out as a constant, which leaves no negative coefficient.
Form Translator::gathered(const Form& form) {
    if (form.terms.size() <= 1 || form.sole_item()) return form;
    for (const Form::Term& term : form.terms) {
        spend(term.kind == Kind::choice    ? 1
              : term.kind == Kind::item    ? choices_.items[term.index].size()
              : term.index < choices_.bins ? choices_.sizes.size()
                                           : choices_.totals[term.index].form.terms.size());
    }
    const Form sum = choices_.expanded(form);
    const auto negative =
        std::ranges::count_if(sum.terms, [](const Form::Term& one) { return one.coefficient < 0; });
    const Value sign = 2 * negative > std::ssize(sum.terms) ? -1 : 1;
    Form total;
    total.terms.reserve(sum.terms.size());
    Wide constant = sum.constant;
    for_each_run(sum.terms, [&](Terms run) {
        const Domain& domain = choices_.items[run[0].index];
        const Interval range = range_of_choices(run, domain);
        const Value base = sign > 0 ? range.min : range.max;
        constant += base;
        for (Form::Term term : run) {
            term.coefficient *= sign;
            total.terms.push_back(term);
        }
        if (base == 0) return;
        spend(domain.size());
        for (const Value value : domain.values())
            total.terms.push_back({Kind::choice, run[0].index, value, -sign * base});
    });
    total.tidy();
    std::erase_if(total.terms, [](const Form::Term& lost) { return lost.coefficient < 0; });
    if (!total.terms.empty() && !total.sole_item()) total = add_total(std::move(total));
    return total.scaled(sign, checked(constant));
}

Form Translator::add_total(Form form) {
    std::uint64_t hash = 0;
    for (const Form::Term& term : form.terms)
        hash = Random(hash + (term.index * 8191ULL + term.value) * 8191 + term.coefficient).next();
    for (auto [one, end] = totals_by_hash_.equal_range(hash); one != end; ++one) {
        if (choices_.totals[one->second].form.terms == form.terms)
            return Form::of(Kind::total, one->second);
    }
    const auto index = static_cast<int>(choices_.totals.size());
    const Value most = range_of(form).max;
    choices_.totals.push_back({std::move(form), most});
    totals_by_hash_.emplace(hash, index);
    return Form::of(Kind::total, index);
}

Form Translator::add_peak(Choices::Peak peak) {
    choices_.peaks.push_back(std::move(peak));
    return Form::of(Kind::peak, static_cast<int>(choices_.peaks.size()) - 1);
}

// ---- Functions ----

/// Nothing if `value_at` has no result for some value of the item.
std::optional<Form> Translator::tabulated(int item, auto value_at) {
    spend(choices_.items[item].size());
    Form table;
    for (const Value value : choices_.items[item].values()) {
        const std::optional<Value> result = value_at(value);
        if (!result) return std::nullopt;
        if (*result != 0) table.terms.push_back({Kind::choice, item, value, *result});
    }
    return table;
}

/// A comparison that sets one value apart takes no table.
std::optional<Form> Translator::truth_for_item(const Form& form, Relation relation) {
    const int item = form.terms[0].index;
    const Value slope = form.terms[0].coefficient;
    if (form.is_one(Kind::item) && std::abs(slope) == 1) {
        const Value zero = -slope * form.constant;
        const Interval range = range_of(form);
        if (relation == Relation::equal || range.min == 0)
            return Form::of(Kind::choice, item, zero);
        if (range.max == 1) return Form::of(Kind::choice, item, zero + slope).scaled(-1, 1);
    }
    spend(form.terms.size() * choices_.items[item].size() / 16);
    return tabulated(item, [&](Value value) { return Value{holds(form.at(value), relation)}; });
}

/// 1 if the form stands in that relation to 0, and else 0.
std::optional<Form> Translator::truth(const Form& form, Relation relation) {
    if (relation == Relation::not_equal) {
        const std::optional<Form> opposite = truth(form, Relation::equal);
        return opposite ? std::optional(opposite->scaled(-1, 1)) : std::nullopt;
    }
    const auto [min, max] = range_of(form);
    if (min > 0 || max < 0 || min == max || (max == 0 && relation == Relation::at_most))
        return Form{{}, holds(min, relation)};
    if (form.sole_item()) return truth_for_item(form, relation);
    if (relation == Relation::equal) {
        if (min != 0 && max != 0) return std::nullopt;
        return truth(form.scaled(min == 0 ? 1 : -1), Relation::at_most);
    }
    if (form.terms.size() == 1 && max - min == std::abs(form.terms[0].coefficient)) {
        Form::Term term = form.terms[0];  // it has two values, and holds at one
        term.coefficient /= min - max;
        return Form{{term}, (max - form.constant) / (max - min)};
    }
    if (!with_peaks_ || form.has(Kind::unknown) || form.has(Kind::peak) ||
        choices_.has_place_number(form))
        return std::nullopt;
    const Form load = gathered(form);
    if (!load.is_one(Kind::total)) return truth(load, relation);
    if (load.terms[0].coefficient > 0) return add_peak({{0, 1}, {{load, max}}}).scaled(-1, 1);
    return add_peak({{0, 1}, {{load.scaled(-1, 1), 1 - min}}});
}

std::optional<Form> Translator::looked_up(std::span<const Var> array, const Form& index) {
    if (!index.sole_item()) return std::nullopt;
    return tabulated(*index.sole_item(), [&](Value value) -> std::optional<Value> {
        const Value at = index.at(value);
        if (at < 0 || at >= std::ssize(array) || !array[at].is_constant()) return std::nullopt;
        return array[at].offset;
    });
}

std::optional<Form> Translator::applied(const Function& function,
                                        const std::vector<Form>& arguments) {
    Form all;
    for (const Form& one : arguments)
        all.terms.insert(all.terms.end(), one.terms.begin(), one.terms.end());
    if (const std::optional<int> item = all.sole_item()) {
        spend(arguments.size() * choices_.items[*item].size() / 16);
        std::vector<Value> values(arguments.size());
        return tabulated(*item, [&](Value value) {
            for (std::size_t k = 0; k < values.size(); ++k) values[k] = arguments[k].at(value);
            return function.value(values);
        });
    }
    if (&function != &largest_argument || !with_peaks_ || all.has(Kind::unknown) ||
        arguments.empty())
        return std::nullopt;
    Choices::Peak peak{{-max_value, -max_value}};
    for (const Form& argument : arguments) {
        if (argument.has(Kind::peak) && argument.terms.size() > 1) return std::nullopt;
        const auto [min, max] = range_of(argument);
        peak.range = {std::max(peak.range.min, min), std::max(peak.range.max, max)};
        peak.floors.push_back({gathered(argument)});
    }
    return add_peak(std::move(peak));
}

// ---- Expressions and rules ----

std::optional<Form> Translator::of(Atom atom) {
    const Form distance = of(subject_of(atom)).scaled(-1, atom.value);
    if (atom.is_bound()) return truth(distance, Relation::at_most);
    return truth(distance, atom.op == Atom::Op::equal ? Relation::equal : Relation::not_equal);
}

/// Above 0 just if none of them holds.
std::optional<Form> Translator::none_of(std::span<const Atom> atoms) {
    Form sum{{}, 1};
    for (const Atom atom : atoms) {
        const std::optional<Form> part = of(atom);
        if (!part) return std::nullopt;
        sum.add(-1, *part);
    }
    sum.tidy();
    return sum;
}

std::optional<Form> Translator::of(const Call& call) {
    if (call.statement) {
        if (const std::optional<Atom> atom = (*call.statement)->as_atom()) return of(*atom);
        const std::optional<Compared> inner = compared(**call.statement);
        return inner ? truth(inner->form, inner->relation) : std::nullopt;
    }
    std::vector<Form> arguments;
    for (const Expr& argument : call.arguments) {
        std::optional<Form> form = of_sum(argument);
        if (!form) return std::nullopt;
        arguments.push_back(*std::move(form));
    }
    return applied(*call.function, arguments);
}

std::optional<Form> Translator::of_sum(const Expr& expr) {
    Form sum{{}, expr.constant()};
    for (const auto& [coefficient, x] : expr.terms()) sum.add(coefficient, of(x));
    for (const auto& [coefficient, call] : expr.calls()) {
        const std::optional<Form> part = of(*call);
        if (!part) return std::nullopt;
        sum.add(coefficient, *part);
    }
    spend(1 + sum.terms.size());
    sum.tidy();
    return sum;
}

std::optional<Translator::Compared> Translator::compared(const Rule& rule, bool with_peaks) {
    with_peaks_ = with_peaks;
    return compared(rule);
}

/// Gates and look-ups come by the thousand, so they are not first restated as expressions.
std::optional<Translator::Compared> Translator::compared(const Rule& rule) {
    spend(1);
    std::optional<Form> value, result;
    if (const auto* clause = rule.get_if<ClauseFields>()) {
        const std::span<const Atom> operands = clause->operands();
        const bool is_link = clause->is_gate() && operands.size() == 1;
        value = is_link ? of(operands[0]) : none_of(operands);
        if (!value) return std::nullopt;
        if (!clause->is_gate()) return Compared{*std::move(value), Relation::at_most};
        if (!is_link) value = truth(*value, Relation::at_most);
        result = of(clause->result());
    } else if (const auto* lookup = rule.get_if<ElementFields>()) {
        value = looked_up(lookup->array(), of(lookup->index()));
        result = of(lookup->result());
    } else {
        const std::optional<Comparison> comparison = as_comparison(rule);
        if (comparison) value = of_sum(comparison->expr);
        if (value) return Compared{*std::move(value), comparison->relation};
    }
    if (!value || !result) return std::nullopt;
    value->add(-1, *result).tidy();
    return Compared{*std::move(value), Relation::equal};
}

}  // namespace bezzel::packing
