#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {

namespace {

std::optional<std::string> find_fault_in(const Cargo& cargo, const std::vector<Stock>& stock,
                                         const std::vector<Bar>& bars) {
    std::vector<int> times_packed(cargo.size());
    std::vector<Value> taken(stock.size());
    for (const Bar& bar : bars) {
        const Stock& from = stock.at(bar.stock);
        if (++taken[bar.stock] > from.quantity.value_or(max_value))
            return "there is not enough of " + from.name;
        Value load = (std::ssize(bar.items) - 1) * cargo.kerf;
        for (const int item : bar.items) {
            load += cargo.sizes.at(item) - cargo.kerf;
            ++times_packed[item];
        }
        if (load > from.length - cargo.kerf)
            return "the bin with " + cargo.names[bar.items[0]] + " is too full";
    }
    for (int item = 0; item < cargo.size(); ++item) {
        if (times_packed[item] != 1) return cargo.names[item] + " is not in exactly one bin";
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> find_fault(const Cargo& cargo, const std::vector<std::vector<int>>& bins,
                                      Value most) {
    if (std::ssize(bins) > most) return "there are too many bins";
    std::vector<Bar> bars;
    bars.reserve(bins.size());
    for (const std::vector<int>& bin : bins) bars.push_back({0, bin});
    return find_fault_in(cargo, {{.length = cargo.capacity}}, bars);
}

std::optional<std::string> find_fault(const Cargo& cargo, const std::vector<Bar>& bars,
                                      Value price) {
    for (const Bar& bar : bars) price -= cargo.stock.at(bar.stock).price;
    if (price < 0) return "the stock costs more than is stated";
    return find_fault_in(cargo, cargo.stock, bars);
}

}  // namespace bezzel::pack
