// Running totals and sliding windows repeat the same terms in sum after sum, which would take
// quadratic room. So a long sum is cut into runs, and a run that keeps coming back gets a variable.
// The cuts fall after variables that are picked by their numbers alone, so two sums are cut alike
// wherever each of them begins. Runs of subtotals are shared in turn.

#include <numeric>
#include <unordered_map>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/subtotals.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel {

namespace {

/// The runs that one engine has met. It has nothing to propagate.
class Subtotals final : public Propagator {
public:
    explicit Subtotals(Engine& /*engine*/) {}

    bool propagate(Store& /*store*/) override { return has_started_ = true; }

    /// False if there was nothing to share.
    bool shorten(Engine& engine, std::vector<Term>& terms) {
        if (has_started_) return false;  // a search has counted the variables by now
        std::vector<Term> shorter;
        for (auto begin = terms.begin(), end = begin; begin != terms.end(); begin = end) {
            end = std::find_if(begin, terms.end() - 1, ends_a_run) + 1;
            if (const std::optional<Term> subtotal = subtotal_of(engine, {begin, end})) {
                shorter.push_back(*subtotal);
            } else {
                shorter.insert(shorter.end(), begin, end);
            }
        }
        terms.swap(shorter);
        return terms.size() < shorter.size();
    }

private:
    struct Run {
        int sightings = 0;
        std::vector<Term> terms;  // once it has a variable, with the first one not negated
        Term subtotal{};
    };

    static bool ends_a_run(const Term& term) {
        constexpr int usual_length = 32;
        return Random(term.var.index()).below(usual_length) == 0;
    }

    std::optional<Term> subtotal_of(Engine& engine, std::span<const Term> terms) {
        constexpr std::size_t shortest = 4;
        constexpr int often = 4;  // two bounds on one sum, or three, are no reason
        if (terms.size() < shortest) return std::nullopt;
        const int flip = terms[0].var.side & 1;
        std::uint64_t hash = 0;
        for (const auto& [coefficient, x] : terms)
            hash = Random(hash + coefficient).next() + (x.side ^ flip);
        Run& run = runs_[hash];
        if (++run.sightings == often) define(engine, run, terms, flip);

        const auto same = [&](const Term& a, const Term& b) {
            return a.coefficient == b.coefficient && (a.var.side ^ flip) == b.var.side;
        };
        if (!std::ranges::equal(terms, run.terms, same)) return std::nullopt;
        return Term{run.subtotal.coefficient, Var::of_side(run.subtotal.var.side ^ flip)};
    }

    static void define(Engine& engine, Run& run, std::span<const Term> terms, int flip) {
        Sum sum{{}, 0};
        Value factor = 0;
        for (const auto& [coefficient, x] : terms) {
            sum.terms.push_back({coefficient, Var::of_side(x.side ^ flip)});
            factor = std::gcd(factor, coefficient);
        }
        Wide min = 0, max = 0;
        for (const auto& [coefficient, x] : sum.terms) {
            min += Wide{coefficient / factor} * engine.store().min(x);
            max += Wide{coefficient / factor} * engine.store().max(x);
        }
        if (min < -max_value || max > max_value) return;
        run.terms = sum.terms;
        run.subtotal = {factor, engine.new_var(checked(min), checked(max))};
        for (Term& term : sum.terms) term.coefficient /= factor;
        sum.terms.push_back({1, -run.subtotal.var});
        post_sum_equal(engine, always, sum);
    }

    std::unordered_map<std::uint64_t, Run> runs_;  // by hash
    bool has_started_ = false;
};

}  // namespace

void share_subtotals(Engine& engine, Sum& sum) {
    constexpr std::size_t long_sum = 200;
    while (sum.terms.size() >= long_sum && engine.shared<Subtotals>().shorten(engine, sum.terms)) {
    }
}

}  // namespace bezzel
