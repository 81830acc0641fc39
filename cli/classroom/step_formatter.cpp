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
    const bool by_mrv = options.order == VarOrder::mrv || options.order == VarOrder::mrv_degree;
    return names.at(options.solver) + (by_mrv && !options.choose_variable ? " with MRV" : "");
}

StepFormatter::StepFormatter(const Model& model, const Picture& picture, const Options& options)
    : model_(model),
      solver_(options.solver),
      algorithm_(algorithm_name(options)),
      row_(model.variable_count()),
      values_(model.variable_count()) {
    for (const Var x : picture.cells) model.require_own(x);
    if (picture.kind != Picture::Kind::queens) return;
    for (int row = 0; row < std::ssize(picture.cells); ++row)
        row_[picture.cells[row].index()] = row + 1;
}

std::string StepFormatter::name(Var x) const {
    return on_board(x) ? fmt::format("row {}", row_[x.index()]) : model_.name(x);
}

std::string StepFormatter::label(Var x, Value value) const {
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
            return step.removed.empty() ? "every arc is consistent" : "revising arcs";
        case Step::Kind::reject: return rejection(step);
        case Step::Kind::assign:
            values_[step.var.index()] = step.value;
            path_.resize(step.depth);
            path_.push_back(step.var);
            return placing(step.var, step.value);
        case Step::Kind::dead_end:
            return nothing_left(step.var) +
                   (is_jump(step) ? ", and nothing after " + name(*step.back_to) + " is to blame"
                                  : "");
        case Step::Kind::solution: return fmt::format("solution {}", ++solutions_);
        case Step::Kind::tally:
            return "the rest of this component is a forest with " +
                   counted_noun(step.count, "solution");
        case Step::Kind::move:
            return placing(step.var, step.value) + ": " + counted_noun(step.count, "conflict");
        default: return "no progress, so start afresh";
    }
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
