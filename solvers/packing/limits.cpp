#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/packing/limits.hpp>
#include <bezzel/solvers/presolve/variables.hpp>

namespace bezzel::packing {
namespace {

/// Such a row mostly just puts equal bins in order, which renumbering them does better.
bool compares_totals(const Form& form) {
    return form.terms.size() == 2 && form.terms[0].kind == Form::Kind::total &&
           form.terms[0].coefficient == -form.terms[1].coefficient;
}

}  // namespace

void Limits::keep_within(const Form& form, const Domain& domain) {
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

void Limits::limit(const Form& given, Interval allowed) {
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

/// For a form with a peak, which is at most 0.
void Limits::add_floor(Form form) {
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
    // It is above the value of a function, and so above that function's floors.
    if (form.terms.size() > 1 || form.terms[0].coefficient != 1 || coefficient != -1) return;
    const Choices::Peak& below = made_.peaks[form.terms[0].index];
    if (below.is_variable) return;
    for (const auto& [part, divisor] : below.floors) {
        const Form raised = part.scaled(1, checked(Wide{divisor} * form.constant));
        made_.peaks[peak].floors.push_back({raised, divisor});
    }
}

void Limits::settle_peaks() {
    for (Choices::Peak& peak : made_.peaks) {
        for (const auto& [form, divisor] : peak.floors) {
            if (form.has(Kind::peak)) continue;
            limit(form, {-max_value, checked(Wide{divisor} * peak.range.max)});
            const Value least = clamped(ceiling_of(forms_.range_of(form).min, divisor));
            peak.range.min = std::max(peak.range.min, least);
        }
    }
}

}  // namespace bezzel::packing
