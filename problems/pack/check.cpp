#include <bezzel/problems/pack/cargo.hpp>

namespace bezzel::pack {

std::optional<std::string> find_fault(const Cargo& cargo, const std::vector<std::vector<int>>& bins,
                                      Value most) {
    if (std::ssize(bins) > most) return "there are too many bins";
    std::vector<int> times_packed(cargo.size());
    for (const std::vector<int>& bin : bins) {
        Value load = 0;
        for (const int item : bin) {
            load += cargo.sizes.at(item);
            ++times_packed[item];
        }
        if (load > cargo.capacity) return "the bin with " + cargo.names[bin[0]] + " is too full";
    }
    for (int item = 0; item < cargo.size(); ++item) {
        if (times_packed[item] != 1) return cargo.names[item] + " is not in exactly one bin";
    }
    return std::nullopt;
}

}  // namespace bezzel::pack
