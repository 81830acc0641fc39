#include <map>

#include <fmt/format.h>

#include <bezzel/cli/allocation/groups.hpp>
#include <bezzel/cli/commands/input.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/runner.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/assign/model.hpp>
#include <bezzel/problems/assign/reader.hpp>

namespace bezzel::cli {

namespace {

assign::Request read_assignment(Context& context, io::Reading& reading) {
    const Arguments& arguments = context.arguments();
    if (!is_spreadsheet(context.input())) {
        for (const char* option : {"places", "pairs", "sizes", "least", "most", "unplaced"}) {
            if (arguments.has(option)) throw Error(fmt::format("--{} is for spreadsheets", option));
        }
        return assign::read_gap(io::TextReader::open(context.input()),
                                arguments.integer("index", 1));
    }
    if (arguments.has("index")) throw Error("--index is for OR-Library files");
    return assign::read_request(
        open_tables(context, assign::table_names, reading),
        {amount_option(arguments, "least"), amount_option(arguments, "most"),
         amount_option(arguments, "unplaced")},
        reading);
}

/// An assignment in the forms that are shown.
class AssignmentView {
public:
    AssignmentView(const assign::Request& request, std::vector<Value> place_of)
        : request_(request), place_of_(std::move(place_of)) {}

    [[nodiscard]] std::string text() const { return groups_text(groups()) + summary(); }
    [[nodiscard]] std::string html() const {
        return "<p>" + summary() + "</p>\n" + groups_html(groups());
    }

    [[nodiscard]] Json json() const {
        Json places = Json::object();
        for (int item = 0; item < request_.size(); ++item)
            add_member(places, request_.items[item],
                       taken(item) ? Json(request_.places[place_of_[item]].name) : Json());
        return Json::object({{"assignment", places}});
    }

    [[nodiscard]] Rows rows() const {
        Rows table{{"item", "place", measure()}};
        table.types = {CellType::text, CellType::text};
        for (int item = 0; item < request_.size(); ++item) {
            const Placement* placement = taken(item);
            table.push_back({request_.items[item],
                             placement ? request_.places[placement->place].name : "",
                             placement ? request_.cost_text(placement->cost) : ""});
        }
        return table;
    }

private:
    [[nodiscard]] const Placement* taken(int item) const {
        return request_.find(item, place_of_[item]);
    }
    [[nodiscard]] std::string measure() const {
        return request_.ranked ? "choice" : request_.maximize ? "profit" : "cost";
    }

    [[nodiscard]] std::vector<Group> groups() const {
        std::vector<Value> loads(request_.places.size());
        std::vector<Value> costs(loads.size());
        for (int item = 0; item < request_.size(); ++item) {
            if (!taken(item)) continue;
            loads[place_of_[item]] += taken(item)->size;
            costs[place_of_[item]] += taken(item)->cost;
        }
        std::vector<Group> all;
        for (std::size_t p = 0; p < loads.size(); ++p) {
            const assign::Place& place = request_.places[p];
            all.push_back({place.name, request_.size_text(loads[p])});
            if (place.most) all.back().note += " of " + request_.size_text(*place.most);
            if (!request_.ranked)
                all.back().note += fmt::format(", {} {}", measure(), request_.cost_text(costs[p]));
        }
        Group left_out{"Left out"};
        for (int item = 0; item < request_.size(); ++item) {
            const Placement* placement = taken(item);
            if (placement == nullptr) {
                left_out.members.push_back({request_.items[item]});
                continue;
            }
            const Value room =
                request_.places[placement->place].most.value_or(loads[placement->place]);
            all[placement->place].members.push_back(
                {request_.items[item], measure() + " " + request_.cost_text(placement->cost),
                 static_cast<double>(placement->size) /
                     static_cast<double>(std::max<Value>(room, 1))});
        }
        left_out.note = std::to_string(left_out.members.size());
        if (!left_out.members.empty()) all.push_back(std::move(left_out));
        return all;
    }

    /// "9 got choice 1, 3 got choice 2, 1 left out". Where the costs are no ranks, nothing is said
    /// unless some are left out.
    [[nodiscard]] std::string summary() const {
        std::map<Value, int> ranks;
        int placed = 0;
        for (int item = 0; item < request_.size(); ++item) {
            if (taken(item) && request_.ranked) ++ranks[taken(item)->cost];
            if (taken(item)) ++placed;
        }
        std::vector<std::string> parts;
        for (const auto& [rank, count] : ranks)
            parts.push_back(fmt::format("{} got choice {}", count, request_.cost_text(rank)));
        if (placed < request_.size()) {
            if (parts.empty()) parts.push_back(fmt::format("{} placed", placed));
            parts.push_back(fmt::format("{} left out", request_.size() - placed));
        }
        return parts.empty() ? "" : fmt::format("{}\n", fmt::join(parts, ", "));
    }

    const assign::Request& request_;
    std::vector<Value> place_of_;
};

void run_assign(Context& context) {
    io::Reading reading(reading_options(context.arguments()));
    assign::Request request = read_assignment(context, reading);
    request.maximize = context.arguments().has("maximize");
    if (request.maximize && request.ranked)
        throw Error("--maximize is for profits, not for ranked choices");
    show_summary(context, reading);
    const assign::AssignModel made = assign::make_model(request);
    const auto view = [&](const Solution& s) { return AssignmentView(request, s[made.place_of]); };
    const auto place_name = [&](Value place) {
        return place == request.nowhere() ? "left out" : request.places[place].name;
    };
    context.solve({
        .model = made.model,
        .text = [&](const Solution& s) { return view(s).text(); },
        .json = [&](const Solution& s) { return view(s).json(); },
        .rows = [&](const Solution& s) { return view(s).rows(); },
        .html = [&](const Solution& s) { return view(s).html(); },
        .check =
            [&](const Solution& s) {
                return assign::find_fault(request, s[made.place_of], s[made.total]);
            },
        .objective = {request.ranked     ? "sum of ranks"
                      : request.maximize ? "profit"
                                         : "cost",
                      request.cost_places},
        .explain = true,
        .picture = {.cells = made.place_of, .label = place_name},
    });
}

}  // namespace

Command assign_command() {
    return {
        .name = "assign",
        .summary = "Give each person or job a place, at the least cost",
        .operands = "FILE",
        .examples = {"examples/data/choices.csv --places examples/data/projects.csv",
                     "examples/data/jobs.csv --html jobs.html", "gap1.txt --index 2 --maximize"},
        .options = with_sheet_options(
            {{"places", "FILE", "a table of places, with the least and most of each"},
             {"pairs", "FILE", "a table of pairs that must be together or apart"},
             {"sizes", "FILE", "a grid of sizes, where they depend on the place"},
             {"least", "N", "the least for each place that has none of its own"},
             {"most", "N", "the most for each place that has none of its own"},
             {"unplaced", "COST", "allow leaving an item out, at this cost"},
             {"maximize", "", "the numbers are profits"},
             {"index", "K", "which problem of an OR-Library file, from 1"}}),
        .run = run_assign,
        .title = "Assignment",
    };
}

}  // namespace bezzel::cli
