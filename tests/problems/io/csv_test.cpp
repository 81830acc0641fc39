#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bezzel/problems/io/csv.hpp>

#include "support/errors.hpp"

namespace bezzel::io {
namespace {

using test::error_of;

Table items_table(std::string_view text) {
    return {"items.csv", text, {.known_columns = {"item", "size"}}};
}

/// "name=size" for each row.
std::string items_in(std::string_view text) {
    const Table table = items_table(text);
    const Column item = table.column({"item"});
    const Column size = table.column({"size"});
    std::string all;
    for (const Row row : table.rows()) {
        all += fmt::format("{}={} ", row[item].text(), row[size].decimal().text());
    }
    return all;
}

TEST(Csv, EveryWayOfSavingGivesTheSameTable) {
    for (const char* text : {
             "item,size\nZoë,1.5\nBo,20\n",
             "item,size\r\nZoë,1.5\r\nBo,20",
             "item,size\rZoë,1.5\rBo,20\r",
             "item;size\nZoë;1,5\nBo;20,0\n",
             "item\tsize\nZoë\t1,5\nBo\t20\n",
             "item|size\nZoë|1.5\nBo|20\n",
             "sep=;\nitem;size\nZoë;1,5\nBo;20\n",
             " ITEM , Size (kg) \n Zoë\u00A0, 1.50 \n\"Bo\",\"2E+1\"\n",
             "item,size\nZoë,\"1,5\"\nBo,20\n",
             "\n,,\nitem,size,\n\nZoë,1.5,\n,,\nBo,20,\n,,\n",
             "```csv\nitem,size\nZoë,1.5\nBo,20\n```\n",
             "Items\n\nitem,size\nZoë,1.5\nBo,20\n",
             "Item\nitem,size\nZoë,1.5\nBo,20\n",
             "Items, March, 2027\nitem;size\nZoë;1,5\nBo;20,0\n",
             "Exported,2027-01-01\n,\nitem,size\nZoë,1.5\nBo,20\n",
             ",Items\n,item,,size\n,Zoë,,1.5\n,Bo,,20\n",
             "item,size\nZoë,1.5\nBo,20\nTotal:,21.5\n",
             "size,note,item\n1.5,a;b,Zoë\n20,c;d,Bo\n",
         }) {
        EXPECT_EQ(items_in(text), "Zoë=1.5 Bo=20 ") << text;
    }
}

TEST(Csv, ThousandsAndDecimalsAreToldApartOrRefused) {
    EXPECT_EQ(items_in("item,size\nA,1.250\n"), "A=1.25 ");
    EXPECT_THROW(items_in("item;size\nA;1,250\n"), Error);
    EXPECT_EQ(items_in("item;size\nA;1.250\nB;2,5\n"), "A=1250 B=2.5 ");
    EXPECT_EQ(items_in("item,size\nA,\"1,250\"\nB,2.5\n"), "A=1250 B=2.5 ");
    EXPECT_TRUE(error_of([] {
                    return items_in("item,size\nA,\"1,250\"\n");
                }).starts_with("items.csv:2: column 'size': '1,250' could be 1250 or 1.25"));
}

TEST(Csv, OneColumnMayHoldDecimalCommas) {
    const Table table = items_table("size\n1,5\n2,25\n3\n");
    ASSERT_EQ(table.rows().size(), 3U);
    EXPECT_EQ(table.rows()[1][0].decimal(), (Decimal{225, 2}));
}

TEST(Csv, AGridNeedsNoKnownHeading) {
    const Table table("grid.csv", "Costs for May\n,North,South\nAna,1,\nBo,,4\n");
    ASSERT_EQ(table.width(), 3U);
    EXPECT_EQ(table.header()[2].text(), "South");
    EXPECT_TRUE(table.rows()[0][2].empty());
}

TEST(Csv, MistakesAreReportedWithTheirLine) {
    const auto message = [](const char* text) { return error_of([&] { return items_in(text); }); };
    EXPECT_EQ(message("\n,\n"), "items.csv: the file is empty");
    EXPECT_EQ(message("item,size\n\n\"two\nlines\",1\nB,big\n"),
              "items.csv:5: column 'size': 'big' is not a number of up to 18 digits");
    EXPECT_EQ(message("item,size\nA,1\n\"B,2\nC,3\n"),
              "items.csv:3: a quote opens in this row and is never closed");
    EXPECT_EQ(message("item,mass\nA,1\n"),
              "items.csv:1: no column is headed 'size'; this row has 'item', 'mass'");
    EXPECT_EQ(message("item,size,Size\nA,1,2\n"), "items.csv:1: two columns are headed 'size'");
    EXPECT_TRUE(message("item,size\nA,1\nTotal,2\n").starts_with("items.csv:3: this row is"));
    EXPECT_TRUE(message("item,size\nA,1,5\nB,2,5\n").starts_with("items.csv:2: 3 cells"));
    EXPECT_TRUE(message("item,size\nZo\xEB,1\n").starts_with("items.csv:2: not UTF-8"));
}

TEST(Csv, CellsReadAsListsBooleansAndIntegers) {
    const Table table("t", "a,b,c\n\"x; y, z\",YES,3.0\n");
    const Row row = table.rows()[0];
    EXPECT_EQ(row[0].list(), (std::vector<std::string_view>{"x", "y", "z"}));
    EXPECT_TRUE(row[1].boolean());
    EXPECT_FALSE(row[table.find_column({"absent"})].boolean());
    EXPECT_EQ(row[2].integer(), 3);
    EXPECT_EQ(error_of([&] { return row[2].integer(0, 2); }),
              "t:2: column 'c': must be at most 2, not 3");
}

TEST(Csv, FindsTheHeaderOfOneColumnUnderAnIndentedTitle) {
    const Table table("f", ",Parcels\nweight\n1,5\n2,5\n", {.known_columns = {"weight"}});
    ASSERT_EQ(table.rows().size(), 2U);
    EXPECT_EQ(table.rows()[0][std::size_t{0}].decimal().text(), "1.5");
}

TEST(Csv, RandomTextGivesATableOrALocatedError) {
    std::mt19937 random(1);
    const std::string_view alphabet = "ab12,,;;.\t\"\n\n\r -";
    int tables = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string text(random() % 30, ' ');
        for (char& c : text) c = alphabet[random() % alphabet.size()];
        const std::string message = error_of([&] {
            const Table table("f", text, {.known_columns = {"a", "b"}});
            ++tables;
            for (const Row row : table.rows()) static_cast<void>(row[row.width() - 1].decimal());
        });
        EXPECT_TRUE(message == "no error" || message.starts_with("f:")) << message;
    }
    EXPECT_GT(tables, 1000);
}

}  // namespace
}  // namespace bezzel::io
