#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/problems/pack/reader.hpp>
#include <bezzel/problems/pack/stock.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::pack {
namespace {

struct Shelf {
    int length, quantity, price;
};

/// Tries each item on every bar that is begun, and on a new one of every stock.
Value cheapest(std::span<const int> sizes, int kerf, std::vector<Shelf>& shelves,
               std::vector<int> rooms) {
    if (sizes.empty()) return 0;
    Value best = max_value;
    for (int& room : rooms) {
        room -= kerf + sizes[0];
        if (room >= 0) best = std::min(best, cheapest(sizes.subspan(1), kerf, shelves, rooms));
        room += kerf + sizes[0];
    }
    rooms.push_back(0);
    for (Shelf& shelf : shelves) {
        if (shelf.quantity == 0 || shelf.length < sizes[0]) continue;
        rooms.back() = shelf.length - sizes[0];
        --shelf.quantity;
        best = std::min(best, shelf.price + cheapest(sizes.subspan(1), kerf, shelves, rooms));
        ++shelf.quantity;
    }
    return best;
}

TEST(Stock, BothModelsAgreeWithBruteForce) {
    Random random(4);
    const auto below = [&](int end) { return static_cast<int>(random.next() % end); };
    int feasible = 0;
    constexpr int rounds = 120;
    for (int round = 0; round < rounds; ++round) {
        std::string items = "part,length,qty\n", stock = "length,quantity,price\n";
        std::vector<int> sizes;
        std::vector<Shelf> shelves;
        for (int k = 0; k < 3; ++k) {
            const int size = below(9), copies = 1 + below(2);
            sizes.insert(sizes.end(), copies, size);
            items += fmt::format("P{},{},{}\n", k, size, copies);
            const Shelf& shelf = shelves.emplace_back(Shelf{3 + below(12), below(4), below(9)});
            stock += fmt::format("{},{},{}\n", shelf.length, shelf.quantity, shelf.price);
        }
        const int kerf = below(3);
        SCOPED_TRACE(items + stock + std::to_string(kerf));
        io::Reading reading;
        const Cargo cargo = read_items(io::parse_csv("items", items), {}, reading,
                                       {io::Amount{{kerf}}, io::parse_csv("stock", stock)});
        const Value best = cheapest(sizes, kerf, shelves, {});
        feasible += best < max_value ? 1 : 0;
        for (const std::size_t most_patterns : {0, 1000}) {
            const StockModel made = make_stock_model(cargo, most_patterns);
            const Result result = solve(made.model);
            ASSERT_EQ(result.status, best < max_value ? Status::optimal : Status::unsatisfiable);
            if (best == max_value) continue;
            ASSERT_EQ(result.objective, best);
            std::vector<Bar> bars = made.bars(result.solution.value());
            ASSERT_EQ(find_fault(cargo, bars, best), std::nullopt);
            ASSERT_TRUE(find_fault(cargo, bars, best - 1));
            bars.pop_back();
            ASSERT_TRUE(find_fault(cargo, bars, best));
        }
    }
    EXPECT_GT(feasible, rounds / 3);
    EXPECT_LT(feasible, rounds);
}

}  // namespace
}  // namespace bezzel::pack
