#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include <bezzel/cli/runner/report.hpp>
#include <bezzel/cli/runner/wording.hpp>

namespace bezzel::cli {
namespace {

constexpr std::string_view json_list_opening = "{\"solutions\": [";

void require_valid(const Shown& solution) {
    if (const auto fault = solution.check ? solution.check() : std::nullopt) {
        throw std::logic_error("the solution fails its check: " + *fault);
    }
}

}  // namespace

Report::Report(const Arguments& arguments, const Settings& settings, std::string title,
               std::stop_source stop)
    : goal_(settings.goal),
      json_(arguments.has("json")),
      stats_(arguments.has("stats")),
      comparing_(arguments.has("compare")),
      title_(std::move(title)),
      console_(std::move(stop)),
      files_(arguments, settings) {}

void Report::set_goal(Goal goal) {
    const std::lock_guard lock(mutex_);
    goal_ = goal;
    files_.set_goal(goal);
}

void Report::set_layout(Layout layout) {
    const std::lock_guard lock(mutex_);
    layout_ = std::move(layout);
}

void Report::print(std::string_view text) {
    if (!json_ && !files_.use_standard_output()) console_.write(text);
}

void Report::print_solution(std::string_view text) {
    print(listed_ == 0 ? layout_.before : layout_.between);
    print(text);
}

void Report::list(const Shown& solution) {
    const std::lock_guard lock(mutex_);
    if (over_) return;
    require_valid(solution);
    files_.list(solution);
    if (json_) {
        const Json json = solution.json();
        console_.write(listed_ == 0 ? json_list_opening : ", ");
        console_.write(json.text());
    } else if (files_.use_standard_output()) {
        console_.notice_failure();
    } else {
        print_solution(solution.text());
        // Another program is waiting for it. In a flood of solutions, the next one sends it off.
        constexpr double shortest_pause = 0.001;
        if (layout_.ending && console_.elapsed() >= next_flush_) {
            console_.flush();
            next_flush_ = console_.elapsed() + shortest_pause;
        }
    }
    ++listed_;
}

void Report::list_text(std::string_view text, Count solutions) {
    const std::lock_guard lock(mutex_);
    if (over_ || solutions == 0) return;
    print_solution(text);
    listed_ += solutions;
}

void Report::write(std::string_view text) {
    const std::lock_guard lock(mutex_);
    while (!over_ && !text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
        if (at_line_start_) print(layout_.comment);
        print(line);
        at_line_start_ = line.ends_with('\n');
        text.remove_prefix(line.size());
    }
}

void Report::remark(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (!over_) console_.remark(text);
}

void Report::flush() {
    const std::lock_guard lock(mutex_);
    console_.flush();
}

void Report::progress(std::string news) {
    const std::lock_guard lock(mutex_);
    news_ = std::move(news);
}

void Report::progress(double fraction) {
    const std::lock_guard lock(mutex_);
    fraction_ = fraction;
}

void Report::tick() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || over_) return;
    console_.flush();
    if (!news_.empty() || fraction_) console_.show_progress(news_, fraction_);
}

void Report::keep(Answer answer) {
    const std::lock_guard lock(mutex_);
    kept_ = std::move(answer);
}

void Report::finish(const Answer* answer, std::string_view ending) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(over_, true)) return;
    if (answer == nullptr) {
        answer = &kept_;
        kept_.result.count = listed_;
    }
    const bool own_protocol = layout_.ending && !json_;

    exit_status_ = exit_failed;  // Stands if any step below throws.
    console_.hide_progress();
    if (answer->solution) require_valid(*answer->solution);
    Stats stats = answer->result.stats;
    if (stats.seconds == 0) stats.seconds = console_.elapsed();

    // The files come first, so that they do not depend on anybody reading the rest.
    const std::string claim = verdict(*answer, goal_, ending);
    std::string remarks = files_.finish(*answer, title_, claim);
    bool is_whole = true;
    if (json_) {
        is_whole = finish_json(*answer, stats);
    } else if (own_protocol) {
        print(layout_.ending(*answer));
    } else {
        finish_text(*answer, claim);
        if (stats_) print(stats_text(stats, console_.elapsed()));
    }
    if (!is_whole && !console_.broken())
        remarks += "Stopped while printing; the JSON is cut short.\n";
    console_.remark(remarks);
    console_.close();
    exit_status_ = answer->exit_status.value_or(
        (answer->is_unknown() && !own_protocol) || !is_whole ? exit_unknown : exit_answered);
}

void Report::finish_text(const Answer& answer, const std::string& claim) {
    if (answer.text) {
        print(*answer.text);
        return;
    }
    if (answer.solution) {
        print_solution(answer.solution->text());
        ++listed_;
    }
    const bool unknown = answer.is_unknown();
    if (goal_ != Goal::count && (listed_ > 0 || !unknown)) {
        if (listed_ == 0) print(layout_.before);
        print(layout_.after);
    }
    if (console_.broken()) return;

    const bool aside = layout_.bare || files_.use_standard_output();
    if (goal_ == Goal::count ? !unknown : !aside) {
        if (listing() && listed_ > 0) print(layout_.between);
        print(claim);
    } else if (answer.result.status != Status::complete) {
        console_.remark(claim);
    }
}

bool Report::print_in_pieces(const Shown& solution) {
    struct Enough {};
    const double patience_ends = console_.elapsed() + 0.1;
    try {
        solution.json_in_pieces([&](std::string_view piece) {
            if (console_.told_to_stop() && console_.elapsed() > patience_ends) throw Enough();
            console_.write(piece);
        });
    } catch (const Enough&) {
        return false;
    }
    return true;
}

bool Report::finish_json(const Answer& answer, const Stats& stats) {
    if (listing()) {
        // The list went out as it grew, so it is the object's first member.
        if (listed_ == 0) console_.write(json_list_opening);
        console_.write("], ");
    } else {
        console_.write("{");
    }
    const std::string claim = verdict_json(answer, goal_).text();
    console_.write(std::string_view(claim).substr(1, claim.size() - 2));
    if (answer.solution) {
        console_.write(", \"solution\": ");
        if (answer.solution->json_in_pieces) {
            if (!print_in_pieces(*answer.solution)) return false;
        } else {
            console_.write(answer.solution->json().text());
        }
    }
    const Json total = Json::verbatim(fmt::format("{:.6f}", console_.elapsed()));
    console_.write(", \"stats\": " + stats_json(stats).set("total_seconds", total).text() + "}\n");
    return true;
}

void Report::mute() {
    const std::lock_guard lock(mutex_);
    over_ = true;
    console_.hide_progress();
    files_.discard();
}

int Report::exit_status() {
    const std::lock_guard lock(mutex_);
    return exit_status_;
}

}  // namespace bezzel::cli
