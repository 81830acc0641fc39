#include <bezzel/solvers/packing/choices.hpp>

namespace bezzel::packing {

bool Choices::has_place_number(const Form& form) const {
    return std::ranges::any_of(form.terms, [&](const Form::Term& term) {
        return term.kind == Form::Kind::item && items[term.index].size() > 2;
    });
}

Form Choices::expanded(const Form& form) const {
    using Kind = Form::Kind;
    Form result{{}, form.constant};
    result.terms.reserve(form.terms.size());
    const auto add = [&](int item, Value value, Wide coefficient) {
        result.terms.push_back({Kind::choice, item, value, checked(coefficient)});
    };
    for (const auto [kind, index, value, coefficient] : form.terms) {
        if (kind == Kind::choice) {
            add(index, value, coefficient);
        } else if (kind == Kind::item) {
            for (const Value one : items[index].values()) add(index, one, Wide{coefficient} * one);
        } else if (index < bins) {
            for (int item = 0; item < std::ssize(sizes); ++item) {
                if (items[item].contains(index)) add(item, index, Wide{coefficient} * sizes[item]);
            }
        } else {
            for (const Form::Term& part : totals[index].form.terms)
                add(part.index, part.value, Wide{coefficient} * part.coefficient);
        }
    }
    result.tidy();
    return result;
}

void Choices::evaluate(Tuple values, std::span<Value> variables) const {
    std::vector<Value> of_totals(totals.size()), of_peaks(peaks.size());
    const auto value_of = [&](const Form& form) {
        Wide sum = form.constant;
        for (const auto& [kind, index, value, coefficient] : form.terms) {
            sum += Wide{coefficient} * (kind == Form::Kind::choice  ? values[index] == value
                                        : kind == Form::Kind::item  ? values[index]
                                        : kind == Form::Kind::total ? of_totals[index]
                                                                    : of_peaks[index]);
        }
        return clamped(sum);
    };
    for (std::size_t item = 0; item < sizes.size(); ++item) of_totals[values[item]] += sizes[item];
    for (std::size_t k = bins; k < totals.size(); ++k) of_totals[k] = value_of(totals[k].form);
    for (std::size_t k = 0; k < peaks.size(); ++k) {
        of_peaks[k] = peaks[k].range.min;
        for (const auto& [form, divisor] : peaks[k].floors)
            of_peaks[k] = std::max(of_peaks[k], clamped(ceiling_of(value_of(form), divisor)));
    }
    for (std::size_t index = 0; index < meanings.size(); ++index) {
        if (meanings[index]) variables[index] = value_of(*meanings[index]);
    }
}

}  // namespace bezzel::packing
