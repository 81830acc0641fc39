// Objectives in order of rank are optimised one after the other. Each search starts from the best
// solution so far, and may make no earlier objective worse.

#include <bezzel/solvers/lexicographic.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel {

namespace {

class Lexicographic {
public:
    Lexicographic(const Model& model, const Options& options, const SolutionCallback& callback)
        : model_(model),
          options_(options),
          callback_(callback),
          clock_(options.time_limit, options.stop),
          objectives_(model.later_objectives()) {
        objectives_.insert(objectives_.begin(), *model.objective());
        scores_.resize(objectives_.size());
    }

    Result run() {
        // Time is shared out only once there is a solution, however long that takes.
        const bool is_timed = options_.time_limit != no_time_limit;
        Status status = search(0, clock_.remaining(), is_timed);
        const bool is_first_done = !is_timed || status == Status::optimal;
        for (std::size_t rank = is_first_done ? 1 : 0; rank < objectives_.size(); ++rank) {
            if (!result_.solution || clock_.passed() || is_full()) break;
            constexpr double share_unless_last = 0.75;
            const double share = rank + 1 == objectives_.size() ? 1 : share_unless_last;
            search(rank, share * clock_.remaining(), false);
        }
        const auto is_proved = [](const Score& score) { return score.bound == score.objective; };
        if (result_.solution)
            status = std::ranges::all_of(scores_, is_proved) ? Status::optimal : Status::solved;
        result_.status = status;
        result_.stats.seconds = clock_.elapsed();
        if (status != Status::unsatisfiable) copy_scores_to(result_);
        return std::move(result_);
    }

private:
    [[nodiscard]] bool is_full() const {
        return options_.limit && result_.count >= *options_.limit;
    }

    [[nodiscard]] std::vector<Value> costs_of(const Solution& solution) const {
        std::vector<Value> costs;
        for (const Objective& objective : objectives_) costs.push_back(solution[objective.cost]);
        return costs;
    }

    /// The model with one objective. Its own heuristics know only the first, and no new constraint.
    [[nodiscard]] Model model_for(std::size_t rank) const {
        Model made;
        for (int i = 1; i < model_.variable_count(); ++i) made.add_variable(model_.variable(i));
        for (std::size_t i = 0; i < model_.constraints().size(); ++i)
            made.add_unchecked(model_.constraints()[i], model_.constraint_names()[i]);
        for (const Phase& phase : model_.phases())
            made.branch_on(phase.vars, phase.order, phase.values);
        for (const Vars& group : model_.groups()) made.group(group);
        made.set_objective(objectives_[rank]);
        if (rank == 0) {
            for (const SearchFactory& make : model_.heuristics()) made.add_heuristic(make);
        }
        if (!result_.solution) {
            for (const auto& [x, value] : model_.hints()) made.hint(x, value);
            return made;
        }
        const Solution& best = *result_.solution;
        for (int i = 1; i < model_.variable_count(); ++i)
            made.hint(model_.var(i), best.values()[i]);
        for (const Objective& earlier : std::span(objectives_).first(rank))
            made.add(earlier.cost <= best[earlier.cost]);
        return made;
    }

    Status search(std::size_t rank, double seconds, bool for_one_solution) {
        std::stop_source stop;
        const std::stop_callback relay(options_.stop, [&] { stop.request_stop(); });
        Options options = options_;
        options.time_limit = seconds;
        options.stop = stop.get_token();
        if (options.limit != 0U) options.limit.reset();
        options.on_progress = [&](const Progress& news) {
            hear(rank, news.improved, news.bound);
            if (is_full() || (for_one_solution && result_.solution)) stop.request_stop();
        };
        const Result found = solve(model_for(rank), options);
        result_.stats += found.stats;
        hear(rank, nullptr, found.bound);
        return found.status;
    }

    void hear(std::size_t rank, const Solution* found, std::optional<Value> bound) {
        std::optional<Value>& known = scores_[rank].bound;
        const Objective& objective = objectives_[rank];
        const bool is_tighter =
            bound && (!known || objective.shown(*bound) > objective.shown(*known));
        if (is_tighter) known = bound;

        std::optional<Solution>& best = result_.solution;
        const bool is_better =
            found != nullptr && !is_full() && (!best || costs_of(*found) < costs_of(*best));
        if (is_better) {
            best = *found;
            ++result_.count;
            for (std::size_t i = 0; i < scores_.size(); ++i)
                scores_[i].objective = objectives_[i].shown((*best)[objectives_[i].cost]);
            if (callback_) callback_(*best);
        }
        if (!options_.on_progress || (!is_tighter && !is_better)) return;
        Progress news{.improved = is_better ? found : nullptr, .seconds = clock_.elapsed()};
        copy_scores_to(news);
        options_.on_progress(news);
    }

    void copy_scores_to(auto& report) const {
        report.objective = scores_[0].objective;
        report.bound = scores_[0].bound;
        report.later.assign(scores_.begin() + 1, scores_.end());
    }

    const Model& model_;
    const Options& options_;
    const SolutionCallback& callback_;
    Deadline clock_;
    std::vector<Objective> objectives_;
    std::vector<Score> scores_;
    Result result_;
};

}  // namespace

Result solve_lexicographic(const Model& model, const Options& options,
                           const SolutionCallback& callback) {
    return Lexicographic(model, options, callback).run();
}

}  // namespace bezzel
