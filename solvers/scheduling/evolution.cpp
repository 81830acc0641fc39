#include <bezzel/solvers/scheduling/evolution.hpp>

namespace bezzel::scheduling {

namespace {

double distance_between(const Schedule& a, const Schedule& b) {
    double total = 0;
    for (std::size_t i = 0; i < a.starts.size(); ++i)
        total += static_cast<double>(std::abs(a.starts[i] - b.starts[i]));
    return total;
}

}  // namespace

Evolution::Evolution(Setting setting, std::size_t size)
    : collector_(setting.collector),
      random_(setting.seed),
      instance_(std::move(setting.instance)),
      interpreter_(std::move(setting.interpreter)),
      size_(size) {}

/// With several hundred tasks the general search will prove nothing and gain little.
bool Evolution::is_close() const {
    constexpr std::uint64_t credit = 10'000'000;
    constexpr int fewest_tasks = 200;
    return workload().size() >= fewest_tasks && collector_.has_solution() &&
           work_ <= 3 * work_at_last_gain_ + credit;
}

Outcome Evolution::run(std::uint64_t work) {
    if (!std::exchange(started_, true)) {
        // The general search soon settles a handful of tasks, and should not have to wait.
        work = std::min<std::uint64_t>(work, 8 * workload().tasks.size() * workload().tasks.size());
        const Schedule first = greedy_schedule(workload(), graph());
        begin_from(first);
        if (!offer(first)) return Outcome::stopped;
        if (first.overrun == 0 && collector_.cutoff() + 1 == first.cost) known_cost_ = first.cost;
    }
    constexpr std::uint64_t work_between_offers = 1 << 20;
    std::uint64_t next_offer = work_ + work_between_offers;
    for (const std::uint64_t end = work_ + work; work_ < end && !collector_.deadline().passed();) {
        const bool over = !improve(work_);
        if (over || work_ >= next_offer) {
            if (!offer(outcome())) return Outcome::stopped;
            next_offer = work_ + work_between_offers;
        }
        if (!over) continue;
        ++attempts_;
        admit(outcome());
        begin_attempt();
    }
    return offer(outcome()) && !collector_.deadline().passed() ? Outcome::paused : Outcome::stopped;
}

/// The collector's best solution.
Schedule Evolution::best_known() const {
    const Problem& problem = interpreter_->problem();
    const Plan plan = interpreter_->plan_of(collector_.best());
    Schedule schedule{.starts = plan.starts};
    for (int task = 0; task < problem.size(); ++task) {
        const int choice = problem.tasks[task].choice;
        const std::span<const int> usable = problem.usable(task);
        const auto mode =
            choice == none ? usable.begin() : std::ranges::find(usable, plan.options[choice]);
        schedule.choices.push_back(static_cast<int>(mode - usable.begin()));
    }
    return schedule;
}

void Evolution::begin_attempt() {
    if (collector_.has_solution() && collector_.cutoff() + 1 < known_cost_) {
        const Schedule news = best_known();  // another search found it
        known_cost_ = collector_.cutoff() + 1;
        return begin_from(news);
    }
    if (population_.size() < size_) return begin_afresh();
    const std::size_t a = random_.below(size_);
    const std::size_t b = size_ == 1 ? a : (a + 1 + random_.below(size_ - 1)) % size_;
    begin_from(blend(population_[a], population_[b]));
}

Schedule Evolution::blend(const Schedule& a, const Schedule& b) {
    constexpr Value parts = 64;
    const Value share = random_.between(parts / 4, 3 * parts / 4);
    Schedule child = a;
    for (std::size_t i = 0; i < a.starts.size(); ++i) {
        child.starts[i] = static_cast<Value>(
            (Wide{a.starts[i]} * share + Wide{b.starts[i]} * (parts - share)) / parts);
    }
    for (std::size_t i = 0; i < a.choices.size(); ++i) {
        if (random_.below(parts) >= share) child.choices[i] = b.choices[i];
    }
    return child;
}

/// A newcomer competes with a member that it closely resembles, or else with the worst. That keeps
/// the population varied. When it has settled all the same, a larger one starts again.
void Evolution::admit(const Schedule& schedule) {
    if (population_.size() < size_) return population_.push_back(schedule);
    std::vector<double> distances;
    double mean = 0;
    for (const Schedule& member : population_) {
        distances.push_back(distance_between(member, schedule));
        mean += distances.back() / static_cast<double>(size_);
    }
    constexpr double close = 0.4;  // of the mean distance
    const auto nearest = std::ranges::min_element(distances);
    Schedule& rival = *nearest <= close * mean
                          ? population_[nearest - distances.begin()]
                          : *std::ranges::max_element(population_, &Schedule::better_than);
    rejected_ = schedule.better_than(rival) ? 0 : rejected_ + 1;
    if (!rival.better_than(schedule)) rival = schedule;

    constexpr std::size_t patience = 4;
    constexpr std::size_t largest = 256;
    if (size_ == 1 && rejected_ > schedule.starts.size()) {  // a loner takes a step back instead
        rival = schedule;
        rejected_ = 0;
    }
    if (size_ == 1 || rejected_ < patience * size_) return;
    population_.clear();
    size_ = std::min(size_ + size_ / 2, largest);
    rejected_ = 0;
}

bool Evolution::offer(const Schedule& schedule) {
    if (schedule.overrun > 0 || schedule.cost >= known_cost_ || schedule.cost > collector_.cutoff())
        return true;
    const Model& model = collector_.model();
    if (schedule.cost > model.bounds(model.objective()->cost).max) return true;
    Plan plan{.starts = schedule.starts};
    for (const Choice& choice : interpreter_->problem().choices)
        plan.options.push_back(choice.usable[schedule.choices[choice.tasks[0]]]);
    const bool go_on = interpreter_->offer(collector_, plan);
    if (collector_.cutoff() < schedule.cost) {
        known_cost_ = schedule.cost;
        work_at_last_gain_ = work_;
    }
    return go_on;
}

Stats Evolution::stats() const {
    return {.solver = "heuristic", .propagations = work_, .restarts = attempts_};
}

}  // namespace bezzel::scheduling
