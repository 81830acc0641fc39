#include <utility>

#include <fmt/core.h>

#include <bezzel/solvers/parallel/fingerprint.hpp>
#include <bezzel/solvers/queens/complete.hpp>
#include <bezzel/solvers/queens/completion/explore.hpp>
#include <bezzel/solvers/queens/completion/repair.hpp>
#include <bezzel/solvers/queens/listing/by_rows.hpp>

namespace bezzel::queens {
namespace completion {
namespace {

/// The threads search the parts side by side, and the first part with a solution gives the answer.
SearchResult find_exactly(const Remainder& remainder, SearchOptions options,
                          const BoardCallback& on_board, std::optional<std::uint64_t> seed) {
    constexpr std::size_t wanted_parts = 64;
    const FreeBoard board(remainder);
    Guide guide(board, seed);
    const std::vector<Squares> parts = split_search(board, wanted_parts, &guide);

    const auto search_part = [&](const Squares& queens, const StopCheck& stop) {
        Harvest harvest;
        Guide own_guide = guide;
        const SearchResult result = explore(board, queens, &own_guide, stop, [&](auto open) {
            harvest.columns = remainder.with_placed({open.begin(), open.end()});
            return false;
        });
        harvest.nodes = result.nodes + queens.size();
        harvest.boards = result.solutions;
        harvest.cut_short = !result.exhausted;
        return harvest;
    };
    auto next = parts.begin();
    const auto next_task = [&]() -> Task {
        if (next == parts.end()) return {};
        return [&, part = next++](const StopCheck& stop) { return search_part(*part, stop); };
    };
    options.limit = 1;
    return run_in_order(remainder.board_size(), next_task, options, on_board);
}

class CompletionJob final : public UnitJob {
public:
    explicit CompletionJob(const Position& position)
        : position_(position),
          board_(Remainder(position)),
          parts_(split_search(board_, wanted_parts, nullptr)),
          by_rows_(std::ssize(position.placed) <= most_placed_by_rows &&
                   listing::suits_rows(Remainder(position))) {}

    [[nodiscard]] UnitIndex unit_count() const override { return parts_.size(); }
    [[nodiscard]] std::string identity() const override {
        Fingerprint print;
        const auto add_squares = [&](const std::vector<Cell>& squares) {
            print.add(squares.size());
            for (const Cell square : squares) print.add(square.row, square.column);
        };
        add_squares(position_.placed);
        add_squares(position_.blocked);
        for (const int sum : position_.excluded_sums) print.add(0, sum);
        for (const int difference : position_.excluded_differences) print.add(1, difference);
        for (const Squares& part : parts_) {
            print.add(part.size());
            for (const FreeSquare& square : part) print.add(square.row(), square.column());
        }
        return fmt::format("queens {} from position {:016x}", position_.n, print.value());
    }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override {
        return std::make_unique<Worker>(*this);
    }

private:
    struct Worker final : UnitWorker {
        explicit Worker(const CompletionJob& its_job) : job(its_job) {}
        std::optional<Count> run(UnitIndex unit, const Deadline& deadline) override {
            return job.count_under(job.parts_[unit], deadline);
        }
        const CompletionJob& job;
    };

    [[nodiscard]] std::optional<Count> count_under(const Squares& queens,
                                                   const Deadline& deadline) const {
        if (by_rows_) {
            const Remainder remainder(position_);
            Position part = position_;
            for (const FreeSquare& queen : queens)
                part.placed.push_back({remainder.row(queen.row()), board_.board_column(queen)});
            return listing::count_by_rows(Remainder(part), deadline);
        }
        const SearchResult result =
            explore(board_, queens, nullptr, [&] { return deadline.passed(); }, {});
        if (!result.exhausted) return std::nullopt;
        return result.solutions;
    }

    static constexpr std::size_t wanted_parts = 1024;
    /// Lower than for a list, since the exact search need not sort what it counts.
    static constexpr int most_placed_by_rows = 6;
    Position position_;
    FreeBoard board_;
    std::vector<Squares> parts_;
    bool by_rows_;
};

}  // namespace
}  // namespace completion

SearchResult find_solution(const Position& position, const SearchOptions& options,
                           const BoardCallback& on_board, std::optional<std::uint64_t> seed) {
    // Local search is much the quicker on a wide board with room to spare, and soon gives up on
    // one without.
    constexpr int wide = 64;
    const Remainder remainder(position);
    if (remainder.is_hopeless()) return {.exhausted = true};
    if (seed || remainder.size() > wide) {
        if (auto open =
                completion::search_by_repair(remainder, seed.value_or(0), options.deadline)) {
            if (on_board) on_board(remainder.with_placed(*std::move(open)));
            return {.solutions = 1};
        }
    }
    if (remainder.size() > completion::max_open_rows) return {};
    return completion::find_exactly(remainder, options, on_board, seed);
}

std::unique_ptr<UnitJob> make_completion_job(const Position& position) {
    return std::make_unique<completion::CompletionJob>(position);
}

}  // namespace bezzel::queens
