// Always branch on the row or column with the fewest free squares, as Knuth's "Dancing Links" does.
// While lines are long this works on the plain list of squares, which suits any width. As soon as
// every line fits a lane it hands over to the packed search, which is a hundred times as quick.
#include <algorithm>
#include <bit>

#include <bezzel/solvers/queens/completion/explore.hpp>
#include <bezzel/solvers/queens/completion/packed_board.hpp>

namespace bezzel::queens::completion {
namespace {

class Explorer {
public:
    Explorer(const FreeBoard& board, Guide* guide, const StopCheck& stop,
             const BoardCallback& on_board)
        : board_(board), guide_(guide), stop_(stop), on_board_(on_board), columns_(board.rows()) {}

    SearchResult run(const Squares& queens) {
        for (const FreeSquare& queen : queens) place(queen);
        Squares squares = board_.squares_after(queens);
        result_.exhausted = fill(squares, board_.rows() - static_cast<int>(queens.size()));
        return result_;
    }

private:
    void place(const FreeSquare& queen) { columns_[queen.row()] = board_.board_column(queen); }

    /// Tries every way to put `rows` more queens on the squares. False if it was told to stop.
    bool fill(std::span<FreeSquare> squares, int rows) {
        if (rows == 0) {
            ++result_.solutions;
            return !on_board_ || on_board_(columns_);
        }
        if (stop_()) return false;
        Survey survey = board_.survey(squares, rows);
        if (survey.choices.empty()) return true;
        if (guide_ != nullptr) guide_->refine(squares);
        if (survey.richest <= max_lane_squares && rows <= max_packed_rows) {
            return fill_packed(squares, rows);
        }
        if (guide_ != nullptr) guide_->sort_likeliest_first(survey.choices);
        for (const FreeSquare& queen : survey.choices) {
            ++result_.nodes;
            place(queen);
            // The attacked squares move to the back, so there is nothing to copy or to undo.
            const auto end =
                std::partition(squares.begin(), squares.end(),
                               [&](const auto& square) { return !square.meets(queen); });
            if (!fill({squares.begin(), end}, rows - 1)) return false;
        }
        return true;
    }

    bool fill_packed(std::span<FreeSquare> squares, int rows) {
        if (guide_ != nullptr) guide_->sort_likeliest_first(squares);
        const PackedBoard packed(squares, rows, board_.line_count());
        const StateCallback unpack = [&](const Lane* state) {
            for (int row = 0; row < rows; ++row) {
                place(squares[packed.square_at(row, std::countr_zero(state[row]))]);
            }
            return on_board_(columns_);
        };
        const SearchResult found = search_packed(packed, stop_, on_board_ ? unpack : nullptr);
        result_.solutions += found.solutions;
        result_.nodes += found.nodes;
        return found.exhausted;
    }

    const FreeBoard& board_;
    Guide* guide_;
    const StopCheck& stop_;
    const BoardCallback& on_board_;
    std::vector<int> columns_;
    SearchResult result_;
};

/// The parts into which one more queen cuts a part.
std::vector<Squares> cut_once(const FreeBoard& board, const Squares& queens, Guide* guide) {
    const Squares squares = board.squares_after(queens);
    Survey survey = board.survey(squares, board.rows() - static_cast<int>(queens.size()));
    if (guide != nullptr) {
        guide->refine(squares);
        guide->sort_likeliest_first(survey.choices);
    }
    std::vector<Squares> parts(survey.choices.size(), queens);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part].push_back(survey.choices[part]);
    }
    return parts;
}

}  // namespace

SearchResult explore(const FreeBoard& board, const Squares& queens, Guide* guide,
                     const StopCheck& stop, const BoardCallback& on_board) {
    return Explorer(board, guide, stop, on_board).run(queens);
}

std::vector<Squares> split_search(const FreeBoard& board, std::size_t wanted, Guide* guide) {
    // A part with fewer rows is done too soon to repay its set-up, and so is a long run of
    // forced queens.
    constexpr int least_rows = 16;
    constexpr int most_queens = 16;
    std::vector<Squares> parts(1);
    for (int queens = 0; queens < std::min(most_queens, board.rows() - least_rows); ++queens) {
        std::vector<Squares> finer;
        for (std::size_t done = 0; done < parts.size(); ++done) {
            if (finer.size() + parts.size() - done >= wanted) {
                finer.push_back(std::move(parts[done]));
                continue;
            }
            for (Squares& part : cut_once(board, parts[done], guide))
                finer.push_back(std::move(part));
        }
        parts = std::move(finer);
        if (parts.size() >= wanted) break;
    }
    return parts;
}

}  // namespace bezzel::queens::completion
