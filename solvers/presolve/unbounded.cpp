// A system of linear inequalities that has an integer solution has a small one: no value need pass
// (n + 1) times the largest subdeterminant of the system (von zur Gathen and Sieveking, 1978).
// Constraints `x - y <= c` add nothing to that determinant, and any other multiplies it by at most
// the sum of its coefficients (Seshia and Bryant, "Deciding quantifier-free Presburger formulas
// using parameterized solution bounds", 2004).
//
// Take any solution, and hold still the bounded variables and the way in which each comparison
// comes out. If what is left for the *open* variables, those without bounds, is linear, then the
// theorem moves them to small values, one connected group at a time.

#include <cmath>
#include <numeric>

#include <bezzel/solvers/presolve/passes.hpp>
#include <bezzel/solvers/presolve/unbounded.hpp>

namespace bezzel::presolve {

namespace {

constexpr double not_linear = std::numeric_limits<double>::infinity();

double size_of(Value value) { return std::abs(static_cast<double>(value)); }

/// Whether the rule only compares its variables with each other and with its own numbers. For a
/// resource, that is so of the starts.
bool only_compares(RuleKind kind) {
    switch (kind) {
        using enum RuleKind;
        case maximum:
        case element:
        case arg_max:
        case all_different:
        case count:
        case cardinality:
        case bin_packing:
        case circuit:
        case subcircuit:
        case inverse:
        case lex_less:
        case lex_less_equal:
        case table:
        case value_precedence:
        case reachable:
        case regular: return true;
        default: return Resource::covers(kind);
    }
}

/// Open variables that constraints tie together.
struct TiedVariables {
    double unknowns = 1;
    double constant = 0;        // no inequality has a larger right-hand side
    std::vector<double> norms;  // of the inequalities that are no differences

    /// If there is a solution, there is one within this of zero.
    [[nodiscard]] double radius() {
        std::ranges::sort(norms, std::greater());
        // A subdeterminant has at most this many rows, and is expanded along the constants.
        const double rows = unknowns + 1;
        double determinant = rows * (constant + 1);
        for (std::size_t i = 0; i < norms.size() && static_cast<double>(i) < rows; ++i)
            determinant *= norms[i];
        return rows * determinant;
    }
};

class OpenVariables {
public:
    explicit OpenVariables(Variables& variables)
        : variables_(variables), leaders_(variables.count()), groups_(variables.count()) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    /// `x` is compared with a number of this size.
    void compare(Var x, double size) {
        if (is_open(x)) tie({x}, size + size_of(x.offset));
    }

    /// The domain of `x` is a matter of comparisons too.
    void add_domain(Var x) {
        const Domain domain = variables_.domain(x);
        for (const Interval part : domain.intervals()) {
            for (const Value end : {part.min, part.max})
                compare(x, is_infinite(end) ? 0 : size_of(end));
        }
    }

    void add(Atom atom) { compare(plain(atom), size_of(atom.value)); }

    void add(const Gate& gate) {
        add(gate.condition.atom);
        for (const Atom atom : gate.atoms) add(atom);
    }

    void add(const Row& row) {
        add(row.condition.atom);
        Vars open;
        double constant = size_of(row.bound);
        double norm = 0;
        Wide balance = 0;
        for (const Term& term : row.terms) {
            const auto [coefficient, x] = upright(term);
            constant += size_of(coefficient) * finite_part(x);
            if (!is_open(x)) continue;
            open.push_back(x);
            norm += size_of(coefficient);
            balance += x.is_negated() ? -coefficient : coefficient;
        }
        // One variable alone is a bound, and `a * (x - y) <= c` a difference, once `c` is rounded.
        const bool is_difference = open.size() == 1 || (open.size() == 2 && balance == 0);
        tie(open, constant, is_difference ? 1 : norm);
    }

    void add(const Rule& rule) {
        if (const auto* switched = rule.get_if<ConditionalFields>()) {
            add(switched->condition);
            return add(*switched->inner);
        }
        Vars open;
        double constant = 0;
        for (const Var x : rule.scope()) {
            constant += 1 + finite_part(x);
            if (is_open(x)) open.push_back(x);
        }
        if (open.empty()) return;
        for_each_number(rule, [&](Value number) { constant += size_of(number); });
        const double norm = norm_of(rule, open);
        if (only_compares(rule.tag())) {
            for (const Var x : open) tie({x, open[0]}, constant, norm);
            return;
        }
        tie(open, constant * norm, norm);
        // A remainder has an unnamed quotient, and the other way round.
        if (rule.tag() == RuleKind::quotient || rule.tag() == RuleKind::remainder)
            groups_[leader_of(open[0].index())].unknowns += 1;
    }

    /// No variable need be farther from zero.
    double radius_of(Var x) {
        x = variables_.resolve(x);
        if (!is_open(x)) return finite_part(x);
        const int leader = leader_of(x.index());
        radii_.resize(groups_.size());
        if (radii_[leader] == 0) radii_[leader] = groups_[leader].radius();
        return radii_[leader] + size_of(x.offset);
    }

private:
    bool is_open(Var x) { return is_infinite(variables_.magnitude(x)); }

    /// The largest magnitude of a bounded variable, or that of an open one's offset.
    double finite_part(Var x) { return size_of(is_open(x) ? x.offset : variables_.magnitude(x)); }

    /// The largest sum of coefficients in the inequalities that a global comes to.
    double norm_of(const Rule& rule, const Vars& open) {
        if (const auto* resource = rule.get_if<Resource>()) {
            const auto starts_open = [&](const Task& task) { return is_open(task.start); };
            if (std::ranges::count_if(resource->tasks(), starts_open) != std::ssize(open))
                return not_linear;
        }
        const auto same_sign = [&](Var x) { return x.is_negated() == open[0].is_negated(); };
        if (only_compares(rule.tag())) return std::ranges::all_of(open, same_sign) ? 1 : 2;
        const Vars& x = rule.scope();
        switch (rule.tag()) {
            case RuleKind::absolute: return 2;
            case RuleKind::product:
                if (!is_open(x[1])) return 2 + finite_part(x[1]);
                [[fallthrough]];
            case RuleKind::quotient:
            case RuleKind::remainder: return is_open(x[2]) ? not_linear : 2 + finite_part(x[2]);
            default: return not_linear;
        }
    }

    int leader_of(int index) {
        while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
        return index;
    }

    void tie(const Vars& open, double constant, double norm = 1) {
        if (open.empty()) return;
        int leader = leader_of(open[0].index());
        for (const Var x : open) {
            int other = leader_of(x.index());
            if (other == leader) continue;
            if (groups_[other].norms.size() > groups_[leader].norms.size())
                std::swap(leader, other);
            TiedVariables& group = groups_[leader];
            const TiedVariables joining = std::move(groups_[other]);
            group.unknowns += joining.unknowns;
            group.constant = std::max(group.constant, joining.constant);
            group.norms.insert(group.norms.end(), joining.norms.begin(), joining.norms.end());
            leaders_[other] = leader;
        }
        groups_[leader].constant = std::max(groups_[leader].constant, constant);
        if (norm > 1) groups_[leader].norms.push_back(norm);
    }

    Variables& variables_;
    std::vector<int> leaders_;           // a union-find
    std::vector<TiedVariables> groups_;  // by leader, like the next
    std::vector<double> radii_;
};

}  // namespace

bool assumed_ranges_suffice(const Model& written, const Findings& findings) {
    WorkingModel work = load(written, Purpose::search);
    if (findings.best_objective)
        work.variables.enforce(*work.cost < written.objective()->shown(*findings.best_objective));
    simplify(work);
    if (work.variables.failed()) return true;

    OpenVariables open(work.variables);
    for (int i = 0; i < work.variables.count(); ++i)
        open.add_domain(plain(work.variables.resolve(Var::numbered(i))));
    for (const Row& row : work.rows) open.add(row);
    for (const Gate& gate : work.gates) open.add(gate);
    for (const Global& global : work.globals) open.add(*global.constraint);
    // A solution that the list lacks either has an output past all that are listed, which is one
    // more comparison, or has small outputs, which can be held still by as many.
    for (const Var x : findings.largest_listed ? work.visible : Vars())
        open.compare(x, size_of(*findings.largest_listed) + 1);
    for (int i = 0; i < written.variable_count(); ++i) {
        const Domain& declared = written.variable(i).domain;
        if (!is_infinite(declared.min()) && !is_infinite(declared.max())) continue;
        if (open.radius_of(Var::numbered(i)) > static_cast<double>(assumed_bound)) return false;
    }
    return true;
}

}  // namespace bezzel::presolve
