#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/cli/runner/problem.hpp>
#include <bezzel/cli/runner/settings.hpp>

namespace bezzel::cli {

class Report;
class Watchdog;

/// One run of a command: what was asked, when to stop, and where the answer goes.
/// Most commands need only `arguments` and `solve`.
class Context {
public:
    Context(std::string program, const Command& command, Arguments arguments);
    ~Context();

    [[nodiscard]] const Arguments& arguments() const { return arguments_; }
    /// The first operand.
    [[nodiscard]] const std::string& input() const { return arguments_.operands().at(0); }
    /// Throws an Error if --output or --html would replace this file. Operands and FILE options are
    /// checked already, but not the files that a command finds inside a folder.
    void protect_input(const std::string& path) const;

    /// Does all that the command line asks with this problem, and finishes.
    void solve(const Problem& problem);

    // ---- For a command that does its own solving ----

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Goal goal() const { return settings_.goal; }
    /// The names given to --solver; `solver` is the first, or "auto".
    [[nodiscard]] const std::vector<std::string>& solvers() const { return settings_.solvers; }
    [[nodiscard]] std::string solver() const { return solvers().empty() ? "auto" : solvers()[0]; }
    /// Whether an extension's option is given, which only `solve` would act on.
    [[nodiscard]] bool needs_extension(std::string_view but_for = {}) const;
    /// What says which problem is meant: the operands and the command's own options, with a file's
    /// contents in place of its name. A folder and a pipe are left out.
    [[nodiscard]] std::vector<std::string> problem_texts() const;
    /// Command::title and the name of the input, to head a page.
    [[nodiscard]] const std::string& title() const { return title_; }

    /// With the stop token, and with what is now left of the time limit.
    [[nodiscard]] Options options() const;
    [[nodiscard]] Deadline deadline() const;
    /// Replaces the question and the options, before solving starts. The stop token and the time
    /// limit stay as they are.
    void configure(Goal goal, Options options);
    /// Replaces --time-limit. It counts from the start of the run.
    void set_time_limit(double seconds);
    /// How long the run may take to end by itself once it is told to stop; see `keep`.
    void set_grace(double seconds);

    // Any thread may call the rest.

    void set_layout(Layout layout);
    /// Hands in the next solution under --all.
    void list(const Shown& solution);
    /// Where `text_only`, a faster way: several solutions at once, with Layout::between in place.
    void list_text(std::string_view text, Count solutions);
    [[nodiscard]] bool text_only() const;

    /// Any other text for standard output. Under --json it is dropped.
    void write(std::string_view text);
    /// Output is flushed many times a second anyway.
    void flush();
    /// Whole lines for standard error.
    void remark(std::string_view text);

    /// For standard error. A fraction, from 0 to 1, also gives the time left.
    void progress(double fraction);
    void progress(std::string news);

    /// What to print if the run is told to stop and does not finish in time by itself; at first,
    /// "unknown". Whatever the answer refers to must last until `finish` or the next `keep`.
    /// Its solution also goes into --output before long.
    void keep(Answer answer);
    /// Leaves what was last kept out of --output, and waits for any save that is under way.
    void stop_saving();
    /// Prints at once that there is no solution, where the form of the output allows. The answer
    /// that is given to `finish` may only add an explanation.
    void announce(const Answer& answer);
    /// Writes the files and prints the answer. Only the first call counts.
    void finish(const Answer& answer);
    /// From now on this process prints and writes nothing, and its exit status is 0.
    void mute();

    [[nodiscard]] int exit_status() const;

private:
    [[nodiscard]] std::string_view ending() const;
    [[noreturn]] void abandon();

    std::string program_;
    std::string title_;
    std::vector<Option> own_options_;
    Arguments arguments_;
    Settings settings_;
    std::stop_source stop_;
    std::unique_ptr<Report> report_;
    std::unique_ptr<Watchdog> watchdog_;
};

}  // namespace bezzel::cli
