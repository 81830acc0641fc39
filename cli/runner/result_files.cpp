#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <bezzel/cli/runner/html.hpp>
#include <bezzel/cli/runner/result_files.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel::cli {
namespace {

constexpr std::uint64_t most_solutions_on_a_page = 100;

Rows rows_of(const Shown& solution) {
    if (!solution.rows) throw Error("--output does not apply here: this result is not a table");
    return solution.rows();
}

std::string html_of(const Shown& solution) {
    return solution.html ? solution.html() : "<pre>" + escape_html(solution.text()) + "</pre>\n";
}

}  // namespace

ResultFiles::ResultFiles(const Arguments& arguments, const Settings& settings)
    : goal_(settings.goal), style_(settings.csv_style) {
    if (const auto path = arguments.text("output")) csv_.emplace(*path);
    if (const auto path = arguments.text("html")) page_.emplace(*path);
    if (csv_ && page_ &&
        (csv_->is(page_->path()) || csv_->path() == page_->path() ||
         (csv_->is_standard_output() && page_->is_standard_output()))) {
        throw Error("--output and --html name the same file");
    }
    if (use_standard_output() && arguments.has("json")) {
        throw Error("--json needs standard output to itself");
    }
}

bool ResultFiles::use_standard_output() const {
    return (csv_ && csv_->is_standard_output()) || (page_ && page_->is_standard_output());
}

void ResultFiles::protect_input(const std::string& path) const {
    if ((csv_ && csv_->is(path)) || (page_ && page_->is(path))) {
        throw Error(
            fmt::format("{} is an input and would be overwritten; choose another name for "
                        "the result",
                        path == "-" ? "the file on standard input" : path));
    }
}

void ResultFiles::write_rows(const Rows& rows, std::size_t first) {
    const std::string lines = csv_lines(std::span(rows).subspan(first), style_);
    // Without a byte-order mark, Excel garbles accented letters.
    const bool accents =
        std::any_of(lines.begin(), lines.end(), [](unsigned char c) { return c >= 0x80; });
    if (first == 0 && accents && !csv_->is_standard_output()) csv_->write("\xEF\xBB\xBF");
    csv_->write(lines);
}

void ResultFiles::list(const Shown& solution) {
    ++listed_;
    if (csv_) {
        Rows rows = rows_of(solution);
        for (auto& row : rows) {
            row.insert(row.begin(), &row == rows.data() ? "solution" : std::to_string(listed_));
        }
        write_rows(rows, listed_ == 1 || rows.empty() ? 0 : 1);
    }
    if (page_ && listed_ <= most_solutions_on_a_page) {
        listed_html_ += fmt::format("<h2>Solution {}</h2>\n{}", listed_, html_of(solution));
    }
}

bool ResultFiles::finish_csv(const Answer& answer) {
    const Status status = answer.result.status;
    if (answer.rows) {
        write_rows(*answer.rows, 0);
    } else if (answer.solution && answer.solution->rows_in_pieces) {
        std::size_t first = 0;
        answer.solution->rows_in_pieces(
            [&](const Rows& rows) { write_rows(rows, std::exchange(first, 1)); });
    } else if (answer.solution) {
        write_rows(rows_of(*answer.solution), 0);
    } else if (goal_ == Goal::count && status == Status::complete && !answer.partial) {
        write_rows({{"count"}, {fmt::format("{}", answer.result.count)}}, 0);
    } else if (listed_ == 0 || status == Status::unknown) {
        return false;
    }
    csv_->close();
    return true;
}

bool ResultFiles::finish_page(const Answer& answer, const std::string& title,
                              const std::string& verdict) {
    if (answer.page) {
        page_->write(*answer.page);
    } else if (answer.result.status == Status::unknown) {
        return false;
    } else {
        std::string summary = answer.text.value_or(verdict);
        if (listed_ > most_solutions_on_a_page) {
            summary += fmt::format("The first {} are shown.", most_solutions_on_a_page);
        }
        page_->write(html_page(
            {.title = title,
             .body = fmt::format("<p class=\"summary\">{}</p>\n{}", escape_html(summary),
                                 answer.solution ? html_of(*answer.solution) : listed_html_)}));
    }
    page_->close();
    return true;
}

void ResultFiles::save_interim(const Answer& answer) {
    if (!csv_ || !csv_->is_plain_file() || !answer.solution) return;
    try {
        if (finish_csv(answer)) csv_->commit();
    } catch (...) {
        csv_->discard();
        throw;
    }
}

std::vector<std::string> ResultFiles::finish(const Answer& answer, const std::string& title,
                                             const std::string& verdict) {
    const bool has_csv = csv_ && finish_csv(answer);
    const bool has_page = page_ && finish_page(answer, title, verdict);
    std::vector<std::string> unwritten;
    const auto settle = [&](OutputFile& file, bool is_written) {
        if (is_written) return file.commit();
        file.discard();
        unwritten.push_back(file.is_standard_output() ? "-" : file.path());
    };
    if (csv_) settle(*csv_, has_csv);
    if (page_) settle(*page_, has_page);
    return unwritten;
}

void ResultFiles::discard() {
    if (csv_) csv_->discard();
    if (page_) page_->discard();
}

}  // namespace bezzel::cli
