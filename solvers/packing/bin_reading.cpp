// What the cost has to do with the bins follows from the floors of its peaks. What is not
// understood there is left out, which can only make a bound weaker.

#include <map>
#include <numeric>

#include <bezzel/solvers/packing/bins.hpp>

namespace bezzel::packing {
namespace {

class CostReader {
public:
    CostReader(const Choices& choices, Bins& bins)
        : choices_(choices),
          bins_(bins),
          bin_of_total_(choices.totals.size(), -1),
          rank_(choices.items.size(), -1) {
        for (int bin = 0; bin < std::ssize(bins.bins); ++bin) bin_of_total_[bins.totals[bin]] = bin;
        for (int k = 0; k < std::ssize(bins.items); ++k) {
            if (bins.sizes[k] > 0) rank_[bins.items[k]] = k;
        }
    }

    void read(const Form& cost) {
        const auto is_peak = [](const Form::Term& term) {
            return term.kind == Form::Kind::peak && term.coefficient > 0;
        };
        if (!std::ranges::all_of(cost.terms, is_peak)) return;
        bins_.base = cost.constant;
        for (const Form::Term& term : cost.terms) {
            const Choices::Peak& peak = choices_.peaks[term.index];
            bins_.base = checked(bins_.base + Wide{term.coefficient} * peak.range.min);
            bins_.step = std::gcd(bins_.step, term.coefficient);
            read_peak(peak, term.coefficient);
        }
        const auto matters = [](const Bins::Bin& bin) {
            return bin.threshold > 0 || !bin.limits.empty();
        };
        if (std::ranges::none_of(bins_.bins, matters)) bins_.step = 0;
    }

private:
    using Floor = Choices::Peak::Floor;
    using Rises =
        std::map<int, Value>;  // by bin: how far the peak is above its least, if it is used

    void read_peak(const Choices::Peak& peak, Value weight) {
        Rises rises;
        read_loads(peak, weight, rises);
        read_numbers(peak, rises);
        read_choices(peak, rises);
        std::erase_if(rises, [](const auto& entry) { return entry.second <= 0; });
        for (const auto& [number, rise] : rises) {
            Bins::Bin& bin = bins_.bins[number];
            bin.threshold = std::max(bin.threshold, checked(Wide{weight} * rise));
            if (rises.size() == 1) bin.price = checked(bin.price + Wide{weight} * rise);
        }
    }

    static Value rise_of(const Choices::Peak& peak, const Floor& floor, Wide sum) {
        return clamped(ceiling_of(sum + floor.form.constant, floor.divisor) - peak.range.min);
    }

    [[nodiscard]] int bin_of(const Form& form) const {
        return form.is_one(Form::Kind::total) ? bin_of_total_[form.terms[0].index] : -1;
    }

    /// Floors on the load of a bin.
    void read_loads(const Choices::Peak& peak, Value weight, Rises& rises) {
        for (const Floor& floor : peak.floors) {
            const int bin = bin_of(floor.form);
            if (bin < 0) continue;
            const Value slope = floor.form.terms[0].coefficient;
            if (slope > 0) rises[bin] = std::max(rises[bin], rise_of(peak, floor, slope));
            if (slope > 0 && peak.range.max - peak.range.min <= 1 && rises[bin] > 0) continue;
            const Wide offset = floor.form.constant - Wide{floor.divisor} * peak.range.min;
            bins_.bins[bin].limits.push_back({slope, offset, floor.divisor, weight});
        }
    }

    [[nodiscard]] bool is_on_a_number(const Form& form) const {
        return bins_.values.empty() && form.is_one(Form::Kind::item);
    }

    /// The same floor on the number of each item's bin, which takes no list of the choices.
    void read_numbers(const Choices::Peak& peak, Rises& rises) const {
        const Floor* first = nullptr;
        std::vector<bool> has_floor;
        for (const Floor& floor : peak.floors) {
            if (!is_on_a_number(floor.form)) continue;
            if (first == nullptr) first = &floor;
            has_floor.resize(choices_.items.size());
            if (floor.divisor == first->divisor && floor.form.constant == first->form.constant &&
                floor.form.terms[0].coefficient == first->form.terms[0].coefficient)
                has_floor[floor.form.terms[0].index] = true;
        }
        if (first == nullptr) return;
        Interval free{max_value, -1};  // holds the bins that an item without the floor may take
        for (const int item : bins_.items) {
            if (has_floor[item] || rank_[item] < 0) continue;
            const Domain& domain = choices_.items[item];
            free = {std::min(free.min, domain.min()), std::max(free.max, domain.max())};
        }
        for (int bin = 0; bin < std::ssize(bins_.bins); ++bin) {
            if (free.min <= bin && bin <= free.max) continue;
            const Wide sum = Wide{first->form.terms[0].coefficient} * bin;
            rises[bin] = std::max(rises[bin], rise_of(peak, *first, sum));
        }
    }

    /// Floors on single choices. They count for a bin if every item that may go there has one.
    void read_choices(const Choices::Peak& peak, Rises& rises) {
        std::map<int, std::map<int, Value>> by_bin;  // and by item
        const auto note = [&](int item, Value value, Value rise) {
            if (rank_[item] < 0 || rise <= 0 || !choices_.items[item].contains(value)) return;
            Value& kept = by_bin[bin_at(rank_[item], value)][item];
            kept = std::max(kept, rise);
        };
        for (const Floor& floor : peak.floors) {
            const Form& form = floor.form;
            if (bin_of(form) >= 0 || is_on_a_number(form)) continue;
            if (form.is_one(Form::Kind::choice) && rise_of(peak, floor, 0) <= 0) {
                const Form::Term& term = form.terms[0];
                note(term.index, term.value, rise_of(peak, floor, term.coefficient));
            } else if (const std::optional<int> item = form.sole_item()) {
                for (const Value value : choices_.items[*item].values())
                    note(*item, value, rise_of(peak, floor, form.at(value) - form.constant));
            } else if (form.is_one(Form::Kind::total) && form.terms[0].coefficient > 0) {
                const Wide slope = form.terms[0].coefficient;
                for (const Form::Term& term : choices_.totals[form.terms[0].index].form.terms)
                    note(term.index, term.value, rise_of(peak, floor, slope * term.coefficient));
            }
        }
        for (const auto& [bin, by_item] : by_bin) {
            if (std::ssize(by_item) < takers(bin)) continue;
            const auto least =
                std::ranges::min_element(by_item, {}, [](auto one) { return one.second; });
            rises[bin] = std::max(rises[bin], least->second);
        }
    }

    [[nodiscard]] int bin_at(int rank, Value value) const {
        if (bins_.values.empty()) return static_cast<int>(value);
        const std::vector<Value>& values = bins_.values[rank];
        return static_cast<int>(std::ranges::find(values, value) - values.begin());
    }

    /// The items with a size that may go there.
    [[nodiscard]] Value takers(int bin) const {
        return std::ranges::count_if(bins_.items, [&](int item) {
            return rank_[item] >= 0 &&
                   choices_.items[item].contains(bins_.value_at(rank_[item], bin));
        });
    }

    const Choices& choices_;
    Bins& bins_;
    std::vector<int> bin_of_total_;
    std::vector<int> rank_;  // by item of the choices: its number in the bins, if it has a size
};

/// `sizes` is by item of the choices, and below 0 for one that is not packed.
std::optional<Bins> with_items(const Choices& choices, Tuple sizes, std::vector<int> totals) {
    constexpr Value largest_total = Value{1} << 57;  // `least_bins` multiplies sizes by 21
    Bins bins{.totals = std::move(totals)};
    for (int item = 0; item < std::ssize(sizes); ++item) {
        if (sizes[item] >= 0) bins.items.push_back(item);
    }
    std::ranges::stable_sort(bins.items, std::greater(), [&](int item) { return sizes[item]; });
    Value total = 0;
    for (const int item : bins.items) {
        bins.sizes.push_back(sizes[item]);
        if ((total += sizes[item]) > largest_total) return std::nullopt;
    }
    for (const int index : bins.totals) {
        const auto [least, most] = choices.totals[index].allowed;
        bins.bins.push_back({{least, std::min(most, total)}});
    }
    if (bins.items.empty() || bins.bins.empty()) return std::nullopt;
    return bins;
}

/// Whether the domains only ask that equal bins be numbered as the items come: the k-th of them, in
/// some order, may go into the first k bins or more.
bool is_numbering(const Choices& choices, const Bins& bins) {
    std::vector<Value> highest;
    for (const int item : bins.items) {
        const Domain& domain = choices.items[item];
        if (domain.min() != 0 || !domain.gaps().empty()) return false;
        highest.push_back(domain.max());
    }
    std::ranges::sort(highest);
    for (Value k = 0; k < std::ssize(highest); ++k) {
        if (highest[k] < std::min(k, highest.back())) return false;
    }
    const auto is_like_the_first = [&](const Bins::Bin& bin) {
        return bin.range.max == bins.bins[0].range.max && bin.price == bins.bins[0].price;
    };
    return highest[0] == highest.back() ||
           std::all_of(bins.bins.begin(), bins.bins.begin() + highest.back() + 1,
                       is_like_the_first);
}

}  // namespace

std::optional<Bins> find_bins(const Choices& choices) {
    std::vector<int> totals(choices.bins);
    std::iota(totals.begin(), totals.end(), 0);
    std::optional<Bins> bins = with_items(choices, choices.sizes, std::move(totals));
    if (!bins) return bins;
    if (choices.cost) CostReader(choices, *bins).read(*choices.cost);
    bins->is_restricted = !is_numbering(choices, *bins);
    Value last = 0;
    for (const int item : bins->items) last = std::max(last, choices.items[item].max());
    for (Value bin = last + 1; bin < choices.bins; ++bin) bins->bins[bin].range = {0, -1};
    return bins;
}

std::optional<Bins> find_bins(const Choices& choices, const Places& places) {
    constexpr std::size_t most_pairs = 4'000'000;
    if (places.placements.size() * places.totals.size() > most_pairs) return std::nullopt;
    std::vector<Value> sizes;
    for (const std::vector<Placement>& offered : places.placements) {
        const auto [least, most] = std::ranges::minmax(offered, {}, &Placement::size);
        if (least.size != most.size) return std::nullopt;
        sizes.push_back(most.size > 0 ? most.size : -1);
    }
    std::optional<Bins> bins = with_items(choices, sizes, places.totals);
    if (!bins) return bins;
    for (const int item : bins->items) {
        std::vector<Value>& values =
            bins->values.emplace_back(places.totals.size(), Bins::no_value);
        for (std::size_t k = 0; k < places.values[item].size(); ++k)
            values[places.placements[item][k].place] = places.values[item][k];
        bins->is_restricted = bins->is_restricted || places.values[item].size() < values.size();
    }
    if (choices.cost) CostReader(choices, *bins).read(*choices.cost);
    return bins;
}

}  // namespace bezzel::packing
