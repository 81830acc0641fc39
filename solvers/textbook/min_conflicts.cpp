#include <utility>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/network.hpp>
#include <bezzel/solvers/textbook/heuristics.hpp>
#include <bezzel/solvers/textbook/min_conflicts.hpp>
#include <bezzel/solvers/textbook/min_conflicts_board.hpp>

namespace bezzel::textbook {

namespace {

class MinConflicts {
public:
    explicit MinConflicts(Collector& collector)
        : collector_(collector),
          model_(collector.model()),
          options_(collector.options()),
          poll_(collector.deadline()),
          board_(collector, poll_),
          heuristics_(board_, options_),
          vars_(make_vars(model_.variable_count() - 1, [&](int i) { return model_.var(i + 1); })) {}

    /// Each attempt that fails is followed by a fresh one, since repair can circle for ever.
    void run() {
        constexpr int most_attempts = 100;
        tell({.kind = Step::Kind::start});
        if (std::ranges::any_of(vars_, [&](Var x) { return board_.remaining_count(x) == 0; }))
            return;
        place_hints();
        for (int attempt = 1; board_.conflicts(0) == 0; ++attempt) {
            Vars unplaced = vars_;
            std::erase_if(unplaced, [&](Var x) { return board_.placed(x.index()); });
            move_each(std::move(unplaced));
            if (!repair() || attempt == most_attempts) return;
            for (const Var x : vars_) board_.lift(x.index());
            ++stats_.restarts;
            conflicts_ = 0;
            tell({.kind = Step::Kind::restart});
        }
    }

    [[nodiscard]] const Stats& stats() const { return stats_; }

private:
    void place_hints() {
        for (const auto& [x, value] : model_.hints()) {
            const int index = x.index();
            if (board_.placed(index) || !model_.domain(x).contains(value)) continue;
            place(model_.var(index), x.to_raw(value), board_.conflicts(index, x.to_raw(value)));
            note_move(model_.var(index), {});
        }
    }

    /// Works in rounds over the variables in conflict, until it runs out of turns or none of them
    /// can move. False once no more solutions are wanted.
    bool repair() {
        const std::uint64_t last_turn = turns_ + 200 + 20 * vars_.size();
        while (turns_ < last_turn) {
            Vars troubled = take_troubled();
            if (!troubled.empty()) {
                const std::uint64_t moves = stats_.assignments;
                move_each(std::move(troubled));
                if (stats_.assignments == moves) break;
                continue;
            }
            tell({.kind = Step::Kind::solution});
            if (!collector_.offer(board_.assignment())) return false;
            ++conflicts_;  // only a search for the best goes on, and now the cost is too high
            if (model_.objective()->cost.is_constant()) return false;
            suspects_ = vars_;
        }
        return true;
    }

    /// The variables in conflict, in input order.
    Vars take_troubled() {
        Vars troubled = std::exchange(suspects_, {});
        if (troubled.size() >= vars_.size()) {
            troubled = vars_;
        } else {
            std::ranges::sort(troubled, {}, &Var::index);
            const auto same = [](Var x, Var y) { return x.same_as(y); };
            troubled.erase(std::unique(troubled.begin(), troubled.end(), same), troubled.end());
        }
        poll_.tick(troubled.size());
        std::erase_if(troubled, [&](Var x) { return board_.conflicts(x.index()) == 0; });
        return troubled;
    }

    void move_each(Vars vars) {
        const VarOrder order =
            options_.order == VarOrder::automatic ? VarOrder::random : options_.order;
        while (!vars.empty()) {
            poll_.tick(order == VarOrder::random ? 1 : vars.size());
            const auto next = vars.begin() +
                              static_cast<std::ptrdiff_t>(heuristics_.choose_variable(vars, order));
            const Var x = *next;
            if (order == VarOrder::random && !options_.choose_variable) {
                *next = vars.back();
                vars.pop_back();
            } else {
                vars.erase(next);
            }
            const std::optional<Value> old = board_.value(x);
            if (old) {
                const int before = board_.conflicts(x.index());
                if (before == 0) continue;  // an earlier move has freed it
                conflicts_ -= before;
                board_.lift(x.index());
            }
            move(x, old);
        }
    }

    /// Gives the lifted `x` a value with the fewest conflicts. It keeps its old one only if every
    /// other is worse, and that is no move. The value order breaks ties.
    void move(Var x, std::optional<Value> old) {
        ++turns_;
        std::vector<int> scores;
        std::vector<Value> best;
        int fewest = std::numeric_limits<int>::max();
        for (const Value value : board_.remaining(x)) {
            const int conflicts = board_.conflicts(x.index(), value);
            if (options_.on_step) scores.push_back(conflicts);
            if (conflicts < fewest) best.clear();
            if (conflicts <= fewest && value != old) best.push_back(value);
            fewest = std::min(fewest, conflicts);
        }
        stats_.values_tried += board_.remaining_count(x);
        stats_.checks += board_.remaining_count(x) * board_.constraint_count(x.index());
        if (best.empty()) return place(x, *old, fewest);

        // An order that breaks ties the same way each time would only repeat a failed attempt.
        const bool by_chance = options_.values == ValueOrder::automatic ||
                               options_.values == ValueOrder::lcv || stats_.restarts > 0;
        heuristics_.order_values(x, best, by_chance ? ValueOrder::random : options_.values);
        place(x, best[0], fewest);
        note_move(x, std::move(scores));
    }

    void place(Var x, Value value, int conflicts) {
        board_.place(x.index(), value);
        conflicts_ += conflicts;
        if (conflicts > 0 && suspects_.size() < vars_.size())
            board_.add_partners(x.index(), suspects_);
    }

    void note_move(Var x, std::vector<int> scores) {
        stats_.nodes = ++stats_.assignments;
        if (!options_.on_step) return;
        tell({.kind = Step::Kind::move,
              .var = x,
              .value = board_.assignment()[x.index()],
              .scores = std::move(scores),
              .conflicts = board_.list_conflicts(x.index())});
    }

    void tell(Step step) {
        if (!options_.on_step) return;
        step.count = conflicts_;
        step.stats = stats_;
        options_.on_step(step);
    }

    Collector& collector_;
    const Model& model_;
    const Options& options_;
    DeadlinePoll poll_;
    ConflictBoard board_;
    Heuristics heuristics_;
    Vars vars_;
    /// Any variable in conflict is among these. A list as long as `vars_` stands for them all.
    Vars suspects_;
    std::int64_t conflicts_ = 0;
    std::uint64_t turns_ = 0;
    Stats stats_{.solver = "min-conflicts"};
};

}  // namespace

Result solve_by_min_conflicts(Collector& collector) {
    if (collector.goal() != Goal::one) {
        throw Error(
            "min-conflicts looks for one solution and cannot list or count; use a complete solver "
            "such as fc");
    }
    kernel::require_listable(collector.model(), max_value);
    MinConflicts search(collector);
    try {
        search.run();
    } catch (const DeadlinePoll::Expired&) {
        return collector.finish(false, search.stats());
    }
    return collector.finish(false, search.stats());
}

}  // namespace bezzel::textbook
