#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <bezzel/cli/classroom/step_formatter.hpp>
#include <bezzel/solvers/structure/graph.hpp>

namespace bezzel::cli {
namespace {

std::string counted_noun(Count count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string algorithm_name(const Options& options) {
    const std::map<Solver, std::string> names{
        {Solver::bt, "chronological backtracking"},     {Solver::bj, "backjumping"},
        {Solver::cbj, "conflict-directed backjumping"}, {Solver::fc, "forward checking"},
        {Solver::mac, "maintained arc consistency"},    {Solver::ac3, "arc consistency by AC-3"},
        {Solver::min_conflicts, "min-conflicts"},       {Solver::tree, "cutset conditioning"}};
    const std::map<VarOrder, std::string> var_orders{{VarOrder::mrv, "MRV"},
                                                     {VarOrder::mrv_degree, "MRV, then degree"},
                                                     {VarOrder::degree, "the degree heuristic"},
                                                     {VarOrder::dom_wdeg, "dom/wdeg"}};
    std::vector<std::string> orders;
    if (var_orders.contains(options.order) && !options.choose_variable)
        orders.push_back(var_orders.at(options.order));
    if (options.values == ValueOrder::lcv && !options.order_values) orders.emplace_back("LCV");
    return fmt::format("{}{}{}", names.at(options.solver), orders.empty() ? "" : " with ",
                       fmt::join(orders, " and "));
}

StepFormatter::StepFormatter(const Model& model, const Picture& picture, const Options& options)
    : model_(model),
      solver_(options.solver),
      algorithm_(algorithm_name(options)),
      row_(model.variable_count()),
      values_(model.variable_count()),
      cell_label_(picture.label),
      is_cell_(model.variable_count()) {
    for (const Var x : picture.cells) {
        model.require_own(x);
        is_cell_[x.index()] = true;
    }
    if (picture.kind != Picture::Kind::queens) return;
    for (int row = 0; row < std::ssize(picture.cells); ++row)
        row_[picture.cells[row].index()] = row + 1;
}

std::string StepFormatter::name(Var x) const {
    return on_board(x) ? fmt::format("row {}", row_[x.index()]) : model_.name(x);
}

std::string StepFormatter::label(Var x, Value value) const {
    if (cell_label_ && is_cell_[x.index()]) return cell_label_(value);
    return on_board(x) ? std::to_string(value + 1) : model_.label(x, value);
}

std::string StepFormatter::placing(Var x, Value value) const {
    if (on_board(x)) return fmt::format("queen to ({},{})", row_[x.index()], value + 1);
    return fmt::format("{} = {}", name(x), label(x, value));
}

std::string StepFormatter::nothing_left(Var x) const {
    if (x.is_constant()) return "a constraint is false whatever the values";
    return fmt::format("{} has no {} left", name(x), on_board(x) ? "column" : "value");
}

/// An unnamed constraint on two variables is known well enough by the other one, and gets none.
std::string StepFormatter::constraint_name(const Culprit& cause) const {
    if (cause.constraint < 0) return "";
    const std::string& given = model_.constraint_names()[cause.constraint];
    if (!given.empty() || !cause.other.is_constant()) return given;
    return fmt::format("{} constraint {}", model_.constraints()[cause.constraint]->kind(),
                       cause.constraint + 1);
}

std::string StepFormatter::why(const Culprit& cause) const {
    if (cause.constraint == Culprit::objective) return "no better than the best so far";
    const std::string constraint = constraint_name(cause);
    if (cause.other.is_constant())
        return (cause.unsupported ? "no support in " : "against ") + constraint;
    const std::string suffix = constraint.empty() ? "" : " (" + constraint + ")";
    if (cause.unsupported) return "no support in " + name(cause.other) + suffix;
    if (on_board(cause.other)) return "attacked from " + name(cause.other) + suffix;
    return "in conflict with " + placing(cause.other, values_[cause.other.index()]) + suffix;
}

std::string StepFormatter::rejection(const Step& step) const {
    const std::string tried = on_board(step.var)
                                  ? fmt::format("{}, column {}", name(step.var), step.value + 1)
                                  : placing(step.var, step.value);
    return tried + " is " + why(step.cause);
}

std::string StepFormatter::arc(const Arc& arc) const {
    return name(arc.var) + " → " +
           (arc.by.other.is_constant() ? constraint_name(arc.by) : name(arc.by.other));
}

std::string StepFormatter::revision(const Step& step) const {
    const char* outcome = step.put_off           ? ": put off, as it has too many tuples"
                          : step.removed.empty() ? ": every value has support"
                                                 : "";
    return "revise " + arc({step.var, step.cause}) + outcome;
}

std::string StepFormatter::dead_end(const Step& step) const {
    if (!is_jump(step)) return nothing_left(step.var);
    return nothing_left(step.var) + ", and nothing after " + name(*step.back_to) + " is to blame";
}

std::string StepFormatter::opening(const Step& step) const {
    std::string text = algorithm_ + " on " + counted_noun(model_.variable_count() - 1, "variable");
    if (!step.given.empty()) text += fmt::format(", {} of them given", step.given.size());
    if (solver_ != Solver::tree) return text;

    Vars open = make_vars(model_.variable_count(), [&](int x) { return model_.var(x); });
    for (const auto& given : step.given) open[given.first.index()] = 0;
    const ConstraintGraph graph(model_, open);
    std::vector<std::string> cutset;
    for (const Var x : graph.cycle_cutset()) cutset.push_back(name(x));
    return fmt::format("{}: {}, cycle cutset {{{}}}", text,
                       counted_noun(graph.components().size(), "component"),
                       fmt::join(cutset, ", "));
}

bool StepFormatter::is_jump(const Step& dead_end) const {
    return dead_end.back_to && !dead_end.back_to->same_as(path_[dead_end.depth - 1]);
}

std::string StepFormatter::sentence(const Step& step) {
    switch (step.kind) {
        case Step::Kind::start:
            for (const auto& [x, value] : step.given) values_[x.index()] = value;
            return opening(step);
        case Step::Kind::prune:
            if (!step.queued.empty())
                return "the queue starts with all " + counted_noun(step.queued.size(), "arc");
            return step.removed.empty() ? "every arc is consistent" : "revising arcs";
        case Step::Kind::revise: return revision(step);
        case Step::Kind::reject: return rejection(step);
        case Step::Kind::assign:
            values_[step.var.index()] = step.value;
            path_.resize(step.depth);
            path_.push_back(step.var);
            return placing(step.var, step.value);
        case Step::Kind::dead_end: return dead_end(step);
        case Step::Kind::solution: return fmt::format("solution {}", ++solutions_);
        case Step::Kind::tally:
            return fmt::format("the rest of this component is a forest with {}; {} so far",
                               counted_noun(step.count, "solution"), step.total);
        case Step::Kind::move:
            return fmt::format("{}, with {}: {} in all", placing(step.var, step.value),
                               counted_noun(step.conflicts.size(), "conflict"), step.count);
        default: return "no progress, so start afresh";
    }
}

std::vector<std::string> StepFormatter::details(const Step& step) const {
    std::vector<std::string> lines;
    if (!step.queued.empty()) {
        std::vector<std::string> arcs;
        arcs.reserve(step.queued.size());
        for (const Arc& queued : step.queued) arcs.push_back(arc(queued));
        lines.push_back(fmt::format("{}: {}",
                                    step.kind == Step::Kind::revise ? "put back" : "queue",
                                    fmt::join(arcs, ", ")));
    }
    for (const auto& [x, members] : step.conflict_sets) {
        if (step.kind != Step::Kind::dead_end) continue;
        std::vector<std::string> names;
        for (const Var y : members) names.push_back(name(y));
        lines.push_back(fmt::format("conflict set of {}: {{{}}}", name(x), fmt::join(names, ", ")));
    }
    if (!step.scores.empty()) {
        lines.push_back(fmt::format("conflicts by {}: {}", on_board(step.var) ? "column" : "value",
                                    fmt::join(step.scores, " ")));
    }
    return lines;
}

std::vector<Loss> StepFormatter::losses(const Step& step) const {
    std::vector<Removal> removed = step.removed;
    const bool at_start = step.kind == Step::Kind::start;
    if (at_start)
        std::ranges::stable_sort(removed, {}, [](const Removal& r) { return r.var.side; });

    std::vector<Loss> losses;
    for (const auto& [x, value, cause] : removed) {
        const bool by_given = at_start && !cause.other.is_constant();
        const std::string reason = by_given ? "ruled out by the givens" : why(cause);
        if (losses.empty() || !losses.back().var.same_as(x) || losses.back().why != reason)
            losses.push_back(
                {x, {}, by_given ? Var() : cause.other, reason, constraint_name(cause)});
        losses.back().values.push_back(value);
    }
    for (Loss& loss : losses) std::ranges::sort(loss.values);
    return losses;
}

std::string StepFormatter::sentence(const Loss& loss) const {
    std::vector<std::string> labels;
    labels.reserve(loss.values.size());
    for (const Value value : loss.values) labels.push_back(label(loss.var, value));
    const char* noun = labels.size() == 1 ? "column " : "columns ";
    return fmt::format("{} loses {}{}: {}", name(loss.var), on_board(loss.var) ? noun : "",
                       fmt::join(labels, ", "), loss.why);
}

}  // namespace bezzel::cli
