#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include <bezzel/cli/runner/address_space.hpp>
#include <bezzel/cli/runner/extensions.hpp>
#include <bezzel/cli/runner/settings.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/decimal.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>

namespace bezzel::cli {
namespace {

constexpr int max_threads = 1024;

template <class Enum>
using Named = std::pair<std::string_view, Enum>;

constexpr auto named_solvers = std::to_array<Named<Solver>>({
    {"auto", Solver::automatic},
    {"csp", Solver::csp},
    {"store", Solver::store},
    {"bit-matrix", Solver::bit_matrix},
    {"learn", Solver::learn},
    {"bt", Solver::bt},
    {"bj", Solver::bj},
    {"cbj", Solver::cbj},
    {"fc", Solver::fc},
    {"mac", Solver::mac},
    {"ac3", Solver::ac3},
    {"min-conflicts", Solver::min_conflicts},
    {"tree", Solver::tree},
});

constexpr auto named_var_orders = std::to_array<Named<VarOrder>>({
    {"input", VarOrder::input},
    {"mrv", VarOrder::mrv},
    {"mrv-degree", VarOrder::mrv_degree},
    {"degree", VarOrder::degree},
    {"dom-wdeg", VarOrder::dom_wdeg},
    {"random", VarOrder::random},
});

constexpr auto named_value_orders = std::to_array<Named<ValueOrder>>({
    {"min", ValueOrder::min},
    {"max", ValueOrder::max},
    {"middle", ValueOrder::middle},
    {"lcv", ValueOrder::lcv},
    {"random", ValueOrder::random},
});

constexpr auto named_inferences = std::to_array<Named<Inference>>({
    {"forward-checking", Inference::forward_checking},
    {"arc-consistency", Inference::arc_consistency},
});

constexpr auto named_csv_styles = std::to_array<Named<CsvStyle>>({
    {"comma", CsvStyle::comma},
    {"semicolon", CsvStyle::semicolon},
});

std::vector<std::string> names_in(const auto& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.emplace_back(entry.first);
    return names;
}

std::string listed(const std::vector<std::string>& names) {
    return fmt::format("{}", fmt::join(names, ", "));
}

void read_choice(const Arguments& arguments, std::string_view option, const auto& table,
                 auto& setting) {
    if (const auto at = arguments.choice(option, names_in(table))) setting = table[*at].second;
}

std::vector<std::string> solver_names(const Command& command) {
    std::vector<std::string> names = names_in(named_solvers);
    names.insert(names.begin() + 1, command.solvers.begin(), command.solvers.end());
    return names;
}

std::vector<std::string> read_solvers(const Command& command, const Arguments& arguments) {
    const std::vector<std::string> known = solver_names(command);
    const std::string list = arguments.text("solver").value_or("");
    std::vector<std::string> chosen;
    for (const std::string_view entry : io::split(list, ",")) {
        const std::string_view name = entry.substr(0, entry.find('+'));
        chosen.push_back(known[one_of(name, "--solver", known)]);
        chosen.back() += entry.substr(name.size());
        if (!options_for(chosen.back(), {}) && name != entry)
            throw Error(fmt::format("the {} solver has no choice of orders", name));
    }
    if (chosen.size() > 1 && !arguments.has("compare")) {
        throw Error("--solver takes several names only with --compare");
    }
    return chosen;
}

double read_seconds(const std::string& text) {
    const bool has_comma = text.find(',') != std::string::npos;
    const auto number = has_comma ? std::nullopt : io::parse_decimal(text);
    if (!number || number->units <= 0) {
        throw Error("--time-limit must be a positive number of seconds, not " +
                    io::in_quotes(text));
    }
    return std::stod(number->text());
}

/// A bare 2 could mean 2% or 200%, so a fraction must be below 1.
double read_gap(const std::string& text) {
    const bool is_percentage = text.ends_with('%');
    const std::string digits = text.substr(0, text.size() - (is_percentage ? 1 : 0));
    const auto number =
        digits.find(',') == std::string::npos ? io::parse_decimal(digits) : std::nullopt;
    const double size = number ? std::stod(number->text()) : -1;
    if (size < 0 || (!is_percentage && size >= 1)) {
        throw Error("--gap must be a percentage such as 2%, or a fraction such as 0.02, not " +
                    io::in_quotes(text));
    }
    return is_percentage ? size / 100 : size;
}

}  // namespace

std::vector<Option> shared_options(const Command& command) {
    std::vector<Option> options{
        {"all", "", "list every solution"},
        {"count", "", "count the solutions"},
        {"limit", "K", "stop listing or counting after K solutions"},
        {"solver", "NAME", listed(solver_names(command)) + "; with its own orders: fc+mrv+lcv"},
        {"var-order", "ORDER", listed(names_in(named_var_orders))},
        {"value-order", "ORDER", listed(names_in(named_value_orders))},
        {"inference", "KIND", listed(names_in(named_inferences))},
        {"time-limit", "SECONDS", "stop then, and print the best result so far"},
        {"gap", "SHARE", "stop once the objective is proved this close to the best, such as 2%"},
        {"threads", "K", "default: one for each core"},
        {"seed", "S", "for random choices; default: 1"},
        {"stats", "", "print the solver's counters"},
        {"compare", "", "run several solvers, such as --solver bt,fc,fc+mrv, and print one table"},
        {"json", "", "print one JSON object and nothing else"},
        {"output", "FILE",
         "write the result as CSV, or as a workbook if FILE ends in .xlsx; - is standard output"},
        {"csv-style", "STYLE", "comma, or semicolon for spreadsheets with decimal commas"},
        {"html", "FILE", "write a self-contained page"},
    };
    for (const Extension& extension : extensions()) {
        options.insert(options.end(), extension.options.begin(), extension.options.end());
    }
    options.push_back({"help,h", "", "print this help"});
    std::erase_if(options, [&](const Option& shared) {
        return std::any_of(command.options.begin(), command.options.end(),
                           [&](const Option& own) { return own.key() == shared.key(); });
    });
    return options;
}

Settings::Settings(const Command& command, const Arguments& arguments)
    : solvers(read_solvers(command, arguments)) {
    arguments.refuse_together("all", {"count"});
    if (arguments.has("all") || arguments.has("limit")) goal = Goal::all;
    if (arguments.has("count")) goal = Goal::count;

    read_choice(arguments, "var-order", named_var_orders, options.order);
    read_choice(arguments, "value-order", named_value_orders, options.values);
    if (solvers.size() == 1) options = options_for(solvers[0], options).value_or(options);
    read_choice(arguments, "inference", named_inferences, options.inference);
    read_choice(arguments, "csv-style", named_csv_styles, csv_style);
    if (const auto limit = arguments.integer("limit", 1)) options.limit = *limit;
    if (const auto seed = arguments.integer("seed", 0)) options.seed = *seed;
    if (const auto seconds = arguments.text("time-limit"))
        options.time_limit = read_seconds(*seconds);
    const bool has_own_gap = std::ranges::count(command.options, "gap", &Option::key) > 0;
    if (const auto gap = arguments.text("gap"); gap && !has_own_gap) options.gap = read_gap(*gap);

    // Counters and comparisons mean most on one thread.
    const int usual_threads = is_textbook(options.solver) || arguments.has("compare") ? 1 : 0;
    options.threads = fit_threads_to_address_space(
        static_cast<int>(arguments.integer("threads", 1, max_threads).value_or(usual_threads)));
}

std::optional<Solver> solver_named(std::string_view name) {
    for (const auto& [known, solver] : named_solvers) {
        if (known == name) return solver;
    }
    return std::nullopt;
}

std::optional<Options> options_for(std::string_view entry, Options options) {
    const std::vector<std::string_view> words = io::split(entry, "+");
    const std::optional<Solver> solver = words.empty() ? std::nullopt : solver_named(words[0]);
    if (!solver) return std::nullopt;
    options.solver = *solver;

    auto word = words.begin() + 1;
    const auto take = [&](const auto& table, auto& setting) {
        for (const auto& [name, order] : table) {
            if (word == words.end() || *word != name) continue;
            setting = order;
            ++word;
            return;
        }
    };
    take(named_var_orders, options.order);
    take(named_value_orders, options.values);
    if (word != words.end()) {
        throw Error(fmt::format(
            "--solver {}: a solver may be followed by a variable order ({}) and then a value order "
            "({})",
            io::in_quotes(entry), listed(names_in(named_var_orders)),
            listed(names_in(named_value_orders))));
    }
    return options;
}

}  // namespace bezzel::cli
