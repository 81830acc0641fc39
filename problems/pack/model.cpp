// One variable an item. Bins are numbered as they first appear among the items, largest first, so
// the i-th of those is in one of the first i bins.

#include <numeric>

#include <fmt/core.h>

#include <bezzel/csp/constraints/bin_packing.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/propagation/packing/estimates.hpp>
#include <bezzel/problems/pack/model.hpp>

namespace bezzel::pack {
namespace {

/// What best fit takes for sizes in descending order.
int enough_bins(const std::vector<Value>& sizes, Value capacity) {
    std::vector<int> bin_of(sizes.size(), -1);
    fit_items(sizes, std::vector(sizes.size(), capacity), Fit::tightest, bin_of,
              [](int, int) { return true; });
    return sizes.empty() ? 0 : 1 + std::ranges::max(bin_of);
}

/// States what rules a packing out at a glance, if anything does.
bool add_plain_obstacle(Model& model, const Cargo& cargo, int least, int most) {
    const auto largest = std::ranges::max_element(cargo.sizes);
    if (largest != cargo.sizes.end() && *largest > cargo.capacity) {
        model.add(never,
                  fmt::format("{} has size {}, but a bin holds {}",
                              cargo.names[largest - cargo.sizes.begin()],
                              cargo.without_kerf(*largest), cargo.without_kerf(cargo.capacity)));
        return true;
    }
    if (least <= most) return false;
    model.add(never, fmt::format("the items need at least {} bins of {}, but there may be only {}",
                                 least, cargo.without_kerf(cargo.capacity), most));
    return true;
}

}  // namespace

std::vector<std::vector<int>> PackModel::bins(const Solution& solution) const {
    std::vector<std::vector<int>> contents(solution[count]);
    for (int item = 0; item < std::ssize(bin_of); ++item)
        contents.at(solution[bin_of[item]]).push_back(item);
    if (!numbered) std::erase(contents, std::vector<int>());
    return contents;
}

PackModel make_model(const Cargo& cargo, const PackOptions& options) {
    std::vector<int> order(cargo.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int item) { return cargo.sizes[item]; });
    std::vector<Value> sizes;
    for (const int item : order) sizes.push_back(cargo.sizes[item]);
    const int least = least_bins(cargo.sizes, cargo.capacity);
    const int most = options.bins ? *options.bins : enough_bins(sizes, cargo.capacity);

    PackModel made{.bin_of = Vars(cargo.size()), .numbered = options.keep_symmetry};
    Model& model = made.model;
    if (add_plain_obstacle(model, cargo, least, most)) return made;
    Vars bin_of;  // the largest item first
    for (int i = 0; i < cargo.size(); ++i) {
        const int highest = options.keep_symmetry ? most - 1 : std::min(i, most - 1);
        made.bin_of[order[i]] = model.int_var(0, highest, cargo.names[order[i]]);
        bin_of.push_back(made.bin_of[order[i]]);
    }
    model.add(bin_packing_within(bin_of, sizes, std::vector(most, cargo.capacity)),
              fmt::format("the items must fit into {} bins of {}", most,
                          cargo.without_kerf(cargo.capacity)));
    made.count = options.bins ? Var(most) : model.int_var(least, most);
    if (!options.bins) {
        if (cargo.size() > 0) model.add(is_max(made.count - 1, made.bin_of));
        model.minimize(made.count);
    }
    model.branch_on(bin_of);
    return made;
}

}  // namespace bezzel::pack
