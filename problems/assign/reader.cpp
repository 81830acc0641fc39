// Reads the spreadsheets of an assignment.

#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/assign/items.hpp>
#include <bezzel/problems/assign/reader.hpp>
#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/io/scale.hpp>

namespace bezzel::assign {
namespace {

using io::Column, io::Decimal, io::Field, io::Occurs, io::Row, io::Sheet, io::Type;

namespace places {
constexpr Field name{"place, project, name", Type::name, Occurs::once};
constexpr Field least{"least, at least, min capacity, min size", Type::number};
constexpr Field most{"most, at most, capacity, max capacity, max size, limit", Type::number};
}  // namespace places

namespace pairs {
constexpr Field rule{"rule, relation, type", Type::text, Occurs::once};
}  // namespace pairs

class RequestReader {
public:
    RequestReader(io::Tables tables, const SheetOptions& options, io::Reading& reading)
        : tables_(std::move(tables)),
          options_(options),
          reading_(reading),
          sheet_(std::move(tables_.at("")), items_schema(), reading),
          columns_(sort_columns(sheet_)) {}

    Request read() {
        request_.ranked = !columns_.choices.empty();
        if (!request_.ranked) read_grid();
        if (tables_.contains("places")) read_places();
        request_.ranked ? read_choices() : check_first_place();
        if (items_.size() == 0) sheet_.location().fail("there is nothing to assign");
        if (tables_.contains("sizes")) read_sizes();
        if (tables_.contains("pairs")) read_pairs();
        reading_.count(items_.size(), "item");
        reading_.count(places_.size(), "place", "", places_.all());
        reading_.count(request_.pairs.size(), "pair");
        convert_numbers();
        request_.items = items_.all();
        if (std::ranges::none_of(request_.places,
                                 [](const Place& one) { return one.most.has_value(); }))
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
    Decimal add_item(const Row& row) {
        const bool has_surname =
            io::is_one_of(sheet_.header()[items::name].text(), "first name, given name");
        items_.add(has_surname
                       ? fmt::format("{} {}", row[items::name].text(), row[items::surname].text())
                       : std::string(row[items::name].text()),
                   row.location());
        row.location().limit(items_.size(), max_items, "items");
        offers_.emplace_back();
        return sheet_.has(items::size) ? sizes_.read(row[items::size]) : Decimal{1};
    }

    /// A first column that alone has no limit is more likely about the items than a place.
    void check_first_place() const {
        const auto is_limited = [](const Limits& limits) { return limits.most.has_value(); };
        if (limits_.size() < 3 || is_limited(limits_[0]) ||
            !std::all_of(limits_.begin() + 1, limits_.end(), is_limited) || options_.most ||
            reading_.keeps(places_[0]))
            return;
        sheet_.header().location().fail(
            fmt::format("the column {0} alone has no limit; if it is a place add --keep {1}, or "
                        "else --ignore {1} or --column {2}",
                        io::in_quotes(places_[0]), io::as_argument(places_[0]),
                        io::as_argument("size=" + places_[0])));
    }

    void set_limit(std::optional<Decimal>& limit, const io::Cell& cell,
                   std::string_view cost_unit = {}) {
        if (cell.says_nothing()) return;
        if (limit) cell.fail("this limit is given twice");
        io::Amount amount = cell.amount();
        if (amount.unit == cost_unit) amount.unit.clear();
        limit = sizes_.add(amount, cell.location());
    }

    void read_grid() {
        const Row header = sheet_.header();
        if (columns_.places.empty())
            header.location().fail("expected a column for each place, or 'choice 1' and so on");
        for (const Column column : columns_.places)
            places_.add(header[column].text(), header.location());
        limits_.resize(columns_.places.size());
        for (const Row& row : sheet_.rows()) {
            const RowKind kind = kind_of_row(sheet_, row, reading_);
            const Decimal size = kind == RowKind::item ? add_item(row) : Decimal();
            for (int place = 0; place < places_.size(); ++place) {
                const io::Cell cell = row[columns_.places[place]];
                if (kind != RowKind::item) {
                    set_limit(kind == RowKind::least ? limits_[place].least : limits_[place].most,
                              cell, io::unit_in_brackets(places_[place]));
                } else if (!cell.says_nothing()) {
                    offers_.back().push_back({place, costs_.read(cell), size});
                }
            }
        }
    }

    void read_places() {
        const Sheet sheet(std::move(tables_.at("places")),
                          {{&places::name, &places::least, &places::most}, "name, title"},
                          reading_);
        if (!sheet.has(places::least)) sheet.require(places::most);
        io::Names listed("place");
        for (const Row row : sheet.rows()) {
            const std::string_view name = row[places::name].text();
            listed.add(name, row.location());
            const int place = request_.ranked ? places_.add(name, row.location())
                                              : places_.at(name, row.location());
            limits_.resize(places_.size());
            set_limit(limits_[place].least, row[places::least]);
            set_limit(limits_[place].most, row[places::most]);
        }
    }

    void read_choices() {
        const bool is_closed = tables_.contains("places");
        const std::int64_t shift = columns_.choices[0].first == 0 ? 1 : 0;  // programs count from 0
        std::vector<int> last_chooser;                                      // by place
        for (const Row row : sheet_.rows()) {
            const Decimal size = add_item(row);
            const io::Location where = row.location();
            std::int64_t last_rank = 0;
            const auto choose = [&](std::string_view name, std::int64_t rank) {
                const int place = is_closed ? places_.at(name, where) : places_.intern(name, where);
                last_chooser.resize(places_.size());
                last_rank = rank;
                if (std::exchange(last_chooser[place], items_.size()) != items_.size()) {
                    offers_.back().push_back({place, costs_.add({{rank}}, where), size});
                } else {
                    reading_.note("a repeated choice counts at its best rank");
                }
            };
            for (const auto& [rank, column] : columns_.choices) {
                const io::Cell cell = row[column];
                if (cell.says_nothing() && !places_.find(cell.text())) continue;
                if (rank != list_rank) {
                    choose(cell.text(), rank + shift);
                    continue;
                }
                for (const std::string_view name :
                     places_.find(cell.text()) ? std::vector{cell.text()} : cell.list())
                    choose(name, last_rank + 1);
            }
            where.limit(places_.size(), max_items, "places");
        }
        limits_.resize(places_.size());
        if (is_closed) return;
        places_.refuse_slips(reading_);
        refuse_false_places();
    }

    /// Without a table of places, any answer would become one.
    void refuse_false_places() const {
        for (const std::string& name : places_.all()) {
            const std::vector<std::string_view> parts = io::split(name, ",;|/&\n");
            const bool is_list =
                parts.size() > 1 && std::ranges::all_of(parts, [&](std::string_view part) {
                    return places_.find(part).has_value();
                });
            if ((is_list ||
                 io::is_listed(io::fold(name),
                               "any, anything, either, no preference, don't mind, tbd, tbc, ?")) &&
                !reading_.keeps(name))
                sheet_.location().fail(fmt::format(
                    "{} is not the name of one place; write one in each cell, or add --keep {}",
                    io::in_quotes(name), io::as_argument(name)));
        }
    }

    void read_sizes() {
        const Sheet sheet(std::move(tables_.at("sizes")), {{&items::name}, "", true}, reading_);
        std::vector<std::optional<Column>> column_of(places_.size());
        for (const Column column : sheet.others()) {
            const auto place = places_.find(sheet.header()[column].text());
            if (place && !column_of[*place]) column_of[*place] = column;
            if (!place || column_of[*place] != column)
                sheet.dismiss(column, "head it with a place of its own");
        }
        io::Names listed("item");
        for (const Row row : sheet.rows()) {
            listed.add(row[items::name].text(), row.location());
            for (Offer& offer : offers_[items_.at(row[items::name].text(), row.location())]) {
                const io::Cell cell = row[column_of[offer.place]];
                if (cell.empty())
                    row.location().fail("no size is given at " +
                                        io::in_quotes(places_[offer.place]));
                offer.size = sizes_.read(cell);
            }
        }
        for (const std::string& item : items_.all()) {
            if (!listed.find(item))
                sheet.location().fail("no sizes are given for " + io::in_quotes(item));
        }
    }

    void read_pairs() {
        const Sheet sheet(std::move(tables_.at("pairs")), {{&pairs::rule}, "", true}, reading_);
        std::vector<Column> names;
        for (const Column column : sheet.others()) {
            const bool has_items = sheet.all_cells(
                column, [&](const io::Cell& cell) { return items_.find(cell.text()).has_value(); });
            const bool is_needed =
                sheet.others().size() == 2 || has_items || !sheet.is_harmless(column);
            if (names.size() < 2 && is_needed) names.push_back(column);
            if (names.empty() || names.back() != column) sheet.dismiss(column);
        }
        if (names.size() < 2) sheet.header().location().fail("expected two columns of names");
        for (const Row row : sheet.rows()) {
            const io::Cell rule = row[pairs::rule];
            const Pair pair{items_.at(row[names[0]].text(), row.location()),
                            items_.at(row[names[1]].text(), row.location()),
                            io::is_one_of(rule.text(), "together, same")};
            if (!pair.together && !io::is_one_of(rule.text(), "apart, separate, different"))
                rule.fail("expected 'together' or 'apart', not " + io::in_quotes(rule.text()));
            if (pair.first == pair.second) row.location().fail("a pair needs two different names");
            request_.pairs.push_back(pair);
        }
    }

    void convert_numbers() {
        const auto given = [](io::Scale& scale, const std::optional<io::Amount>& amount,
                              const char* option) {
            return amount ? std::optional(scale.add(*amount, {option})) : std::nullopt;
        };
        const Limits usual{given(sizes_, options_.least, "--least"),
                           given(sizes_, options_.most, "--most")};
        const auto unplaced = given(costs_, options_.unplaced_cost, "--unplaced");
        if (!sheet_.has(items::size)) sizes_.add({{1}}, sheet_.location());
        costs_.settle(reading_);
        sizes_.settle(reading_);
        request_.cost_places = costs_.places();
        request_.size_places = sizes_.places();
        if (unplaced) request_.unplaced_cost = costs_.whole(*unplaced);
        for (const std::vector<Offer>& offers : offers_) {
            std::vector<Placement>& placements = request_.placements.emplace_back();
            for (const auto& [place, cost, size] : offers)
                placements.push_back({place, costs_.whole(cost), sizes_.whole(size)});
        }
        for (int place = 0; place < places_.size(); ++place) {
            const auto& [least, most] = limits_[place];
            request_.places.push_back(
                {places_[place], sizes_.whole(least.value_or(usual.least.value_or(Decimal())))});
            if (most || usual.most)
                request_.places.back().most = sizes_.whole(most ? *most : *usual.most);
        }
    }

    /// With no limit at all, everybody would just take their favourite, which nobody means.
    void share_evenly() {
        if (sheet_.has(items::size) || tables_.contains("sizes"))
            sheet_.location().fail("say how much each place takes, with --most or --places");
        if (places_.size() == 0 || std::ranges::any_of(request_.places, [](const Place& place) {
                return place.least > 0;
            }))
            return;
        const int share = (items_.size() + places_.size() - 1) / places_.size();
        for (Place& place : request_.places) place.most = sizes_.whole({share});
        reading_.note(fmt::format("with no --most, each place takes at most {}", share));
    }

    io::Tables tables_;
    const SheetOptions& options_;
    io::Reading& reading_;
    Sheet sheet_;
    ItemColumns columns_;
    io::Scale costs_{max_amount, io::Rounding::nearest, true}, sizes_{max_amount};
    io::Names items_{"item"}, places_{"place"};
    std::vector<std::vector<Offer>> offers_;  // by item
    std::vector<Limits> limits_;              // by place
    Request request_;
};

}  // namespace

Request read_request(io::Tables tables, const SheetOptions& options, io::Reading& reading) {
    return RequestReader(std::move(tables), options, reading).read();
}

}  // namespace bezzel::assign
