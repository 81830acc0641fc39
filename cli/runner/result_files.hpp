#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/cli/runner/output_file.hpp>
#include <bezzel/cli/runner/settings.hpp>
#include <bezzel/cli/runner/table_writer.hpp>

namespace bezzel::cli {

/// The files of --output and --html. One is replaced only by a result that belongs in it.
class ResultFiles {
public:
    /// Throws an Error at once if a file could not be written.
    ResultFiles(const Arguments& arguments, const Settings& settings);

    [[nodiscard]] bool any() const { return table_ || page_; }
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
    bool finish_table(const Answer& answer);
    bool finish_page(const Answer& answer, const std::string& title, const std::string& verdict);

    Goal goal_;
    TableWriter writer_;
    std::optional<OutputFile> table_;
    std::optional<OutputFile> page_;
    std::uint64_t listed_ = 0;
    std::string listed_html_;
};

}  // namespace bezzel::cli
