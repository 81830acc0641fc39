#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>

#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/learning/learner.hpp>

namespace bezzel {

namespace {

/// The names of a model's constraints, numbered from 0.
struct NamedGroups {
    static constexpr int unnamed = -1;

    explicit NamedGroups(const Model& model) {
        std::unordered_map<std::string_view, int> numbers;
        for (const std::string& name : model.constraint_names()) {
            if (name.empty()) {
                of_constraint.push_back(unnamed);
                continue;
            }
            const auto [entry, is_new] = numbers.try_emplace(name, static_cast<int>(names.size()));
            if (is_new) names.push_back(name);
            of_constraint.push_back(entry->second);
        }
    }

    std::vector<std::string_view> names;
    std::vector<int> of_constraint;
};

enum class Standing { suspect, needed, dropped };
enum class Finding { clash, solution, undecided };
constexpr int no_group = -1;

/// A copy of the model in which the suspects can be switched off.
struct SwitchedModel {
    Model model;
    std::vector<Atom> switch_of;  ///< By group.
    /// Solutions are listed by this variable alone, and each question assumes a new value of it.
    /// So a question ends at its first solution, and rules out none for the next.
    Var round;
};

/// Values for the variables that nothing constrains would only be searched for again and again.
void fix_idle_variables(Model& model, int count) {
    std::vector<bool> used(model.variable_count());
    for (const Constraint& constraint : model.constraints()) {
        for (const Var x : constraint->scope()) used[x.index()] = true;
    }
    for (int i = 1; i < count; ++i) {
        if (!used[i]) model.add(model.var(i) <= model.variable(i).domain.min());
    }
}

/// With `ganged` switches, one variable names the suspect that is off. All the others then come on
/// in one round of propagation, which is much faster, but a proof cannot tell them apart.
SwitchedModel add_switches(const Model& original, const NamedGroups& groups,
                           const std::vector<Standing>& standing, bool ganged) {
    const auto has = [&](std::size_t constraint, Standing wanted) {
        const int group = groups.of_constraint[constraint];
        return (group == NamedGroups::unnamed ? Standing::needed : standing[group]) == wanted;
    };
    SwitchedModel switched{
        original.restricted([&](std::size_t i) { return has(i, Standing::needed); })};
    Model& model = switched.model;
    const Var off = ganged ? model.int_var(no_group, std::ssize(standing)) : Var();
    for (int group = 0; group < std::ssize(standing); ++group) {
        const bool is_suspect = standing[group] == Standing::suspect;
        switched.switch_of.push_back(!is_suspect ? always
                                     : ganged    ? off != group
                                                 : Atom(model.bool_var()));
    }
    for (std::size_t i = 0; i < original.constraints().size(); ++i) {
        if (!has(i, Standing::suspect)) continue;
        model.add(implies(switched.switch_of[groups.of_constraint[i]], original.constraints()[i]));
    }
    fix_idle_variables(model, original.variable_count());
    switched.round = model.int_var(0, std::ssize(standing) + 2);
    model.project_on({switched.round});
    return switched;
}

/// One learner that is asked about many subsets of the suspects, and keeps what it learns.
class Inquiry {
public:
    Inquiry(SwitchedModel switched, Options options, bool ganged)
        : switched_(std::move(switched)),
          options_(std::move(options)),
          ganged_(ganged),
          collector_(switched_.model, options_, Goal::all, [this](const Solution&) { ++round_; }),
          learner_(collector_) {}

    /// Do the suspects clash, given that `left_out` is off? If so, `blamed` tells which.
    Finding ask(const std::deque<int>& suspects, int left_out, std::uint64_t work) {
        const Value round = round_;
        std::vector<Atom> assumptions{switched_.round == round,
                                      left_out == no_group ? always : !switch_of(left_out)};
        const int first_suspect = static_cast<int>(assumptions.size());
        for (const int group : suspects) assumptions.push_back(switch_of(group));
        learner_.assume(std::move(assumptions));
        const Outcome outcome = learner_.run(work);
        if (round_ > round) return Finding::solution;
        if (outcome != Outcome::exhausted) return Finding::undecided;

        blamed_.assign(suspects.size(), ganged_);
        for (const int position : learner_.core()) {
            if (position >= first_suspect) blamed_[position - first_suspect] = true;
        }
        return Finding::clash;
    }

    /// By position among the suspects.
    [[nodiscard]] const std::vector<bool>& blamed() const { return blamed_; }

    /// Leaves switches on or off for good.
    void settle(std::span<const int> groups, bool on) {
        learner_.assume({});
        for (const int group : groups) {
            learner_.engine().add_clause({on ? switch_of(group) : !switch_of(group)});
        }
    }

    [[nodiscard]] bool is_ganged() const { return ganged_; }
    [[nodiscard]] Stats stats() const { return learner_.stats(); }

private:
    [[nodiscard]] Atom switch_of(int group) const { return switched_.switch_of[group]; }

    SwitchedModel switched_;
    Options options_;
    bool ganged_;
    Value round_ = 0;
    Collector collector_;
    Learner learner_;
    std::vector<bool> blamed_;
};

/// Holds a set that is known to clash: the needed groups and the suspects. It only ever shrinks.
class ConflictShrinker {
public:
    ConflictShrinker(const Model& model, const Options& options)
        : model_(model),
          options_(options),
          deadline_(options.time_limit, options.stop),
          groups_(model),
          standing_(groups_.names.size(), Standing::suspect),
          suspects_(groups_.names.size()) {
        std::iota(suspects_.begin(), suspects_.end(), 0);
    }

    Explanation run() {
        start_inquiry(false);
        const Finding finding = inquiry_->ask(suspects_, no_group, unlimited_work);
        if (finding == Finding::solution) explanation_.status = Status::solved;
        if (finding == Finding::clash) {
            drop_all_but_blamed(no_group);
            while (!suspects_.empty() && !deadline_.passed()) try_without_a_suspect();
            name_the_conflict();
        }
        end_inquiry();
        explanation_.stats.solver = "learn";
        explanation_.stats.seconds = deadline_.elapsed();
        return std::move(explanation_);
    }

private:
    /// One hard question must not hold up the easy ones, which may well make it needless. So each
    /// gets a share of work, which doubles whenever a whole round of them has settled nothing.
    void try_without_a_suspect() {
        renew_inquiry_if_worthwhile();
        const int group = suspects_.front();
        suspects_.pop_front();
        const Finding finding = inquiry_->ask(suspects_, group, work_);
        needed_in_a_row_ = finding == Finding::solution ? needed_in_a_row_ + 1 : 0;
        undecided_in_a_row_ = finding == Finding::undecided ? undecided_in_a_row_ + 1 : 0;
        if (finding == Finding::clash) {
            drop_all_but_blamed(group);
        } else if (finding == Finding::solution) {
            standing_[group] = Standing::needed;
            inquiry_->settle({&group, 1}, true);
        } else {
            suspects_.push_back(group);
            if (undecided_in_a_row_ % std::min(suspects_.size(), longest_round) == 0) work_ *= 2;
        }
    }

    void drop_all_but_blamed(int left_out) {
        std::vector<int> dropped;
        if (left_out != no_group) dropped.push_back(left_out);
        std::deque<int> kept;
        for (std::size_t i = 0; i < suspects_.size(); ++i) {
            if (inquiry_->blamed()[i]) {
                kept.push_back(suspects_[i]);
            } else {
                dropped.push_back(suspects_[i]);
            }
        }
        suspects_ = std::move(kept);
        for (const int group : dropped) standing_[group] = Standing::dropped;
        dropped_since_start_ += dropped.size();
        if (!inquiry_->is_ganged()) inquiry_->settle(dropped, false);
    }

    /// A new inquiry forgets what was learnt, but carries no dropped constraints around.
    void renew_inquiry_if_worthwhile() {
        if (inquiry_->is_ganged()) {
            if (dropped_since_start_ > 0) start_inquiry(false);
        } else if (needed_in_a_row_ >= 4 && suspects_.size() >= 64) {
            start_inquiry(true);  // a long conflict that looks minimal already
        } else if (dropped_since_start_ > std::max<std::size_t>(suspects_.size(), 32)) {
            start_inquiry(false);
        }
    }

    void start_inquiry(bool ganged) {
        end_inquiry();
        SwitchedModel switched = add_switches(model_, groups_, standing_, ganged);
        inquiry_.emplace(std::move(switched),
                         Options{.inference = options_.inference,
                                 .time_limit = deadline_.remaining(),
                                 .stop = options_.stop,
                                 .seed = options_.seed,
                                 .clause_memory = options_.clause_memory},
                         ganged);
        dropped_since_start_ = 0;
    }

    void end_inquiry() {
        if (inquiry_) explanation_.stats += inquiry_->stats();
        inquiry_.reset();
    }

    void name_the_conflict() {
        explanation_.status = Status::unsatisfiable;
        explanation_.minimal = suspects_.empty();
        for (std::size_t group = 0; group < standing_.size(); ++group) {
            if (standing_[group] == Standing::dropped) continue;
            explanation_.conflict.emplace_back(groups_.names[group]);
        }
    }

    static constexpr std::size_t longest_round = 16;

    const Model& model_;
    const Options& options_;
    Deadline deadline_;
    NamedGroups groups_;
    std::vector<Standing> standing_;  // by group
    std::deque<int> suspects_;
    std::optional<Inquiry> inquiry_;
    std::uint64_t work_ = 1U << 20;
    std::size_t needed_in_a_row_ = 0, undecided_in_a_row_ = 0, dropped_since_start_ = 0;
    Explanation explanation_;
};

}  // namespace

Explanation explain(const Model& model, const Options& options) {
    return ConflictShrinker(model, options).run();
}

}  // namespace bezzel
