#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/cli/runner/output_file.hpp>
#include <bezzel/cli/runner/settings.hpp>

namespace bezzel::cli {

/// The files of --output and --html. One is replaced only by a result that belongs in it.
class ResultFiles {
public:
    /// Throws an Error at once if a file could not be written.
    ResultFiles(const Arguments& arguments, const Settings& settings);

    [[nodiscard]] bool any() const { return csv_ || page_; }
    [[nodiscard]] bool use_standard_output() const;
    /// Throws an Error if `path` is one of them.
    void protect_input(const std::string& path) const;

    void set_goal(Goal goal) { goal_ = goal; }
    /// Takes the next solution under --all.
    void list(const Shown& solution);
    /// Puts the best solution so far into --output, if that is a plain file.
    void save_interim(const Answer& answer);
    /// Returns the paths of those for which the answer has nothing.
    std::vector<std::string> finish(const Answer& answer, const std::string& title,
                                    const std::string& verdict);
    void discard();

private:
    void write_rows(const Rows& rows, std::size_t first);
    bool finish_csv(const Answer& answer);
    bool finish_page(const Answer& answer, const std::string& title, const std::string& verdict);

    Goal goal_;
    CsvStyle style_;
    std::optional<OutputFile> csv_;
    std::optional<OutputFile> page_;
    std::uint64_t listed_ = 0;
    std::string listed_html_;
};

}  // namespace bezzel::cli
