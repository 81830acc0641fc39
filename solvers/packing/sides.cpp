#include <bezzel/solvers/packing/sides.hpp>

namespace bezzel::packing {

Sides::Sides(const Choices& choices, std::span<const int> places,
             const std::vector<bool>& is_decided)
    : choices_(choices), of_item_(choices.items.size()), uses_(choices.items.size()) {
    const auto decided = [&](int item) -> bool { return is_decided[item]; };
    std::vector<bool> is_place(choices.totals.size());
    for (const int total : places) is_place[total] = true;
    for (std::size_t k = 0; k < choices.totals.size(); ++k) {
        const Choices::Total& total = choices.totals[k];
        const std::vector<Form::Term>& terms = total.form.terms;
        if (is_place[k] || !total.is_limited() || terms.empty() ||
            !std::ranges::all_of(terms, decided, &Form::Term::index))
            continue;
        const auto side = static_cast<int>(sides_.size());
        double amounts = 0;
        for (const auto& [kind, item, value, amount] : terms) {
            uses_[item].push_back({value, side, amount});
            if (!bind(item) || of_item_[item].back() != side) of_item_[item].push_back(side);
            amounts += static_cast<double>(amount);
        }
        sides_.push_back(
            {.total = &total, .usual_amount = amounts / static_cast<double>(terms.size())});
    }
    for (std::vector<Use>& uses : uses_) std::ranges::stable_sort(uses, {}, &Use::value);
    for (const Choices::Check& check : choices.checks) {
        if (!std::ranges::all_of(check.items, decided)) continue;
        for (const int item : check.items)
            of_item_[item].push_back(static_cast<int>(sides_.size()));
        sides_.push_back({.check = &check});
    }
}

void Sides::reset(Tuple values) {
    values_.assign(values.begin(), values.end());
    if (empty()) return;
    for (int side = 0; side < std::ssize(sides_); ++side)
        set_level(side, sides_[side].check != nullptr && fails(*sides_[side].check) ? 1 : 0);
    for (int item = 0; item < std::ssize(values_); ++item) shift(item, values_[item], 1);
}

void Sides::reset_weights() {
    for (Side& side : sides_) side.weight = 1;
}

/// Any miss at all counts for half, so that the misses gather in few totals.
double Sides::violation(const Side& side) {
    if (side.check != nullptr) return side.level > 0 ? side.weight : 0;
    const auto [least, most] = side.total->allowed;
    const Value miss = std::max(least - side.level, side.level - most);
    return miss > 0 ? side.weight * (1 + static_cast<double>(miss) / side.usual_amount) / 2 : 0;
}

double Sides::set_level(int number, Value level) {
    Side& side = sides_[number];
    const double before = violation(side);
    side.level = level;
    const double after = violation(side);
    if (after > 0 && side.position < 0) {
        side.position = static_cast<int>(broken_.size());
        broken_.push_back(number);
    } else if (after == 0 && side.position >= 0) {
        sides_[broken_.back()].position = side.position;
        broken_[std::exchange(side.position, -1)] = broken_.back();
        broken_.pop_back();
    }
    return after - before;
}

double Sides::shift(int item, Value value, Value sign) {
    double change = 0;
    const std::vector<Use>& uses = uses_[item];
    auto use = std::ranges::lower_bound(uses, value, {}, &Use::value);
    for (; use != uses.end() && use->value == value; ++use) {
        change += set_level(use->side, sides_[use->side].level + sign * use->amount);
        ++work_;
    }
    return change;
}

bool Sides::fails(const Choices::Check& check) {
    tuple_.clear();
    for (const Var x : check.constraint->scope()) {
        const Form& meaning = *choices_.meanings[x.index()];
        tuple_.push_back(x.from_raw(meaning.terms.empty()
                                        ? meaning.constant
                                        : meaning.at(values_[meaning.terms[0].index])));
    }
    work_ += 1 + tuple_.size() / 4;
    return !check.constraint->check(tuple_);
}

double Sides::move(int item, Value value) {
    const Value old = std::exchange(values_[item], value);
    if (!bind(item)) return 0;
    double change = shift(item, old, -1);
    change += shift(item, value, 1);
    const std::vector<int>& own = of_item_[item];
    for (auto side = own.rbegin(); side != own.rend() && sides_[*side].check != nullptr; ++side)
        change += set_level(*side, fails(*sides_[*side].check) ? 1 : 0);
    return change;
}

double Sides::at_stake(int item) const {
    if (broken_.empty()) return 0;
    double total = 0;
    for (const int side : of_item_[item]) total += violation(sides_[side]);
    return total;
}

int Sides::culprit(int number, Random& random) const {
    const Side& side = sides_[number];
    if (side.check != nullptr) return side.check->items[random.below(side.check->items.size())];
    const std::vector<Form::Term>& terms = side.total->form.terms;
    const bool is_over = side.level > side.total->allowed.max;
    int found = terms[0].index;
    int count = 0;
    for (const Form::Term& term : terms) {
        if ((values_[term.index] == term.value) == is_over && random.below(++count) == 0)
            found = term.index;
    }
    return found;
}

}  // namespace bezzel::packing
