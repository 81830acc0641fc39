#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <utility>

#include <bezzel/cli/runner/address_space.hpp>
#include <bezzel/cli/runner/compare.hpp>
#include <bezzel/cli/runner/context.hpp>
#include <bezzel/cli/runner/extensions.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/report.hpp>
#include <bezzel/cli/runner/watchdog.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/io/workbook.hpp>

namespace bezzel::cli {
namespace {

std::string subject_of(const std::string& program, const Command& command) {
    if (!command.title.empty()) return command.title;
    return command.name.empty() ? program : command.name;
}

bool takes_path(const Option& option) {
    return option.value.starts_with("FILE") || option.value == "PATH";
}

std::string contents_of(const std::string& path) {
    return io::is_workbook(path) ? io::read_bytes(path) : io::read_file(path);
}

/// A folder's spreadsheets, one after another. A checkpoint may lie beside them.
std::string sheets_in(const std::string& folder) {
    std::set<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file() && (io::is_listed(io::extension(entry.path()), ".csv, .tsv") ||
                                        io::is_workbook(entry.path())))
            paths.insert(entry.path());
    }
    std::string sheets;
    for (const std::string& path : paths) sheets += contents_of(path) + '\0';
    return sheets;
}

/// A file's or folder's contents, or the word itself if there is no such file.
std::string contents_or_word(const std::string& word) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(word, absent)) return contents_of(word);
    if (std::filesystem::is_directory(word, absent)) return sheets_in(word);
    return std::filesystem::exists(word, absent) ? "" : word;
}

/// Every file that the command line names, but for those of --output and --html.
std::vector<std::string> named_inputs(const Command& command, const Arguments& arguments) {
    std::vector<std::string> paths = arguments.operands();
    for (const std::vector<Option>& options : {command.options, shared_options(command)}) {
        for (const Option& option : options) {
            if (!takes_path(option) || option.key() == "output" || option.key() == "html") continue;
            for (const std::string& path : arguments.texts(option.key())) paths.push_back(path);
        }
    }
    return paths;
}

Answer search_or_compare(Context& context, const Problem& problem) {
    if (!context.arguments().has("compare")) return search(context, problem, context.options());
    std::vector<Contender> contenders;
    for (const std::string& solver : solvers_to_compare(context, problem.model)) {
        contenders.push_back(contender(context.goal(), problem.model, solver));
    }
    return compare(context, contenders, problem.objective);
}

Answer search_within(std::span<const Extension> steps, Context& context, const Problem& problem) {
    if (steps.empty()) return search_or_compare(context, problem);
    return steps.front().around(context, problem,
                                [&] { return search_within(steps.subspan(1), context, problem); });
}

}  // namespace

Context::Context(std::string program, const Command& command, Arguments arguments)
    : program_(std::move(program)),
      title_(page_title(subject_of(program_, command), arguments.operands())),
      own_options_(command.options),
      arguments_(std::move(arguments)),
      settings_(command, arguments_),
      report_(std::make_unique<Report>(arguments_, settings_, title_, stop_)) {
    for (const std::string& path : named_inputs(command, arguments_)) protect_input(path);
    watchdog_ = std::make_unique<Watchdog>(
        settings_.options.time_limit, stop_, [this] { report_->tick(); }, [this] { abandon(); });
}

Context::~Context() { report_->mute(); }

void Context::protect_input(const std::string& path) const { report_->files().protect_input(path); }

void Context::solve(const Problem& problem) {
    try {
        Answer answer = search_within(extensions(), *this, problem);
        if (problem.review) problem.review(answer);
        finish(answer);
    } catch (...) {
        keep({});  // The best solution refers to `problem`, which is about to go.
        throw;
    }
}

bool Context::needs_extension(std::string_view but_for) const {
    for (const Extension& extension : extensions()) {
        for (const Option& option : extension.options) {
            if (option.key() != but_for && arguments_.has(option.key())) return true;
        }
    }
    return false;
}

std::vector<std::string> Context::problem_texts() const {
    std::vector<std::string> texts;
    for (const std::string& operand : arguments_.operands())
        texts.push_back(contents_or_word(operand));
    for (const Option& option : own_options_) {
        // A bare letter, such as FlatZinc's -t, is another protocol's name for a shared option.
        if (option.key().size() == 1 || !option.identifies_job || !arguments_.has(option.key()))
            continue;
        texts.push_back(option.key());
        for (const std::string& value : arguments_.texts(option.key()))
            texts.push_back(takes_path(option) ? contents_or_word(value) : value);
    }
    return texts;
}

Options Context::options() const {
    Options options = settings_.options;
    options.time_limit = std::max(0.0, watchdog_->remaining());
    options.stop = stop_.get_token();
    return options;
}

Deadline Context::deadline() const { return Deadline(watchdog_->remaining(), stop_.get_token()); }

void Context::configure(Goal goal, Options options) {
    options.time_limit = settings_.options.time_limit;
    options.threads = fit_threads_to_address_space(options.threads);
    settings_.options = std::move(options);
    settings_.goal = goal;
    report_->set_goal(goal);
}

void Context::set_time_limit(double seconds) { watchdog_->set_time_limit(seconds); }

void Context::set_grace(double seconds) { watchdog_->set_grace(seconds); }

void Context::set_layout(Layout layout) { report_->set_layout(std::move(layout)); }

void Context::list(const Shown& solution) { report_->list(solution); }

void Context::list_text(std::string_view text, Count solutions) {
    report_->list_text(text, solutions);
}

bool Context::text_only() const { return report_->text_only(); }

void Context::write(std::string_view text) { report_->write(text); }

void Context::flush() { report_->flush(); }

void Context::remark(std::string_view text) { report_->remark(text); }

void Context::progress(double fraction) { report_->progress(fraction); }

void Context::progress(std::string news) { report_->progress(std::move(news)); }

void Context::keep(Answer answer) { report_->keep(std::move(answer)); }

void Context::stop_saving() { report_->stop_saving(); }

void Context::announce(const Answer& answer) { report_->announce(answer); }

void Context::finish(const Answer& answer) { report_->finish(&answer, ending()); }

void Context::mute() { report_->mute(); }

int Context::exit_status() const { return report_->exit_status(); }

std::string_view Context::ending() const {
    if (Watchdog::interrupted()) return "Interrupted";
    return stop_.stop_requested() || watchdog_->remaining() <= 0 ? "Stopped by the time limit"
                                                                 : "Gave up";
}

void Context::abandon() {
    const int status = exit_status_of(program_, [this] {
        report_->finish(nullptr, ending());
        return exit_status();
    });
    report_->mute();
    std::_Exit(status);
}

}  // namespace bezzel::cli
