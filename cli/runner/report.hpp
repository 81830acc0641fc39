#pragma once

#include <mutex>
#include <optional>
#include <string>

#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/cli/runner/console.hpp>
#include <bezzel/cli/runner/exit_status.hpp>
#include <bezzel/cli/runner/result_files.hpp>

namespace bezzel::cli {

/// All the output of one run, as text or JSON and in files. Any thread may call it: the solver's
/// and the watchdog's race to finish it, and the first one wins. Context documents the calls.
class Report {
public:
    Report(const Arguments& arguments, const Settings& settings, std::string title,
           std::stop_source stop);

    [[nodiscard]] const ResultFiles& files() const { return files_; }
    [[nodiscard]] bool text_only() const { return !json_ && !files_.any(); }

    void set_goal(Goal goal);
    void set_layout(Layout layout);
    void list(const Shown& solution);
    void list_text(std::string_view text, Count solutions);
    void write(std::string_view text);
    void remark(std::string_view text);
    void flush();

    void progress(std::string news);
    void progress(double fraction);
    /// Shows the progress, saves the best solution, and lets out what waits in the buffer.
    void tick();

    void keep(Answer answer);
    void stop_saving();
    void announce(const Answer& answer);
    /// `ending` is as for `verdict`. With no answer, it gives the one that was kept.
    void finish(const Answer* answer, std::string_view ending);
    /// Nothing more is shown, and no file is written.
    void mute();
    [[nodiscard]] int exit_status();

private:
    [[nodiscard]] bool listing() const { return goal_ == Goal::all && !comparing_; }
    [[nodiscard]] bool prints_text() const { return !json_ && !files_.use_standard_output(); }
    void save_kept();
    void send(std::string_view text);
    void send_as_comments(std::string_view text);
    void print(std::string_view text);
    void print_solution(std::string_view text);
    void finish_text(const Answer& answer, const std::string& claim);
    /// These are false if they were told to stop, and did so before the end.
    bool finish_json(const Answer& answer, const Stats& stats);
    bool print_in_pieces(const Shown& solution);

    Goal goal_;
    bool json_;
    bool stats_;
    bool comparing_;
    std::string title_;

    std::mutex mutex_;
    Console console_;
    ResultFiles files_;
    Layout layout_;
    double next_flush_ = 0;  // in seconds
    Count listed_ = 0;
    Answer kept_;
    bool kept_is_saved_ = true;
    double next_save_ = 1;   // in seconds
    std::string announced_;  // the start of the verdict, if it is out already
    std::string news_;
    std::optional<double> fraction_;
    bool at_line_start_ = true;
    bool over_ = false;
    int exit_status_ = exit_answered;
};

}  // namespace bezzel::cli
