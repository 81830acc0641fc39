// The neighbourhoods that spread along the constraints. Every constraint at the edge is as likely
// to be followed as another, so a wide one, which ties its variables loosely, gives each of them a
// small chance.

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/lns/neighbourhoods.hpp>

namespace bezzel::lns {

namespace {

/// The variables through which the rule binds in this solution. None if it has room to spare.
Vars binding_variables(const Rule& rule, Tuple solution) {
    const auto value = [&](Var x) { return value_in(solution, x); };
    const auto holds = [&](Atom atom) { return holds_at(atom, value(subject_of(atom))); };
    Vars binding = rule.scope();
    if (const auto* row = rule.get_if<LinearFields>()) {
        Wide slack = row->bound;
        Value step = 0;
        for (std::size_t i = 0; i < binding.size(); ++i) {
            slack -= Wide{row->coefficients[i]} * value(binding[i]);
            step = std::max(step, std::abs(row->coefficients[i]));
        }
        if (row->relation == Relation::at_most && slack >= step) return {};
    } else if (const auto* switched = rule.get_if<ConditionalFields>()) {
        if (!switched->exact &&
            (!holds(switched->condition) || binding_variables(*switched->inner, solution).empty()))
            return {};
    } else if (const auto* lookup = rule.get_if<ElementFields>()) {
        return {lookup->index(), lookup->result(), lookup->array()[value(lookup->index())]};
    } else if (rule.tag() == RuleKind::clause) {
        if (std::ranges::count_if(rule.as<ClauseFields>().atoms, holds) > 1) return {};
    } else if (rule.tag() == RuleKind::maximum) {
        std::erase_if(binding, [&](Var x) { return value(x) != value(rule.scope()[0]); });
    }
    return binding;
}

}  // namespace

/// A term of the cost, by how far it is above its least value.
int Neighbourhoods::costly_term() {
    int chosen = model_.objective()->cost.index();
    double total = 0;
    for (const auto& [coefficient, x] : model_.objective()->terms) {
        const Var rising = coefficient > 0 ? x : -x;
        const double excess =
            static_cast<double>(std::abs(coefficient)) *
            static_cast<double>(value_in(solution_, rising) - model_.bounds(rising).min);
        total += excess;
        if (random_.fraction() * total < excess) chosen = x.index();
    }
    work_ += model_.objective()->terms.size() / 2;
    return chosen;
}

void Neighbourhoods::spread(Kind kind) {
    struct Edge {
        int constraint;
        std::optional<Vars> unseen = {};  // once it has been followed
    };
    std::vector<Edge> edges;
    std::vector<bool> is_met(model_.constraints().size()), is_reached(model_.variable_count());
    is_reached[0] = true;
    const auto reach = [&](int variable) {
        if (is_reached[variable]) return false;
        is_reached[variable] = true;
        take(variable);
        for (const int constraint : incidence_[variable]) {
            if (!is_met[constraint]) edges.push_back({constraint});
            is_met[constraint] = true;
        }
        work_ += incidence_[variable].size() / 4;
        return true;
    };
    if (kind == Kind::costly) reach(costly_term());
    while (wanted_ > 0) {
        if (edges.empty()) {
            reach(any_untaken());
            continue;
        }
        std::swap(edges[random_.below(edges.size())], edges.back());
        Edge edge = std::move(edges.back());
        edges.pop_back();
        if (!edge.unseen) {
            const Rule& rule = *model_.constraints()[edge.constraint];
            edge.unseen = kind == Kind::costly ? binding_variables(rule, solution_) : rule.scope();
            work_ += 3 + rule.scope().size() / 4;
        }
        // A constraint that is wider than the neighbourhood says nothing when taken whole.
        Vars& unseen = *edge.unseen;
        const bool is_whole = kind == Kind::constraint_graph && unseen.size() <= 2 * wanted_;
        for (bool goes_on = true; goes_on && !unseen.empty(); unseen.pop_back()) {
            std::swap(unseen[random_.below(unseen.size())], unseen.back());
            goes_on = !reach(unseen.back().index()) || is_whole;
        }
        if (!unseen.empty()) edges.push_back(std::move(edge));
    }
}

}  // namespace bezzel::lns
