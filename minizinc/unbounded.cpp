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

#include <bezzel/minizinc/simplify.hpp>
#include <bezzel/minizinc/unbounded.hpp>

namespace bezzel::flatzinc {

namespace {

constexpr double not_linear = std::numeric_limits<double>::infinity();

double size_of(Value value) { return std::abs(static_cast<double>(value)); }

/// The sum of the magnitudes of the numbers in an argument.
double literals_in(const Node& node) {
    double sum = 0;
    if (node.is(Node::Kind::integer)) sum = size_of(node.integer());
    if (node.is(Node::Kind::array)) {
        for (const Node& item : node.array()) sum += literals_in(item);
    }
    if (node.is(Node::Kind::range) || node.is(Node::Kind::set))
        sum = size_of(node.set().min()) + size_of(node.set().max());
    return sum;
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

    void add(const Global& global) {
        add(global.condition.atom);
        Vars open;
        double constant = 0;
        for (const Vars& list : global.lists) {
            for (const Var x : list) {
                constant += 1 + finite_part(x);
                if (is_open(x)) open.push_back(x);
            }
        }
        if (open.empty()) return;
        for (const Node& argument : global.origin->arguments) constant += literals_in(argument);
        const double norm = norm_of(global, open);
        if (global.shape == Shape::comparisons || global.shape == Shape::tasks) {
            for (const Var x : open) tie({x, open[0]}, constant, norm);
            return;
        }
        tie(open, constant * norm, norm);
        if (global.shape == Shape::division)  // a remainder has an unnamed quotient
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
    double norm_of(const Global& global, const Vars& open) {
        const auto any_open = [&](const Vars& list) {
            return std::ranges::any_of(list, [&](Var x) { return is_open(x); });
        };
        const auto same_sign = [&](Var x) { return x.is_negated() == open[0].is_negated(); };
        const Lists& v = global.lists;
        switch (global.shape) {
            case Shape::tasks:
                if (std::any_of(v.begin() + 1, v.end(), any_open)) return not_linear;
                [[fallthrough]];
            case Shape::comparisons: return std::ranges::all_of(open, same_sign) ? 1 : 2;
            case Shape::absolute: return 2;
            case Shape::product:
                if (!is_open(v[0][1])) return 2 + finite_part(v[0][1]);
                [[fallthrough]];
            case Shape::division: return is_open(v[0][2]) ? not_linear : 2 + finite_part(v[0][2]);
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

bool assumed_ranges_suffice(const Program& program, const Findings& findings) {
    Draft draft = make_draft(program);
    if (findings.best_objective) {
        const Var objective = program.solve.objective;
        const bool maximize = program.solve.aim == SolveItem::Aim::maximize;
        draft.variables.enforce(maximize ? objective > *findings.best_objective
                                         : objective < *findings.best_objective);
    }
    simplify(draft, Tighten::all_bounds);
    if (draft.variables.failed()) return true;

    OpenVariables open(draft.variables);
    for (int i = 0; i < draft.variables.count(); ++i)
        open.add_domain(plain(draft.variables.resolve(Var::numbered(i))));
    for (const Row& row : draft.rows) open.add(row);
    for (const Gate& gate : draft.gates) open.add(gate);
    for (const Global& global : draft.globals) open.add(global);
    // A solution that the list lacks either has an output past all that are listed, which is one
    // more comparison, or has small outputs, which can be held still by as many.
    for (const Output& output : findings.largest_listed ? program.outputs : std::vector<Output>()) {
        for (const Var x : output.vars)
            open.compare(draft.variables.resolve(x), size_of(*findings.largest_listed) + 1);
    }
    for (int i = 0; i < std::ssize(program.variables); ++i) {
        const Domain& declared = program.variables[i].domain;
        if (!is_infinite(declared.min()) && !is_infinite(declared.max())) continue;
        if (open.radius_of(Var::numbered(i)) > static_cast<double>(assumed_bound)) return false;
    }
    return true;
}

}  // namespace bezzel::flatzinc
