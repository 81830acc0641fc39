#include <tuple>

#include <bezzel/solvers/packing/form.hpp>

namespace bezzel::packing {

Form& Form::add(Value factor, const Form& other) {
    constant = checked(constant + Wide{factor} * other.constant);
    for (Term term : other.terms) {
        term.coefficient = checked(Wide{factor} * term.coefficient);
        terms.push_back(term);
    }
    return *this;
}

Form Form::scaled(Value factor, Value offset) const {
    Form result{{}, offset};
    result.terms.reserve(terms.size());
    result.add(factor, *this);
    return result;
}

void Form::tidy() {
    const auto key = [](const Term& term) { return std::tuple(term.kind, term.index, term.value); };
    if (!std::ranges::is_sorted(terms, {}, key)) std::ranges::sort(terms, {}, key);
    for (std::size_t i = 1; i < terms.size(); ++i) {
        if (key(terms[i]) != key(terms[i - 1])) continue;
        terms[i].coefficient =
            checked(Wide{terms[i].coefficient} + std::exchange(terms[i - 1].coefficient, 0));
    }
    std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
}

bool Form::has(Kind kind) const {
    return std::ranges::find(terms, kind, &Term::kind) != terms.end();
}

std::optional<int> Form::sole_item() const {
    const auto is_same = [&](const Term& term) {
        return term.is_of_item() && term.index == terms[0].index;
    };
    if (terms.empty() || !std::ranges::all_of(terms, is_same)) return std::nullopt;
    return terms[0].index;
}

Value Form::at(Value value) const {
    Wide total = constant;
    for (const Term& term : terms)
        total += Wide{term.coefficient} * (term.kind == Kind::item ? value : term.value == value);
    return checked(total);
}

}  // namespace bezzel::packing
