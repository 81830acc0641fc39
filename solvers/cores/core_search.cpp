// Core-guided search (Andres et al., "Unsatisfiability-based optimization in clasp", 2012; for
// integers, Gange et al., "Core-guided and core-boosted search for CP", 2020).
//
// Assume that every term of the cost is at its least. If that is refuted, the assumptions that took
// part form a *core*, of which at least one term must rise. The least weight in the core moves from
// its terms to a new variable for their sum, which starts at 1, and the bound rises by that weight.
// The cost stays a sum of weighted terms throughout, so a solution under all assumptions is
// optimal.
//
// Heavy terms are assumed first, and new sums only once the old terms yield no more cores.

#include <map>

#include <bezzel/csp/propagation/arithmetic/sum.hpp>
#include <bezzel/solvers/cores/core_search.hpp>
#include <bezzel/solvers/learning/learner.hpp>

namespace bezzel {

namespace {

/// The objective's terms with each variable once, no offsets, and positive weights.
std::vector<Term> penalties_of(const Objective& objective) {
    std::map<int, Value> weights;
    for (const auto& [weight, x] : objective.terms) {
        if (!x.is_constant()) weights[x.index()] += x.is_negated() ? -weight : weight;
    }
    std::vector<Term> terms;
    for (const auto& [index, weight] : weights) {
        if (weight != 0)
            terms.push_back({std::abs(weight), Var::of_side(2 * index + (weight < 0 ? 1 : 0))});
    }
    return terms;
}

class CoreSearch final : public Search {
public:
    CoreSearch(Collector& collector, std::vector<Term> terms)
        : collector_(collector), terms_(std::move(terms)) {}

    Outcome run(std::uint64_t work) override {
        if (!collector_.has_solution()) return Outcome::paused;
        if (!learner_) start();
        for (const std::uint64_t end = spent() + work; spent() < end && !ending_;) {
            const Value cutoff = collector_.cutoff();
            if (const auto core = refute(std::min(end - spent(), short_run))) {
                relax(minimised(*core));
                assume_stratum();
            } else if (collector_.cutoff() < cutoff || spent() > widen_at_) {
                widen();
                assume_stratum();
            }
        }
        return ending_.value_or(Outcome::paused);
    }

    [[nodiscard]] Stats stats() const override {
        if (!learner_) return {};
        Stats stats = learner_->stats();
        stats.solver = "cores";
        return stats;
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return learner_ ? spent() : 0;
    }

    /// The share of the gap that it has closed.
    [[nodiscard]] double explored() const override {
        if (!learner_ || bound_ > collector_.cutoff()) return 0;
        return static_cast<double>(bound_ - first_bound_) /
               static_cast<double>(Wide{collector_.cutoff()} + 1 - first_bound_);
    }

private:
    static constexpr std::uint64_t short_run = 20'000;

    /// That a term, by position, is at most `most`.
    struct Assumption {
        std::size_t term;
        Value most;
    };
    using Assumptions = std::vector<Assumption>;

    [[nodiscard]] std::uint64_t spent() const { return *learner_->work(); }
    [[nodiscard]] Store& store() { return learner_->engine().store(); }

    void start() {
        const std::vector<Value> best = collector_.best();
        const Var cost = collector_.model().objective()->cost;
        constant_ = cost.from_raw(best[cost.index()]);
        for (const auto& [weight, x] : terms_)
            constant_ -= Wide{weight} * x.from_raw(best[x.index()]);

        // The learner must know all its variables from the start.
        const auto add_spares = [this](Engine& engine) {
            constexpr std::size_t fewest = 1024;
            constexpr std::size_t most = 16'384;
            spares_ = make_vars(static_cast<int>(std::clamp(2 * terms_.size(), fewest, most)),
                                [&](int) { return engine.new_var(0, max_value); });
        };
        learner_.emplace(collector_, 0, nullptr,
                         LearnerSetup{.extend = add_spares, .relaxation = false});
        widen();
        assume_stratum();
        first_bound_ = bound_;
    }

    void assume(Assumptions assumptions) {
        assumed_ = std::move(assumptions);
        std::vector<Atom> atoms;
        for (const auto& [term, most] : assumed_) atoms.push_back(terms_[term].var <= most);
        learner_->assume(std::move(atoms));
    }

    /// A core, if the assumptions are refuted within this much work.
    std::optional<Assumptions> refute(std::uint64_t work) {
        if (ending_) return std::nullopt;
        const Outcome outcome = learner_->run(work);
        if (outcome == Outcome::paused) return std::nullopt;
        if (outcome == Outcome::stopped || learner_->core().empty()) {
            ending_ = outcome;
            return std::nullopt;
        }
        Assumptions core;
        for (const int position : learner_->core()) core.push_back(assumed_[position]);
        return core;
    }

    /// Leaves out each assumption that is quickly shown not to be needed, the lightest first.
    Assumptions minimised(Assumptions core) {
        constexpr std::uint64_t work_per_try = 4000;
        const std::uint64_t end = spent() + 25 * work_per_try;
        const auto order = [&](Assumption a) {
            return std::pair(terms_[a.term].coefficient, a.term);
        };
        std::ranges::sort(core, {}, order);
        for (std::size_t needed = 0; needed < core.size() && core.size() > 1 && spent() < end;) {
            Assumptions rest = core;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(needed));
            assume(std::move(rest));
            if (auto smaller = refute(work_per_try)) {
                core = *std::move(smaller);
                std::ranges::sort(core, {}, order);
            } else {
                ++needed;
            }
        }
        return core;
    }

    void relax(const Assumptions& core) {
        assume({});
        if (ending_) return;
        if (core.size() == 1) return raise(core[0]);
        Value weight = max_value;
        Sum excess{{}, 0};
        Wide largest = 0;
        for (const auto& [term, most] : core) {
            weight = std::min(weight, terms_[term].coefficient);
            excess.terms.push_back({1, terms_[term].var});
            excess.bound += most;
            largest += store().max(terms_[term].var) - most;
        }
        if (spares_.empty() || largest > max_value) {
            ending_ = Outcome::stopped;
            return;
        }
        const Var total = spares_.back();
        spares_.pop_back();
        learner_->engine().add_clause({total <= static_cast<Value>(largest)});
        excess.terms.push_back({1, -total});
        post_sum_at_most(learner_->engine(), always, excess);

        for (const auto& [term, most] : core) terms_[term].coefficient -= weight;
        constant_ += weight * excess.bound;
        terms_.push_back({weight, total});
        raise({terms_.size() - 1, 0});
    }

    /// Takes a term past a value that is refuted, and on in ever longer steps while that is easy.
    void raise(Assumption refuted) {
        const Var x = terms_[refuted.term].var;
        for (Value step = 0; true; step = 2 * step + 1) {
            learner_->engine().add_clause({x > refuted.most});
            refuted.most = store().min(x) + step;
            if (refuted.most >= store().max(x)) return;
            assume({refuted});
            if (!refute(short_run / 4)) return;
            assume({});
        }
    }

    /// Takes in the new sums or, if there are none, lighter terms.
    void widen() {
        if (std::exchange(released_, terms_.size()) < terms_.size() && lightest_ < max_value)
            return;
        Value next = 0;
        for (const Term& term : terms_) {
            if (term.coefficient < lightest_) next = std::max(next, term.coefficient);
        }
        lightest_ = next / 2 + 1;
    }

    void assume_stratum() {
        assume({});
        if (ending_ || store().interrupted()) return;
        bound_ = constant_;
        for (const auto& [weight, x] : terms_) bound_ += Wide{weight} * store().min(x);
        collector_.raise_bound(clamped(bound_));
        const Wide gap = collector_.cutoff() - bound_;
        if (gap < 0) ending_ = Outcome::exhausted;

        Assumptions stratum;
        for (std::size_t i = 0; i < terms_.size() && !ending_; ++i) {
            const auto [weight, x] = terms_[i];
            if (weight == 0 || store().fixed(x)) continue;
            // No term can rise by more than the gap.
            if (gap / weight < store().max(x) - store().min(x))
                learner_->engine().add_clause(
                    {x <= store().min(x) + static_cast<Value>(gap / weight)});
            if (i < released_ && weight >= lightest_) stratum.push_back({i, store().min(x)});
        }
        std::ranges::stable_sort(stratum, std::greater(),
                                 [&](Assumption a) { return terms_[a.term].coefficient; });
        widen_at_ = spent() + (stratum.empty() ? 0 : short_run + spent() / 16);
        if (released_ == terms_.size() && lightest_ == 1) widen_at_ = unlimited_work;
        assume(std::move(stratum));
    }

    Collector& collector_;
    std::optional<Learner> learner_;
    std::optional<Outcome> ending_;

    // The cost is `constant_` plus `terms_`, if each new variable equals the sum that it bounds.
    Wide constant_ = 0;
    std::vector<Term> terms_;
    Vars spares_;
    Wide bound_ = 0, first_bound_ = 0;

    Assumptions assumed_;
    std::size_t released_ = 0;    // terms from here on are too new to be assumed
    Value lightest_ = max_value;  // of the weights that are assumed
    std::uint64_t widen_at_ = 0;  // in work
};

}  // namespace

std::unique_ptr<Search> make_core_search(Collector& collector) {
    if (!collector.optimising()) return nullptr;
    std::vector<Term> terms = penalties_of(*collector.model().objective());
    constexpr std::size_t fewest_terms = 3;
    if (terms.size() < fewest_terms) return nullptr;
    return std::make_unique<CoreSearch>(collector, std::move(terms));
}

}  // namespace bezzel
