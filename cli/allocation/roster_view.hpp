#pragma once

#include <bezzel/cli/runner/json.hpp>
#include <bezzel/cli/runner/rows.hpp>
#include <bezzel/problems/roster/ward.hpp>

namespace bezzel::cli {

/// A roster in the forms that are shown.
class RosterView {
public:
    RosterView(const roster::Ward& ward, roster::Grid grid);

    [[nodiscard]] std::string text() const;
    [[nodiscard]] Json json() const;
    /// The person-by-date grid, which can serve as the next period's history.
    [[nodiscard]] Rows rows() const;
    [[nodiscard]] std::string html() const;

private:
    [[nodiscard]] Rows costs_by_rule() const;
    [[nodiscard]] Rows violation_rows() const;

    const roster::Ward& ward_;
    roster::Grid grid_;
    std::vector<roster::Violation> violations_;
};

}  // namespace bezzel::cli
