#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>

#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/model_rotation.hpp>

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
    switched.round = model.int_var(0, 2 * std::ssize(standing) + 2);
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
          collector_(switched_.model, options_, Goal::all,
                     [this](const Solution& found) {
                         ++round_;
                         solution_.assign(found.values().begin(), found.values().end());
                     }),
          learner_(collector_) {}

    /// Do the suspects clash, given that `left_out` are off? If so, `blamed` tells which.
    Finding ask(const std::deque<int>& suspects, std::span<const int> left_out,
                std::uint64_t work) {
        const Value round = round_;
        std::vector<Atom> assumptions{switched_.round == round};
        for (const int group : left_out) assumptions.push_back(!switch_of(group));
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

    /// The last one that was found, by variable number.
    [[nodiscard]] const std::vector<Value>& solution() const { return solution_; }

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
    std::vector<Value> solution_;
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
          rotation_(model, groups_.of_constraint),
          standing_(groups_.names.size(), Standing::suspect),
          suspects_(groups_.names.size()) {
        std::iota(suspects_.begin(), suspects_.end(), 0);
        if (suspects_.size() > most_kept_in_order) shuffle_suspects();
    }

    Explanation run() {
        start_inquiry(false);
        const Finding finding = inquiry_->ask(suspects_, {}, unlimited_work);
        if (finding == Finding::solution) explanation_.status = Status::solved;
        if (finding == Finding::clash) {
            drop_all_but_blamed({});
            while (!suspects_.empty() && !deadline_.passed()) try_without_some_suspects();
            name_the_conflict();
        }
        end_inquiry();
        explanation_.stats.solver = "learn";
        explanation_.stats.seconds = deadline_.elapsed();
        return std::move(explanation_);
    }

private:
    /// Switched on in their own order, the links of a chain each move the bounds of all the earlier
    /// ones, which fills the trail with n^2 changes. In a random order there are about n log n.
    void shuffle_suspects() {
        Random random(options_.seed);
        for (std::size_t i = 1; i < suspects_.size(); ++i)
            std::swap(suspects_[i], suspects_[random.below(i + 1)]);
    }

    /// A proof may blame far more than it needs, so the number left out at once doubles for as long
    /// as the rest still clash.
    void try_without_some_suspects() {
        renew_inquiry_if_worthwhile();
        batch_ = std::clamp<std::size_t>(batch_, 1,
                                         inquiry_->is_ganged() ? 1 : 1 + suspects_.size() / 16);
        const auto end = suspects_.begin() + static_cast<std::ptrdiff_t>(batch_);
        const std::vector<int> left_out(suspects_.begin(), end);
        suspects_.erase(suspects_.begin(), end);
        const Finding finding = inquiry_->ask(suspects_, left_out, work_);
        const bool is_needed = finding == Finding::solution && batch_ == 1;
        needed_in_a_row_ = is_needed ? needed_in_a_row_ + 1 : 0;
        undecided_in_a_row_ = finding == Finding::undecided ? undecided_in_a_row_ + 1 : 0;
        batch_ = finding == Finding::clash ? 2 * batch_ : batch_ / 2;
        if (finding == Finding::clash) {
            drop_all_but_blamed(left_out);
        } else if (is_needed) {
            keep_for_good(left_out[0]);
        } else if (finding == Finding::solution) {
            suspects_.insert(suspects_.begin(), left_out.begin(), left_out.end());
        } else {
            put_off(left_out);
        }
    }

    /// One hard question must not hold up the easy ones, which may well make it needless. So each
    /// gets a share of work, which doubles whenever a whole round of them has settled nothing.
    void put_off(const std::vector<int>& groups) {
        suspects_.insert(suspects_.end(), groups.begin(), groups.end());
        if (undecided_in_a_row_ % std::min(suspects_.size(), longest_round) == 0) work_ *= 2;
    }

    /// The solution that was found without this group may show that others are needed too.
    void keep_for_good(int group) {
        standing_[group] = Standing::needed;
        std::vector<int> needed =
            rotation_.follow(inquiry_->solution(), group, standing_, deadline_);
        needed.push_back(group);
        std::erase_if(suspects_, [&](int other) { return standing_[other] == Standing::needed; });
        if (!suspects_.empty()) inquiry_->settle(needed, true);
    }

    void drop_all_but_blamed(std::vector<int> dropped) {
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
    static constexpr std::size_t most_kept_in_order = 1000;

    const Model& model_;
    const Options& options_;
    Deadline deadline_;
    NamedGroups groups_;
    ModelRotation rotation_;
    std::vector<Standing> standing_;  // by group
    std::deque<int> suspects_;
    std::optional<Inquiry> inquiry_;
    std::uint64_t work_ = 1U << 20;
    std::size_t batch_ = 1;
    std::size_t needed_in_a_row_ = 0, undecided_in_a_row_ = 0, dropped_since_start_ = 0;
    Explanation explanation_;
};

}  // namespace

Explanation explain(const Model& model, const Options& options) {
    return ConflictShrinker(model, options).run();
}

}  // namespace bezzel
