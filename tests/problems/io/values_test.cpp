#include <gtest/gtest.h>

#include <bezzel/problems/io/dates.hpp>
#include <bezzel/problems/io/decimal.hpp>
#include <bezzel/problems/io/names.hpp>

#include "support/errors.hpp"

namespace bezzel::io {
namespace {

using test::error_of;

TEST(Decimal, ReadsExactly) {
    for (const char* text : {"1234.5", "+1234.50", "1,234.5", "1 234.5", "1.2345e3"}) {
        EXPECT_EQ(parse_decimal(text), (Decimal{12345, 1})) << text;
    }
    EXPECT_EQ(parse_decimal("-1.234,5", ','), (Decimal{-12345, 1}));
    EXPECT_EQ(parse_decimal(".05"), (Decimal{5, 2}));
    for (const char* text : {"", "-", ".", "1.2.3", "12,34", "0,123", "1e", "--1", "1e30", "nan"}) {
        EXPECT_FALSE(parse_decimal(text)) << text;
    }
}

TEST(Decimal, KeepsFifteenDigitsOfAFraction) {
    EXPECT_EQ(parse_decimal("0.30000000000000004"), (Decimal{3, 1}));
    EXPECT_EQ(parse_decimal("0.99999999999999989"), (Decimal{1, 0}));
    EXPECT_EQ(parse_decimal("1e-30"), Decimal());
}

TEST(Amount, HasItsUnitInTheUsualSpelling) {
    const auto read = [](const char* text) {
        const auto amount = parse_amount(text);
        return amount ? amount->number.text() + "|" + amount->unit : "no";
    };
    for (const auto& [text, expected] : {std::pair{"$1,234.50", "1234.5|$"},
                                         {"-€5", "-5|€"},
                                         {"5 EUR", "5|€"},
                                         {"($2)", "-2|$"},
                                         {"$ -", "0|$"},
                                         {"12.5%", "0.125|%"},
                                         {"3 hrs", "3|hours"},
                                         {"2.5m3", "2.5|m3"},
                                         {"4 Pallets", "4|pallet"},
                                         {"7", "7|"}})
        EXPECT_EQ(read(text), expected) << text;
    for (const char* text :
         {"$", "(3)", "3-4", "3 or 4", "10+", "5?", "about 3", "2027-03-04", "9:30"})
        EXPECT_EQ(read(text), "no") << text;
}

TEST(Decimal, ScalesAndPrints) {
    EXPECT_EQ((Decimal{-25, 1}).scaled(3), -2500);
    EXPECT_EQ((Decimal{-2500, 5}).text(), "-0.025");
    EXPECT_EQ((Decimal{100, 0}).text(), "100");
    EXPECT_THROW(static_cast<void>((Decimal{25, 1}).scaled(0)), Error);
    EXPECT_THROW(static_cast<void>((Decimal{100, 0}).scaled(18)), Error);
}

TEST(Dates, AllUnambiguousSpellingsAgree) {
    for (const char* text :
         {"2027-03-04", "2027/3/4", "4.3.2027", "04.03.27", "4-Mar-27", "4 March 2027",
          "Thursday, March 4th, 2027", "2027-03-04 00:00:00", "2027-03-04T00:00:00.000Z"}) {
        EXPECT_EQ(iso_text(DateReader().read(text, {})), "2027-03-04") << text;
    }
    for (const char* text : {"", "2027-02-30", "13/13/2027", "4 3 2027", "2027-03-04 08:00"}) {
        EXPECT_FALSE(DateReader::looks_like_date(text)) << text;
    }
}

TEST(Dates, DayAndMonthAreNeverGuessed) {
    DateReader dates;
    EXPECT_TRUE(error_of([&] {
                    return dates.read("04/03/2027", {"f", 2});
                }).starts_with("f:2: day and month are ambiguous"));
    dates.observe(Table("f", "who,03/25/2027\nAna,x\n"));
    EXPECT_EQ(iso_text(dates.read("04/03/2027", {})), "2027-04-03");
    EXPECT_THROW(static_cast<void>(dates.read("25/03/2027", {})), Error);
    EXPECT_EQ(iso_text(DateReader(DateOrder::day_first).read("04/03/2027", {})), "2027-03-04");
}

TEST(Names, IgnoreCaseSpacesAndUnicodeForm) {
    Names people("person");
    people.add("Émile Zola", {"staff.csv", 2});
    EXPECT_EQ(people.find("e\u0301MILE\u00A0 zola "), 0);
    EXPECT_EQ(people.find("Emile Zola"), std::nullopt);
    EXPECT_EQ(error_of([&] {
                  return people.add("ÉMILE ZOLA", {"staff.csv", 9});
              }),
              "staff.csv:9: duplicate person 'ÉMILE ZOLA', first given at staff.csv:2");
}

TEST(Names, SuggestTheNearest) {
    Names tasks("task");
    for (const char* name : {"walls", "roof", "paint"}) tasks.add(name, {});
    EXPECT_EQ(error_of([&] {
                  return tasks.at("piant", {"f", 3});
              }),
              "f:3: unknown task 'piant'; did you mean 'paint'?");
    EXPECT_EQ(error_of([&] { return tasks.at("garden", {"f", 3}); }), "f:3: unknown task 'garden'");
}

}  // namespace
}  // namespace bezzel::io
