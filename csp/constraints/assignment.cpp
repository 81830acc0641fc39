// Sums over one Boolean a placement define the loads and the cost. Such sums see each item alone,
// so a propagator that sees the items compete for places bounds the cost.

#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/assignment/bounds.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

class AssignmentRule final : public AssignmentFields {
public:
    explicit AssignmentRule(AssignmentParts parts)
        : AssignmentFields(joined(joined(parts.place_of, parts.loads), {parts.cost})),
          parts_(std::move(parts)) {
        placements = parts_.placements;
        if (parts_.place_of.size() != parts_.placements->size())
            throw Error("assignment needs one list of placements for each item");
    }

    [[nodiscard]] bool check(Tuple values) const override {
        std::vector<Value> totals(parts_.loads.size() + 1);
        for (std::size_t item = 0; item < parts_.place_of.size(); ++item) {
            const std::vector<Placement>& offered = (*parts_.placements)[item];
            const auto taken = std::ranges::find(offered, values[item], &Placement::place);
            if (taken == offered.end()) return false;
            totals[taken->place] += taken->size;
            totals.back() += taken->cost;
        }
        return std::ranges::equal(totals, values.last(totals.size()));
    }
    [[nodiscard]] std::string kind() const override { return "assignment"; }

    void validate(const Model& /*model*/) const override {
        constexpr Wide most_in_all = Wide{1} << 50;
        std::vector<const void*> named_by(parts_.loads.size());
        Wide total = 0;
        for (const std::vector<Placement>& offered : *parts_.placements) {
            Wide largest_here = 0;
            for (const auto& [place, cost, size] : offered) {
                if (place < 0 || place >= std::ssize(named_by)) throw Error("a place has no load");
                if (std::exchange(named_by[place], &offered) == &offered)
                    throw Error("an item names a place twice");
                if (size < 0) throw Error("a size is negative");
                largest_here = std::max({largest_here, Wide{cost}, -Wide{cost}, Wide{size}});
            }
            total += largest_here;
        }
        if (total > most_in_all) throw Error("its costs or sizes add up to more than 2^50");
    }

    [[nodiscard]] Constraint negation() const override { return decomposed_negation(*this); }

    void post(Engine& engine) const override {
        if (!post_sums(engine) || engine.inference() == Inference::forward_checking) return;
        if (has_unit_sizes(*parts_.placements)) {
            post_flow_bound(engine, parts_);
        } else {
            post_lagrangian_bound(engine, parts_);
        }
    }

private:
    /// False if it has posted a contradiction instead.
    bool post_sums(Engine& engine) const {
        std::vector<Expr> loads(parts_.loads.size());
        Expr cost;
        Value least_load = 0;
        for (std::size_t item = 0; item < parts_.place_of.size(); ++item) {
            const std::vector<Placement>& offered = (*parts_.placements)[item];
            if (offered.empty()) {
                engine.add_clause({});
                return false;
            }
            const Value cheapest = std::ranges::min(offered, {}, &Placement::cost).cost;
            cost += cheapest;
            least_load += std::ranges::min(offered, {}, &Placement::size).size;
            std::vector<Value> places;
            for (const Placement& placement : offered) places.push_back(placement.place);
            post_within(engine, parts_.place_of[item], Domain::of(places));
            for (const Placement& placement : offered) {
                const Var there = engine.indicator(parts_.place_of[item] == placement.place);
                loads[placement.place].add(placement.size, there);
                cost.add(placement.cost - cheapest, there);
            }
        }
        for (std::size_t place = 0; place < loads.size(); ++place)
            engine.post(loads[place] == parts_.loads[place]);
        engine.post(cost == parts_.cost);
        engine.post(sum(parts_.loads) >= least_load);
        return true;
    }

    AssignmentParts parts_;
};

}  // namespace

Constraint assignment(Vars place_of, Placements placements, const Vars& loads, Var cost) {
    return make_constraint<AssignmentRule>(
        AssignmentParts{std::move(place_of),
                        std::make_shared<const Placements>(std::move(placements)), loads, cost});
}

bool has_unit_sizes(const Placements& placements) {
    return std::ranges::all_of(placements, [](const std::vector<Placement>& offered) {
        return std::ranges::all_of(offered, [](const Placement& one) { return one.size == 1; });
    });
}

}  // namespace bezzel
