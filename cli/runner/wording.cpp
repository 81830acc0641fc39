#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <bezzel/cli/runner/settings.hpp>
#include <bezzel/cli/runner/wording.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::cli {
namespace {

std::string solutions_phrase(Count count) {
    return fmt::format("{} solution{}", count, count == 1 ? "" : "s");
}

/// In order of rank.
std::vector<Score> scores_of(const Result& result) {
    std::vector<Score> scores = result.later;
    scores.insert(scores.begin(), {result.objective, result.bound});
    return scores;
}

/// Rounded up, so that a gap never looks closed when it is not.
std::string percentage(double gap) {
    constexpr double rounding_error = 1e-12;
    return fmt::format("{:.2f}%", std::ceil(gap * 10'000 * (1 - rounding_error)) / 100);
}

std::string claim_for(const Score& score, const ObjectiveLabel& label, bool proved) {
    if (proved) return "optimal";
    if (!score.bound) return "not proved optimal";
    return fmt::format("not proved optimal; the bound is {}, a gap of {}",
                       label.digits(*score.bound), percentage(*score.gap()));
}

std::string objective_lines(const Answer& answer) {
    const Result& result = answer.result;
    const std::vector<Score> scores = scores_of(result);
    std::string lines;
    bool earlier_proved = true;
    for (std::size_t rank = 0; rank < scores.size() && scores[rank].objective; ++rank) {
        const Score& score = scores[rank];
        const ObjectiveLabel label = answer.objective.of_rank(rank);
        const bool proved = result.status == Status::optimal ||
                            (scores.size() > 1 && score.bound == score.objective);
        lines += fmt::format("{}: {} ({}{})\n", label.name, label.digits(*score.objective),
                             claim_for(score, label, proved),
                             proved && !earlier_proved ? ", given the above" : "");
        earlier_proved = earlier_proved && proved;
    }
    return lines;
}

Json score_json(const Score& score, const ObjectiveLabel& label) {
    Json json = Json::object();
    if (score.objective) json["objective"] = json_decimal(label.digits(*score.objective));
    if (score.bound) json["bound"] = json_decimal(label.digits(*score.bound));
    if (const auto gap = score.gap()) json["gap"] = *gap == 0 ? Json(0) : Json(*gap);
    return json;
}

std::string verdict_on_one(const Answer& answer, std::string_view ending) {
    if (answer.result.status == Status::unsatisfiable) return "No solution.\n";
    if (answer.result.status != Status::unknown) return objective_lines(answer);
    return fmt::format("{} without an answer; a solution may still exist.\n", ending);
}

std::string verdict_on_many(const Result& result, Goal goal, std::string_view ending) {
    if (result.status == Status::complete || result.status == Status::unsatisfiable) {
        return fmt::format("{}{}\n", goal == Goal::all ? "Total solutions: " : "", result.count);
    }
    if (goal == Goal::count && result.status == Status::solved) {
        return fmt::format("at least {}\n", result.count);
    }
    if (goal == Goal::count) return fmt::format("{}; the count is unfinished.\n", ending);
    return fmt::format("{} after {}; there may be more.\n",
                       result.status == Status::solved ? "Stopped" : ending,
                       solutions_phrase(result.count));
}

std::vector<std::pair<std::string_view, std::uint64_t>> named_counters(const Stats& stats) {
    std::vector<std::pair<std::string_view, std::uint64_t>> counters{
        {"nodes", stats.nodes},
        {"failures", stats.failures},
        {"propagations", stats.propagations},
        {"restarts", stats.restarts}};
    if (has_textbook_counters(stats)) {
        counters.emplace_back("values_tried", stats.values_tried);
        counters.emplace_back("assignments", stats.assignments);
        counters.emplace_back("checks", stats.checks);
    }
    return counters;
}

}  // namespace

std::string ObjectiveLabel::digits(Value value) const { return io::Decimal{value, places}.text(); }

ObjectiveLabel ObjectiveLabel::of_rank(std::size_t rank) const {
    if (rank == 0) return {name, places};
    if (rank <= later.size()) return later[rank - 1];
    return {fmt::format("objective #{}", rank + 1)};
}

const char* status_name(Status status) {
    switch (status) {
        case Status::solved: return "solved";
        case Status::optimal: return "optimal";
        case Status::complete: return "complete";
        case Status::unsatisfiable: return "unsatisfiable";
        case Status::unknown: break;
    }
    return "unknown";
}

std::string verdict(const Answer& answer, Goal goal, std::string_view ending) {
    if (answer.partial) return "This shard is finished; merge the shards' results for the count.\n";
    std::string lines = goal == Goal::one ? verdict_on_one(answer, ending)
                                          : verdict_on_many(answer.result, goal, ending);
    if (!answer.conflict.empty()) {
        lines += answer.conflict.size() == 1 ? "This rule cannot be met:\n"
                                             : "These rules cannot all be met:\n";
    }
    for (const std::string& rule : answer.conflict)
        lines += fmt::format("  - {}\n", io::on_one_line(rule));
    return lines;
}

std::string progress_text(const Answer& answer) {
    std::vector<std::string> parts;
    for (const Score& score : scores_of(answer.result)) {
        const ObjectiveLabel label = answer.objective.of_rank(parts.size());
        std::string& part = parts.emplace_back(label.name);
        part += score.objective ? " " + label.digits(*score.objective) : " unknown";
        if (score.bound) part += ", bound " + label.digits(*score.bound);
        if (const auto gap = score.gap()) part += ", gap " + percentage(*gap);
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

Json verdict_json(const Answer& answer, Goal goal) {
    const Result& result = answer.result;
    Json json{{"status", answer.partial ? "partial" : status_name(result.status)}};
    if (!answer.partial && result.status == Status::complete) {
        json["count"] = json_count(result.count);
    } else if (!answer.partial && goal != Goal::one && result.count > 0) {
        json["found"] = json_count(result.count);
    }
    json.update(score_json({result.objective, result.bound}, answer.objective));
    for (std::size_t i = 0; i < result.later.size(); ++i)
        json["later"].push_back(score_json(result.later[i], answer.objective.of_rank(i + 1)));
    if (!answer.conflict.empty()) json["conflict"] = answer.conflict;
    json.update(answer.details);
    return json;
}

bool has_textbook_counters(const Stats& stats) {
    const auto solver = solver_named(stats.solver);
    return stats.values_tried > 0 || stats.checks > 0 || (solver && is_textbook(*solver));
}

std::string stats_text(const Stats& stats, double total_seconds) {
    std::string lines = stats.solver.empty() ? "" : fmt::format("solver: {}\n", stats.solver);
    for (const auto& [name, value] : named_counters(stats)) {
        if (value > 0) lines += fmt::format("{}: {}\n", name, value);
    }
    return lines +
           fmt::format("seconds: {:.4f}\ntotal_seconds: {:.4f}\n", stats.seconds, total_seconds);
}

Json stats_json(const Stats& stats) {
    Json json{{"solver", stats.solver}, {"seconds", json_seconds(stats.seconds)}};
    for (const auto& [name, value] : named_counters(stats)) json[name] = value;
    return json;
}

}  // namespace bezzel::cli
