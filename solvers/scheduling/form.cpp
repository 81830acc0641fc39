#include <bezzel/solvers/scheduling/form.hpp>

namespace bezzel::scheduling {

namespace {

/// Sorts the items, and lets `merge` add each to an earlier one with the same key.
template <class Item>
void merge_alike(std::vector<Item>& items, int Item::*key, auto merge) {
    std::ranges::sort(items, {}, key);
    std::size_t kept = 0;
    for (std::size_t i = 1; i < items.size(); ++i) {
        if (items[i].*key == items[kept].*key) {
            merge(items[kept], items[i]);
        } else {
            std::swap(items[++kept], items[i]);
        }
    }
    if (!items.empty()) items.resize(kept + 1);
}

}  // namespace

void Form::add(Value factor, const Form& other) {
    const auto scaled = [&](Value value) { return checked(Wide{factor} * value); };
    constant = checked(constant + scaled(other.constant));
    for (const auto [task, slope, pause] : other.times)
        times.push_back({task, scaled(slope), scaled(pause)});
    for (const ByOption& part : other.parts) {
        for (Value& value : parts.emplace_back(part).values) value = scaled(value);
    }
}

void Form::tidy() {
    merge_alike(times, &Time::task, [](Time& sum, const Time& more) {
        sum.slope = checked(sum.slope + more.slope);
        sum.pause = checked(sum.pause + more.pause);
    });
    std::erase_if(times, [](const Time& time) { return time.slope == 0 && time.pause == 0; });
    merge_alike(parts, &ByOption::choice, [](ByOption& sum, const ByOption& more) {
        for (std::size_t i = 0; i < sum.values.size(); ++i)
            sum.values[i] = checked(sum.values[i] + more.values[i]);
    });
    std::erase_if(parts, [&](const ByOption& part) {
        const auto [least, most] = std::ranges::minmax(part.values);
        if (least == most) constant = checked(constant + least);
        return least == most;
    });
}

Form Form::times_minus_one() const {
    Form opposite;
    opposite.add(-1, *this);
    return opposite;
}

}  // namespace bezzel::scheduling
