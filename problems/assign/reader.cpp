// Reads the spreadsheets of an assignment. Numbers stay as they were written until all are known,
// because the finest of them sets the unit.

#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/assign/columns.hpp>
#include <bezzel/problems/assign/reader.hpp>
#include <bezzel/problems/io/names.hpp>

namespace bezzel::assign {
namespace {

using io::Column;
using io::Decimal;
using io::is_one_of;

const io::Words words_for_least{"least", "min", "minimum", "at least"};
const io::Words words_for_most{"most", "max", "maximum", "at most", "capacity"};

std::optional<Decimal> amount_in(const io::Cell& cell) {
    if (cell.empty()) return std::nullopt;
    if (cell.decimal().units < 0) cell.fail("this cannot be negative");
    return cell.decimal();
}

class RequestReader {
public:
    RequestReader(const Sheets& sheets, io::Remarks& remarks)
        : sheets_(sheets), table_(sheets.items), columns_(table_), remarks_(remarks) {}

    Request read() {
        table_.pass_over(columns_.unused, remarks_);
        request_.ranked = !columns_.choices.empty();
        if (!request_.ranked) read_grid();
        if (sheets_.places) read_places(*sheets_.places);
        if (request_.ranked) read_choices();
        if (items_.size() == 0) table_.location().fail("there is nothing to assign");
        if (sheets_.sizes) read_sizes(*sheets_.sizes);
        if (sheets_.pairs) read_pairs(*sheets_.pairs);
        request_.items = items_.all();
        convert_numbers();
        if (!sheets_.most &&
            std::ranges::none_of(limits_, [](const Limits& one) { return one.most.has_value(); }))
            share_evenly();
        return std::move(request_);
    }

private:
    struct Offer {
        int place;
        Decimal cost, size;
    };
    struct Limits {
        std::optional<Decimal> least, most;
    };

    /// Returns the item's size.
    Decimal add_item(const io::Row& row) {
        items_.add(columns_.name_in(row), row.location());
        row.location().limit(items_.size(), max_items, "items");
        offers_.emplace_back();
        if (columns_.size && row[columns_.size].empty())
            row[columns_.size].fail("a number is missing");
        return amount_in(row[columns_.size]).value_or(Decimal{1});
    }

    void read_grid() {
        const std::vector<Column>& columns = columns_.places;
        if (columns.empty())
            table_.header().location().fail(
                "expected a column for each place, or 'choice 1' and so on");
        for (const Column column : columns)
            places_.add(table_.header()[column].text(), table_.header().location());
        limits_.resize(columns.size());
        // "Max" and "Min" are also first names, so those two head a row of limits only at the foot.
        std::size_t foot = table_.rows().size();
        const auto names_limit = [&](std::size_t r) {
            return is_one_of(table_.rows()[r][columns_.name].text(), words_for_least) ||
                   is_one_of(table_.rows()[r][columns_.name].text(), words_for_most);
        };
        while (foot > 0 && names_limit(foot - 1)) --foot;
        for (std::size_t r = 0; r < table_.rows().size(); ++r) {
            const io::Row row = table_.rows()[r];
            const bool first_name = is_one_of(row[columns_.name].text(), {"max", "min"});
            if (first_name && r >= foot) {
                row.location().fail(
                    fmt::format("{} could be a name or a limit; write 'most' or 'least' for a "
                                "limit, or move the row up",
                                io::in_quotes(row[columns_.name].text())));
            }
            if (names_limit(r) && !first_name) {
                read_limit_row(row, columns);
            } else {
                read_cost_row(row, columns);
            }
        }
    }

    void read_limit_row(const io::Row& row, const std::vector<Column>& columns) {
        const bool most = is_one_of(row[columns_.name].text(), words_for_most);
        for (int place = 0; place < places_.size(); ++place)
            set_limit(most ? limits_[place].most : limits_[place].least, row[columns[place]]);
    }

    void read_cost_row(const io::Row& row, const std::vector<Column>& columns) {
        const Decimal size = add_item(row);
        for (int place = 0; place < places_.size(); ++place) {
            const io::Cell cell = row[columns[place]];
            if (!cell.says_nothing()) offers_.back().push_back({place, cell.decimal(), size});
        }
    }

    static void set_limit(std::optional<Decimal>& limit, const io::Cell& cell) {
        if (cell.empty()) return;
        if (limit) cell.fail("this limit is given twice");
        limit = amount_in(cell);
    }

    void read_places(const io::Table& table) {
        const auto least = table.find_column(words_for_least);
        const auto most = least ? table.find_column(words_for_most) : table.column(words_for_most);
        const Column name = table.find_column({"place", "project", "name"}).value_or(0);
        table.pass_over(table.other_columns({name, least, most}), remarks_);
        io::Names listed("place");
        for (const io::Row row : table.rows()) {
            listed.add(row[name].text(), row.location());
            const int place = request_.ranked ? places_.add(row[name].text(), row.location())
                                              : places_.at(row[name].text(), row.location());
            limits_.resize(places_.size());
            set_limit(limits_[place].least, row[least]);
            set_limit(limits_[place].most, row[most]);
        }
    }

    void read_choices() {
        std::vector<int> last_chooser;  // by place
        for (const io::Row row : table_.rows()) {
            const Decimal size = add_item(row);
            const io::Location where = row.location();
            const auto choose = [&](std::string_view name, std::int64_t rank) {
                const int place =
                    sheets_.places ? places_.at(name, where) : places_.intern(name, where);
                last_chooser.resize(places_.size());
                if (std::exchange(last_chooser[place], items_.size()) == items_.size())
                    where.fail(io::in_quotes(name) + " is chosen twice");
                offers_.back().push_back({place, {rank}, size});
            };
            for (const auto& [rank, column] : columns_.choices) {
                const io::Cell cell = row[column];
                if (cell.says_nothing() && !places_.find(cell.text())) continue;
                if (rank > 0) {
                    choose(cell.text(), rank);
                    continue;
                }
                for (const std::string_view name : cell.list())
                    choose(name, std::ssize(offers_.back()) + 1);
            }
            where.limit(places_.size(), max_items, "places");
        }
        limits_.resize(places_.size());
        places_.note_lookalikes(remarks_);
    }

    void read_sizes(const io::Table& table) {
        std::vector<std::optional<Column>> column_of(places_.size());
        io::Names listed_places("place");
        for (const Column column : table.other_columns({0})) {
            const io::Cell heading = table.header()[column];
            listed_places.add(heading.text(), heading.location());
            column_of[places_.at(heading.text(), heading.location())] = column;
        }
        io::Names listed("item");
        for (const io::Row row : table.rows()) {
            listed.add(row[0].text(), row.location());
            for (Offer& offer : offers_[items_.at(row[0].text(), row.location())]) {
                const auto size = amount_in(row[column_of[offer.place]]);
                if (!size)
                    row.location().fail("no size is given at " +
                                        io::in_quotes(places_[offer.place]));
                offer.size = *size;
            }
        }
        for (const std::string& item : items_.all()) {
            if (!listed.find(item))
                table.location().fail("no sizes are given for " + io::in_quotes(item));
        }
    }

    void read_pairs(const io::Table& table) {
        const Column rule = table.column({"rule", "relation", "type"});
        const std::vector<Column> names = table.other_columns({rule});
        if (names.size() < 2) table.header().location().fail("expected two columns of names");
        table.pass_over({names.begin() + 2, names.end()}, remarks_);
        for (const io::Row row : table.rows()) {
            const Pair pair{items_.at(row[names[0]].text(), row.location()),
                            items_.at(row[names[1]].text(), row.location()),
                            is_one_of(row[rule].text(), {"together", "same"})};
            if (!pair.together && !is_one_of(row[rule].text(), {"apart", "separate", "different"}))
                row[rule].fail("expected 'together' or 'apart', not " +
                               io::in_quotes(row[rule].text()));
            if (pair.first == pair.second) row.location().fail("a pair needs two different names");
            request_.pairs.push_back(pair);
        }
    }

    void convert_numbers() {
        int& cost_places = request_.cost_places = sheets_.unplaced_cost.value_or(Decimal()).places;
        int& size_places = request_.size_places;
        for (const std::vector<Offer>& offers : offers_) {
            for (const Offer& offer : offers) {
                cost_places = std::max(cost_places, offer.cost.places);
                size_places = std::max(size_places, offer.size.places);
            }
        }
        for (Limits& limits : limits_) {
            if (!limits.least) limits.least = sheets_.least.value_or(Decimal());
            if (!limits.most) limits.most = sheets_.most;
            size_places = std::max(
                {size_places, limits.least->places, limits.most.value_or(Decimal()).places});
        }
        const auto whole = [where = table_.location()](Decimal number, int places) {
            return io::in_units(number, places, max_amount, where);
        };
        if (sheets_.unplaced_cost)
            request_.unplaced_cost = whole(*sheets_.unplaced_cost, cost_places);
        for (const std::vector<Offer>& offers : offers_) {
            std::vector<Placement>& placements = request_.placements.emplace_back();
            for (const auto& [place, cost, size] : offers)
                placements.push_back({place, whole(cost, cost_places), whole(size, size_places)});
        }
        for (int place = 0; place < places_.size(); ++place) {
            request_.places.push_back({places_[place], whole(*limits_[place].least, size_places)});
            if (limits_[place].most)
                request_.places.back().most = whole(*limits_[place].most, size_places);
        }
    }

    /// With no limit at all, everybody would just take their favourite, which nobody means.
    void share_evenly() {
        if (columns_.size || sheets_.sizes)
            table_.location().fail("say how much each place takes, with --most or --places");
        if (places_.size() == 0 || std::ranges::any_of(request_.places, [](const Place& place) {
                return place.least > 0;
            }))
            return;
        const int share = (items_.size() + places_.size() - 1) / places_.size();
        for (Place& place : request_.places) place.most = share;
        remarks_.push_back(table_.location().says(
            fmt::format("no limits are given, so each place takes at most {}; see --most", share)));
    }

    const Sheets& sheets_;
    const io::Table& table_;
    ItemColumns columns_;
    io::Remarks& remarks_;
    io::Names items_{"item"}, places_{"place"};
    std::vector<std::vector<Offer>> offers_;  // by item
    std::vector<Limits> limits_;              // by place
    Request request_;
};

}  // namespace

io::TableOptions headings() {
    return io::TableOptions::knowing({words_for_item,
                                      {"size", "choices", "choice 1", "choice 2", "place",
                                       "project", "rule", "first", "second"}});
}

Request read_request(const Sheets& sheets, io::Remarks& remarks) {
    return RequestReader(sheets, remarks).read();
}

}  // namespace bezzel::assign
