#include <array>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/annotations.hpp>

namespace bezzel::flatzinc {

namespace {

constexpr auto variable_choices = std::to_array<std::pair<std::string_view, VarOrder>>({
    {"input_order", VarOrder::input},
    {"first_fail", VarOrder::mrv},
    {"anti_first_fail", VarOrder::largest_domain},
    {"smallest", VarOrder::smallest_min},
    {"largest", VarOrder::largest_max},
    {"occurrence", VarOrder::degree},
    {"most_constrained", VarOrder::mrv_degree},
    {"max_regret", VarOrder::max_regret},
    {"dom_w_deg", VarOrder::dom_wdeg},
    {"random_order", VarOrder::random},
});

constexpr auto value_choices = std::to_array<std::pair<std::string_view, ValueOrder>>({
    {"indomain_min", ValueOrder::min},
    {"indomain", ValueOrder::min},
    {"indomain_max", ValueOrder::max},
    {"indomain_middle", ValueOrder::middle},
    {"indomain_median", ValueOrder::median},
    {"indomain_random", ValueOrder::random},
    {"indomain_split", ValueOrder::lower_half},
    {"indomain_interval", ValueOrder::lower_half},
    {"indomain_reverse_split", ValueOrder::upper_half},
    {"outdomain_min", ValueOrder::upper_half},
    {"outdomain_max", ValueOrder::lower_half},
});

class PlanReader {
public:
    void read(const Node& annotation) {
        if (!annotation.is(Node::Kind::call)) return;
        const std::string_view name = annotation.name();
        const std::span<const Node> arguments = annotation.arguments();
        if ((name == "seq_search" || name == "warm_start_array") && arguments.size() == 1) {
            for (const Node& part : arguments[0].array()) read(part);
        } else if ((name == "int_search" || name == "bool_search") && arguments.size() >= 3) {
            plan.phases.push_back({arguments[0].vars(), choose(variable_choices, arguments[1]),
                                   choose(value_choices, arguments[2])});
        } else if (name == "goal_hierarchy" && arguments.size() == 1) {
            for (const Node& goal : arguments[0].array()) read_goal(goal);
        } else if (name == "warm_start" && arguments.size() == 2 && !arguments[1].has_floats()) {
            read_hints(arguments[0], arguments[1]);
        } else if (name == "relax_and_reconstruct" && arguments.size() >= 2) {
            std::ranges::copy(arguments[0].vars(), std::back_inserter(plan.relaxed));
            if (arguments.size() == 3) read_hints(arguments[0], arguments[2]);
        } else if (!name.starts_with("restart_") || name == "restart_none") {  // learning restarts
            ignore(name);
        }
    }

    SearchPlan plan;

private:
    void read_hints(const Node& variables, const Node& numbers) {
        const Vars vars = variables.vars();
        const std::vector<Value> values = numbers.integers();
        for (std::size_t i = 0; i < std::min(vars.size(), values.size()); ++i)
            plan.hints.push_back({vars[i], values[i]});
    }

    void read_goal(const Node& goal) {
        const bool maximize = goal.name().ends_with("max_goal") || goal.name() == "sat_goal";
        if ((!maximize && !goal.name().ends_with("min_goal")) || goal.arguments().size() != 1)
            throw Error(fmt::format("{} is no goal", io::in_quotes(goal.name())));
        const Node& x = goal.arguments()[0];
        plan.objectives.push_back({x.is(Node::Kind::real) ? Var() : x.var(), maximize});
    }

    void ignore(std::string_view name) {
        constexpr std::size_t most_warnings = 10;
        std::string warning = fmt::format("the annotation {} is ignored", io::in_quotes(name));
        if (plan.warnings.size() < most_warnings &&
            std::ranges::count(plan.warnings, warning) == 0) {
            plan.warnings.push_back(std::move(warning));
        }
    }

    /// The first of `choices` stands in for one that is not known.
    template <class Order, std::size_t Size>
    Order choose(const std::array<std::pair<std::string_view, Order>, Size>& choices,
                 const Node& annotation) {
        for (const auto& [name, order] : choices) {
            if (annotation.name() == name) return order;
        }
        ignore(annotation.name());
        return choices[0].second;
    }
};

}  // namespace

SearchPlan read_search_plan(const Program& program) {
    PlanReader reader;
    if (const SolveItem& solve = program.solve; solve.aim != SolveItem::Aim::satisfy)
        reader.plan.objectives.push_back({solve.objective, solve.aim == SolveItem::Aim::maximize});
    try {
        for (const Node& annotation : program.solve.annotations) reader.read(annotation);
    } catch (const Error& error) {
        program.location(program.solve.keyword.data())
            .fail(fmt::format("in a search annotation: {}", error.what()));
    }
    return std::move(reader.plan);
}

}  // namespace bezzel::flatzinc
