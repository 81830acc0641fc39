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

void Report::send(std::string_view text) {
    layout_.usual_output_as_comments ? send_as_comments(text) : console_.write(text);
}

void Report::send_as_comments(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
        if (at_line_start_) console_.write(layout_.comment);
        console_.write(line);
        at_line_start_ = line.ends_with('\n');
        text.remove_prefix(line.size());
    }
}

void Report::print(std::string_view text) {
    if (prints_text()) send(text);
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
        const std::string json = json_line(solution.json());
        send(listed_ == 0 ? json_list_opening : ", ");
        send(json);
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
    if (!over_ && prints_text()) send_as_comments(text);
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
    if (news_.empty() && !fraction_ && listed_ > 0) {
        console_.show_progress(fmt::format("{} listed", listed_), std::nullopt);
    } else {
        console_.show_progress(news_, fraction_);
    }
    if (!kept_is_saved_ && console_.elapsed() >= next_save_ && !console_.told_to_stop())
        save_kept();
}

/// A failure here must not end the search. If it lasts, `finish` meets it too, and reports it.
void Report::save_kept() {
    const double start = console_.elapsed();
    kept_is_saved_ = true;
    try {
        require_valid(*kept_.solution);
        files_.save_interim(kept_);
    } catch (const std::exception& error) {
        console_.remark(fmt::format("The best solution so far is not saved: {}\n", error.what()));
        next_save_ = 2 * console_.elapsed();
        return;
    }
    // The search may be waiting for this, so it gets at most a twentieth of the time.
    next_save_ = start + std::max(1.0, 20 * (console_.elapsed() - start));
}

void Report::keep(Answer answer) {
    const std::lock_guard lock(mutex_);
    const bool is_new = !kept_.solution || answer.result.objective != kept_.result.objective ||
                        !std::ranges::equal(answer.result.later, kept_.result.later, {},
                                            &Score::objective, &Score::objective);
    kept_is_saved_ = !answer.solution || !files_.any() || (kept_is_saved_ && !is_new);
    kept_ = std::move(answer);
}

void Report::stop_saving() {
    const std::lock_guard lock(mutex_);
    kept_is_saved_ = true;
}

void Report::announce(const Answer& answer) {
    const std::lock_guard lock(mutex_);
    const bool is_plain = !answer.text && !layout_.ending && !layout_.bare &&
                          layout_.before.empty() && layout_.after.empty();
    if (over_ || !prints_text() || !is_plain) return;
    announced_ = verdict(answer, goal_, "");
    print(announced_);
    console_.flush();
}

void Report::finish(const Answer* answer, std::string_view ending) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(over_, true)) return;
    if (answer == nullptr) {
        answer = &kept_;
        kept_.result.count = listed_;
    }
    const bool prints_usual = !layout_.ending || layout_.usual_output_as_comments;
    const bool own_protocol = layout_.ending && (prints_usual || !json_);

    exit_status_ = exit_failed;  // Stands if any step below throws.
    console_.hide_progress();
    if (answer->solution) require_valid(*answer->solution);
    Stats stats = answer->result.stats;
    if (stats.seconds == 0) stats.seconds = console_.elapsed();

    // The files come first, so that they do not depend on anybody reading the rest.
    const std::string claim = verdict(*answer, goal_, ending);
    const std::vector<std::string> unwritten = files_.finish(*answer, title_, claim);
    bool is_whole = true;
    if (json_) {
        is_whole = finish_json(*answer, stats);
    } else if (prints_usual) {
        finish_text(*answer, claim.substr(announced_.size()));
        if (stats_) print(stats_text(stats, console_.elapsed()));
    }
    if (own_protocol && !files_.use_standard_output()) console_.write(layout_.ending(*answer));

    for (const std::string& path : unwritten) {
        if (path != "-") console_.remark(path + " was not written.\n");
    }
    if (!is_whole && !console_.broken())
        console_.remark("Stopped while printing; the JSON is cut short.\n");
    // A reader that leaves is no failure, unless that cuts a file off too.
    console_.flush();
    if (!console_.reader_left() || std::ranges::count(unwritten, "-") == std::ssize(unwritten))
        console_.close();

    const bool is_unknown = answer->is_unknown() && (!own_protocol || !unwritten.empty());
    exit_status_ =
        answer->exit_status.value_or(is_unknown || !is_whole ? exit_unknown : exit_answered);
    if (exit_status_ == exit_answered && !unwritten.empty()) exit_status_ = exit_not_written;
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
            send(piece);
        });
    } catch (const Enough&) {
        return false;
    }
    return true;
}

/// A list of solutions, and a solution in pieces, are too large to hold. They go out by themselves,
/// and the rest of the object is written around them.
bool Report::finish_json(const Answer& answer, const Stats& stats) {
    Json members = verdict_json(answer, goal_);
    bool is_begun = listing();
    if (listing()) {
        if (listed_ == 0) send(json_list_opening);
        send("]");
    } else if (answer.solution && answer.solution->json_in_pieces) {
        const std::string start = json_line(std::exchange(members, Json::object()));
        send(start.substr(0, start.size() - 1) + R"(, "solution": )");
        if (!print_in_pieces(*answer.solution)) return false;
        is_begun = true;
    } else if (answer.solution) {
        members["solution"] = answer.solution->json();
    }
    members["stats"] = stats_json(stats);
    members["stats"]["total_seconds"] = json_seconds(console_.elapsed());
    const std::string text = json_line(std::move(members));
    send(is_begun ? ", " + text.substr(1) : text);
    send("\n");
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
    return over_ || !files_.any() ? exit_status_ : exit_not_written;
}

}  // namespace bezzel::cli
