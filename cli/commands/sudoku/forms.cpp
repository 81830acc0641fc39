#include <memory>

#include <fmt/core.h>

#include <bezzel/cli/commands/sudoku/forms.hpp>

namespace bezzel::cli::sudoku {
namespace {

using bezzel::sudoku::side;

std::string grids_as_text(const std::vector<Attempt>& attempts, bool pictures) {
    std::string text;
    for (const Attempt& attempt : attempts) {
        if (pictures && !text.empty()) text += '\n';
        if (!attempt.filled) {
            text += attempt.status == Status::unknown ? "unfinished\n" : "no solution\n";
        } else {
            text += pictures ? bezzel::sudoku::as_picture(*attempt.filled)
                             : bezzel::sudoku::as_line(*attempt.filled) + '\n';
        }
    }
    return text;
}

Json grids_as_json(const std::vector<Attempt>& attempts) {
    Json grids = Json::array();
    for (const Attempt& attempt : attempts) {
        grids.push_back(attempt.filled ? Json(bezzel::sudoku::as_line(*attempt.filled)) : Json());
    }
    return Json::object({{"grids", grids}});
}

/// A digit to a cell, because a spreadsheet would round a number of 81 digits.
Rows grids_as_rows(const std::vector<Attempt>& attempts, std::size_t begin, std::size_t end) {
    Rows rows{{"puzzle", "row"}};
    for (int column = 1; column <= side; ++column) rows[0].push_back(fmt::format("c{}", column));
    for (std::size_t i = begin; i < std::min(end, attempts.size()); ++i) {
        const std::optional<Grid>& filled = attempts[i].filled;
        for (int row = 0; filled && row < side; ++row) {
            rows.push_back({std::to_string(i + 1), std::to_string(row + 1)});
            for (int column = 0; column < side; ++column) {
                rows.back().push_back(std::to_string(filled->at(row * side + column)));
            }
        }
    }
    return rows;
}

std::optional<std::string> check_grids(std::span<const Grid> puzzles,
                                       const std::vector<Attempt>& attempts) {
    for (std::size_t i = 0; i < attempts.size(); ++i) {
        const std::optional<Grid>& filled = attempts[i].filled;
        if (auto fault = filled ? bezzel::sudoku::find_fault(puzzles[i], *filled) : std::nullopt) {
            return fault;
        }
    }
    return std::nullopt;
}

}  // namespace

Shown show_grids(std::span<const Grid> puzzles, std::vector<Attempt> attempts, bool pictures) {
    const auto own = std::make_shared<const std::vector<Attempt>>(std::move(attempts));
    return {.text = [own, pictures] { return grids_as_text(*own, pictures); },
            .json = [own] { return grids_as_json(*own); },
            .rows = [own] { return grids_as_rows(*own, 0, own->size()); },
            .check = [own, puzzles] { return check_grids(puzzles, *own); },
            .rows_in_pieces =
                [own](const auto& write) {
                    constexpr std::size_t piece = 100;
                    for (std::size_t i = 0; i < own->size(); i += piece)
                        write(grids_as_rows(*own, i, i + piece));
                }};
}

}  // namespace bezzel::cli::sudoku
