// Without its long sums, a model of rows falls apart into pieces of some length.

#include <unordered_set>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/pricing/glance.hpp>
#include <bezzel/solvers/pricing/partition.hpp>
#include <bezzel/solvers/pricing/reading.hpp>

namespace bezzel::pricing {

namespace {

bool is_sum(const Rule& rule) {
    if (const auto* switched = rule.get_if<ConditionalFields>()) return is_sum(*switched->inner);
    switch (rule.tag()) {
        case RuleKind::linear:
        case RuleKind::nonlinear:
        case RuleKind::clause:
        case RuleKind::count:
        case RuleKind::cardinality:
        case RuleKind::all_different: return true;
        default: return false;
    }
}

class Glance {
public:
    explicit Glance(const Model& model) : model_(model), pieces_(model.variable_count()) {}

    bool run() {
        std::size_t places = 0, foreign_places = 0;
        for (const Constraint& constraint : model_.constraints()) {
            const Vars& scope = constraint->scope();
            const RuleKind kind = constraint->tag();
            places += scope.size();
            if (is_sum(*constraint) && scope.size() > shortest_sum) {
                note_sum(scope);
            } else if (scope.size() <= longest_window || kind == RuleKind::regular ||
                       kind == RuleKind::cost_regular) {
                join(scope);
            } else if (kind != RuleKind::opaque) {
                foreign_places += scope.size();
            }
        }
        for (const auto& [scope, head, tail] : sums_) {
            if (tails_.contains(head) || heads_.contains(tail)) join(*scope);
        }
        return 2 * foreign_places < places && has_pieces_and_ties();
    }

private:
    static constexpr std::size_t shortest_sum = 3;  // a shorter one may just define a variable
    /// With hashes of its variables less the last, and less the first.
    struct Sum {
        const Vars* scope;
        std::uint64_t head, tail;
    };

    void join(const Vars& scope) {
        int first = 0;
        for (const Var x : scope) {
            if (first == 0) first = x.index();
            if (!x.is_constant()) pieces_.union_set(first, x.index());
        }
    }

    void note_sum(const Vars& scope) {
        const auto hash_of = [](Var x) { return Random(x.index()).next(); };
        std::uint64_t all = 0;
        for (const Var x : scope) all += hash_of(x);
        const auto [first, last] = std::ranges::minmax(scope, {}, &Var::index);
        sums_.push_back({&scope, all - hash_of(last), all - hash_of(first)});
        heads_.insert(sums_.back().head);
        tails_.insert(sums_.back().tail);
    }

    bool has_pieces_and_ties() {
        std::vector<int> sizes(model_.variable_count());
        for (int i = 1; i < model_.variable_count(); ++i) ++sizes[pieces_.find_set(i)];
        const auto is_tie = [&](const Sum& sum) {
            const auto piece_of = [&](Var x) { return pieces_.find_set(x.index()); };
            const int first = piece_of(sum.scope->front());
            return std::ranges::any_of(*sum.scope, [&](Var x) { return piece_of(x) != first; });
        };
        // Penalties and totals are variables too, so fewer are in rows than of the cells.
        return are_long_rows(sizes, 0.2) && std::ranges::count_if(sums_, is_tie) >= 2;
    }

    const Model& model_;
    boost::disjoint_sets_with_storage<> pieces_;
    std::vector<Sum> sums_;
    std::unordered_set<std::uint64_t> heads_, tails_;
};

}  // namespace

bool may_have_rows(const Model& model) {
    int narrow = 0, wide = 0;
    for (int i = 0; i < model.variable_count(); ++i) {
        const Domain& domain = model.variable(i).domain;
        if (domain.max() > domain.min()) ++(domain.size() <= most_symbols ? narrow : wide);
    }
    // In a tiny model a few rules between rows join all the pieces, and reading it costs nothing.
    // A rule of automata is a row or a tie, which only reading it can tell.
    constexpr int tiny = 100;
    const auto has_automata = [](const Constraint& one) {
        return one->tag() == RuleKind::opaque && result_of(*one);
    };
    return narrow > wide &&
           (model.variable_count() <= tiny ||
            std::ranges::any_of(model.constraints(), has_automata) || Glance(model).run());
}

}  // namespace bezzel::pricing
