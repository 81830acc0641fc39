#pragma once

#include <bezzel/cli/runner/json.hpp>
#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/problems/roster/replanning.hpp>

namespace bezzel::cli {

/// A roster in the forms that are shown.
class RosterView {
public:
    /// `planned` has the days of `task.ward`. The frozen ones are shown before them.
    RosterView(const roster::Task& task, const roster::Grid& planned);

    [[nodiscard]] std::string text() const;
    [[nodiscard]] Json json() const;
    /// The person-by-date grid, which can serve as the next period's history.
    [[nodiscard]] Rows rows() const;
    [[nodiscard]] std::string html() const;

private:
    [[nodiscard]] Rows costs_by_rule() const;
    [[nodiscard]] Rows violation_rows() const;
    [[nodiscard]] Rows change_rows() const;

    const roster::Task& task_;
    const roster::Ward& ward_;
    roster::Grid grid_;
    std::vector<roster::Violation> violations_;
};

}  // namespace bezzel::cli
