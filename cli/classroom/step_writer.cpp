#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <bezzel/cli/classroom/step_writer.hpp>

namespace bezzel::cli {

int page_index(std::optional<Var> x) { return x ? x->index() - 1 : -1; }

std::vector<int> page_indices(const Vars& vars) {
    std::vector<int> indices(vars.size());
    std::ranges::transform(vars, indices.begin(), page_index);
    return indices;
}

StepWriter::StepWriter(const Model& model, const Picture& picture, const Options& options)
    : model_(model), formatter_(model, picture, options) {
    for (int x = 0; x < model.variable_count(); ++x)
        domains_.push_back(model.variable(x).domain.values());
}

int StepWriter::position(Var x, Value value) const {
    const std::vector<Value>& values = domains_[x.index()];
    return static_cast<int>(std::ranges::lower_bound(values, value) - values.begin());
}

Json StepWriter::variables() const {
    Json all = Json::array();
    for (int x = 1; x < model_.variable_count(); ++x) {
        Json labels = Json::array();
        for (const Value value : domains_[x])
            labels.push_back(formatter_.label(model_.var(x), value));
        all.push_back({{"name", formatter_.name(model_.var(x))}, {"labels", labels}});
    }
    return all;
}

/// The page has one line for a step, where a trace has several.
std::string StepWriter::words(const Step& step, const std::vector<Loss>& losses) {
    std::string text = formatter_.sentence(step);
    if (step.kind == Step::Kind::prune && losses.size() == 1) text = formatter_.sentence(losses[0]);
    if (step.kind == Step::Kind::revise && !step.removed.empty()) {
        std::vector<std::string> labels;
        for (const Removal& removal : step.removed)
            labels.push_back(formatter_.label(step.var, removal.value));
        text += fmt::format(": no support for {}", fmt::join(labels, ", "));
    }
    if (step.emptied)
        text += (step.kind == Step::Kind::revise ? ", so " : ", but then ") +
                formatter_.nothing_left(*step.emptied);
    if (step.kind == Step::Kind::dead_end && step.back_to)
        text += formatter_.is_jump(step) ? ": jump back"
                                         : ": back to " + formatter_.name(*step.back_to);
    return text;
}

Json StepWriter::write(const Loss& loss) const {
    Json values = Json::array();
    for (const Value value : loss.values) values.push_back(position(loss.var, value));
    return {{"variable", page_index(loss.var)},
            {"values", values},
            {"other", page_index(loss.other)},
            {"why", loss.why},
            {"constraint", loss.constraint}};
}

Json StepWriter::write(const Step& step) {
    constexpr std::array kinds{"start",    "prune", "reject", "assign",  "deadEnd",
                               "solution", "tally", "move",   "restart", "revise"};
    const std::vector<Loss> losses = formatter_.losses(step);
    Json json{{"kind", kinds.at(static_cast<std::size_t>(step.kind))},
              {"text", words(step, losses)},
              {"depth", step.depth},
              {"work", {step.stats.values_tried, step.stats.assignments, step.stats.checks}}};
    const auto add_variable = [&](const char* key, std::optional<Var> x) {
        if (page_index(x) >= 0) json[key] = page_index(x);
    };
    add_variable("variable", step.var);
    add_variable("other", step.cause.other);
    add_variable("emptied", step.emptied);
    if (step.kind == Step::Kind::dead_end && formatter_.is_jump(step))
        add_variable("jumpTo", step.back_to);
    if (!step.var.is_constant()) json["value"] = position(step.var, step.value);
    if (step.count > 0) json["count"] = static_cast<double>(step.count);
    if (step.kind == Step::Kind::solution) json["solutions"] = fmt::to_string(++solutions_);
    if (step.kind == Step::Kind::tally) json["solutions"] = fmt::to_string(step.total);
    if (!step.scores.empty()) json["scores"] = step.scores;

    for (const Loss& loss : losses) json["losses"].push_back(write(loss));
    for (const auto& [x, value] : step.given)
        json["given"].push_back({page_index(x), position(x, value)});
    for (const Arc& arc : step.queued) json["queued"].push_back(formatter_.arc(arc));
    for (const auto& [x, members] : step.conflict_sets)
        json["conflictSets"].push_back({page_index(x), page_indices(members)});
    for (const Vars& vars : step.conflicts) json["conflicts"].push_back(page_indices(vars));
    return json;
}

}  // namespace bezzel::cli
