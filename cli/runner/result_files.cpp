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
    : goal_(settings.goal), writer_(arguments.text("output").value_or(""), settings.csv_style) {
    if (const auto path = arguments.text("output")) table_.emplace(*path);
    if (const auto path = arguments.text("html")) page_.emplace(*path);
    if (table_ && page_ &&
        (table_->is(page_->path()) || table_->path() == page_->path() ||
         (table_->is_standard_output() && page_->is_standard_output()))) {
        throw Error("--output and --html name the same file");
    }
    if (use_standard_output() && arguments.has("json")) {
        throw Error("--json needs standard output to itself");
    }
}

bool ResultFiles::use_standard_output() const {
    return (table_ && table_->is_standard_output()) || (page_ && page_->is_standard_output());
}

void ResultFiles::protect_input(const std::string& path) const {
    if ((table_ && table_->is(path)) || (page_ && page_->is(path))) {
        throw Error(
            fmt::format("{} is an input and would be overwritten; choose another name for "
                        "the result",
                        path == "-" ? "the file on standard input" : path));
    }
}

void ResultFiles::list(const Shown& solution) {
    ++listed_;
    if (table_) {
        Rows rows = rows_of(solution);
        for (auto& row : rows) {
            row.insert(row.begin(), &row == rows.data() ? "solution" : std::to_string(listed_));
        }
        rows.types.insert(rows.types.begin(), CellType::automatic);
        table_->write(writer_.add(rows));
    }
    if (page_ && listed_ <= most_solutions_on_a_page) {
        listed_html_ += fmt::format("<h2>Solution {}</h2>\n{}", listed_, html_of(solution));
    }
}

bool ResultFiles::finish_table(const Answer& answer) {
    const Status status = answer.result.status;
    const auto write = [&](const Rows& rows) { table_->write(writer_.add(rows)); };
    if (answer.rows) {
        write(*answer.rows);
    } else if (answer.solution && answer.solution->rows_in_pieces) {
        answer.solution->rows_in_pieces(write);
    } else if (answer.solution) {
        write(rows_of(*answer.solution));
    } else if (goal_ == Goal::count && status == Status::complete && !answer.partial) {
        write({{"count"}, {fmt::format("{}", answer.result.count)}});
    } else if (listed_ == 0 || status == Status::unknown) {
        return false;
    }
    table_->write(writer_.finish());
    table_->close();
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
    if (!table_ || !table_->is_plain_file() || !answer.solution) return;
    try {
        if (finish_table(answer)) table_->commit();
    } catch (...) {
        writer_.discard();
        table_->discard();
        throw;
    }
}

std::vector<std::string> ResultFiles::finish(const Answer& answer, const std::string& title,
                                             const std::string& verdict) {
    const bool has_table = table_ && finish_table(answer);
    const bool has_page = page_ && finish_page(answer, title, verdict);
    std::vector<std::string> unwritten;
    const auto settle = [&](OutputFile& file, bool is_written) {
        if (is_written) return file.commit();
        file.discard();
        unwritten.push_back(file.is_standard_output() ? "-" : file.path());
    };
    if (table_) settle(*table_, has_table);
    if (page_) settle(*page_, has_page);
    return unwritten;
}

void ResultFiles::discard() {
    if (table_) table_->discard();
    if (page_) page_->discard();
}

}  // namespace bezzel::cli
